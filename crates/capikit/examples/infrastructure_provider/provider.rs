//! The DemoCluster kind and its controller.

use std::{sync::Arc, time::Duration};

use capikit::{
    Condition, ConditionStatus, Time,
    v1beta2::{
        Cluster, annotations,
        conditions::{HasConditions, reasons, types},
        contract::{APIEndpoint, Contract, FailureDomain, InfrastructureInitialization},
        relations,
    },
};
use futures::StreamExt;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{
    Api, Client, CustomResource, CustomResourceExt, Resource, ResourceExt,
    api::{Patch, PatchParams},
    runtime::{Controller, controller::Action, reflector::ObjectRef, watcher},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// What the machines of a cluster share.
#[derive(Clone, Debug, Default, CustomResource, Deserialize, JsonSchema, Serialize)]
#[kube(group = "infrastructure.cluster.x-k8s.io", version = "v1alpha1", kind = "DemoCluster")]
#[kube(namespaced, status = "DemoClusterStatus")]
#[serde(rename_all = "camelCase")]
pub(crate) struct DemoClusterSpec {
    /// The zones that machines may go to.
    #[serde(default)]
    zones: Vec<String>,
    /// Where the API server is reached; the controller fills it in.
    control_plane_endpoint: Option<APIEndpoint>,
}

/// What Cluster API reads from a DemoCluster.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DemoClusterStatus {
    conditions: Vec<Condition>,
    initialization: Option<InfrastructureInitialization>,
    failure_domains: Vec<FailureDomain>,
}

impl HasConditions for DemoCluster {
    fn conditions(&self) -> &[Condition] {
        self.status.as_ref().map_or(&[], |status| &status.conditions)
    }

    fn conditions_mut(&mut self) -> &mut Vec<Condition> {
        &mut self.status.get_or_insert_default().conditions
    }
}

/// The CRD, with the label by which Cluster API finds its version.
pub(crate) fn crd() -> CustomResourceDefinition {
    let mut crd = DemoCluster::crd();
    crd.labels_mut().insert(Contract::V1Beta2.label().into(), DemoCluster::version(&()).into());
    crd
}

/// Reconciles the DemoClusters of all namespaces, also when their Cluster changes.
pub(crate) async fn run(client: Client) {
    let retry = |demo: Arc<DemoCluster>, error: &kube::Error, _| {
        eprintln!("{}: {error}", demo.name_any());
        Action::requeue(Duration::from_secs(5))
    };
    Controller::new(Api::all(client.clone()), watcher::Config::default())
        .watches(Api::all(client.clone()), watcher::Config::default(), infrastructure_of)
        .run(reconcile, retry, Arc::new(client))
        .for_each(|_| async {})
        .await;
}

fn infrastructure_of(cluster: Cluster) -> Option<ObjectRef<DemoCluster>> {
    let reference = cluster.spec.infrastructure_ref?;
    let is_ours = reference.api_group == DemoCluster::group(&()) && reference.kind == DemoCluster::kind(&());
    is_ours.then_some(ObjectRef::new(&reference.name).within(&cluster.metadata.namespace?))
}

async fn reconcile(seen: Arc<DemoCluster>, client: Arc<Client>) -> kube::Result<Action> {
    let is_managed_elsewhere = seen.annotations().contains_key(annotations::MANAGED_BY);
    // Cluster API adds the owner once a Cluster refers to this object.
    let Some(owner) = relations::owner::<Cluster>(&*seen).filter(|_| !is_managed_elsewhere) else {
        return Ok(Action::await_change());
    };
    let namespace = seen.namespace().unwrap_or_default();
    let cluster = Api::<Cluster>::namespaced(Client::clone(&client), &namespace).get(&owner.name).await?;
    let api = Api::<DemoCluster>::namespaced(Client::clone(&client), &namespace);
    let (mut demo, name, params) = (DemoCluster::clone(&seen), seen.name_any(), PatchParams::default());

    if relations::is_paused(&cluster, &demo) {
        observe(&mut demo, types::PAUSED, ConditionStatus::True, reasons::PAUSED);
    } else {
        if demo.spec.control_plane_endpoint.is_none() {
            let endpoint = APIEndpoint { host: Some(format!("{}.{namespace}.example", owner.name)), port: Some(6443) };
            demo =
                api.patch(&name, &params, &Patch::Merge(json!({"spec": {"controlPlaneEndpoint": endpoint}}))).await?;
        }
        let domain =
            |zone: &String| FailureDomain { name: zone.clone(), control_plane: Some(true), ..Default::default() };
        let status = demo.status.get_or_insert_default();
        status.failure_domains = demo.spec.zones.iter().map(domain).collect();
        status.initialization = Some(InfrastructureInitialization { provisioned: Some(true) });
        observe(&mut demo, types::READY, ConditionStatus::True, reasons::READY);
        observe(&mut demo, types::PAUSED, ConditionStatus::False, reasons::NOT_PAUSED);
    }
    if demo.status != seen.status {
        api.patch_status(&name, &params, &Patch::Merge(json!({"status": demo.status}))).await?;
    }
    Ok(Action::await_change())
}

fn observe(demo: &mut DemoCluster, r#type: &str, status: ConditionStatus, reason: &str) {
    let condition = Condition { r#type: r#type.into(), status, reason: reason.into(), ..Default::default() };
    demo.set_condition(condition, Time::now());
}
