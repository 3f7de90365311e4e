//! Checks a value against all that a schema demands, apart from its CEL rules and unknown fields.
//!
//! Kubernetes has its own reading of JSON Schema: patterns are Go's, formats are its own, integers have 64 bits, and
//! lists can have keys. That is why this is not left to a JSON Schema library.

use std::{
    cmp::Ordering,
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use capikit_go::regexp;
use capikit_meta::{FieldPath, Segment};
use capikit_structural::{Schema, Type, read_literal};
use regex::Regex;
use serde_json::{Map, Number, Value};

use crate::{
    formats,
    levels::subschemas,
    problem::{Constraint, Problem},
};

/// A schema that is ready to check values.
///
/// ```
/// use capikit_openapi::KeywordChecker;
/// use serde_json::json;
///
/// let checker = KeywordChecker::new(serde_json::from_value(json!({"type": "array", "items": {"maxLength": 3}}))?);
/// let problems = checker.check(&json!(["one", "three"]));
///
/// assert_eq!(format!("{}: {}", problems[0].path, problems[0].message), "[1]: can have at most 3 characters");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug)]
pub struct KeywordChecker {
    schema: Schema,
    /// Each `pattern` of the schema, compiled when a value first needs it.
    patterns: HashMap<String, OnceLock<Result<Regex, String>>>,
}

impl KeywordChecker {
    /// Prepares a schema. This compiles nothing yet.
    pub fn new(schema: Schema) -> Self {
        let (mut patterns, mut pending) = (HashMap::new(), vec![&schema]);
        while let Some(level) = pending.pop() {
            patterns.extend(level.pattern.clone().map(|source| (source, OnceLock::new())));
            pending.extend(subschemas(level).map(|inner| inner.schema));
        }
        Self { schema, patterns }
    }

    /// The schema that it checks against.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Everything that is wrong with a value. Whole numbers in it must be integers already, as after decoding.
    pub fn check(&self, value: &Value) -> Vec<Problem<Constraint>> {
        self.check_level(&self.schema, value)
    }

    fn check_level(&self, schema: &Schema, value: &Value) -> Vec<Problem<Constraint>> {
        let mut walk = Walk { checker: self, path: Vec::new(), problems: Vec::new() };
        walk.value(schema, value);
        walk.problems
    }

    /// Whether a text has a match of a pattern. `None` if Go would compile the pattern, and it is too large for us.
    fn is_match(&self, source: &str, text: &str) -> Option<bool> {
        match self.patterns.get(source)?.get_or_init(|| regexp::compile(source)) {
            Ok(regex) => Some(regex.is_match(text)),
            Err(_) => regexp::check(source).is_err().then_some(false),
        }
    }
}

/// One pass over a value.
struct Walk<'a> {
    checker: &'a KeywordChecker,
    path: Vec<Segment>,
    problems: Vec<Problem<Constraint>>,
}

