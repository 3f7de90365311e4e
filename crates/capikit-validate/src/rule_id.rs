//! The ids of rules, as constants, and the public description of a rule.
//!
//! An id such as `machine/version-format` has two halves: the kind in lower case, and a [`RuleId`] in kebab case.

/// The second half of a rule's id, and what docs/rules.md says about the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleId {
    /// The name of the rule's function or constant.
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
}

impl RuleId {
    /// The whole id, as a finding on an object of this kind has it.
    pub(crate) fn for_kind(self, kind: &str) -> String {
        format!("{kind}/{}", self.name).to_lowercase().replace('_', "-")
    }

    pub(crate) fn info(self, kind: &str, stage: Stage) -> RuleInfo {
        RuleInfo { id: self.for_kind(kind), stage, summary: self.summary.trim() }
    }
}

/// Declares a constant for each rule that code refers to by its id, under the doc comment that docs/rules.md shows.
///
/// Inside `NAME = [...]`, it also declares the list of those rules, in their order.
macro_rules! rule_ids {
    ($(#[doc = $about:literal])+ $list:ident = [$($(#[doc = $summary:literal])+ $name:ident,)*]) => {
        $(#[doc = $about])+
        pub(crate) const $list: &[$crate::rule_id::RuleId] = &[$($name),*];
        $crate::rule_id::rule_ids! { $($(#[doc = $summary])+ $name,)* }
    };
    ($($(#[doc = $summary:literal])+ $name:ident,)*) => {$(
        $(#[doc = $summary])+
        pub(crate) const $name: $crate::rule_id::RuleId =
            $crate::rule_id::RuleId { name: stringify!($name), summary: concat!($($summary),+) };
    )*};
}
pub(crate) use rule_ids;

/// A rule, as docs/rules.md lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInfo {
    /// What its findings have as their `rule`.
    pub id: String,
    /// When it runs.
    pub stage: Stage,
    /// What it demands or fills in, as Markdown.
    pub summary: &'static str,
}

impl RuleInfo {
    /// Describes a rule that is not one of the validator's.
    #[doc(hidden)]
    pub fn new(id: impl Into<String>, stage: Stage, summary: &'static str) -> Self {
        Self { id: id.into(), stage, summary }
    }
}

/// The stages that an object goes through, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Values are filled in.
    Default,
    /// The object is held against the schema of its own version.
    Schema,
    /// The object is held against the rules of its kind, at the hub version.
    Check,
    /// The files of a run, and their objects among each other, are checked for what no cluster would report.
    Files,
    /// A Cluster is rendered with its class, as the topology controller does after both have been admitted.
    Render,
}
