//! Checks whether an object is in a state to move, at any API version.

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, ClusterClass, Machine, annotations, conditions::types::CONTROL_PLANE_INITIALIZED};
use serde_json::Value;

use super::problem::Cause;
use crate::{
    fields::{indexed_items, metadata_path},
    object_id::ObjectId,
};

const BLOCK_MOVE_ANNOTATION: &str = "clusterctl.cluster.x-k8s.io/block-move";

/// A field of an object, and what is wrong with it.
pub(super) type FieldProblem = (FieldPath, Cause);

/// What forbids moving an object. One without a status is not from a live cluster, so its readiness is not checked.
pub(super) fn errors(id: &ObjectId, object: &Value) -> Vec<FieldProblem> {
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
    let blocked = annotation_path(object, BLOCK_MOVE_ANNOTATION).map(|field| (field, Cause::Blocked));
    blocked.into_iter().chain(unready.map(|(_, cause)| (FieldPath::from_iter(["status"]), cause))).collect()
}

/// What does not forbid moving an object, but may do harm.
pub(super) fn warnings(id: &ObjectId, object: &Value) -> Vec<FieldProblem> {
    let by_spec = (object["spec"]["paused"] == true).then(|| FieldPath::from_iter(["spec", "paused"]));
    let paused = by_spec.or(annotation_path(object, annotations::PAUSED));
    let paused = paused.filter(|_| id.is::<Cluster>() || id.is::<ClusterClass>()).map(|field| (field, Cause::Paused));
    let deleting = path_if_set(object, metadata_path("deletionTimestamp")).map(|field| (field, Cause::Deleting));
    paused.into_iter().chain(deleting).collect()
}

/// Whether a Cluster's control plane is initialized. v1alpha3 has a flag where later versions have a condition.
pub(super) fn has_control_plane(cluster: &Value) -> bool {
    let status = &cluster["status"];
    let condition =
        indexed_items(&status["conditions"]).find(|(_, condition)| condition["type"] == CONTROL_PLANE_INITIALIZED);
    match condition {
        Some((_, condition)) => condition["status"] == "True",
        None => [status, &status["initialization"]].iter().any(|block| block["controlPlaneInitialized"] == true),
    }
}

/// The path of an annotation, if the object has it.
fn annotation_path(object: &Value, key: &str) -> Option<FieldPath> {
    object["metadata"]["annotations"].get(key).map(|_| metadata_path("annotations").join(key))
}

/// The path of a field, if the object has a value there.
fn path_if_set(object: &Value, field: FieldPath) -> Option<FieldPath> {
    field.find(object).is_some_and(|value| !value.is_null()).then_some(field)
}
