//! The rules of KubeadmConfig and KubeadmConfigTemplate. The control plane kinds embed a kubeadm config too, and get
//! the rules on it from [`checks`].

pub(super) mod defaults;
pub(super) mod embedding;
mod host;
mod ignition;
mod joining;

use capikit_v1beta2::{KubeadmConfig, KubeadmConfigTemplate, annotations, bootstrap::KubeadmConfigSpec};
use serde_json::Value;

use self::embedding::EmbedsConfig;
use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared,
};

/// The rules on a kubeadm config, for any kind that holds one.
pub(super) fn checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    [super::gates::kubeadm_config_checks(), host::checks(), ignition::checks(), joining::checks()]
        .into_iter()
        .flatten()
        .collect()
}

impl EmbedsConfig for KubeadmConfig {
    const CONFIG: &str = "spec";

    fn config(&self, _: &Check<'_, Self>) -> Option<&KubeadmConfigSpec> {
        Some(&self.spec)
    }
}

impl Rules for KubeadmConfig {
    fn checks() -> Vec<CheckRule<Self>> {
        checks()
    }
}

impl EmbedsConfig for KubeadmConfigTemplate {
    const CONFIG: &str = "spec.template.spec";

    fn config(&self, _: &Check<'_, Self>) -> Option<&KubeadmConfigSpec> {
        self.spec.template.spec.as_ref()
    }
}

impl Rules for KubeadmConfigTemplate {
    fn defaults() -> Vec<DefaultRule<Self>> {
        rules![
            /// With the annotation `topology.cluster.x-k8s.io/dry-run`, the template gets what older releases filled
            /// in: `format`, both `imagePullPolicy` fields, and the `apiVersion` of an `exec` user.
            default_dry_run,
        ]
    }

    fn add_zero_values(object: &mut Value) {
        defaults::write_zero_values::<Self>(object);
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The labels and annotations of the template are well-formed.
            metadata,
        ];
        [checks(), own].into_iter().flatten().collect()
    }
}

/// Offline, capikit cannot see whether a request is a dry run. The topology controller sets this annotation only on its
/// dry runs, so the annotation is taken as the sign of one.
fn default_dry_run(template: &mut KubeadmConfigTemplate, _: &mut Check<'_, KubeadmConfigTemplate>) {
    if shared::metadata::annotation(template, annotations::TOPOLOGY_DRY_RUN).is_some() {
        defaults::fill_legacy(template.spec.template.spec.get_or_insert_default());
    }
}

fn metadata(template: &KubeadmConfigTemplate, check: &mut Check<'_, KubeadmConfigTemplate>) {
    shared::metadata::check(template.spec.template.metadata.as_ref(), &path("spec.template.metadata"), check);
}
