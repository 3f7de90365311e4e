//! What CEL sees of a schema: the type of each level, and how large its values can be.

use std::{collections::BTreeMap, ptr, sync::Arc};

use capikit_structural::{ListType, Schema, Type as JsonType};

use super::{
    field_names::{escape, is_keyword},
    types::{self, Type},
    value::ListKind,
};

/// The API server's limit on a request, which bounds whatever a schema does not.
const MAX_REQUEST_BYTES: u64 = 3 << 20;
/// What is left of a request for the inside of a string, a list or a map.
const MAX_CONTENT_BYTES: u64 = MAX_REQUEST_BYTES - 2;

/// One level of a schema.
pub(super) struct Shape {
    pub(super) form: Form,
    /// The size that cost estimates assume: bytes of a string, items of a list, entries of a map, and otherwise 0.
    pub(super) max_size: u64,
    /// The length of the shortest JSON for a value.
    min_json_bytes: u64,
    /// The declared properties, by their escaped names.
    fields: BTreeMap<String, Arc<Shape>>,
    /// The items of a list, or the values of a map.
    pub(super) members: Option<Arc<Shape>>,
}

/// How a JSON value is read.
pub(super) enum Form {
    /// The schema has no `type`. Rules cannot select such a value, nor a list or a map of them.
    Untyped,
    IntOrString,
    Bool,
    Int,
    Double,
    String,
    Bytes,
    Duration,
    Date,
    DateTime,
    List(ListKind),
    Map,
    Object,
}

/// Shapes are places in a schema, so each is equal only to itself.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl crate::ratcheting::Structure for Shape {
    fn field(&self, key: &str) -> Option<&Self> {
        self.property(key).or(self.members.as_ref()).map(Arc::as_ref)
    }

    fn keyed_items(&self) -> Option<(&[String], &Self)> {
        let Form::List(ListKind::Map(keys)) = &self.form else { return None };
        Some((keys, self.members.as_deref()?))
    }
}

impl Shape {
    pub(super) fn of(schema: &Schema) -> Arc<Self> {
        Self::new(schema, schema.embedded_resource)
    }

    /// The shape of a whole resource, which has `apiVersion`, `kind` and two fields of `metadata`, declared or not.
    pub(super) fn of_root(schema: &Schema) -> Arc<Self> {
        Self::new(schema, true)
    }

    fn new(schema: &Schema, is_resource: bool) -> Arc<Self> {
        let implied = if is_resource { implied_properties(schema) } else { BTreeMap::new() };
        let declared = schema.properties.iter().filter(|(name, _)| !implied.contains_key(*name));
        let mut fields = BTreeMap::new();
        let mut required_bytes = 0;
        for (name, property) in declared.chain(&implied) {
            let field = Self::of(property);
            if property.default.is_none() && field.has_type() && schema.required.contains(name) {
                required_bytes += name.len() as u64 + field.min_json_bytes + r#""":,"#.len() as u64;
            }
            fields.insert(escape(name).into_owned(), field);
        }
        let members = schema.items.as_deref().or(schema.additional_properties.as_deref()).map(Self::of);
        let member_bytes = members.as_ref().map_or(0, |members| members.min_json_bytes);

        let form = Form::of(schema);
        let (max_size, min_json_bytes) = match form {
            Form::Untyped | Form::Int | Form::Double => (0, 1),
            Form::Bool => (0, 4),
            Form::IntOrString => (max_string_bytes(schema).unwrap_or(MAX_CONTENT_BYTES), 1),
            Form::String => {
                (max_string_bytes(schema).or_else(|| longest_choice(schema)).unwrap_or(MAX_CONTENT_BYTES), 2)
            }
            Form::Bytes => (bound(schema.max_length).unwrap_or(MAX_CONTENT_BYTES), 2),
            Form::Duration => (32, 3),
            Form::Date => (12, 12),
            Form::DateTime => (32, 21),
            Form::List(_) => (bound(schema.max_items).unwrap_or(MAX_CONTENT_BYTES / (member_bytes + 1)), 2),
            Form::Map => (bound(schema.max_properties).unwrap_or(MAX_CONTENT_BYTES / (member_bytes + 6)), 2),
            Form::Object => (0, 2 + required_bytes),
        };
        Arc::new(Self { form, max_size, min_json_bytes, fields, members })
    }

