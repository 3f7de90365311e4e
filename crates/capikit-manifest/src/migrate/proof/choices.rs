//! Draws the values to try for a variable from its schema.

use capikit_go::regexp;
use serde_json::{Map, Value, json};

use super::usage::{Literals, versions_around};

/// How deep the values of nested schemas go, and how many values there are for one schema.
const MAX_DEPTH: usize = 5;
const MAX_CHOICES: usize = 48;

/// The texts to try where a schema takes them. A number must stay text, and a duration may change its form.
const TEXTS: [&str; 4] = ["sample", "90s", "7", ""];

/// More texts, of which the first that matches is tried if a pattern refuses all others.
const TEXTS_FOR_PATTERNS: [&str; 8] =
    ["v1.33.0", "1.33.0", "192.0.2.1", "192.0.2.0/24", "example.com", "https://example.com", "/sample", "1Gi"];

/// One value of a variable, or of a part of it.
#[derive(Clone)]
pub(super) struct Choice {
    /// `None` if it is left out.
    pub(super) value: Option<Value>,
    /// What follows the variable's name in a note. It shows no value of the class but the members of an enum, because a
    /// default or a literal may be a secret.
    pub(super) words: String,
}

impl Choice {
    pub(super) fn unset() -> Self {
        Self { value: None, words: " unset".into() }
    }

    pub(super) fn shown(value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { words: format!(" = {value}"), value: Some(value) }
    }

    fn described(value: impl Into<Value>, words: &str) -> Self {
        Self { value: Some(value.into()), words: format!(" {words}") }
    }
}

/// Different values for a schema. The first is one that is likely to enable a patch and to be accepted where it goes.
pub(super) fn of(schema: &Value, literals: &Literals) -> Vec<Choice> {
    at_depth(schema, literals, 0)
}

fn at_depth(schema: &Value, literals: &Literals, depth: usize) -> Vec<Choice> {
    let written = [("default", "at its default"), ("example", "at its example")].into_iter();
    let written = written.filter_map(|(key, words)| Some(Choice::described(schema.get(key)?.clone(), words)));
    // An author's value suits the field that it goes to, but an empty one seldom enables a patch.
    let (empty, telling): (Vec<_>, Vec<_>) = written.partition(|choice| choice.value.as_ref().is_none_or(is_empty));
    let made_up = match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(members), _) => members.iter().cloned().map(Choice::shown).collect(),
        (_, Some("boolean")) => vec![Choice::shown(true), Choice::shown(false)],
        (_, Some("integer" | "number")) => numbers(schema, literals),
        (_, Some("array" | "object")) if depth >= MAX_DEPTH => Vec::new(),
        (_, Some("array")) => lists(schema, literals, depth),
        (_, Some("object")) if schema["properties"].is_object() => structs(schema, literals, depth),
        (_, Some("object")) => maps(&schema["additionalProperties"], literals, depth),
        (_, Some(_)) => texts(schema, literals),
        (_, None) => [texts(schema, literals), numbers(schema, literals)].concat(),
    };

    let mut choices = Vec::<Choice>::new();
    for choice in telling.into_iter().chain(made_up).chain(empty) {
        if choices.len() < MAX_CHOICES && choices.iter().all(|known| known.value != choice.value) {
            choices.push(choice);
        }
    }
    choices
}

fn is_empty(value: &Value) -> bool {
    [json!(null), json!(false), json!(0), json!(""), json!([]), json!({})].contains(value)
}

fn numbers(schema: &Value, literals: &Literals) -> Vec<Choice> {
    let (least, most) = (schema["minimum"].as_i64(), schema["maximum"].as_i64());
    let compared = literals.iter().filter_map(|literal| literal.parse::<u32>().ok()).map(i64::from);
    let around = compared.flat_map(|number| [number, number + 1, number - 1]);
    let numbers = [7, 0].into_iter().chain(least).chain(most).chain(around);
    let is_allowed = |number: &i64| (least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX)).contains(number);
    numbers.filter(is_allowed).map(Choice::shown).collect()
}

