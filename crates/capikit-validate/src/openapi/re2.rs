//! Regular expressions in Go's dialect.

/// Compiles a pattern, or says why Go would not.
pub(crate) fn compile(pattern: &str) -> Result<regex::Regex, String> {
    regex::Regex::new(pattern).map_err(|error| error.to_string())
}
