//! Turns a type's JSON Schema into one with a single schema for each value, without references, alternatives or `null`.

use capikit_machinery::json::drop_nulls;
use serde_json::{Value, json};

use super::combine::{self, Level};

/// The keywords that mean the same in a variable's schema.
const KEPT: [&str; 17] = [
    "default",
    "description",
    "enum",
    "example",
    "format",
    "maxItems",
    "maxLength",
    "maxProperties",
    "minItems",
    "minLength",
    "minProperties",
    "pattern",
    "required",
    "uniqueItems",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-validations",
    "x-metadata",
];

pub(super) fn root(schema: &Value) -> Level {
    Flattener { root: schema, open: vec!["#"] }.level(schema)
}

struct Flattener<'a> {
    root: &'a Value,
    /// The references that lead here. Following one of them again would never end.
    open: Vec<&'a str>,
}

impl<'a> Flattener<'a> {
    fn level(&mut self, schema: &'a Value) -> Level {
        let mut level = keywords(schema);
        self.add_children(schema, &mut level);
        if let Some(reference) = schema["$ref"].as_str() {
            combine::narrow(&mut level, self.follow(reference));
        }
        for part in list(&schema["allOf"]) {
            combine::narrow(&mut level, self.level(part));
        }
        for branches in [&schema["anyOf"], &schema["oneOf"]] {
            combine::narrow(&mut level, self.alternatives(list(branches)).unwrap_or_default());
        }
        level
    }

    fn add_children(&mut self, schema: &'a Value, level: &mut Level) {
        if let Some(properties) = schema["properties"].as_object() {
            let properties = properties.iter().map(|(name, property)| (name.clone(), self.level(property).into()));
            level.insert("properties".into(), Level::from_iter(properties).into());
        }
        // Tuples, and maps with numbers for keys, get one schema that fits all their values.
        let items = self.alternatives(list(&schema["prefixItems"]).chain(schema.get("items")));
        let patterned = schema["patternProperties"].as_object().into_iter().flat_map(Level::values);
        let values = self.alternatives(patterned.chain(schema.get("additionalProperties")));
        for (keyword, child) in [("items", items), ("additionalProperties", values)] {
            level.extend(child.map(|child| (keyword.into(), child.into())));
        }
    }

    fn alternatives(&mut self, branches: impl Iterator<Item = &'a Value>) -> Option<Level> {
        let is_void = |branch: &Value| {
            *branch == false || branch["type"] == "null" || branch.get("const").is_some_and(Value::is_null)
        };
        combine::alternatives(branches.filter(|branch| !is_void(branch)).map(|branch| self.level(branch)).collect())
    }

    fn follow(&mut self, reference: &'a str) -> Level {
        let target = reference.strip_prefix('#').and_then(|pointer| self.root.pointer(&percent_decoded(pointer)));
        let Some(target) = target.filter(|_| !self.open.contains(&reference)) else { return Level::new() };
        self.open.push(reference);
        let level = self.level(target);
        self.open.pop();
        level
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (hex, rest) = piece.split_at_checked(2).unwrap_or(("", piece));
        bytes.extend(u8::from_str_radix(hex, 16).into_iter().chain(rest.bytes()));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What a schema says of the value itself.
fn keywords(schema: &Value) -> Level {
    let mut level = Level::from_iter(KEPT.into_iter().filter_map(|key| Some((key.into(), schema.get(key)?.clone()))));
    level.extend(schema.get("const").map(|only| ("enum".into(), json!([only]))));
    level.extend(schema["examples"].get(0).map(|first| ("example".into(), first.clone())));
    level.values_mut().for_each(drop_nulls);
    if let Some(Value::Array(options)) = level.get_mut("enum") {
        options.retain(|option| !option.is_null());
    }

    let types = list(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str);
    level.extend(combine::common_type(types.filter(|name| *name != "null")));
    if schema[combine::INT_OR_STRING] == true {
        level.insert(combine::INT_OR_STRING.into(), true.into());
    }
    add_limit(schema, &mut level, ["minimum", "exclusiveMinimum"], f64::floor);
    add_limit(schema, &mut level, ["maximum", "exclusiveMaximum"], f64::ceil);
    level
}

/// Limits are 64-bit integers here: a fraction is rounded outward, and what is beyond them is dropped.
fn add_limit(schema: &Value, level: &mut Level, [inclusive, exclusive]: [&str; 2], outward: fn(f64) -> f64) {
    let (limit, is_exclusive) = match &schema[exclusive] {
        limit @ Value::Number(_) => (limit, true),
        flag => (&schema[inclusive], *flag == true),
    };
    let rounded =
        || limit.as_f64().map(outward).filter(|whole| whole.abs() < i64::MAX as f64).map(|whole| whole as i64);
    let Some(whole) = limit.as_i64().or_else(rounded) else { return };
    level.insert(inclusive.into(), whole.into());
    if is_exclusive && limit.as_f64() == Some(whole as f64) {
        level.insert(exclusive.into(), true.into());
    }
}
