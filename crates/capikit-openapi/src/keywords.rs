//! Checks a value against all that a schema demands, apart from its CEL rules and unknown fields.
//!
//! Kubernetes has its own reading of JSON Schema: patterns are Go's, formats are its own, integers have 64 bits, and
//! lists can have keys. That is why this is not left to a JSON Schema library.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use capikit_go::regexp;
use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, Segment};
use capikit_structural::{Schema, Type, read_literal};
use regex::Regex;
use serde_json::{Map, Value};

use crate::{
    counts::{CHARACTERS, ENTRIES, ITEMS, Unit},
    formats,
    levels::subschemas,
    list_types::repeated_items,
    numbers,
    problem::{Constraint, Problem},
    ratcheting::{StoredItems, is_unchanged},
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
    schema: Arc<Schema>,
    /// Each `pattern` of the schema, compiled when a value first needs it.
    patterns: HashMap<String, OnceLock<Result<Regex, String>>>,
}

impl KeywordChecker {
    /// Prepares a schema. This compiles nothing yet.
    pub fn new(schema: Schema) -> Self {
        Self::shared(Arc::new(schema))
    }

    /// Like [`Self::new`], without a copy of a schema that others keep too.
    pub fn shared(schema: Arc<Schema>) -> Self {
        let (mut patterns, mut pending) = (HashMap::new(), vec![&*schema]);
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
        with_repeated_items(self.check_level(&self.schema, value), repeated_items(&self.schema, value))
    }

    /// What is wrong with an object that replaces the `stored` one, apart from the faults of its unchanged values.
    pub fn check_update(&self, object: &Value, stored: &Value) -> Vec<Problem<Constraint>> {
        let mut walk = Walk::new(self, Extent::Whole);
        // The server never counts the object itself as unchanged, because the schema does not cover its metadata.
        walk.value(&self.schema, object, Some(stored));
        // One repeated item anywhere in the stored object turns this check off for all lists.
        let was_sound = repeated_items(&self.schema, stored).is_empty();
        with_repeated_items(walk.problems, if was_sound { repeated_items(&self.schema, object) } else { Vec::new() })
    }

    /// What is wrong with a value that is merged into another one, whatever that other one holds. Nulls pass.
    pub fn check_part(&self, value: &Value) -> Vec<Problem<Constraint>> {
        let mut walk = Walk::new(self, Extent::Part);
        walk.value(&self.schema, value, None);
        walk.problems
    }

    /// Checks a value against one level of the schema.
    pub(crate) fn check_level(&self, schema: &Schema, value: &Value) -> Vec<Problem<Constraint>> {
        let mut walk = Walk::new(self, Extent::Whole);
        walk.value(schema, value, None);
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

/// Joins the problems of both passes. An item of the wrong type is found by each, and is reported once.
fn with_repeated_items(
    mut problems: Vec<Problem<Constraint>>,
    mut repeated: Vec<Problem<Constraint>>,
) -> Vec<Problem<Constraint>> {
    let mistyped = problems.iter().filter(|problem| problem.kind == Constraint::Type);
    let mistyped: HashSet<_> = mistyped.map(|problem| &problem.path).collect();
    repeated.retain(|problem| problem.kind != Constraint::Type || !mistyped.contains(&problem.path));
    problems.append(&mut repeated);
    problems
}

/// How much of the final value is at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    /// Its objects and lists may get further members.
    Part,
}

/// One pass over a value.
struct Walk<'a> {
    checker: &'a KeywordChecker,
    extent: Extent,
    path: Vec<Segment>,
    problems: Vec<Problem<Constraint>>,
}

impl<'a> Walk<'a> {
    fn new(checker: &'a KeywordChecker, extent: Extent) -> Self {
        Self { checker, extent, path: Vec::new(), problems: Vec::new() }
    }

    fn here(&self) -> FieldPath {
        self.path.iter().collect()
    }

    fn error(&mut self, constraint: Constraint, message: impl Into<String>) {
        self.problems.push(Problem::error(constraint, self.here(), message));
    }

    /// Checks a field or an item. `stored` is the value that it replaces on an update.
    fn member(&mut self, step: Segment, schema: &Schema, value: &Value, stored: Option<&Value>) {
        let earlier = self.problems.len();
        self.path.push(step);
        self.value(schema, value, stored);
        self.path.pop();
        if self.problems.len() > earlier && stored.is_some_and(|stored| is_unchanged(schema, value, stored)) {
            self.problems.truncate(earlier);
        }
    }

    fn value(&mut self, schema: &Schema, value: &Value, stored: Option<&Value>) {
        if value.is_null() && self.extent == Extent::Part {
            return;
        }
        let is_complete = self.extent == Extent::Whole || !(value.is_object() || value.is_array());
        let has_type = value.is_null() && schema.nullable || self.json_type(schema, value);
        if is_complete {
            self.choices(schema, value);
        }
        match value {
            Value::Object(entries) => self.object(schema, entries, stored),
            Value::Array(items) => self.list(schema, items, stored),
            Value::String(text) => self.string(schema, text),
            Value::Number(number) => {
                numbers::problems(schema, number).into_iter().for_each(|(broken, message)| self.error(broken, message));
            }
            Value::Bool(_) => {}
            // Of all keywords, only `type` and `enum` apply to a null.
            Value::Null => return,
        }
        // The `anyOf` that spells out "integer or string" would only repeat a wrong type.
        if has_type || !schema.int_or_string {
            schema.all_of.iter().for_each(|branch| self.value(branch, value, None));
            if is_complete {
                self.alternatives(schema, value);
            }
        }
    }

