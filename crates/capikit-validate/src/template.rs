//! Go templates. Each check says what is wrong, in words that follow a field's path.

mod source;
mod sprig;

use gtmpl_ng::{Context, ExecError, FuncError, Limits, ParseError, Template, Value as GoValue, funcs};
use serde_json::{Value, json};

use crate::shared::names;

/// Stands in for `.random`, so that a verdict never depends on chance.
const RANDOM: &str = "x7k2p";
const MAX_NAME: usize = 63;

/// Budgets of work, not of time, so that a verdict never depends on load.
const MAX_STEPS: usize = 1000;
const MAX_OUTPUT: usize = 8192;

/// Runs a naming template and checks that the result can name an object, or says what is wrong.
///
/// `data` is an object with what the template can see besides `.cluster.name` and `.random`.
pub(crate) fn check_name(template: &str, data: &Value) -> Result<(), String> {
    let mut data = data.as_object().cloned().unwrap_or_default();
    data.insert("cluster".into(), json!({"name": "cluster"}));
    data.insert("random".into(), json!(RANDOM));

    let limits =
        Limits::DEFAULT.with_total_iterations(MAX_STEPS).with_output_bytes(MAX_OUTPUT).with_function_output(MAX_OUTPUT);
    let mut engine = Template::with_limits(limits);
    engine.add_func("index", index);
    let mut name = parse(engine, template)?.render(&Context::from(to_go(data.into()))).map_err(run_failure)?;
    if name.len() > MAX_NAME {
        let kept = Vec::from_iter(name.bytes().take(MAX_NAME - RANDOM.len()));
        name = format!("{}{RANDOM}", String::from_utf8_lossy(&kept));
    }
    names::dns_subdomain(&name).map_err(|why| format!("gives names like {name:?}, and a name {why}"))
}

/// Checks that the template of a patch parses. It is not run, because its data is a Cluster's.
pub(crate) fn check_patch(template: &str) -> Result<(), String> {
    let mut engine = Template::default();
    for name in sprig::FUNCTIONS.split_whitespace() {
        engine.add_func(name, |_| Ok(GoValue::Nil));
    }
    parse(engine, template).map(drop)
}

fn parse(mut engine: Template, text: &str) -> Result<Template, String> {
    engine.parse(source::prepare(text)?).map_err(|error| match error {
        ParseError::WithContext(at, why) => {
            format!("is not a Go template: line {}: {}", at.line, without_strings(&why))
        }
        ParseError::MaxParseDepth(limit) => source::too_deep(limit),
        ParseError::NoDynamicTemplate => "is not a Go template: the name after `template` must be a string".into(),
        ParseError::UnableToParseString(_) => "is not a Go template: the name of a template is malformed".into(),
        other => format!("is not a Go template: {other}"),
    })?;
    Ok(engine)
}

/// The parser quotes the token that it stopped at, and a string could be a secret.
fn without_strings(message: &str) -> String {
    let quotes = ['"', '`'];
    match (message.split_once(quotes), message.rsplit_once(quotes)) {
        (Some((before, _)), Some((_, after))) => format!("{before}string{after}"),
        _ => message.to_owned(),
    }
}

fn run_failure(error: ExecError) -> String {
    format!("cannot be run: {}", error.as_structured().map_or_else(|| error.to_string(), |inner| inner.message.clone()))
}

/// Maps become `Object`s, in which a missing key is an error.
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
