//! The start of a reconciliation.

use capikit::{
    runtime::Step,
    v1beta2::{Cluster, Machine, conditions::HasConditions},
};
use kube::ResourceExt;
use serde_json::json;

use crate::support::typed;

#[test]
fn the_step_follows_from_pause_finalizer_and_deletion() {
    const OURS: &str = "example.com/ours";
    // Paused, has the finalizer, is being deleted; then the step, the finalizer, and the condition `Paused`.
    for (is_paused, is_held, is_deleting, expected) in [
        (false, false, false, (Step::Wait, true, Some(false))),
        (false, true, false, (Step::Provision, true, Some(false))),
        (false, true, true, (Step::Delete, true, Some(false))),
        (false, false, true, (Step::Wait, false, None)),
        (true, false, false, (Step::Wait, false, Some(true))),
        (true, true, false, (Step::Wait, true, Some(true))),
        (true, true, true, (Step::Wait, true, Some(true))),
    ] {
        let cluster: Cluster = typed(json!({"spec": {"paused": is_paused}}));
        let (finalizers, since) = (is_held.then_some([OURS]), is_deleting.then_some("2026-01-01T00:00:00Z"));
        let mut machine: Machine = typed(json!({"metadata": {"finalizers": finalizers, "deletionTimestamp": since}}));
        let step = Step::begin(&mut machine, Some(&cluster), OURS);
        let paused = machine.condition("Paused").map(|_| machine.is_condition_true("Paused"));
        assert_eq!((step, machine.finalizers() == [OURS], paused), expected, "{is_paused} {is_held} {is_deleting}");
    }
}
