//! The schema of a whole object: reading it from a CRD, and the fields that every object has without declaring them.

use std::sync::LazyLock;

use capikit_machinery::numbers::whole_numbers;
use capikit_meta::{FieldPath, ReadError, Segment, from_json};
use serde::Deserialize;
use serde_json::Value;

use crate::schema::{Schema, Type};

/// The keywords of JSON Schema for which the API server refuses a CRD.
const UNSUPPORTED_KEYWORDS: [&str; 6] =
    ["$ref", "additionalItems", "definitions", "dependencies", "id", "patternProperties"];

/// The formats that kube-apiserver 1.34 knows, and does not yet check in custom resources.
const UNCHECKED_FORMATS: [&str; 2] = ["k8s-long-name", "k8s-short-name"];

impl Schema {
    /// Reads the schema that the kit writes for a kind, and completes it with [`Self::into_resource`].
    ///
    /// # Errors
    ///
    /// A keyword has a value of the wrong type.
    pub fn of_resource(schema: &Value) -> serde_json::Result<Self> {
        Self::deserialize(schema).map(Self::into_resource)
    }

    /// Reads the `openAPIV3Schema` of any CRD, in all the spellings that the API server takes.
    ///
    /// # Errors
    ///
    /// A keyword has a value of the wrong type, or is one that CRDs cannot use.
    pub fn of_crd(mut schema: Value) -> Result<Self, ReadError> {
        whole_numbers(&mut schema);
        normalize(&mut schema)?;
        // Only the slower reading of text tells where a fault is.
        Self::deserialize(&schema).or_else(|_| from_json(&schema.to_string()))
    }

    /// Adds `apiVersion`, `kind` and the fields of `metadata`, which a CRD need not declare.
    ///
    /// Those of `metadata` get no types, because the server decodes them apart from the schema.
    #[must_use]
    pub fn into_resource(mut self) -> Self {
        for name in ["apiVersion", "kind"] {
            self.properties.entry(name.to_owned()).or_insert_with(|| nullable(Type::String).into());
        }
        let metadata = &mut self.properties.entry("metadata".to_owned()).or_default().properties;
        for (name, field) in &Self::object_metadata().properties {
            metadata.entry(name.clone()).or_insert_with(|| without_types(field));
        }
        self
    }

    /// The fields of any object's `metadata`, with their types.
    pub fn object_metadata() -> &'static Self {
        static METADATA: LazyLock<Schema> = LazyLock::new(metadata);
        &METADATA
    }
}

/// Rewrites what [`Schema`] has no type for: a keyword that is `null`, and `additionalProperties` as a boolean.
/// Drops the formats that the server ignores.
fn normalize(schema: &mut Value) -> Result<(), ReadError> {
    let Some(keywords) = schema.as_object_mut() else { return Ok(()) };
    keywords.retain(|keyword, value| !(value.is_null() || keyword == "type" && *value == ""));
    keywords.retain(|keyword, value| keyword != "format" || !UNCHECKED_FORMATS.iter().any(|format| value == format));
    if let Some(keyword) = UNSUPPORTED_KEYWORDS.iter().find(|keyword| keywords.contains_key(**keyword)) {
        return Err(ReadError::new(FieldPath::default(), format!("a CRD cannot use {keyword}")));
    }
    if let Some(&Value::Bool(is_allowed)) = keywords.get("additionalProperties") {
        keywords.remove("additionalProperties");
        keywords.insert("x-capikit-allows-other-keys".to_owned(), is_allowed.into());
    }
    keywords.iter_mut().try_for_each(|(keyword, value)| {
        let normalized = match (keyword.as_str(), value) {
            ("items", Value::Array(_)) => {
                Err(ReadError::new(FieldPath::default(), "expected one schema, found a list"))
            }
            ("items" | "additionalProperties" | "not", inner) => normalize(inner),
            ("properties", Value::Object(properties)) => properties
                .iter_mut()
                .try_for_each(|(name, property)| normalize(property).map_err(|error| below(name.as_str(), error))),
            ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => (branches.iter_mut().enumerate())
                .try_for_each(|(index, branch)| normalize(branch).map_err(|error| below(index, error))),
            _ => Ok(()),
        };
        normalized.map_err(|error| below(keyword.as_str(), error))
    })
}

/// An error in a part of a schema, with the path from one step further up.
fn below(step: impl Into<Segment>, error: ReadError) -> ReadError {
    ReadError::new(FieldPath::default().join(step).join_all(error.path.segments()), error.message)
}

/// Go reads `null` as the zero value of any type, so all of the metadata is nullable.
fn nullable(r#type: Type) -> Schema {
    Schema { r#type: Some(r#type), nullable: true, ..Schema::default() }
}

fn metadata() -> Schema {
    let [text, integer, flag] = [Type::String, Type::Integer, Type::Boolean].map(nullable);
    let time = Schema { format: Some("date-time".to_owned()), ..text.clone() };
    let texts_by_key = Schema { additional_properties: Some(text.clone().into()), ..nullable(Type::Object) };
    let list_of = |item: Schema| Schema { items: Some(item.into()), ..nullable(Type::Array) };
    let object = |fields: &[(&[&str], &Schema)]| {
        let fields = fields.iter().flat_map(|(names, schema)| names.iter().map(move |name| (*name, *schema)));
        let properties = fields.map(|(name, schema)| (name.to_owned(), schema.clone().into())).collect();
        Schema { properties, ..nullable(Type::Object) }
    };
    let owner =
        object(&[(&["apiVersion", "kind", "name", "uid"], &text), (&["blockOwnerDeletion", "controller"], &flag)]);
    object(&[
        (&["generateName", "name", "namespace", "resourceVersion", "selfLink", "uid"], &text),
        (&["deletionGracePeriodSeconds", "generation"], &integer),
        (&["creationTimestamp", "deletionTimestamp"], &time),
        (&["annotations", "labels"], &texts_by_key),
        (&["finalizers"], &list_of(text.clone())),
        (&["managedFields"], &list_of(Schema { preserve_unknown_fields: true, ..nullable(Type::Object) })),
        (&["ownerReferences"], &list_of(owner)),
    ])
}

/// A schema that knows the same fields, and takes any value for each.
fn without_types(schema: &Schema) -> Box<Schema> {
    Box::new(Schema {
        properties: schema.properties.iter().map(|(name, field)| (name.clone(), without_types(field))).collect(),
        additional_properties: schema.additional_properties.as_deref().map(without_types),
        items: schema.items.as_deref().map(without_types),
        nullable: true,
        preserve_unknown_fields: schema.properties.is_empty() && schema.items.is_none(),
        ..Schema::default()
    })
}
