//! Decides whether a finding may show the value that it is about.
//!
//! Objects hold tokens, passwords and file contents, and a mistake can put those anywhere: under a misspelt key, or
//! where a block was expected. So a value is hidden unless the schema knows its field, it has that field's type, and
//! the field is one that holds no secrets.

use capikit_codec::schema::Hint;
use capikit_meta::{Duration, FieldPath, Finding, Segment, Time};
use capikit_structural::{Cursor, Schema, Type};
use capikit_v1beta2::annotations;
use serde_json::Value;

/// A longer text would bury the message, and is more than any name.
const MAX_SHOWN_BYTES: usize = 256;

/// The text fields that name or select things. `parent.key` is for a key that holds secrets under other parents.
/// The items of a list and the values of a map count as their field.
#[rustfmt::skip]
const PUBLIC_FIELDS: &[&str] = &[
    // Objects, and references to them.
    "apiGroup", "apiVersion", "class", "classNamespace", "clusterName", "dataSecretName", "finalizers", "generateName",
    "kind", "name", "names", "namespace", "namespaces",
    // Labels, selectors and taints.
    "effect", "labels", "matchExpressions.key", "matchExpressions.values", "matchFields.key", "matchFields.values",
    "matchLabelKeys", "matchLabels", "mismatchLabelKeys", "nodeAffinityPolicy", "nodeTaintsPolicy", "operator",
    "taints.key", "taints.value", "topologyKey", "whenUnsatisfiable",
    // Versions.
    "imageTag", "kubernetesVersion", "kubernetesVersions", "version",
    // Networks and places.
    "address", "cidrBlocks", "failureDomain", "failureDomains", "gateway", "serviceDomain",
    // Where a file is written, and what a patch reads and changes.
    "files.path", "jsonPatches.path", "valueFrom.variable",
    // Conditions, and the tests of health checks.
    "conditionType", "type", "unhealthyInRange", "unhealthyRange",
    // The code of a class, which messages quote anyway.
    "machineNaming.template", "messageExpression", "naming.template", "pattern", "rule",
    "x-kubernetes-validations.fieldPath",
];

/// The annotations that rules read. Any other can hold a whole object, as kubectl's last applied configuration does.
const PUBLIC_ANNOTATIONS: [&str; 4] = [
    annotations::AUTOSCALER_MAX_SIZE,
    annotations::AUTOSCALER_MIN_SIZE,
    annotations::SKIP_PREFLIGHT_CHECKS,
    annotations::TOPOLOGY_UPGRADE_CONCURRENCY,
];

/// Gives each finding on an object the value at its path, if that may be shown. `schema` is the object's schema.
pub(crate) fn with_public_values(
    findings: impl Iterator<Item = Finding>,
    object: &Value,
    schema: &Schema,
) -> Vec<Finding> {
    let mut findings = Vec::from_iter(findings);
    for finding in &mut findings {
        finding.value = public_value(object, &finding.path, schema);
    }
    findings
}

/// The value at a path of an object, if it is known to be no secret. `schema` is the object's schema.
pub fn public_value(object: &Value, path: &FieldPath, schema: &Schema) -> Option<Value> {
    let value = path.find(object)?;
    let keys = Vec::from_iter(path.segments().iter().filter_map(|segment| match segment {
        Segment::Key(key) => Some(key.as_str()),
        Segment::Index(_) => None,
    }));
    let is_public = match (keys.as_slice(), value) {
        (_, Value::String(text)) if text.len() > MAX_SHOWN_BYTES || text.contains('\n') => false,
        (["metadata", inside @ ..], _) => value.is_string() && is_public_metadata(inside),
        _ => Field::at(path, schema)?.is_public(value),
    };
    is_public.then(|| value.clone())
}

/// A CRD does not describe an object's metadata, so its fields are listed here.
fn is_public_metadata(keys: &[&str]) -> bool {
    match keys {
        ["name" | "generateName" | "namespace" | "finalizers"] | ["labels", _] => true,
        ["annotations", key] => PUBLIC_ANNOTATIONS.contains(key),
        _ => false,
    }
}

/// A field that the schema declares.
struct Field<'a> {
    /// The schema of the value. For an item of a list or a value of a map, that of the item or the value.
    schema: &'a Schema,
    key: &'a str,
    parent_key: &'a str,
}

impl<'a> Field<'a> {
    /// `None` for an unknown field, and inside free-form data such as a variable's value.
    fn at(path: &'a FieldPath, schema: &'a Schema) -> Option<Self> {
        let (mut cursor, mut key, mut parent_key) = (Cursor::as_typed(schema), "", "");
        for step in path.segments() {
            if let Segment::Key(name) = step
                && cursor.schema().properties.contains_key(name)
            {
                (parent_key, key) = (key, name);
            }
            cursor = cursor.child(step)?;
        }
        Some(Self { schema: cursor.schema(), key, parent_key })
    }

    fn is_public(&self, value: &Value) -> bool {
        match (value, self.schema.r#type) {
            (Value::Bool(_), Some(Type::Boolean)) | (Value::Number(_), Some(Type::Integer | Type::Number)) => true,
            (Value::Number(_), None) => self.schema.int_or_string,
            (Value::String(text), None) => self.schema.int_or_string && is_percentage(text),
            (Value::String(text), Some(Type::String)) => self.is_public_text(text),
            _ => false,
        }
    }

    /// In a field with a syntax of its own, text of another form may be a value that was meant for another field.
    fn is_public_text(&self, text: &str) -> bool {
        if !self.schema.r#enum.is_empty() {
            text.chars().all(|c| c.is_ascii_alphabetic())
        } else if self.schema.hint == Some(Hint::Duration) {
            text.parse::<Duration>().is_ok()
        } else if self.schema.format.as_deref() == Some("date-time") {
            text.parse::<Time>().is_ok()
        } else {
            let qualified = format!("{}.{}", self.parent_key, self.key);
            PUBLIC_FIELDS.iter().any(|field| *field == self.key || *field == qualified)
        }
    }
}

/// Whether a text is a percentage, or a near miss such as `"25"` or `2.5%`.
fn is_percentage(text: &str) -> bool {
    text.len() <= "100.0%".len() && text.chars().all(|c| c.is_ascii_digit() || "-.% ".contains(c))
}
