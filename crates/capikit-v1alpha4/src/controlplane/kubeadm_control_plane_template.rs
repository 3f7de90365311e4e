use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;

use super::{API_VERSION, KubeadmControlPlaneSpec};

kind! {
    /// The pattern from which a ClusterClass makes KubeadmControlPlanes.
    pub struct KubeadmControlPlaneTemplate { spec: KubeadmControlPlaneTemplateSpec }

    const DEFINITION = hub::KubeadmControlPlaneTemplate::DEFINITION.at(API_VERSION).columns(&[Column::AGE]);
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
