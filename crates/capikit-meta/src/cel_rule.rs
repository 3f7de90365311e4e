//! A CEL validation rule that `#[api(rule(...))]` adds to the schema of a field.

use capikit_codec::schema::ValidationRule;

/// A CEL expression, and what the server says when it is false.
///
/// ```
/// use capikit_meta::kit::*;
///
/// const EVEN: Rule = Rule::new("self % 2 == 0", "must be even");
///
/// /// A pair of racks.
/// #[api]
/// pub struct Racks {
///     /// How many servers they hold together.
///     #[api(rule(EVEN))]
///     pub servers: i32,
/// }
///
/// let schema = schemars::schema_for!(Racks).to_value();
/// assert_eq!(schema["properties"]["servers"]["x-kubernetes-validations"][0]["message"], "must be even");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    expression: &'static str,
    message: &'static str,
}

impl Rule {
    /// The expression is over `self`, and the message is the refusal.
    pub const fn new(expression: &'static str, message: &'static str) -> Self {
        Self { expression, message }
    }
}

impl From<Rule> for ValidationRule {
    fn from(Rule { expression, message }: Rule) -> Self {
        Self { rule: expression, message }
    }
}
