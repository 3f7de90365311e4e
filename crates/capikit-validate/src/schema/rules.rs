//! The rules of the schema stage, which every kind has.

use capikit_openapi::Constraint;

use crate::rule_id::{RuleId, rule_ids};

rule_ids! {
    /// The kind exists at the object's version. One that Cluster API v1.14 no longer serves is a warning.
    API_VERSION,
    /// Each value can be read as its Go type: a duration is one, and an integer fits its width.
    UNDECODABLE,
    /// Every field is one that the version has. Names are case-sensitive.
    SCHEMA_UNKNOWN_FIELD,
    /// Each value has its JSON type.
    SCHEMA_TYPE,
    /// Required fields are there after defaulting. `null` counts as missing.
    SCHEMA_REQUIRED,
    /// A block that must say something is not `{}`.
    SCHEMA_MIN_PROPERTIES,
    /// A field with fixed values holds one of them.
    SCHEMA_ENUM,
    /// A string is long enough, so an optional one is left out and not empty.
    SCHEMA_MIN_LENGTH,
    /// A string is short enough.
    SCHEMA_MAX_LENGTH,
    /// A string matches its pattern.
    SCHEMA_PATTERN,
    /// A time or base64 text is well-formed.
    SCHEMA_FORMAT,
    /// An integer is within its limits.
    SCHEMA_RANGE,
    /// A list has neither too few items nor too many.
    SCHEMA_ITEM_COUNT,
    /// No two items of a keyed list have the same key.
    SCHEMA_LIST_DUPLICATE,
    /// The CEL rules of the CRD hold.
    SCHEMA_CEL,
    /// Where the kind can be scaled, `spec.replicas` is not negative.
    SCHEMA_REPLICAS_NEGATIVE,
    /// The name, namespace, labels, annotations, finalizers and owners are well-formed.
    SCHEMA_OBJECT_METADATA,
}

/// In the order in which docs/rules.md lists them.
pub(crate) const ALL: [RuleId; 17] = [
    API_VERSION,
    UNDECODABLE,
    SCHEMA_UNKNOWN_FIELD,
    SCHEMA_TYPE,
    SCHEMA_REQUIRED,
    SCHEMA_MIN_PROPERTIES,
    SCHEMA_ENUM,
    SCHEMA_MIN_LENGTH,
    SCHEMA_MAX_LENGTH,
    SCHEMA_PATTERN,
    SCHEMA_FORMAT,
    SCHEMA_RANGE,
    SCHEMA_ITEM_COUNT,
    SCHEMA_LIST_DUPLICATE,
    SCHEMA_CEL,
    SCHEMA_REPLICAS_NEGATIVE,
    SCHEMA_OBJECT_METADATA,
];

/// The rule that reports a broken constraint of a CRD's schema.
pub(super) fn for_constraint(constraint: Constraint) -> RuleId {
    match constraint {
        Constraint::Type | Constraint::Combinator => SCHEMA_TYPE,
        Constraint::Required => SCHEMA_REQUIRED,
        Constraint::PropertyCount => SCHEMA_MIN_PROPERTIES,
        Constraint::UnknownField => SCHEMA_UNKNOWN_FIELD,
        Constraint::Enum => SCHEMA_ENUM,
        Constraint::MinLength => SCHEMA_MIN_LENGTH,
        Constraint::MaxLength => SCHEMA_MAX_LENGTH,
        Constraint::Pattern => SCHEMA_PATTERN,
        Constraint::Format => SCHEMA_FORMAT,
        Constraint::Range => SCHEMA_RANGE,
        Constraint::ItemCount => SCHEMA_ITEM_COUNT,
        Constraint::UniqueItems | Constraint::ListMapKeys => SCHEMA_LIST_DUPLICATE,
        Constraint::Cel { .. } => SCHEMA_CEL,
    }
}
