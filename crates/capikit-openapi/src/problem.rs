//! What the checks of this crate report. Callers turn a problem into a finding, and choose its rule id by the `kind`.

use capikit_meta::{FieldPath, Severity};

/// One thing that is wrong with a value or a schema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem<K> {
    /// A warning if the check could not be made, or if the API server overlooks the fault.
    pub severity: Severity,
    /// What sort of problem it is.
    pub kind: K,
    /// The place, starting from the value or the schema that was checked.
    pub path: FieldPath,
    /// What is wrong, in words that follow the path. It never quotes a value, which may be a secret.
    pub message: String,
    /// Whether this is a warning that the check could not be made.
    pub is_unchecked: bool,
}

impl<K> Problem<K> {
    /// A problem for which the API server refuses the object.
    pub fn error(kind: K, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, kind, path, message: message.into(), is_unchecked: false }
    }

    /// A problem for which it may not.
    pub fn warning(kind: K, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, path, message) }
    }

    /// A warning that capikit cannot tell whether it does.
    pub fn unchecked(kind: K, path: FieldPath, message: impl Into<String>) -> Self {
        Self { is_unchecked: true, ..Self::warning(kind, path, message) }
    }

    /// Whether the API server refuses the object for it.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same problem under another sort of kind.
    pub fn map_kind<L>(self, change: impl FnOnce(K) -> L) -> Problem<L> {
        let Self { severity, kind, path, message, is_unchecked } = self;
        Problem { severity, kind: change(kind), path, message, is_unchecked }
    }

    /// The same problem, with its path starting further out: at what holds the checked value at `parent`.
    #[must_use]
    pub fn below(self, parent: &FieldPath) -> Self {
        Self { path: parent.join_all(self.path.segments()), ..self }
    }
}

/// The demand of a schema that a value breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// `type`, or `x-kubernetes-int-or-string`.
    Type,
    /// `required`.
    Required,
    /// `minProperties`.
    MinProperties,
    /// `maxProperties`.
    MaxProperties,
    /// The schema does not declare the field.
    UnknownField,
    /// `enum`.
    Enum,
    /// `minLength`.
    MinLength,
    /// `maxLength`.
    MaxLength,
    /// `pattern`.
    Pattern,
    /// `format`.
    Format,
    /// `minimum` or `maximum`.
    Range,
    /// `multipleOf`.
    MultipleOf,
    /// `minItems`.
    MinItems,
    /// `maxItems`.
    MaxItems,
    /// `uniqueItems`, or the list type `set`.
    UniqueItems,
    /// `x-kubernetes-list-map-keys`: an earlier item has the same keys.
    ListMapKeys,
    /// `anyOf`, `oneOf` or `not`. What breaks a branch of `allOf` is reported as itself.
    Combinator,
    /// A CEL rule.
    Cel {
        /// Whether the rule compares with `oldSelf`.
        is_transition: bool,
        /// Whether it ran to its end and was false, as opposed to ending in an error or using up its budget.
        is_false: bool,
    },
}

impl Problem<Constraint> {
    /// Whether the API server runs no CEL rule after this problem. Rules rely on types, sizes and required fields.
    pub fn blocks_rules(&self) -> bool {
        use Constraint::{Enum, Format, MaxItems, MaxLength, MaxProperties, Required, Type};
        self.is_error() && matches!(self.kind, Type | Format | Required | Enum | MaxLength | MaxItems | MaxProperties)
    }
}

/// What makes a schema itself invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaFault {
    /// A level has no `type`, or an unknown one.
    Type,
    /// It breaks another of the rules for structural schemas.
    NotStructural,
    /// A level has both `properties` and `additionalProperties`.
    PropertiesAndMap,
    /// A `pattern` is malformed.
    Pattern,
    /// A CEL expression does not compile.
    CelCompile,
    /// A CEL rule's text, `message` or `reason` is malformed.
    CelText,
    /// A CEL rule's `fieldPath` leads nowhere.
    CelFieldPath,
    /// A CEL rule uses `oldSelf` in a list, whose items have no old value.
    CelOldSelfInList,
    /// The estimated cost of CEL expressions is above a limit.
    CelCost,
    /// A CEL rule stands at the top of a schema for a list.
    CelOnRootList,
}
