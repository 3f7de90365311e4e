//! What the steps of a migration are told: the settings of the whole run, and the context of one object.

use capikit_meta::convert::Resolver;
use capikit_scheme::Scheme;
use capikit_yaml::SlotId;

use crate::format::Format;

/// What the caller chose for a whole run.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub(super) scheme: &'a Scheme,
    /// The version to convert to, such as `v1beta2`.
    pub(super) version: &'a str,
    pub(super) resolver: &'a dyn Resolver,
    /// `None` if each file keeps its own format.
    pub(super) format: Option<Format>,
}

/// What an object's file says about how to convert it. The default is a whole object without placeholder lines.
#[derive(Clone, Copy, Default)]
pub(super) struct ObjectContext<'a> {
    /// Whether the object is a kustomize merge patch, in which every null deletes a value of the base.
    pub(super) is_merge_patch: bool,
    /// The slots that a line of placeholders follows, in ascending order. A null in one of them is not a real null: the
    /// placeholder stands for the key's value.
    pub(super) slots_before_placeholder_lines: &'a [SlotId],
}