    /// The type that rules see, if they see the value at all.
    pub(super) fn ty(self: &Arc<Self>) -> Option<Type> {
        Some(match self.form {
            Form::Untyped => return None,
            Form::IntOrString => Type::Dyn,
            Form::Bool => Type::Bool,
            Form::Int => Type::Int,
            Form::Double => Type::Double,
            Form::String => Type::String,
            Form::Bytes => Type::Bytes,
            Form::Duration => Type::Duration,
            Form::Date | Form::DateTime => Type::Timestamp,
            Form::List(_) => types::list(self.members.as_ref()?.ty()?),
            Form::Map => types::map(Type::String, self.members.as_ref()?.ty()?),
            Form::Object => Type::Object(self.clone()),
        })
    }

    pub(super) fn has_type(self: &Arc<Self>) -> bool {
        self.ty().is_some()
    }

    /// The field with exactly this escaped name.
    pub(super) fn field(&self, escaped: &str) -> Option<&Arc<Self>> {
        self.fields.get(escaped)
    }

    /// The type of the field that a rule selects by this name. A keyword needs no escape after a dot.
    pub(super) fn field_type(&self, name: &str) -> Option<Type> {
        if is_keyword(name) { self.property(name) } else { self.field(name) }?.ty()
    }

    /// The declared property under a key of the JSON.
    pub(super) fn property(&self, key: &str) -> Option<&Arc<Self>> {
        self.field(&escape(key))
    }

    /// How many values of this shape fit into one request.
    pub(super) fn max_occurrences(&self) -> u64 {
        MAX_REQUEST_BYTES / (self.min_json_bytes + 1)
    }
}

impl Form {
    fn of(schema: &Schema) -> Self {
        match (schema.r#type, schema.format.as_deref()) {
            _ if schema.int_or_string => Self::IntOrString,
            (None | Some(JsonType::Unknown), _) => Self::Untyped,
            (Some(JsonType::Boolean), _) => Self::Bool,
            (Some(JsonType::Integer), _) => Self::Int,
            (Some(JsonType::Number), _) => Self::Double,
            (Some(JsonType::String), Some("byte")) => Self::Bytes,
            (Some(JsonType::String), Some("duration")) => Self::Duration,
            (Some(JsonType::String), Some("date")) => Self::Date,
            (Some(JsonType::String), Some("date-time")) => Self::DateTime,
            (Some(JsonType::String), _) => Self::String,
            (Some(JsonType::Object), _) if schema.additional_properties.is_some() => Self::Map,
            (Some(JsonType::Object), _) => Self::Object,
            (Some(JsonType::Array), _) => Self::List(match schema.list_type {
                Some(ListType::Set) => ListKind::Set,
                Some(ListType::Map) => ListKind::Map(schema.list_map_keys.as_slice().into()),
                Some(ListType::Atomic) | None => ListKind::Atomic,
            }),
        }
    }
}

/// The properties that every resource has. They replace the schema's own, unless that declares all of them.
fn implied_properties(schema: &Schema) -> BTreeMap<String, Box<Schema>> {
    const OUTER: [&str; 2] = ["apiVersion", "kind"];
    const METADATA: [&str; 2] = ["name", "generateName"];
    let has_strings = |object: &Schema, names: [&str; 2]| {
        names.iter().all(|name| object.properties.get(*name).is_some_and(|field| field.is(JsonType::String)))
    };
    let metadata = schema.properties.get("metadata").filter(|metadata| metadata.is(JsonType::Object));
    if has_strings(schema, OUTER) && metadata.is_some_and(|metadata| has_strings(metadata, METADATA)) {
        return BTreeMap::new();
    }
    let of_type = |ty| Box::new(Schema { r#type: Some(ty), ..Schema::default() });
    let strings = |names: [&str; 2]| BTreeMap::from(names.map(|name| (name.to_owned(), of_type(JsonType::String))));
    let mut implied = strings(OUTER);
    implied.entry("metadata".to_owned()).or_insert(of_type(JsonType::Object)).properties = strings(METADATA);
    implied
}

/// A keyword such as `maxItems`, of which a negative one counts as 0.
pub(super) fn bound(keyword: Option<i64>) -> Option<u64> {
    keyword.map(|count| count.try_into().unwrap_or(0))
}

/// `maxLength` counts characters, and each can take four bytes.
fn max_string_bytes(schema: &Schema) -> Option<u64> {
    bound(schema.max_length).map(|characters| characters.saturating_mul(4))
}

fn longest_choice(schema: &Schema) -> Option<u64> {
    schema.r#enum.iter().map(|choice| choice.decode::<String>().map_or(0, |text| text.len() as u64)).max()
}
