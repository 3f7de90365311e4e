//! Decides whether a finding may show the value that it is about.
//!
//! Objects hold tokens, passwords and file contents, and a mistake can put those anywhere: under a misspelt key, or
//! where a block was expected. So a value is hidden unless the schema knows its field, it has that field's type, and
//! the field is one that holds no secrets.

use capikit_meta::{__private::Hint, Duration, FieldPath, Segment, Time};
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
];

/// The annotations that rules read. Any other can hold a whole object, as kubectl's last applied configuration does.
const PUBLIC_ANNOTATIONS: [&str; 4] = [
    annotations::AUTOSCALER_MAX_SIZE,
    annotations::AUTOSCALER_MIN_SIZE,
    annotations::SKIP_PREFLIGHT_CHECKS,
    annotations::TOPOLOGY_UPGRADE_CONCURRENCY,
];

/// The value at a path of an object, if it is known to be no secret. `schema` is the object's schema, with its hints.
pub(crate) fn public_value(object: &Value, path: &FieldPath, schema: &Value) -> Option<Value> {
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
    schema: &'a Value,
    key: &'a str,
    parent_key: &'a str,
}

impl<'a> Field<'a> {
    /// `None` for an unknown field, and inside free-form data such as a variable's value.
    fn at(path: &'a FieldPath, schema: &'a Value) -> Option<Self> {
        let (mut field, mut enclosing) = (Self { schema, key: "", parent_key: "" }, schema);
        for segment in path.segments() {
            let schema = field.schema;
            field = match (segment, Hint::of(schema)) {
                (Segment::Index(_), Some(Hint::NestedList)) | (Segment::Key(_), Some(Hint::NestedMap)) => {
                    Self { schema: enclosing, ..field }
                }
                (Segment::Index(_), _) => Self { schema: schema.get("items")?, ..field },
                (Segment::Key(key), _) if let Some(property) = schema["properties"].get(key) => {
                    enclosing = schema;
                    let schema = if Hint::of(property) == Some(Hint::Nested) { enclosing } else { property };
                    Self { schema, key, parent_key: field.key }
                }
                (Segment::Key(_), _) => Self { schema: schema.get("additionalProperties")?, ..field },
            };
        }
        Some(field)
    }

    fn is_public(&self, value: &Value) -> bool {
        let is_int_or_string = self.schema.get("x-kubernetes-int-or-string").is_some();
        match (value, self.schema["type"].as_str()) {
            (Value::Bool(_), Some("boolean")) | (Value::Number(_), Some("integer" | "number")) => true,
            (Value::Number(_), None) => is_int_or_string,
            (Value::String(text), None) => is_int_or_string && is_percentage(text),
            (Value::String(text), Some("string")) => self.is_public_text(text),
            _ => false,
        }
    }

    /// In a field with a syntax of its own, text of another form may be a value that was meant for another field.
    fn is_public_text(&self, text: &str) -> bool {
        if self.schema.get("enum").is_some() {
            text.chars().all(|c| c.is_ascii_alphabetic())
        } else if Hint::of(self.schema) == Some(Hint::Duration) {
            text.parse::<Duration>().is_ok()
        } else if self.schema["format"] == "date-time" {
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
