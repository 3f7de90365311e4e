//! The rules of ClusterResourceSet (its strategy and cluster selector) and of ClusterResourceSetBinding (its cluster
//! name).

use capikit_v1beta2::{ClusterResourceSet, ClusterResourceSetBinding, addons::ClusterResourceSetStrategy};

use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::selector,
};

impl Rules for ClusterResourceSet {
    fn defaults() -> Vec<DefaultRule<Self>> {
        rules![
            /// A missing or empty `spec.strategy` becomes `ApplyOnce`.
            default_strategy,
        ]
    }

    fn checks() -> Vec<CheckRule<Self>> {
        rules![
            /// `spec.clusterSelector` is well-formed.
            selector_valid,
            /// `spec.clusterSelector` has a label or an expression.
            selector_empty,
            /// On update, `spec.strategy` stays the same.
            strategy_immutable,
            /// On update, `spec.clusterSelector` stays exactly the same.
            selector_immutable,
        ]
    }
}

fn default_strategy(set: &mut ClusterResourceSet, _: &mut Check<'_, ClusterResourceSet>) {
    if set.spec.strategy.as_ref().is_none_or(|strategy| strategy.as_str().is_empty()) {
        set.spec.strategy = Some(ClusterResourceSetStrategy::ApplyOnce);
    }
}

fn selector_valid(set: &ClusterResourceSet, check: &mut Check<'_, ClusterResourceSet>) {
    selector::check(&set.spec.cluster_selector, &path("spec.clusterSelector"), check);
}

fn selector_empty(set: &ClusterResourceSet, check: &mut Check<'_, ClusterResourceSet>) {
    if selector::is_empty(&set.spec.cluster_selector) {
        check.error(path("spec.clusterSelector"), "cannot be empty; name a label that the Clusters have");
    }
}

fn strategy_immutable(set: &ClusterResourceSet, check: &mut Check<'_, ClusterResourceSet>) {
    if let Some(old) = check.old.and_then(|old| old.spec.strategy.as_ref())
        && set.spec.strategy.as_ref() != Some(old)
    {
        check.error(path("spec.strategy"), "cannot change; make a new ClusterResourceSet");
    }
}

fn selector_immutable(set: &ClusterResourceSet, check: &mut Check<'_, ClusterResourceSet>) {
    if check.old.is_some_and(|old| old.spec.cluster_selector != set.spec.cluster_selector) {
        check.error(path("spec.clusterSelector"), "cannot change; make a new ClusterResourceSet");
    }
}

impl Rules for ClusterResourceSetBinding {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![
            /// On update, `spec.clusterName` stays the same once it is set.
            cluster_name_immutable,
        ]
    }
}

fn cluster_name_immutable(binding: &ClusterResourceSetBinding, check: &mut Check<'_, ClusterResourceSetBinding>) {
    if let Some(old) = check.old.map(|old| &old.spec.cluster_name)
        && !old.is_empty()
        && *old != binding.spec.cluster_name
    {
        check.error(path("spec.clusterName"), format!("cannot change from {old}"));
    }
}