fn texts(schema: &Value, literals: &Literals) -> Vec<Choice> {
    let of_format = match schema["format"].as_str() {
        Some("ipv4") => Some("192.0.2.1"),
        Some("ipv6") => Some("2001:db8::1"),
        Some("cidr") => Some("192.0.2.0/24"),
        Some("uri") => Some("https://example.com"),
        Some("email") => Some("sample@example.com"),
        Some("byte") => Some("c2FtcGxl"),
        Some("date-time") => Some("2007-07-07T07:07:07Z"),
        _ => None,
    };
    let pattern = schema["pattern"].as_str().and_then(|pattern| regexp::compile(pattern).ok());
    let lengths = schema["minLength"].as_u64().unwrap_or_default()..=schema["maxLength"].as_u64().unwrap_or(u64::MAX);
    let is_allowed = |text: &&str| {
        lengths.contains(&(text.chars().count() as u64)) && pattern.as_ref().is_none_or(|regex| regex.is_match(text))
    };

    let mut choices = Vec::from_iter(of_format.into_iter().chain(TEXTS).filter(is_allowed).map(Choice::shown));
    if choices.iter().all(|choice| choice.value.as_ref().is_none_or(is_empty)) {
        choices.splice(..0, TEXTS_FOR_PATTERNS.into_iter().find(is_allowed).map(Choice::shown));
    }
    choices.extend(versions_around(literals).iter().map(String::as_str).filter(is_allowed).map(Choice::shown));
    let compared = literals.iter().map(String::as_str).filter(is_allowed);
    choices.extend(compared.map(|text| Choice::described(text, "equal to a literal of the patch")));
    choices
}

fn lists(schema: &Value, literals: &Literals, depth: usize) -> Vec<Choice> {
    let items = at_depth(&schema["items"], literals, depth + 1);
    let first_two = Vec::from_iter(items.iter().filter_map(|item| item.value.clone()).take(2));
    let mut choices = vec![Choice::described(first_two, "with items"), Choice::shown(json!([]))];
    choices.extend(
        items
            .into_iter()
            .map(|item| Choice { value: Some(Value::from_iter(item.value)), words: format!("[0]{}", item.words) }),
    );
    choices
}

/// The keys sort before and after those of most flags, which shows whether a patch keeps the order.
fn maps(values: &Value, literals: &Literals, depth: usize) -> Vec<Choice> {
    let values = at_depth(values, literals, depth + 1);
    let first = values.first().and_then(|choice| choice.value.clone());
    let full = first.map(|value| Choice::described(json!({"a-key": value, "z-key": value}), "with entries"));
    let single = values
        .into_iter()
        .map(|choice| Choice { value: Some(json!({"key": choice.value})), words: format!(".key{}", choice.words) });
    full.into_iter().chain([Choice::shown(json!({}))]).chain(single).collect()
}

/// All fields, only the required ones, and then each choice of each field while the others have their first.
fn structs(schema: &Value, literals: &Literals, depth: usize) -> Vec<Choice> {
    let is_required = |key: &str| schema["required"].as_array().is_some_and(|keys| keys.iter().any(|one| one == key));
    let fields = schema["properties"].as_object().into_iter().flatten();
    let fields = Vec::from_iter(fields.map(|(key, field)| (key, at_depth(field, literals, depth + 1))));
    let full: Map<_, _> =
        fields.iter().filter_map(|(key, choices)| Some(((*key).clone(), choices.first()?.value.clone()?))).collect();
    let mut least = full.clone();
    least.retain(|key, _| is_required(key));

    let mut changes = Vec::new();
    for (key, choices) in fields {
        let unset = (!is_required(key)).then(Choice::unset);
        changes.extend(unset.into_iter().chain(choices.into_iter().skip(1)).enumerate().map(|change| (key, change)));
    }
    // The fields take turns, so that the bound on choices does not fall on the last ones alone.
    changes.sort_by_key(|(_, (turn, _))| *turn);
    let changed = changes.into_iter().take(MAX_CHOICES).map(|(key, (_, choice))| {
        let mut fields = full.clone();
        match choice.value {
            Some(value) => fields.insert(key.clone(), value),
            None => fields.remove(key),
        };
        Choice { value: Some(fields.into()), words: format!(".{key}{}", choice.words) }
    });
    let whole =
        [Choice::described(full.clone(), "with all fields"), Choice::described(least, "with no optional field")];
    whole.into_iter().chain(changed).collect()
}
