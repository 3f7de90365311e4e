//! KubeadmConfig and KubeadmConfigTemplate, and the rules of a kubeadm config wherever it is embedded.

pub(super) mod defaults;
mod host;
mod ignition;
mod joining;

use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::{KubeadmConfig, KubeadmConfigTemplate, annotations, bootstrap::KubeadmConfigSpec};
use serde_json::Value;

use crate::{
    rule::{Check, CheckRule, DefaultRule, Rules, path, rules},
    shared,
};

/// A kind that holds the spec of a KubeadmConfig.
pub(super) trait EmbedsConfig: Kind {
    /// Where that is.
    const CONFIG: &str;

    /// `None` if it is unset, or not checked in this request.
    fn config(&self, check: &Check<'_, Self>) -> Option<&KubeadmConfigSpec>;

    /// The path of a field of the config, from its dotted form.
    fn in_config(dotted: &str) -> FieldPath {
        path(&format!("{}.{dotted}", Self::CONFIG))
    }
}

pub(super) fn checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    [host::checks(), ignition::checks(), joining::checks()].into_iter().flatten().collect()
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

    fn reencode(object: &mut Value) {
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

/// The topology controller sets the annotation only on its dry runs, so it stands for one.
fn default_dry_run(template: &mut KubeadmConfigTemplate, _: &mut Check<'_, KubeadmConfigTemplate>) {
    if shared::metadata::annotation(template, annotations::TOPOLOGY_DRY_RUN).is_some() {
        defaults::fill_legacy(template.spec.template.spec.get_or_insert_default());
    }
}

fn metadata(template: &KubeadmConfigTemplate, check: &mut Check<'_, KubeadmConfigTemplate>) {
    shared::metadata::check(template.spec.template.metadata.as_ref(), &path("spec.template.metadata"), check);
}
