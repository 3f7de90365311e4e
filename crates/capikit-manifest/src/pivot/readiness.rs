//! Whether an object is in a state to move, at any API version.

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, ClusterClass, Machine, annotations, conditions::types::CONTROL_PLANE_INITIALIZED};
use serde_json::Value;

use super::{
    Cause, ObjectId,
    entry::{items, metadata},
};

const BLOCK_MOVE: &str = "clusterctl.cluster.x-k8s.io/block-move";

pub(super) type Obstacle = (FieldPath, Cause);

/// What forbids a move. An object without a status is not from a live cluster, so nothing is known against it.
pub(super) fn obstacles(id: &ObjectId, object: &Value) -> Vec<Obstacle> {
    let status = &object["status"];
    let has_status = status.as_object().is_some_and(|fields| !fields.is_empty());
    let is_provisioned =
        status["initialization"]["infrastructureProvisioned"] == true || status["infrastructureReady"] == true;
    let unready = [
        (id.is::<Cluster>() && !is_provisioned, Cause::NoInfrastructure),
        (id.is::<Cluster>() && !has_control_plane(object), Cause::NoControlPlane),
        (id.is::<Machine>() && status["nodeRef"].is_null(), Cause::NoNode),
    ];
    let unready = unready.into_iter().filter(|(applies, _)| has_status && *applies);
    let blocked = annotation(object, BLOCK_MOVE).map(|field| (field, Cause::Blocked));
    blocked.into_iter().chain(unready.map(|(_, cause)| (FieldPath::from_iter(["status"]), cause))).collect()
}

/// What allows a move, and may hurt.
pub(super) fn hazards(id: &ObjectId, object: &Value) -> Vec<Obstacle> {
    let by_spec = (object["spec"]["paused"] == true).then(|| FieldPath::from_iter(["spec", "paused"]));
    let paused = by_spec.or(annotation(object, annotations::PAUSED));
    let paused = paused.filter(|_| id.is::<Cluster>() || id.is::<ClusterClass>()).map(|field| (field, Cause::Paused));
    let deleting = set(object, metadata("deletionTimestamp")).map(|field| (field, Cause::Deleting));
    paused.into_iter().chain(deleting).collect()
}

/// Whether a Cluster's control plane is initialized. v1alpha3 has a flag where later versions have a condition.
pub(super) fn has_control_plane(cluster: &Value) -> bool {
    let status = &cluster["status"];
    let condition = items(&status["conditions"]).find(|(_, condition)| condition["type"] == CONTROL_PLANE_INITIALIZED);
    match condition {
        Some((_, condition)) => condition["status"] == "True",
        None => [status, &status["initialization"]].iter().any(|block| block["controlPlaneInitialized"] == true),
    }
}

fn annotation(object: &Value, key: &str) -> Option<FieldPath> {
    object["metadata"]["annotations"].get(key).map(|_| metadata("annotations").join(key))
}

fn set(object: &Value, field: FieldPath) -> Option<FieldPath> {
    field.find(object).is_some_and(|value| !value.is_null()).then_some(field)
}
