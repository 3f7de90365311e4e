use capikit_meta::{
    api, kind,
    kind::{Column, Definition},
};

use super::{API_VERSION, KubeadmConfigSpec};
use crate::{cluster::ObjectMeta, columns};

kind! {
    /// The pattern for the KubeadmConfigs of a group of Machines.
    pub struct KubeadmConfigTemplate { spec: KubeadmConfigTemplateSpec }

    const DEFINITION = Definition::new(API_VERSION, "KubeadmConfigTemplate", "kubeadmconfigtemplates")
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