impl Walk<'_> {
    fn here(&self) -> FieldPath {
        self.path.iter().collect()
    }

    fn error(&mut self, constraint: Constraint, message: impl Into<String>) {
        self.problems.push(Problem::error(constraint, self.here(), message));
    }

    fn member(&mut self, step: Segment, schema: &Schema, value: &Value) {
        self.path.push(step);
        self.value(schema, value);
        self.path.pop();
    }

    fn value(&mut self, schema: &Schema, value: &Value) {
        if value.is_null() && schema.nullable {
            return;
        }
        let has_type = self.json_type(schema, value);
        self.choices(schema, value);
        match value {
            Value::Object(entries) => self.object(schema, entries),
            Value::Array(items) => self.list(schema, items),
            Value::String(text) => self.string(schema, text),
            Value::Number(number) => self.number(schema, number),
            Value::Null | Value::Bool(_) => {}
        }
        // The `anyOf` that spells out "integer or string" would only repeat a wrong type.
        if has_type || !schema.int_or_string {
            self.combinators(schema, value);
        }
    }

    /// Says whether the value has the schema's type.
    fn json_type(&mut self, schema: &Schema, value: &Value) -> bool {
        let is_integer = value.as_f64().is_some_and(|number| number.fract() == 0.0);
        let (fits, wanted) = match schema.r#type {
            _ if schema.int_or_string => (is_integer || value.is_string(), "an integer or a string"),
            Some(Type::Object) => (value.is_object(), "an object"),
            Some(Type::Array) => (value.is_array(), "a list"),
            Some(Type::String) => (value.is_string(), "a string"),
            Some(Type::Integer) => (is_integer, "an integer"),
            Some(Type::Number) => (value.is_number(), "a number"),
            Some(Type::Boolean) => (value.is_boolean(), "a boolean"),
            Some(Type::Unknown) | None => return true,
        };
        let wants_integer = schema.int_or_string || schema.is(Type::Integer);
        if !fits {
            // Where a level has a known format and is not numeric, the server takes any string or list for its type.
            let is_overlooked = (value.is_string() || value.is_array())
                && schema.format.as_deref().is_some_and(formats::is_known)
                && !wants_integer
                && !schema.is(Type::Number);
            let problem = if is_overlooked { Problem::warning } else { Problem::error };
            let message = format!("must be {wanted}, and is {}", type_in_words(value));
            self.problems.push(problem(Constraint::Type, self.here(), message));
        } else if wants_integer && !value.is_i64() && value.as_f64().is_some_and(|float| float.abs() >= i64::MAX as f64)
        {
            self.error(Constraint::Type, "is too large for a 64-bit integer");
        }
        fits
    }

    fn choices(&mut self, schema: &Schema, value: &Value) {
        let choices = || schema.r#enum.iter().filter_map(read_literal).filter(|choice| !choice.is_null());
        if choices().next().is_some() && choices().all(|choice| choice != *value) {
            let mut seen = HashSet::new();
            let listed = choices().map(|choice| choice.to_string()).filter(|choice| seen.insert(choice.clone()));
            self.error(Constraint::Enum, format!("must be one of {}", Vec::from_iter(listed).join(", ")));
        }
    }

    fn object(&mut self, schema: &Schema, entries: &Map<String, Value>) {
        let bounds = [schema.min_properties, schema.max_properties];
        if let Some((_, message)) = count_problem(entries.len(), bounds, "entries", "fill it in") {
            self.error(Constraint::PropertyCount, message);
        }
        let mut seen = HashSet::new();
        for key in schema.required.iter().filter(|key| !entries.contains_key(*key) && seen.insert(*key)) {
            self.problems.push(Problem::error(Constraint::Required, self.here().join(&**key), "is required"));
        }
        for (key, value) in entries {
            schema.field(key).inspect(|schema| self.member(key.as_str().into(), schema, value));
        }
    }

    fn list(&mut self, schema: &Schema, items: &[Value]) {
        if let Some((_, message)) =
            count_problem(items.len(), [schema.min_items, schema.max_items], "items", "add an item")
        {
            self.error(Constraint::ItemCount, message);
        }
        if schema.unique_items && HashSet::<_>::from_iter(items).len() < items.len() {
            self.error(Constraint::UniqueItems, "has the same item twice");
        }
        let (keys, mut first_with_keys) = (&schema.list_map_keys, HashMap::new());
        for (index, item) in items.iter().enumerate() {
            schema.items.as_deref().inspect(|schema| self.member(index.into(), schema, item));
            if keys.is_empty() {
                continue;
            }
            let first = *first_with_keys.entry(Vec::from_iter(keys.iter().map(|key| &item[key]))).or_insert(index);
            if first != index {
                let message = format!("has the same {} as item {first}; remove or rename one", keys.join(" and "));
                self.problems.push(Problem::error(Constraint::ListMapKeys, self.here().join(index), message));
            }
        }
    }

    fn string(&mut self, schema: &Schema, text: &str) {
        match count_problem(text.chars().count(), [schema.min_length, schema.max_length], "characters", "fill it in") {
            Some((Ordering::Less, message)) => self.error(Constraint::MinLength, message),
            Some((_, message)) => self.error(Constraint::MaxLength, message),
            None => {}
        }
        if let Some(format) = schema.format.as_ref().filter(|format| !formats::accepts(format, text)) {
            self.error(Constraint::Format, format!("must be in the format {format}"));
        }
        let Some(pattern) = &schema.pattern else { return };
        match self.checker.is_match(pattern, text) {
            Some(true) => {}
            Some(false) => self.error(Constraint::Pattern, format!("must match {pattern}")),
            None => {
                let message = "is not checked against its pattern, which is too large to compile";
                self.problems.push(Problem::warning(Constraint::Pattern, self.here(), message));
            }
        }
    }

    fn number(&mut self, schema: &Schema, number: &Number) {
        for (bound, is_exclusive, beyond, [inclusive_words, exclusive_words]) in [
            (&schema.minimum, schema.exclusive_minimum, Ordering::Less, ["at least", "more than"]),
            (&schema.maximum, schema.exclusive_maximum, Ordering::Greater, ["at most", "less than"]),
        ] {
            let Some((bound, order)) = bound.as_ref().and_then(|bound| Some((bound, compare(number, bound)?))) else {
                continue;
            };
            if order == beyond || is_exclusive && order.is_eq() {
                let words = if is_exclusive { exclusive_words } else { inclusive_words };
                self.error(Constraint::Range, format!("must be {words} {bound}"));
            }
        }
    }

    fn combinators(&mut self, schema: &Schema, value: &Value) {
        schema.all_of.iter().for_each(|branch| self.value(branch, value));
        let checker = self.checker;
        let fits = |branch: &&Schema| !checker.check_level(branch, value).iter().any(Problem::is_error);
        if !schema.any_of.is_empty() && !schema.any_of.iter().any(|branch| fits(&branch)) {
            self.error(Constraint::Combinator, "must fit at least one schema of anyOf");
        }
        if !schema.one_of.is_empty() && schema.one_of.iter().filter(fits).count() != 1 {
            self.error(Constraint::Combinator, "must fit exactly one schema of oneOf");
        }
        if schema.not.as_deref().filter(fits).is_some() {
            self.error(Constraint::Combinator, "must not fit the schema of not");
        }
    }
}

/// Whether there are too few or too many of something, and the message for that.
fn count_problem(count: usize, [min, max]: [Option<i64>; 2], noun: &str, fill: &str) -> Option<(Ordering, String)> {
    let count = i64::try_from(count).unwrap_or(i64::MAX);
    match (min.filter(|min| count < *min), max.filter(|max| count > *max)) {
        (Some(1), _) => Some((Ordering::Less, format!("cannot be empty; {fill} or leave it out"))),
        (Some(min), _) => Some((Ordering::Less, format!("needs at least {min} {noun}"))),
        (None, Some(max)) => Some((Ordering::Greater, format!("can have at most {max} {noun}"))),
        (None, None) => None,
    }
}

/// Two integers are compared exactly, which floats could not do beyond 2^53.
fn compare(number: &Number, bound: &Number) -> Option<Ordering> {
    match number.as_i128().zip(bound.as_i128()) {
        Some((number, bound)) => Some(number.cmp(&bound)),
        None => number.as_f64()?.partial_cmp(&bound.as_f64()?),
    }
}

fn type_in_words(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_f64() => "a decimal number",
        Value::Number(_) => "an integer",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
