//! The KubeadmConfigTemplate kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    api, kind,
    kind::{Column, Definition},
};

use super::kubeadm_config::KubeadmConfigSpec;
use crate::{api_version, cluster::ObjectMeta};

kind! {
    /// The pattern for the KubeadmConfigs of a group of Machines.
    pub struct KubeadmConfigTemplate { spec: KubeadmConfigTemplateSpec }

    const DEFINITION = Definition::new(api_version::BOOTSTRAP, "KubeadmConfigTemplate", "kubeadmconfigtemplates")
        .contracts(&["v1beta2"])
        .optional_spec()
        .columns(&[
            columns::OWNER_CLASS,
            Column::string("Cluster", r#".metadata.ownerReferences[?(@.kind=="Cluster")].name"#),
            Column::AGE,
        ]);
}

/// The content of a KubeadmConfigTemplate.
#[api]
pub struct KubeadmConfigTemplateSpec {
    /// What each KubeadmConfig is made from.
    pub template: KubeadmConfigTemplateResource,
}

/// A KubeadmConfig without a name.
#[api(non_empty)]
pub struct KubeadmConfigTemplateResource {
    /// Labels and annotations for each KubeadmConfig.
    pub metadata: Option<ObjectMeta>,
    /// The spec of each KubeadmConfig.
    pub spec: Option<KubeadmConfigSpec>,
}
