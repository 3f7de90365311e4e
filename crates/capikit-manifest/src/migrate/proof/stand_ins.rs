//! Fills in placeholders with their defaults or with made-up values, in the same way before and after a migration.

use std::{collections::BTreeMap, mem};

use capikit_yaml::{fill::Filled, placeholder, yaml_to_json};
use serde_json::Value;

use crate::{migrate::shape::Shape, template::Unfilled};

/// Fills in all placeholders of a value. Where no stand-in would mean the same in both versions, as for a whole map of
/// flags, the field is removed. The recursion is bounded by the limit on the nesting of files.
pub(super) fn fill(value: &mut Value, shape: Shape<'_>) {
    match value {
        Value::String(text) if shape.takes_text() => *text = filled(text),
        Value::String(text) if placeholder::is_in(text) => {
            let is_collection = shape.is_list() || shape.is_map() || shape.is_struct();
            *value = if is_collection { typed_default(text) } else { shape.sample("").to_value() };
        }
        Value::Array(items) => items.iter_mut().for_each(|item| fill(item, shape.element())),
        Value::Object(fields) => {
            // The default in a variable's schema is free-form, and has the type that stands next to it.
            let is_text = fields.get("type").is_none_or(|name| name == "string");
            for (key, mut field) in mem::take(fields) {
                let has_placeholder = field.as_str().is_some_and(|text| Unfilled::All.is_in(text));
                match field.as_str() {
                    Some(text) if has_placeholder && !is_text && key == "default" => field = typed_default(text),
                    _ => fill(&mut field, shape.field(&key).unwrap_or(Shape::FREE_FORM)),
                }
                if !(has_placeholder && field.is_null()) {
                    fields.insert(filled(&key), field);
                }
            }
        }
        _ => {}
    }
}

/// A text with the default of each placeholder, or else a word that is made of its name and is valid in any name.
pub(super) fn filled(text: &str) -> String {
    if !text.contains("${") {
        return text.to_owned();
    }
    let text = Filled::new(text, &BTreeMap::new()).map_or_else(|_| text.to_owned(), |filled| filled.text);
    let (mut result, mut copied) = (String::new(), 0);
    for (range, name) in Unfilled::All.find(&text) {
        result.push_str(&text[copied..range.start]);
        result.extend(name.chars().filter(char::is_ascii_alphanumeric).take(16).map(|c| c.to_ascii_lowercase()));
        copied = range.end;
    }
    result + &text[copied..]
}

/// The default of a placeholder that stands for something other than text; null if it has none.
fn typed_default(text: &str) -> Value {
    yaml_to_json(filled(text).as_bytes()).ok().filter(|value| !value.is_string()).unwrap_or_default()
}
