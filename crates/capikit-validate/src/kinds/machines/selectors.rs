//! The rules that MachineSet and MachineDeployment share: those on the selector with which they find their Machines,
//! and on the annotation that skips preflight checks.

use std::collections::BTreeMap;

use capikit_v1beta2::{MachineDeployment, MachineSet, annotations::SKIP_PREFLIGHT_CHECKS, cluster::MachineNamingSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{
    common,
    naming::{self, NamesMachines},
    replicated,
};
use crate::{
    check::{Check, path},
    feature_gates::FeatureGate,
    rule::{CheckRule, rules},
    shared::{machine_kinds::Replicated, metadata::annotation, selector},
};

const PREFLIGHT_CHECKS: [&str; 5] =
    ["All", "KubeadmVersionSkew", "KubernetesVersionSkew", "ControlPlaneIsStable", "ControlPlaneVersionSkew"];

/// A kind that finds its Machines by `spec.selector`: MachineSet or MachineDeployment.
pub(super) trait HasSelector: Replicated + NamesMachines {
    fn selector(&self) -> &LabelSelector;

    fn selector_mut(&mut self) -> &mut LabelSelector;
}

macro_rules! impl_has_selector {
    ($($kind:ty),*) => {$(
        impl HasSelector for $kind {
            fn selector(&self) -> &LabelSelector {
                &self.spec.selector
            }

            fn selector_mut(&mut self) -> &mut LabelSelector {
                &mut self.spec.selector
            }
        }

        impl NamesMachines for $kind {
            const NAMING: &str = "spec.machineNaming";
            const OWNER: &str = "machineSet";

            fn naming(&self, _: &Check<'_, Self>) -> Option<&MachineNamingSpec> {
                self.spec.machine_naming.as_ref()
            }
        }
    )*};
}
impl_has_selector!(MachineSet, MachineDeployment);

pub(super) fn checks<K: HasSelector>() -> Vec<CheckRule<K>> {
    let own: Vec<CheckRule<K>> = rules![
        /// `spec.selector` is well-formed.
        selector_valid,
        /// `spec.selector` picks the labels of the template.
        selector_matches_template,
        /// The annotation `machineset.cluster.x-k8s.io/skip-preflight-checks` lists only checks that exist, unless
        /// the feature gate `MachineSetPreflightChecks` is off.
        preflight_annotation,
    ];
    [replicated::checks(), common::taint_checks(), naming::checks(), own].into_iter().flatten().collect()
}

/// Adds a label to both the Machine template and the selector.
pub(super) fn add_selector_label(object: &mut impl HasSelector, key: &str, value: String) {
    object.selector_mut().match_labels.get_or_insert_default().insert(key.to_owned(), value.clone());
    object.template_mut().metadata.get_or_insert_default().labels.insert(key.to_owned(), value);
}

fn selector_valid<K: HasSelector>(object: &K, check: &mut Check<'_, K>) {
    selector::check(object.selector(), &path("spec.selector"), check);
}

fn selector_matches_template<K: HasSelector>(object: &K, check: &mut Check<'_, K>) {
    let none = BTreeMap::new();
    let labels = object.template().metadata.as_ref().map_or(&none, |metadata| &metadata.labels);
    let at = path("spec.template.metadata.labels");
    if !selector::matches(object.selector(), labels) && selector::problems(object.selector(), &at).is_empty() {
        let wanted = object.selector().match_labels.iter().flatten();
        let missing = wanted.filter(|(key, value)| labels.get(*key) != Some(value));
        let remedy = match Vec::from_iter(missing.map(|(key, value)| format!("`{key}: {value}`"))).join(", ") {
            missing if missing.is_empty() => "make them meet its matchExpressions".to_owned(),
            missing => format!("set {missing}"),
        };
        check.error(at, format!("do not match spec.selector, so the {} would lose its Machines; {remedy}", K::KIND));
    }
}

fn preflight_annotation<K: HasSelector>(object: &K, check: &mut Check<'_, K>) {
    if !check.gates.is_enabled(FeatureGate::MachineSetPreflightChecks) {
        return;
    }
    let Some(skipped) = annotation(object, SKIP_PREFLIGHT_CHECKS).filter(|list| !list.is_empty()) else { return };
    for unknown in skipped.split(',').map(str::trim).filter(|name| !PREFLIGHT_CHECKS.contains(name)) {
        let message = format!("there is no check {unknown:?}; choose among {}", PREFLIGHT_CHECKS.join(", "));
        check.error(path("metadata.annotations").join(SKIP_PREFLIGHT_CHECKS), message);
    }
}
