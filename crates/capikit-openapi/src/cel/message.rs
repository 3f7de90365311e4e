//! The message of a CEL rule that fails, which Kubernetes requires to be one line, and which must show no secret.

use capikit_machinery::redact::ELLIPSIS;

use super::{meter::Outcome, value::Value};

/// If a `messageExpression` gives a longer text than this, Kubernetes uses the rule's `message` instead.
const MAX_COMPUTED_BYTES: usize = 5 << 10;

/// Whether a text is more than one line, leaving aside the space around it.
pub(super) fn is_multiline(text: &str) -> bool {
    text.trim().contains(['\n', '\r'])
}

/// The message without the space around it, unless it is blank or has several lines.
pub(super) fn one_line(message: &str) -> Option<String> {
    (!message.trim().is_empty() && !is_multiline(message)).then(|| message.trim().to_owned())
}

/// What a `messageExpression` gives, with `…` for each string of the value, since a value can hold a secret.
///
/// The expression is run twice: on the `real` value, and on the value with its strings `hidden`. If the results differ
/// in more than those strings, as when their content decides the message, the hidden message would be wrong, and this
/// returns `None`.
pub(super) fn computed(real: Outcome, hidden: impl FnOnce() -> Outcome) -> Option<String> {
    let text = |outcome| match outcome {
        Ok(Value::String(text)) if text.len() <= MAX_COMPUTED_BYTES => one_line(&text),
        _ => None,
    };
    let (real, hidden) = (text(real)?, text(hidden())?);
    let mut shortened = Vec::from_iter(hidden.chars());
    shortened.dedup_by(|next, previous| next == previous && ELLIPSIS.contains(*next));
    hidden.split(ELLIPSIS).all(|part| real.contains(part)).then(|| String::from_iter(shortened))
}
