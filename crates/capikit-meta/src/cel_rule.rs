//! A CEL validation rule that `#[api(rule(...))]` adds to the schema of a field.

use capikit_codec::schema::ValidationRule;
use serde::Serialize;
use serde_json::json;

/// A CEL expression, and what the server says when it is false.
///
/// The expression sees the value as `self`. If it also uses `oldSelf`, the stored value, it runs only on updates.
///
/// ```
/// use capikit::kit::*;
///
/// const FIXED: Rule = Rule::new("self == oldSelf", "cannot change").reason(RuleReason::Forbidden);
///
/// /// A pair of racks.
/// #[api]
/// pub struct Racks {
///     /// How many servers they hold together.
///     #[api(rule(Rule::new("self % 2 == 0", "must be even")), rule(FIXED))]
///     pub servers: i32,
/// }
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[must_use]
pub struct Rule {
    rule: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message_expression: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field_path: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<RuleReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optional_old_self: Option<bool>,
}

/// The reason that the API server gives programs when a [`Rule`] is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum RuleReason {
    /// The value is wrong. The server gives this reason if the rule has none.
    #[serde(rename = "FieldValueInvalid")]
    Invalid,
    /// The value may not be set or changed.
    #[serde(rename = "FieldValueForbidden")]
    Forbidden,
    /// A value is missing.
    #[serde(rename = "FieldValueRequired")]
    Required,
    /// A value occurs twice.
    #[serde(rename = "FieldValueDuplicate")]
    Duplicate,
}

impl Rule {
    /// The expression is over `self`, and the message is the refusal. With an empty message, the server quotes the rule.
    pub const fn new(expression: &'static str, message: &'static str) -> Self {
        Self {
            rule: expression,
            message,
            message_expression: None,
            field_path: None,
            reason: None,
            optional_old_self: None,
        }
    }

    /// Computes the message with this CEL expression. If that fails, the server uses the fixed message.
    pub const fn message_expression(self, expression: &'static str) -> Self {
        Self { message_expression: Some(expression), ..self }
    }

    /// Blames a field below the value, such as `.network.name`.
    pub const fn field_path(self, path: &'static str) -> Self {
        Self { field_path: Some(path), ..self }
    }

    /// Sets the reason that programs get.
    pub const fn reason(self, reason: RuleReason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    /// Runs the rule even if there is no stored value. `oldSelf` is then an optional, with `hasValue()` and `value()`.
    pub const fn optional_old_self(self) -> Self {
        Self { optional_old_self: Some(true), ..self }
    }
}

#[doc(hidden)]
impl From<Rule> for ValidationRule {
    fn from(rule: Rule) -> Self {
        Self(json!(rule))
    }
}