    /// Says whether the value has the schema's type.
    fn json_type(&mut self, schema: &Schema, value: &Value) -> bool {
        let is_integer = value.as_f64().is_some_and(numbers::is_nearly_whole);
        let has_format = || schema.format.as_deref().is_some_and(formats::is_known);
        let (fits, wanted) = match schema.r#type {
            _ if schema.int_or_string => (is_integer || value.is_string(), "an integer or a string"),
            Some(Type::Object) => (value.is_object(), "an object"),
            Some(Type::Array) => (value.is_array(), "a list"),
            Some(Type::String) => (value.is_string(), "a string"),
            Some(Type::Integer) => (is_integer, "an integer"),
            Some(Type::Number) => (value.is_number(), "a number"),
            Some(Type::Boolean) => (value.is_boolean(), "a boolean"),
            None if has_format() && !value.is_null() && !value.is_array() => (value.is_string(), "a string"),
            Some(Type::Unknown) | None => return true,
        };
        let wants_integer = schema.int_or_string || schema.is(Type::Integer);
        if !fits {
            // Where a level has a known format and is not numeric, the server takes any string or list for its type.
            let is_overlooked =
                (value.is_string() || value.is_array()) && has_format() && !wants_integer && !schema.is(Type::Number);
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
            let message = format!("must be one of {}", Vec::from_iter(listed).join(", "));
            let is_overlooked = choices().any(|choice| converts_to(value, &choice));
            let problem = if is_overlooked { Problem::warning } else { Problem::error };
            self.problems.push(problem(Constraint::Enum, self.here(), message));
        }
    }

    fn object(&mut self, schema: &Schema, entries: &Map<String, Value>, stored: Option<&Value>) {
        self.count(entries.len(), [schema.min_properties, schema.max_properties], &ENTRIES);
        let mut seen = HashSet::new();
        let required = if self.extent == Extent::Whole { schema.required.as_slice() } else { &[] };
        for key in required.iter().filter(|key| !entries.contains_key(*key) && seen.insert(*key)) {
            self.problems.push(Problem::error(Constraint::Required, self.here().join(&**key), "is required"));
        }
        for (key, value) in entries {
            match schema.field(key) {
                Some(field) => {
                    self.member(key.as_str().into(), field, value, stored.and_then(|stored| stored.get(key)))
                }
                None if schema.allows_other_keys == Some(false) => {
                    let path = shown_path(&self.here().join(&**key));
                    self.problems.push(Problem::error(
                        Constraint::UnknownField,
                        path,
                        "is not allowed here; remove it",
                    ));
                }
                None => {}
            }
        }
    }

    fn list(&mut self, schema: &Schema, items: &[Value], stored: Option<&Value>) {
        self.count(items.len(), [schema.min_items, schema.max_items], &ITEMS);
        if schema.unique_items && HashSet::<_>::from_iter(items).len() < items.len() {
            self.error(Constraint::UniqueItems, "has the same item twice");
        }
        let Some(item_schema) = schema.items.as_deref() else { return };
        let stored = StoredItems::new(schema, stored);
        for (index, item) in items.iter().enumerate() {
            self.member(index.into(), item_schema, item, stored.replaced_by(item));
        }
    }

    fn count(&mut self, count: usize, [min, max]: [Option<i64>; 2], unit: &Unit) {
        let can_grow = self.extent == Extent::Part && unit.too_few != Constraint::MinLength;
        if let Some((broken, message)) = unit.problem(count, min.filter(|_| !can_grow), max) {
            self.error(broken, message);
        }
    }

    fn string(&mut self, schema: &Schema, text: &str) {
        self.count(text.chars().count(), [schema.min_length, schema.max_length], &CHARACTERS);
        if let Some(format) = schema.format.as_ref().filter(|format| !formats::accepts(format, text)) {
            self.error(Constraint::Format, format!("must be in the format {format}"));
        }
        let Some(pattern) = &schema.pattern else { return };
        match self.checker.is_match(pattern, text) {
            Some(true) => {}
            Some(false) => self.error(Constraint::Pattern, format!("must match {pattern}")),
            None => {
                let message = "is not checked against its pattern, which is too large to compile";
                self.problems.push(Problem::unchecked(Constraint::Pattern, self.here(), message));
            }
        }
    }

    /// Checks `anyOf`, `oneOf` and `not`.
    fn alternatives(&mut self, schema: &Schema, value: &Value) {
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

/// Whether the server takes a number for a choice of an `enum`, to whose Go type it converts the number first.
fn converts_to(value: &Value, choice: &Value) -> bool {
    match (value, choice) {
        (Value::Number(number), Value::Number(choice)) if choice.is_i64() && number.is_f64() => {
            number.as_f64().map(f64::trunc) == choice.as_f64()
        }
        // Go converts an integer to the character with that code.
        (Value::Number(number), Value::String(choice)) => {
            let code = number.as_u64().and_then(|code| u32::try_from(code).ok());
            code.and_then(char::from_u32).is_some_and(|character| choice.chars().eq([character]))
        }
        _ => false,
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
