//! Draws one value that a schema allows. Bytes come in and decide each choice, and JSON goes out.

use arbitrary::Unstructured;
use capikit_codec::schema::Hint;
use serde_json::{Map, Value, json};

use super::{
    numbers,
    strings::{STRINGS, Strings},
    unions,
};

const FREE_FORM: [&str; 9] =
    [r#""""#, "0", "false", "[]", "{}", "1.5", "9223372036854775807", r#""a""#, r#"{"a":[{},null]}"#];
const MAX_NESTING: usize = 2;

/// How often to draw another item for a list that is too short because its items must differ.
const MAX_REDRAWS: usize = 1000;

/// The state of drawing one object.
pub(super) struct Draw<'a> {
    bytes: Unstructured<'a>,
    strings: &'a Strings,
    /// How many of ten optional fields are set.
    density: usize,
}

impl<'a> Draw<'a> {
    pub(super) fn new(bytes: &'a [u8], strings: &'a Strings) -> Self {
        let mut draw = Self { bytes: Unstructured::new(bytes), strings, density: 0 };
        draw.density = draw.pick(&[1, 3, 5, 7, 9]);
        draw
    }

    fn below(&mut self, limit: usize) -> usize {
        self.bytes.choose_index(limit).unwrap_or_default()
    }

    pub(super) fn pick<T: Clone + Default>(&mut self, choices: &[T]) -> T {
        choices.get(self.below(choices.len())).cloned().unwrap_or_default()
    }

    /// Whether to set an optional field. It is false once the bytes run out, which bounds the object.
    pub(super) fn is_set(&mut self) -> bool {
        self.below(10) + self.density >= 10
    }

    /// A value for the field `key`. `nesting` counts how often a recursive type has been entered on the way here.
    pub(super) fn value(&mut self, key: &str, schema: &Value, nesting: usize) -> Value {
        if let Some(resolved) = unions::resolve(schema, |branches| self.below(branches)) {
            return self.value(key, &resolved, nesting);
        }
        if schema["nullable"] == true && self.below(8) == 1 {
            return Value::Null;
        }
        if let Some(choices) = schema["enum"].as_array() {
            return self.pick(choices);
        }
        match schema["type"].as_str() {
            Some("object") => self.object(schema, nesting),
            Some("array") => self.list(schema, &schema["items"], nesting),
            Some("string") => self.pick(&self.strings.fitting(key, schema)).into(),
            Some("boolean") => self.pick(&[false, true]).into(),
            Some("integer") => self.pick(&numbers::integers(schema)),
            Some("number") => self.pick(&numbers::floats(schema)),
            _ if schema.get("pattern").is_some() => self.pick(&self.strings.fitting(key, schema)).into(),
            _ if schema.get("x-kubernetes-int-or-string").is_some() => self.pick(&[json!(0), json!(3), json!("25%")]),
            _ => self.pick(&FREE_FORM).parse().unwrap_or_default(),
        }
    }

    fn object(&mut self, schema: &Value, nesting: usize) -> Value {
        let values = &schema["additionalProperties"];
        // Beside declared properties no unknown ones are drawn, because a struct has no place for them.
        let mut object = if schema.get("properties").is_some() {
            self.structure(schema, nesting)
        } else if values.is_object() || *values == true || schema["x-kubernetes-preserve-unknown-fields"] == true {
            self.map(schema, values, nesting)
        } else {
            json!({})
        };
        if schema["x-kubernetes-embedded-resource"] == true {
            for (key, usual) in [("apiVersion", "example.com/v1"), ("kind", "Embedded")] {
                object[key] = schema["properties"][key]["enum"].get(0).cloned().unwrap_or_else(|| usual.into());
            }
        }
        object
    }

