//! Go's `text/template`, by way of the crate gtmpl-ng.
//!
//! A template's text comes in. [`scan`] splits it into text and actions, [`check_with_sprig`] says whether it parses,
//! and [`render_name`] runs it.

mod error;
mod respell;
mod scan;
mod sprig;

use gtmpl_ng::{Context, FuncError, Limits, Template, Value as GoValue, funcs};
use serde_json::Value;

pub use self::{
    error::TemplateError,
    scan::{Action, Token, scan},
};

/// The budgets of a run count work and not time, so that a verdict never depends on the machine's load.
const MAX_STEPS: usize = 1000;
const MAX_OUTPUT_BYTES: usize = 8192;

/// Checks that a template parses, with the hermetic functions of Sprig besides Go's own. It is not run.
///
/// # Errors
///
/// Go would not parse it, or it is beyond our limits on length and nesting.
pub fn check_with_sprig(text: &str) -> Result<(), TemplateError> {
    let mut template = Template::default();
    for name in sprig::FUNCTIONS.split_whitespace() {
        template.add_func(name, |_| Ok(GoValue::Nil));
    }
    Ok(template.parse(respell::respell(text)?)?)
}

/// Runs a template whose output is a name, with Go's own functions and `missingkey=error`.
///
/// An escaped character in a literal comes out as `_`, unless a name can have it.
///
/// # Errors
///
/// As for [`check_with_sprig`]; or it fails on this data, or exceeds its budget of steps or output.
pub fn render_name(text: &str, data: Value) -> Result<String, TemplateError> {
    let limits = Limits::DEFAULT.with_total_iterations(MAX_STEPS);
    let mut template =
        Template::with_limits(limits.with_output_bytes(MAX_OUTPUT_BYTES).with_function_output(MAX_OUTPUT_BYTES));
    template.add_func("index", index);
    template.parse(respell::respell(text)?)?;
    Ok(template.render(&Context::from(to_go(data)))?)
}

/// JSON objects become gtmpl-ng's `Object`, in which a missing key is an error, rather than its `Map`.
fn to_go(value: Value) -> GoValue {
    match value {
        Value::Object(entries) => {
            GoValue::Object(entries.into_iter().map(|(key, value)| (key, to_go(value))).collect())
        }
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// Go's `index` forgives a missing key even where a field access does not.
fn index(arguments: &[GoValue]) -> Result<GoValue, FuncError> {
    let Some((indexed, keys)) = arguments.split_first() else { return funcs::index(arguments) };
    keys.iter().try_fold(indexed.clone(), |indexed, key| match indexed {
        GoValue::Object(entries) => funcs::index(&[GoValue::Map(entries), key.clone()]),
        other => funcs::index(&[other, key.clone()]),
    })
}
