//! The controller of DemoClusters.

use std::sync::Arc;

use capikit::{
    Condition, Time,
    runtime::{Step, WriteBack, find, watch},
    v1beta2::{
        Cluster,
        conditions::{HasConditions, reasons, types},
        contract::{APIEndpoint, FailureDomain, InfrastructureInitialization},
        finalizers, relations,
    },
};
use futures::StreamExt;
use kube::{
    Api, ResourceExt,
    runtime::{Controller, controller::Action},
};

use super::{Context, Error, FINALIZER, api::v1alpha2::DemoCluster, retry};

pub(super) async fn run(context: Arc<Context>) {
    let of_cluster = watch::Filter::pause_changed().then(watch::referenced);
    let controller = Controller::new(Api::all(context.client.clone()), Default::default());
    let controller = controller.watches(Api::all(context.client.clone()), Default::default(), of_cluster);
    controller.run(reconcile, retry, context).for_each(async |_| {}).await;
}

async fn reconcile(read: Arc<DemoCluster>, context: Arc<Context>) -> Result<Action, Error> {
    if relations::is_externally_managed(&*read) {
        return Ok(Action::await_change());
    }
    // Cluster API adds the owner once a Cluster refers to this object.
    let cluster = find::owner::<Cluster>(&context.client, &*read).await?;
    let mut demo = DemoCluster::clone(&read);
    let step = Step::begin(&mut demo, cluster.as_ref(), FINALIZER);
    let outcome = match (step, &cluster) {
        (Step::Provision, Some(cluster)) => context.cloud.ensure(&demo).map(|_| report_network(&mut demo, cluster)),
        (Step::Delete, _) => context.cloud.delete(&demo).map(|()| _ = finalizers::remove(&mut demo, FINALIZER)),
        _ => Ok(()),
    };
    WriteBack::new(&*read, &demo).observed(step == Step::Provision && outcome.is_ok()).send(&context.client).await?;
    outcome?;
    Ok(Action::await_change())
}

fn report_network(demo: &mut DemoCluster, cluster: &Cluster) {
    let host = format!("{}.{}.example", cluster.name_any(), cluster.namespace().unwrap_or_default());
    demo.spec.control_plane_endpoint.get_or_insert(APIEndpoint { host: Some(host), port: Some(6443) });
    let domain = |zone: &String| FailureDomain { name: zone.clone(), control_plane: Some(true), ..Default::default() };
    let status = demo.status.get_or_insert_default();
    status.failure_domains = demo.spec.zones.iter().map(domain).collect();
    status.initialization = Some(InfrastructureInitialization { provisioned: Some(true) });
    demo.set_condition(Condition::new(types::READY, true, reasons::READY), Time::now());
}
