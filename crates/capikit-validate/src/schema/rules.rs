//! The rules of the schema stage, which every kind has.

use capikit_openapi::Constraint;

use crate::rule_id::{RuleId, rule_ids};

rule_ids! {
    /// The rules of every kind, in the order in which docs/rules.md lists them.
    ALL = [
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
        /// A string is in its format, such as that of a time or of base64.
        SCHEMA_FORMAT,
        /// A number is within its limits.
        SCHEMA_RANGE,
        /// A list has neither too few items nor too many.
        SCHEMA_ITEM_COUNT,
        /// No two items of a keyed list have the same key, and no two items of a set are equal.
        SCHEMA_LIST_DUPLICATE,
        /// The CEL rules of the CRD hold.
        SCHEMA_CEL,
        /// Where the kind can be scaled, `spec.replicas` is not negative.
        SCHEMA_REPLICAS_NEGATIVE,
        /// The name, namespace, labels, annotations, finalizers and owners are well-formed.
        SCHEMA_OBJECT_METADATA,
    ]
}

rule_ids! {
    /// The further rules of a kind that is known by its CRD. Our own CRDs give no occasion for them.
    FOR_CRDS = [
        /// The API server would accept the CRD's schema for this version. A CEL rule that is too costly is a warning.
        CRD_INVALID,
        /// Warns if the stored object is of another version, and only the CRD's webhook could convert it.
        STORED_VERSION,
        /// A map has few enough entries.
        SCHEMA_MAX_PROPERTIES,
        /// A number is a multiple of its `multipleOf`.
        SCHEMA_MULTIPLE_OF,
        /// A value satisfies `anyOf`, `oneOf` and `not`.
        SCHEMA_COMBINATORS,
        /// An embedded resource has a well-formed `apiVersion` and `kind`.
        SCHEMA_EMBEDDED_RESOURCE,
    ]
}

/// The rule that reports a broken constraint of a CRD's schema.
pub(super) fn for_constraint(constraint: Constraint) -> RuleId {
    match constraint {
        Constraint::Type => SCHEMA_TYPE,
        Constraint::Combinator => SCHEMA_COMBINATORS,
        Constraint::Required => SCHEMA_REQUIRED,
        Constraint::MinProperties => SCHEMA_MIN_PROPERTIES,
        Constraint::MaxProperties => SCHEMA_MAX_PROPERTIES,
        Constraint::UnknownField => SCHEMA_UNKNOWN_FIELD,
        Constraint::Enum => SCHEMA_ENUM,
        Constraint::MinLength => SCHEMA_MIN_LENGTH,
        Constraint::MaxLength => SCHEMA_MAX_LENGTH,
        Constraint::Pattern => SCHEMA_PATTERN,
        Constraint::Format => SCHEMA_FORMAT,
        Constraint::Range => SCHEMA_RANGE,
        Constraint::MultipleOf => SCHEMA_MULTIPLE_OF,
        Constraint::MinItems | Constraint::MaxItems => SCHEMA_ITEM_COUNT,
        Constraint::UniqueItems | Constraint::ListMapKeys => SCHEMA_LIST_DUPLICATE,
        Constraint::Cel { .. } => SCHEMA_CEL,
    }
}
