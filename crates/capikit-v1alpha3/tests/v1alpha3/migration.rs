//! The steps that move a live MachinePool out of the experimental group.

use capikit_testdata::{PAUSED, old_pool};
use capikit_v1alpha3::exp::{
    self,
    migration::{self, Error, Step},
};
use serde_json::{Value, json};

fn typed(pool: Value) -> exp::MachinePool {
    serde_json::from_value(pool).unwrap()
}

#[test]
fn a_new_pool_that_someone_else_made_is_paused_first() {
    let old = typed(old_pool("a", false));
    let mut new = old.clone().into_hub().unwrap().object;
    let steps = migration::plan(Some(&old), Some(&new), &[]).unwrap().steps;
    assert!(
        matches!(steps[..], [Step::PatchNew(_), Step::PatchOld(_), Step::DeleteOld, Step::PatchNew(_)]),
        "{steps:?}"
    );

    new.spec.cluster_name = "other".into();
    assert_eq!(migration::plan(Some(&old), Some(&new), &[]), Err(Error::NameTaken("other".into())));
}

#[test]
fn a_pause_by_the_owner_in_mid_move_is_carried_over() {
    let steps = migration::plan(Some(&typed(old_pool("a", false))), None, &[]).unwrap().steps;
    let Step::CreateNew(new) = &steps[0] else { panic!("{steps:?}") };

    let steps = migration::plan(Some(&typed(old_pool("a", true))), Some(new), &[]).unwrap().steps;
    assert_eq!(steps[0], Step::PatchNew(json!({"metadata": {"annotations": {PAUSED: "by its owner"}}})));
    assert_eq!(steps.last(), Some(&Step::DeleteOld));
}

#[test]
fn a_pool_that_is_gone_or_going_is_not_brought_back() {
    let mut going = old_pool("a", false);
    going["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
    assert_eq!(migration::plan(Some(&typed(going)), None, &[]), Err(Error::BeingDeleted));
    assert_eq!(migration::plan(None, None, &[]), Err(Error::NoPool));
}
