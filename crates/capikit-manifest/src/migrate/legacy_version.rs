//! Recognizes objects of the two versions that are older than any in the scheme.

use crate::manifest::Object;

/// A version of Cluster API that can be imported, but has no types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LegacyVersion {
    V1alpha1,
    V1alpha2,
}

impl LegacyVersion {
    /// The version of an object, if it is one of Cluster API's own kinds at a legacy version.
    pub(super) fn of(object: Object<'_>) -> Option<Self> {
        let is_core = matches!(object.kind()?, "Cluster" | "Machine" | "MachineSet" | "MachineDeployment");
        match (object.api_version()?, object.kind()?) {
            ("cluster.k8s.io/v1alpha1", kind) if is_core || kind == "MachineClass" => Some(Self::V1alpha1),
            ("cluster.x-k8s.io/v1alpha2", _) if is_core => Some(Self::V1alpha2),
            ("bootstrap.cluster.x-k8s.io/v1alpha2", "KubeadmConfig" | "KubeadmConfigTemplate") => Some(Self::V1alpha2),
            _ => None,
        }
    }
}
