//! Finds the fields of a value that its schema does not declare: those that the API server would prune or refuse.

use std::collections::BTreeMap;

use capikit_meta::{FieldPath, Segment};
use serde_json::{Value, value::RawValue};

use crate::{
    cursor::Cursor,
    schema::{Schema, Type},
};

/// A borrowed JSON value that can be walked.
pub trait Tree: Copy {
    /// The entries of an object or the items of a list, each with the step that leads to it. None for a scalar.
    fn members(self) -> Vec<(Segment, Self)>;
}

impl Tree for &Value {
    fn members(self) -> Vec<(Segment, Self)> {
        match self {
            Value::Object(entries) => entries.iter().map(|(key, value)| (key.as_str().into(), value)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
            _ => Vec::new(),
        }
    }
}

/// Text is read one level at a time, so free-form data, which may be too deep for a [`Value`], is never parsed.
impl Tree for &RawValue {
    fn members(self) -> Vec<(Segment, Self)> {
        if self.get().starts_with('{') {
            let entries: BTreeMap<String, Self> = serde_json::from_str(self.get()).unwrap_or_default();
            entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
        } else if self.get().starts_with('[') {
            let items: Vec<Self> = serde_json::from_str(self.get()).unwrap_or_default();
            items.into_iter().enumerate().map(|(index, item)| (index.into(), item)).collect()
        } else {
            Vec::new()
        }
    }
}

/// Each field of a value that the schema does not declare, with its path and its own value.
///
/// An object that stands where the schema wants another type is not looked into: its type is the fault.
///
/// ```
/// use capikit_structural::{Cursor, unknown_fields};
/// use serde_json::json;
///
/// let schema = serde_json::from_value(json!({"type": "object", "properties": {"size": {"type": "integer"}}}))?;
/// let value = json!({"size": 3, "colour": "red"});
///
/// assert_eq!(unknown_fields(Cursor::as_published(&schema), &value)[0].0.to_string(), "colour");
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn unknown_fields<T: Tree>(schema: Cursor<'_>, value: T) -> Vec<(FieldPath, T)> {
    let mut search = Search { path: Vec::new(), found: Vec::new() };
    search.visit(schema, value, false);
    search.found
}

/// Removes the [unknown fields](unknown_fields) of a value, as the API server does before it stores one.
pub fn prune(schema: &Schema, value: &mut Value) {
    let unknown = unknown_fields(Cursor::as_published(schema), &*value);
    for path in Vec::from_iter(unknown.into_iter().map(|(path, _)| path)) {
        let [parents @ .., Segment::Key(key)] = path.segments() else { continue };
        let parent = parents.iter().try_fold(&mut *value, |value, step| match step {
            Segment::Key(key) => value.get_mut(key),
            Segment::Index(index) => value.get_mut(index),
        });
        if let Some(Value::Object(entries)) = parent {
            entries.remove(key);
        }
    }
}

struct Search<T> {
    path: Vec<Segment>,
    found: Vec<(FieldPath, T)>,
}

impl<T: Tree> Search<T> {
    /// `in_open_list` is for the items of a list that preserves unknown fields, which passes that on to them.
    fn visit(&mut self, cursor: Cursor<'_>, value: T, in_open_list: bool) {
        let schema = cursor.schema();
        let is_open = in_open_list || schema.preserve_unknown_fields;
        let may_be_object = schema.r#type.map_or(!schema.int_or_string, |own| own == Type::Object);
        for (step, member) in value.members() {
            let (child, is_item) = (cursor.child(&step), matches!(step, Segment::Index(_)));
            let header = match &step {
                Segment::Key(key) if schema.embedded_resource => Header::named(key),
                _ => None,
            };
            self.path.push(step);
            match child {
                _ if header == Some(Header::Metadata) => {
                    self.visit(Cursor::as_published(Schema::object_metadata()), member, false);
                }
                _ if header.is_some() => {}
                Some(child) => self.visit(child, member, is_item && is_open && schema.items.is_some()),
                None if !is_item && schema.allows_other_keys.is_some() => self.visit_without_schema(member),
                None if is_item || is_open || !may_be_object => {}
                None => self.found.push((self.path.iter().collect(), member)),
            }
            self.path.pop();
        }
    }

    /// `additionalProperties: true` allows any key, but gives its value no schema. So every field in there is unknown.
    fn visit_without_schema(&mut self, value: T) {
        for (step, member) in value.members() {
            let is_item = matches!(step, Segment::Index(_));
            self.path.push(step);
            if is_item {
                self.visit_without_schema(member);
            } else {
                self.found.push((self.path.iter().collect(), member));
            }
            self.path.pop();
        }
    }
}

/// The fields that an embedded resource has whatever its schema says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    ApiVersionOrKind,
    Metadata,
}

impl Header {
    fn named(key: &str) -> Option<Self> {
        match key {
            "apiVersion" | "kind" => Some(Self::ApiVersionOrKind),
            "metadata" => Some(Self::Metadata),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{json, value::to_raw_value};

    use crate::{Cursor, Schema, unknown_fields};

    #[test]
    fn only_the_typed_view_looks_into_recursion_and_text_gives_the_same() {
        let nested = json!({"x-kubernetes-preserve-unknown-fields": true, "x-capikit-hint": "NestedList"});
        let open = json!({"x-kubernetes-preserve-unknown-fields": true, "items": {"type": "object"}});
        let spec = json!({"type": "object", "properties": {"name": {"type": "string"}, "all": nested, "open": open}});
        let schema = Schema::of_resource(&json!({"properties": {"spec": spec}})).unwrap();
        let value = json!({
            "metadata": {"labels": {"a": "b"}, "lables": {}, "ownerReferences": [{"nmae": "a"}]},
            "spec": {"name": {"wrong": "type"}, "all": [{"typo": 1}], "open": [{"free": 1}], "extra": {"a": 1}},
        });

        let published = ["metadata.lables", "metadata.ownerReferences[0].nmae", "spec.extra"];
        let paths = |cursor| Vec::from_iter(unknown_fields(cursor, &value).iter().map(|(path, _)| path.to_string()));
        assert_eq!(paths(Cursor::as_published(&schema)), published);
        assert_eq!(paths(Cursor::as_typed(&schema))[2..], ["spec.all[0].typo", "spec.extra"]);

        let text = to_raw_value(&value).unwrap();
        let in_text = unknown_fields(Cursor::as_published(&schema), &*text);
        assert!(in_text.iter().map(|(path, _)| path.to_string()).eq(published));
    }
}
