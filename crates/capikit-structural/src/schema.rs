//! The keywords of an OpenAPI v3 schema that Kubernetes gives a meaning.

use std::collections::BTreeMap;

use capikit_codec::schema::Hint;
use capikit_meta::{FieldPath, Json, Segment};
use serde::Deserialize;
use serde_json::{Number, Value};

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

    pub properties: BTreeMap<String, Schema>,
    pub additional_properties: Option<Box<Schema>>,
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

const METADATA_FIELDS: [&str; 12] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "managedFields",
    "name",
    "namespace",
    "resourceVersion",
    "selfLink",
    "uid",
];
const OWNER_FIELDS: [&str; 6] = ["apiVersion", "blockOwnerDeletion", "controller", "kind", "name", "uid"];

impl Schema {
    /// Reads the `openAPIV3Schema` of a CRD's version.
    ///
    /// A CRD says nothing about the fields of `metadata`, because the API server knows them. They are added here,
    /// without types: the server decodes metadata apart from the schema.
    ///
    /// # Errors
    ///
    /// A keyword has a value of the wrong type.
    pub fn of_resource(schema: &Value) -> serde_json::Result<Self> {
        let any = || Self { nullable: true, preserve_unknown_fields: true, ..Self::default() };
        let with_fields = |names: &[&str]| {
            let properties = names.iter().map(|name| ((*name).to_owned(), any())).collect();
            Self { properties, ..Self::default() }
        };
        let strings = Self { additional_properties: Some(any().into()), ..any() };
        let owners = Self { items: Some(with_fields(&OWNER_FIELDS).into()), nullable: true, ..Self::default() };

        let mut root = Self::deserialize(schema)?;
        let metadata = &mut root.properties.entry("metadata".to_owned()).or_default().properties;
        let collections = [("labels", strings.clone()), ("annotations", strings), ("ownerReferences", owners)];
        let collections = collections.map(|(name, schema)| (name.to_owned(), schema));
        for (name, schema) in with_fields(&METADATA_FIELDS).properties.into_iter().chain(collections) {
            metadata.entry(name).or_insert(schema);
        }
        Ok(root)
    }

    /// The schema of the value under a key, whether that is a declared field or an entry of a map.
    pub fn field(&self, key: &str) -> Option<&Self> {
        self.properties.get(key).or(self.additional_properties.as_deref())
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
