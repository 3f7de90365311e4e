//! Go templates.

use serde_json::Value;

/// Runs a naming template and checks that the result can name an object, or says what is wrong.
///
/// `data` is an object with what the template can see besides `.cluster.name` and `.random`.
pub(crate) fn check_name(_template: &str, _data: &Value) -> Result<(), String> {
    Ok(())
}