    /// An object with some of the properties that its schema declares.
    fn structure(&mut self, schema: &Value, nesting: usize) -> Value {
        let is_required = |key: &str| unions::required(schema).any(|name| name == key);
        let properties = schema["properties"].as_object().into_iter().flatten();
        let properties: Vec<_> = properties.filter(|(_, child)| nesting < MAX_NESTING || !is_nested(child)).collect();
        let forced = schema.get("minProperties").map(|_| self.below(properties.len()));

        let (mut object, mut unset) = (Map::new(), Vec::new());
        for (index, (key, child)) in properties.into_iter().enumerate() {
            // Each nested schema has seven places for more, so those are rarer.
            if is_required(key) || forced == Some(index) || self.is_set() && (!is_nested(child) || self.below(4) == 1) {
                object.insert(key.clone(), self.property(schema, key, nesting));
            } else {
                unset.push(key);
            }
        }

        let (min, max) = count_limits(schema, "minProperties", "maxProperties");
        while object.len() < min && !unset.is_empty() {
            let key = unset.swap_remove(self.below(unset.len()));
            object.insert(key.clone(), self.property(schema, key, nesting));
        }
        let mut optional: Vec<_> = object.keys().filter(|key| !is_required(key)).cloned().collect();
        while object.len() > max && !optional.is_empty() {
            object.remove(&optional.swap_remove(self.below(optional.len())));
        }
        object.into()
    }

    fn property(&mut self, parent: &Value, key: &str, nesting: usize) -> Value {
        let schema = &parent["properties"][key];
        match Hint::of(schema) {
            Some(Hint::Nested) => self.structure(parent, nesting + 1),
            Some(Hint::NestedList) => self.list(schema, parent, nesting + 1),
            Some(Hint::NestedMap) => self.map(schema, parent, nesting + 1),
            _ => self.value(key, schema, nesting),
        }
    }

    fn map(&mut self, schema: &Value, values: &Value, nesting: usize) -> Value {
        let (min, max) = count_limits(schema, "minProperties", "maxProperties");
        let mut map = Map::new();
        for _ in 0..self.below(4).min(max) {
            map.insert(self.pick(&STRINGS[1..5]).to_owned(), self.value("", values, nesting));
        }
        for index in map.len()..min {
            map.insert(format!("key-{index}"), self.value("", values, nesting));
        }
        map.into()
    }

    fn list(&mut self, schema: &Value, items: &Value, nesting: usize) -> Value {
        let is_set = schema["x-kubernetes-list-type"] == "set" || schema["uniqueItems"] == true;
        let keys = schema["x-kubernetes-list-map-keys"].as_array().map_or(&[][..], Vec::as_slice);
        let have_same_key = |a: &Value, b: &Value, key: &str| {
            let default = &items["properties"][key]["default"];
            a.get(key).unwrap_or(default) == b.get(key).unwrap_or(default)
        };
        let clash = |a: &Value, b: &Value| match keys {
            [] => is_set && a == b,
            keys => keys.iter().filter_map(Value::as_str).all(|key| have_same_key(a, b, key)),
        };
        let (min, max) = count_limits(schema, "minItems", "maxItems");
        let length = self.pick(&[0, 1, 1, 2, 3]).max(min).min(max);

        let mut list = Vec::new();
        for attempt in 0..length + MAX_REDRAWS {
            if attempt >= length && list.len() >= min {
                break;
            }
            let item = self.value("", items, nesting);
            if !list.iter().any(|other| clash(other, &item)) {
                list.push(item);
            }
        }
        if is_set {
            // A `BTreeSet` writes its items in order, which must not count as a change.
            list.sort_by(|a, b| (a.as_i64(), a.as_str()).cmp(&(b.as_i64(), b.as_str())));
        }
        list.into()
    }
}

/// The least and the greatest count that two keywords of a schema allow.
fn count_limits(schema: &Value, min: &str, max: &str) -> (usize, usize) {
    let limit = |keyword: &str| schema[keyword].as_u64().and_then(|limit| usize::try_from(limit).ok());
    (limit(min).unwrap_or(0), limit(max).unwrap_or(usize::MAX))
}

fn is_nested(schema: &Value) -> bool {
    Hint::of(schema).is_some_and(Hint::is_nested)
}
