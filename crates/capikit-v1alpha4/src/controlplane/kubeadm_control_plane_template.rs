//! The KubeadmControlPlaneTemplate kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;

use super::kubeadm_control_plane::KubeadmControlPlaneSpec;
use crate::api_version;

kind! {
    /// The pattern from which a ClusterClass makes KubeadmControlPlanes.
    pub struct KubeadmControlPlaneTemplate { spec: KubeadmControlPlaneTemplateSpec }

    const DEFINITION = hub::KubeadmControlPlaneTemplate::DEFINITION.at(api_version::CONTROLPLANE)
        .contracts(&["v1alpha4"])
        .columns(&[Column::AGE]);
}

/// The content of a KubeadmControlPlaneTemplate.
#[api]
pub struct KubeadmControlPlaneTemplateSpec {
    /// What each control plane is made from.
    pub template: KubeadmControlPlaneTemplateResource,
}

/// A KubeadmControlPlane without a name.
#[api]
pub struct KubeadmControlPlaneTemplateResource {
    /// The spec of each control plane.
    pub spec: KubeadmControlPlaneSpec,
}
