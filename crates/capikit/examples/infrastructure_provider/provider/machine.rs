//! The controller of DemoMachines.

use std::{io, sync::Arc, time::Duration};

use capikit::{
    Condition, Time,
    runtime::{
        Step, WriteBack, find,
        watch::{self, Filter},
    },
    v1beta2::{
        Cluster, Machine,
        conditions::{HasConditions, Summary, reasons, types},
        contract::InfrastructureInitialization,
        finalizers,
    },
};
use futures::StreamExt;
use kube::{
    Api, ResourceExt,
    runtime::{Controller, controller::Action},
};

use super::{Context, Error, FINALIZER, api::v1alpha2::DemoMachine, cloud::Cloud, retry};

/// The condition of the server itself.
const SERVER_RUNNING: &str = "ServerRunning";
/// A condition that another controller may add, such as a health monitor.
const SERVER_HEALTHY: &str = "ServerHealthy";

pub(super) async fn run(context: Arc<Context>) {
    let client = &context.client;
    let controller = Controller::new(Api::all(client.clone()), Default::default());
    let of_cluster = Filter::pause_changed().or(Filter::provisioned()).then(watch::members(controller.store()));
    let controller = controller
        .watches(Api::<Machine>::all(client.clone()), Default::default(), watch::referenced)
        .watches(Api::all(client.clone()), Default::default(), of_cluster);
    controller.run(reconcile, retry, context).for_each(async |_| {}).await;
}

async fn reconcile(read: Arc<DemoMachine>, context: Arc<Context>) -> Result<Action, Error> {
    let Context { client, cloud } = &*context;
    let (machine, cluster) = (find::owner::<Machine>(client, &*read).await?, find::cluster(client, &*read).await?);
    let mut demo = DemoMachine::clone(&read);
    let step = Step::begin(&mut demo, cluster.as_ref(), FINALIZER);
    let outcome = match step {
        Step::Wait => Ok(Action::await_change()),
        Step::Provision => provision(&mut demo, machine.zip(cluster), cloud),
        Step::Delete => cloud.delete(&demo).map(|()| {
            finalizers::remove(&mut demo, FINALIZER);
            Action::await_change()
        }),
    };
    WriteBack::new(&*read, &demo).observed(step == Step::Provision && outcome.is_ok()).send(client).await?;
    Ok(outcome?)
}

fn provision(demo: &mut DemoMachine, owners: Option<(Machine, Cluster)>, cloud: &Cloud) -> io::Result<Action> {
    if let Some(reason) = obstacle(owners) {
        report(demo, false, reason);
        return Ok(Action::await_change());
    }
    let age = cloud.ensure(demo).inspect_err(|_| report(demo, false, reasons::INTERNAL_ERROR))?;
    let boot_time = Duration::from_secs(demo.spec.boot_seconds.unwrap_or_default().unsigned_abs().into());
    if age < boot_time {
        report(demo, false, "Booting");
        return Ok(Action::requeue(boot_time - age));
    }
    demo.spec.provider_id = Some(format!("demo://{}/{}", demo.namespace().unwrap_or_default(), demo.name_any()));
    demo.status.get_or_insert_default().initialization = Some(InfrastructureInitialization { provisioned: Some(true) });
    report(demo, true, "Running");
    Ok(Action::await_change())
}

/// What the contract makes a provider wait for, as the reason of a condition.
fn obstacle(owners: Option<(Machine, Cluster)>) -> Option<&'static str> {
    let Some((machine, cluster)) = owners else { return Some("WaitingForOwners") };
    if cluster.status.and_then(|status| status.initialization?.infrastructure_provisioned) != Some(true) {
        return Some(reasons::WAITING_FOR_CLUSTER_INFRASTRUCTURE_READY);
    }
    machine.spec.bootstrap.data_secret_name.is_none().then_some(reasons::WAITING_FOR_BOOTSTRAP_DATA)
}

fn report(demo: &mut DemoMachine, is_running: bool, reason: &str) {
    demo.set_condition(Condition::new(SERVER_RUNNING, is_running, reason), Time::now());
    let ready = Summary::new(types::READY, [SERVER_RUNNING, SERVER_HEALTHY])
        .ignore_if_missing([SERVER_HEALTHY])
        .reasons(reasons::NOT_READY, reasons::READY_UNKNOWN, reasons::READY);
    demo.set_condition(ready.of(demo), Time::now());
}
