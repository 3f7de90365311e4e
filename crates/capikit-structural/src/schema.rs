//! The keywords of an OpenAPI v3 schema that Kubernetes gives a meaning.

use std::collections::BTreeMap;

use capikit_codec::schema::Hint;
use capikit_meta::{FieldPath, Json, Segment};
use serde::Deserialize;
use serde_json::Number;

/// The schema of one value. Each field is the keyword of the same name, and is empty or false if that is missing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[allow(missing_docs, reason = "OpenAPI and Kubernetes document these keywords")]
pub struct Schema {
    pub r#type: Option<Type>,
    pub format: Option<String>,
    pub nullable: bool,
    pub default: Option<Json>,
    pub example: Option<Json>,
    pub r#enum: Vec<Json>,

    /// Boxed, because a schema is large, and a `BTreeMap` takes room for eleven values however few it has.
    pub properties: BTreeMap<String, Box<Schema>>,
    pub additional_properties: Option<Box<Schema>>,
    /// `additionalProperties` where it is `true` or `false` and no schema. [`Schema::of_crd`] moves it to this key.
    #[serde(rename = "x-capikit-allows-other-keys")]
    pub allows_other_keys: Option<bool>,
    pub required: Vec<String>,
    pub min_properties: Option<i64>,
    pub max_properties: Option<i64>,

    pub items: Option<Box<Schema>>,
    pub min_items: Option<i64>,
    pub max_items: Option<i64>,
    pub unique_items: bool,

    pub pattern: Option<String>,
    pub min_length: Option<i64>,
    pub max_length: Option<i64>,

    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub exclusive_minimum: bool,
    pub exclusive_maximum: bool,
    pub multiple_of: Option<Number>,

    pub all_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub not: Option<Box<Schema>>,

    #[serde(rename = "x-kubernetes-int-or-string")]
    pub int_or_string: bool,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub preserve_unknown_fields: bool,
    #[serde(rename = "x-kubernetes-embedded-resource")]
    pub embedded_resource: bool,
    #[serde(rename = "x-kubernetes-list-type")]
    pub list_type: Option<ListType>,
    #[serde(rename = "x-kubernetes-list-map-keys")]
    pub list_map_keys: Vec<String>,
    #[serde(rename = "x-kubernetes-map-type")]
    pub map_type: Option<MapType>,
    #[serde(rename = "x-kubernetes-validations")]
    pub validations: Vec<ValidationRule>,

    /// What the Rust type behind the schema knows and a CRD cannot say. Only the schemas of the kit's types have it.
    #[serde(rename = "x-capikit-hint")]
    pub hint: Option<Hint>,
}

/// The `type` of a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "these are JSON's types")]
pub enum Type {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    /// Any other word, which makes the schema invalid.
    #[serde(other)]
    Unknown,
}

/// The `x-kubernetes-list-type` of a list, which says what identifies an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListType {
    /// Nothing does: the list is one value.
    Atomic,
    /// Its whole value.
    Set,
    /// The fields that `x-kubernetes-list-map-keys` names.
    Map,
}

/// The `x-kubernetes-map-type` of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MapType {
    /// The object is one value.
    Atomic,
    /// Each of its fields is a value of its own.
    Granular,
}

/// One item of `x-kubernetes-validations`: a CEL rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ValidationRule {
    /// The expression that must be true.
    pub rule: String,
    /// What to say if it is false.
    pub message: Option<String>,
    /// An expression that computes the message.
    pub message_expression: Option<String>,
    /// The reason that the API server gives its client, such as `FieldValueInvalid`.
    pub reason: Option<String>,
    /// The field below the rule's level that the message is about.
    pub field_path: Option<String>,
    /// Whether the rule also runs where there is no old value. `oldSelf` is then an optional.
    pub optional_old_self: bool,
}

impl Schema {
    /// The schema of the value under a key, whether that is a declared field or an entry of a map.
    pub fn field(&self, key: &str) -> Option<&Self> {
        self.properties.get(key).or(self.additional_properties.as_ref()).map(Box::as_ref)
    }

    /// The schema one step further down.
    pub fn child(&self, step: &Segment) -> Option<&Self> {
        match step {
            Segment::Key(key) => self.field(key),
            Segment::Index(_) => self.items.as_deref(),
        }
    }

    /// The schema of the value at a path.
    pub fn at(&self, path: &FieldPath) -> Option<&Self> {
        path.segments().iter().try_fold(self, Self::child)
    }

    /// Whether `type` is this one.
    pub fn is(&self, wanted: Type) -> bool {
        self.r#type == Some(wanted)
    }
}
