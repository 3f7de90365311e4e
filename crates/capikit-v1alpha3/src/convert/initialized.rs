//! A Cluster's `status.controlPlaneInitialized`, which became a condition in v1alpha4.

use capikit_codec::Block;
use capikit_meta::{
    ConditionStatus, Time,
    kit::{Auto, Context, Step},
};
use capikit_v1beta2::cluster::{self as hub, LegacyCondition};
use k8s_openapi::{apimachinery::pkg::apis::meta::v1 as meta, jiff::Timestamp};

use crate::cluster::ClusterStatus;

const TYPE: &str = "ControlPlaneInitialized";

pub(super) struct InitializedCondition;

impl Step<ClusterStatus, hub::ClusterStatus> for InitializedCondition {
    fn take(hub: &mut hub::ClusterStatus, cx: &Context<'_>) -> ClusterStatus {
        let own = with_conditions(hub, |conditions| conditions.clone());
        let mut spoke: ClusterStatus = Auto::take(hub, cx);
        if own.iter().any(|condition| condition.r#type == TYPE && condition.status == ConditionStatus::True) {
            spoke.control_plane_initialized = Some(true);
            let mut going_up = own.clone();
            mark_true(&mut going_up, cx);
            if going_up != own {
                with_conditions(hub, |saved| *saved = own);
            }
        }
        spoke
    }

    fn put(spoke: ClusterStatus, hub: &mut hub::ClusterStatus, cx: &Context<'_>) {
        let initialized = spoke.control_plane_initialized == Some(true);
        let saved = with_conditions(hub, |conditions| conditions.clone());
        Auto::put(spoke, hub, cx);
        with_conditions(hub, |conditions| {
            let came_down = saved == *conditions && saved.iter().any(|condition| condition.r#type == TYPE);
            if initialized && !came_down {
                let replaced = mark_true(conditions, cx);
                cx.at(&["conditions"], &[])
                    .lose_secret(&replaced, "controlPlaneInitialized makes this condition plainly true");
            }
        });
    }

    fn complete_annotation(spoke: &ClusterStatus, hub: &mut hub::ClusterStatus, cx: &Context<'_>) {
        Auto::complete_annotation(spoke, hub, cx);
    }
}

fn with_conditions<R>(status: &mut hub::ClusterStatus, change: impl FnOnce(&mut Vec<LegacyCondition>) -> R) -> R {
    status.deprecated.within(|deprecated| deprecated.v1beta1.within(|old| change(&mut old.conditions)))
}

/// Sets the condition and sorts the list as upstream does. Returns the condition that said something else, if any.
fn mark_true(conditions: &mut Vec<LegacyCondition>, cx: &Context<'_>) -> Option<LegacyCondition> {
    let plain = |last_transition_time| LegacyCondition {
        r#type: TYPE.into(),
        status: ConditionStatus::True,
        last_transition_time,
        ..LegacyCondition::default()
    };
    // Upstream reads the clock. The time is required, so an object that tells none gets the epoch.
    let latest =
        conditions.iter().map(|condition| condition.last_transition_time).max().filter(|&time| time != Time::default());
    let time = cx.created().or(latest).unwrap_or(meta::Time(Timestamp::UNIX_EPOCH).into());

    let mut replaced = None;
    match conditions.iter_mut().find(|condition| condition.r#type == TYPE) {
        Some(own) if *own == plain(own.last_transition_time) => {}
        Some(own) => replaced = Some(std::mem::replace(own, plain(time))),
        None => conditions.push(plain(time)),
    }
    conditions.sort_by(|a, b| (a.r#type != "Ready", &a.r#type).cmp(&(b.r#type != "Ready", &b.r#type)));
    replaced
}
