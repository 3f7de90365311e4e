//! k8s-openapi's `Time`, and its `Condition`, which holds one.
//!
//! Neither has a default, which a [`Field`] needs. So the fields are `Option<Time>` and `Vec<Condition>`, the forms in
//! which API types hold them.

use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::{Condition, Time},
    jiff::{RoundMode, Timestamp, TimestampRound, Unit, fmt::temporal::Pieces},
};
use serde::{Deserialize, Deserializer};

use super::declare::{described, impl_field};
use crate::{
    field::Field,
    patterns::{CONDITION_REASON, CONDITION_TYPE},
    read,
    schema::{Hint, Node},
};

/// 0001-01-01T00:00:00Z, which Go reads for a time that is missing.
const GO_ZERO_TIME: Timestamp = Timestamp::constant(-62_135_596_800, 0);

impl_field! {
    Option<Time> {
        read: |place, input| read::parsed(place, input, |text| parse_time(text).map(Some)),
        schema: Node::of_type("string").format("date-time").hint(Hint::JiffTimestamp),
        omit_if: Self::is_none,
    }
    Vec<Condition> {
        read: read_conditions,
        schema: Node::of_type("array").with("items", condition_schema()),
    }
}

/// Reads a time as the nearest earlier one that k8s-openapi can write.
///
/// k8s-openapi writes whole seconds, as Go does. It cannot hold the last 26 hours of the year 9999, which people write
/// for "never", and such a time must not fail a list or a watch.
fn parse_time(text: &str) -> Result<Time, &'static str> {
    let is_too_late = || text.starts_with("9999-12-3") && Pieces::parse(text).is_ok();
    let exact = text.parse().ok().or_else(|| is_too_late().then_some(Timestamp::MAX));
    let whole_seconds = TimestampRound::new().smallest(Unit::Second).mode(RoundMode::Floor);
    let rounded = exact.and_then(|exact: Timestamp| exact.round(whole_seconds).ok());
    rounded.map(Time).ok_or("not a time; write it like 2026-03-01T10:00:00Z")
}

/// A condition in which any field may be missing or `null`. k8s-openapi's reader insists on the time.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
struct PartialCondition {
    #[serde(deserialize_with = "read::owned")]
    last_transition_time: Option<Time>,
    message: Option<String>,
    observed_generation: Option<i64>,
    reason: Option<String>,
    status: Option<String>,
    r#type: Option<String>,
}

fn read_conditions<'de, D: Deserializer<'de>>(place: &mut Vec<Condition>, input: D) -> Result<(), D::Error> {
    let complete = |partial: PartialCondition| Condition {
        last_transition_time: partial.last_transition_time.unwrap_or(Time(GO_ZERO_TIME)),
        message: partial.message.unwrap_or_default(),
        observed_generation: partial.observed_generation,
        reason: partial.reason.unwrap_or_default(),
        status: partial.status.unwrap_or_default(),
        type_: partial.r#type.unwrap_or_default(),
    };
    let items = Option::<Vec<Option<PartialCondition>>>::deserialize(input)?;
    *place = items.into_iter().flatten().map(Option::unwrap_or_default).map(complete).collect();
    Ok(())
}

fn condition_schema() -> Node {
    let text = described::<String>;
    let reason = text("The cause of the status, as a camel-case word for programs.");
    Node::of_type("object")
        .required("lastTransitionTime", described::<Option<Time>>("When the status last changed."))
        .required("message", text("The cause of the status, for people; may be empty.").with("maxLength", 32768))
        .optional(
            "observedGeneration",
            described::<i64>("The generation of the object at which it was observed.").with("minimum", 0),
        )
        .required("reason", reason.with("minLength", 1).with("maxLength", 1024).pattern(&CONDITION_REASON))
        .required("status", text("Whether it holds.").allowed(["True", "False", "Unknown"]))
        .required("type", text("What is observed, such as `Ready`.").with("maxLength", 316).pattern(&CONDITION_TYPE))
}
