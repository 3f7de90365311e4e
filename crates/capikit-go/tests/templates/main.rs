//! Go templates, and the reading of their output as YAML.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod limits;
mod recorded;
mod runs;

use capikit_go::template::{Data, Functions, MissingKey, Template, TemplateError};
use serde_json::Value;

/// Parses and runs a patch's template.
fn render(text: &str, data: &Value) -> Result<String, TemplateError> {
    let output = Template::parse(text, Functions::Sprig)?.render(&Data::from_json(data), MissingKey::Default)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}
