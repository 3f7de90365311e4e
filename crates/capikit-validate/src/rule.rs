//! How a kind lists its rules. A rule is a function that gets the typed object and a [`Check`] to report to.

use capikit_meta::Kind;
use capikit_openapi::Problem;
use serde_json::Value;

use crate::{check::Check, freshness::Freshness, rule_id::RuleId};

/// What the admission webhooks of a kind do. Each list runs in order.
pub(crate) trait Rules: Kind {
    /// What is filled in before any check.
    fn defaults() -> Vec<DefaultRule<Self>> {
        Vec::new()
    }

    /// Adds the zero values that Go writes when the webhook encodes an object that a default has changed.
    fn add_zero_values(_object: &mut Value) {}

    /// Changes a problem of the schema stage, for a kind whose verdict is not that of its CRD alone.
    fn adjust_schema_problem(_problem: &mut Problem<RuleId>) {}

    /// What must hold of the defaulted object.
    fn checks() -> Vec<CheckRule<Self>>;

    /// What must hold for a stored object to be deleted.
    fn deletion_checks() -> Vec<CheckRule<Self>> {
        Vec::new()
    }
}

pub(crate) type DefaultRule<K> = Rule<fn(&mut K, &mut Check<'_, K>)>;
pub(crate) type CheckRule<K> = Rule<fn(&K, &mut Check<'_, K>)>;

pub(crate) struct Rule<F> {
    pub(crate) id: RuleId,
    /// `None` if the function of another rule reports for this one.
    pub(crate) run: Option<F>,
    pub(crate) freshness: Freshness,
}

/// Lists rules in the order in which they run. An entry has one of these forms:
///
/// | Entry | Meaning |
/// | --- | --- |
/// | `/// Summary.` `version_format,` | The function of that name. In Machine's list its id is `machine/version-format`. |
/// | `/// Summary.` `weight = check_spec,` | The same for a function of another name. |
/// | `/// Summary.` `max_skew = elsewhere,` | A rule that code outside of these lists carries out. |
/// | `VARIABLE_ENUM,` | A constant of `rule_ids!`, which another rule's function reports with [`Check::report`]. |
/// | `VARIABLE_TYPE = variable_values,` | Such a constant, and a function to run in its place. |
///
/// An entry may end in `as RecentLists` or `as Advisory`, the [`Freshness`] that its lookups need.
macro_rules! rules {
    ($($(#[doc = $summary:literal])* $name:ident $(= $run:ident)? $(as $freshness:ident)?,)*) => {
        vec![$($crate::rule::Rule {
            id: $crate::rule::rules!(@id $name $($summary)*),
            run: $crate::rule::rules!(@run $name [$($run)?] $($summary)*),
            freshness: $crate::rule::rules!(@freshness $($freshness)?),
        }),*]
    };
    (@freshness) => { $crate::freshness::Freshness::Exact };
    (@freshness $freshness:ident) => { $crate::freshness::Freshness::$freshness };
    (@id $constant:ident) => { $constant };
    (@id $name:ident $($summary:literal)+) => {
        $crate::rule_id::RuleId { name: stringify!($name), summary: concat!($($summary),+) }
    };
    (@run $constant:ident []) => { None };
    (@run $name:ident [elsewhere] $($summary:literal)+) => { None };
    (@run $name:ident [$run:ident] $($summary:literal)*) => { Some($run) };
    (@run $name:ident [] $($summary:literal)+) => { Some($name) };
}
pub(crate) use rules;
