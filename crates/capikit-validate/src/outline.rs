//! The few fields that rules read of related objects, for a lookup that holds thousands of them.

use serde_json::Value;

const FIELDS: &[&[&str]] = &[
    &["apiVersion"],
    &["kind"],
    &["metadata", "labels"],
    &["metadata", "name"],
    &["metadata", "namespace"],
    &["spec", "clusterName"],
    &["spec", "controlPlaneRef"],
    &["spec", "kubernetesVersions"],
    &["spec", "replicas"],
    &["spec", "selector"],
    &["spec", "template", "spec", "version"],
    &["spec", "topology", "classRef"],
    &["spec", "topology", "controlPlane"],
    &["spec", "topology", "version"],
    &["spec", "topology", "workers"],
    &["spec", "upgrade"],
    &["spec", "version"],
    &["status", "nodeInfo", "kubeletVersion"],
    &["status", "version"],
    &["status", "versions"],
];

/// What rules need of a v1beta2 object or a provider's control plane, if it comes in a list or serves only for a
/// warning. The tests of all rules check that it suffices.
pub fn outline(mut object: Value) -> Value {
    let mut outline = Value::Null;
    for field in FIELDS {
        if let Some(value) = field.iter().try_fold(&mut object, |block, key| block.get_mut(key)) {
            *field.iter().fold(&mut outline, |block, key| &mut block[key]) = value.take();
        }
    }
    outline
}
