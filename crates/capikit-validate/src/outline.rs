//! The few fields that rules read of related objects, for a lookup that holds thousands of them.

use capikit_v1beta2::labels;
use serde_json::Value;

type Field = &'static [&'static str];

/// What names an object, and what it says about versions.
const ALWAYS: &[Field] = &[
    &["apiVersion"],
    &["kind"],
    &["metadata", "namespace"],
    &["metadata", "name"],
    &["spec", "clusterName"],
    &["spec", "version"],
    &["spec", "template", "spec", "version"],
    &["spec", "topology", "classRef"],
    &["spec", "topology", "version"],
    &["status", "versions"],
];

const FOR_WARNINGS: &[Field] = &[
    &["metadata", "labels", labels::CLUSTER_NAME],
    &["metadata", "labels", labels::CONTROL_PLANE],
    &["spec", "controlPlaneRef"],
    &["spec", "kubernetesVersions"],
    &["spec", "replicas"],
    &["spec", "upgrade"],
    &["status", "version"],
];

const IN_LISTS: &[Field] = &[
    &["metadata", "labels"],
    &["spec", "selector"],
    &["spec", "topology", "controlPlane"],
    &["spec", "topology", "workers"],
    &["status", "nodeInfo", "kubeletVersion"],
];

/// A use of related objects that needs only some of their fields. The tests of all rules check that these suffice.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    /// Whatever [`Lookup::for_warnings`](crate::Lookup::for_warnings) finds.
    ForWarnings,
    /// What any other lookup lists, or finds in a Cluster.
    InLists,
}

impl Outline {
    /// Only these fields of a v1beta2 object, or of a provider's control plane.
    pub fn of(self, mut object: Value) -> Value {
        let own = match self {
            Self::ForWarnings => FOR_WARNINGS,
            Self::InLists => IN_LISTS,
        };
        let mut outline = Value::Null;
        for field in ALWAYS.iter().chain(own) {
            if let Some(value) = field.iter().try_fold(&mut object, |block, key| block.get_mut(key)) {
                *field.iter().fold(&mut outline, |block, key| &mut block[key]) = value.take();
            }
        }
        outline
    }
}
