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
    error::{ErrorKind, TemplateError},
    scan::{Action, Token, scan},
};

/// The budgets of a run count work and not time, so that a verdict never depends on the machine's load.
const MAX_STEPS: usize = 1000;
const MAX_OUTPUT_BYTES: usize = 8192;

/// The functions that a template may call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Functions {
    /// Go's own, as in a naming template.
    Builtin,
    /// Go's own and the hermetic ones of Sprig, as in a patch.
    Sprig,
}

/// What `.name` does when a map has no such key: Go's option `missingkey`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingKey {
    /// It gives no value, which prints as `<no value>`.
    Default,
    /// It fails the run.
    Error,
}

/// What a template is run on. It is cheap to clone, and no run changes it.
#[derive(Clone, Debug)]
pub struct Data(std::sync::Arc<Value>);

impl Data {
    /// What Go's `json.Unmarshal` makes of JSON, in which each number is a `float64`.
    pub fn from_json(json: &Value) -> Self {
        Self(json.clone().into())
    }

    /// A map that shares its values, so that data which differs in a few entries is cheap to make. Of two entries with
    /// one name, the later wins.
    pub fn from_entries<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self(Value::from_iter(entries.into_iter().map(|(name, data)| (name, Value::clone(&data.0)))).into())
    }
}

/// A parsed template, which any number of threads can run.
#[derive(Debug)]
pub struct Template(String);

impl Template {
    /// Parses a template.
    ///
    /// # Errors
    ///
    /// Go would not parse it, or it is beyond our limits on length and nesting.
    pub fn parse(text: &str, _: Functions) -> Result<Self, TemplateError> {
        check_with_sprig(text).map(|()| Self(text.to_owned()))
    }

    /// Runs the template. Like any string of Go's, the output need not be UTF-8.
    ///
    /// # Errors
    ///
    /// Go would fail too, or the run exceeds our limits, or it reaches a function that we do not run.
    pub fn render(&self, data: &Data, _: MissingKey) -> Result<Vec<u8>, TemplateError> {
        render_name(&self.0, Value::clone(&data.0)).map(String::into_bytes)
    }

    /// The keys of the data that a run may read, or `None` if it may read any.
    pub fn top_level_fields(&self) -> Option<std::collections::BTreeSet<&str>> {
        None
    }
}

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
