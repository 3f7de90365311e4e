//! The rules of MachineDrainRule: its drain order, and its selectors for Machines and pods.

use capikit_v1beta2::{
    MachineDrainRule,
    cluster::MachineDrainRuleDrainBehavior::{Skip, WaitCompleted},
};

use crate::{
    check::{Check, path},
    rule::{CheckRule, Rules, rules},
    shared::selector,
};

impl Rules for MachineDrainRule {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![
            /// `spec.drain.order` is not set, even to 0, with the behavior `Skip` or `WaitCompleted`.
            order_needs_drain,
            /// The selectors in `spec.machines` and `spec.pods` are well-formed.
            selectors,
        ]
    }
}

fn order_needs_drain(rule: &MachineDrainRule, check: &mut Check<'_, MachineDrainRule>) {
    let drain = &rule.spec.drain;
    if drain.order.is_some() && matches!(drain.behavior, Skip | WaitCompleted) {
        let message = format!("has no meaning with the behavior {}; remove it, or choose Drain", drain.behavior);
        check.error(path("spec.drain.order"), message);
    }
}

fn selectors(rule: &MachineDrainRule, check: &mut Check<'_, MachineDrainRule>) {
    let mut check_one = |found: &Option<_>, list, index: usize, key| {
        if let Some(found) = found {
            selector::check(found, &path(list).join(index).join(key), check);
        }
    };
    for (index, machines) in rule.spec.machines.iter().enumerate() {
        check_one(&machines.selector, "spec.machines", index, "selector");
        check_one(&machines.cluster_selector, "spec.machines", index, "clusterSelector");
    }
    for (index, pods) in rule.spec.pods.iter().enumerate() {
        check_one(&pods.selector, "spec.pods", index, "selector");
        check_one(&pods.namespace_selector, "spec.pods", index, "namespaceSelector");
    }
}
