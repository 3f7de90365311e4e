//! The KubeadmConfigTemplate kind, and the structs inside it.

use capikit_meta::{api, kind};
use capikit_v1beta2 as hub;

use super::kubeadm_config::KubeadmConfigSpec;
use crate::api_version;

kind! {
    /// The pattern for the KubeadmConfigs of a group of Machines.
    pub struct KubeadmConfigTemplate { spec: KubeadmConfigTemplateSpec }

    const DEFINITION = hub::KubeadmConfigTemplate::DEFINITION.at(api_version::BOOTSTRAP).contracts(&["v1alpha3"]);
}

/// The content of a KubeadmConfigTemplate.
#[api]
pub struct KubeadmConfigTemplateSpec {
    /// What each KubeadmConfig is made from.
    pub template: KubeadmConfigTemplateResource,
}

/// A KubeadmConfig without a name.
#[api]
pub struct KubeadmConfigTemplateResource {
    /// The spec of each KubeadmConfig.
    pub spec: Option<KubeadmConfigSpec>,
}
