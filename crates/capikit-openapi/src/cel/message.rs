//! Checks and trims the message of a CEL rule, which Kubernetes requires to be one line.

/// Whether a text is more than one line, leaving aside the space around it.
pub(super) fn is_multiline(text: &str) -> bool {
    text.trim().contains(['\n', '\r'])
}

/// The message without the space around it, unless it is blank or has several lines.
pub(super) fn one_line(message: &str) -> Option<String> {
    (!message.trim().is_empty() && !is_multiline(message)).then(|| message.trim().to_owned())
}
