//! Removes the differences that are only in how an object is written down, and that no controller sees.

use capikit_meta::{Time, convert::CONVERSION_DATA};
use capikit_structural::Cursor;
use capikit_v1beta2::annotations;
use serde_json::{Map, Value};

use crate::json::group_and_version;

/// The annotations that tools keep for themselves.
const BOOKKEEPING: [&str; 3] =
    [CONVERSION_DATA, annotations::REVISION, "kubectl.kubernetes.io/last-applied-configuration"];

/// The fields that say something even when they are empty. Each is a parent's key and the field's own.
const EMPTY_DIFFERS_FROM_UNSET: [(&str, &str); 10] = [
    ("bootstrap", "dataSecretName"),
    ("extraArgs", "value"),
    ("kubeletExtraArgs", "value"),
    ("nodeRegistration", "taints"),
    ("extraEnvs", "valueFrom"),
    ("valueFrom", "configMapKeyRef"),
    ("valueFrom", "fieldRef"),
    ("valueFrom", "fileKeyRef"),
    ("valueFrom", "resourceFieldRef"),
    ("valueFrom", "secretKeyRef"),
];

/// The defaults of older releases in a kubeadm config, which the controllers fill in before they compare. Each is a
/// parent's key, the field's own, and the value.
const LEGACY_DEFAULTS: [(&str, &str, &str); 4] = [
    ("kubeadmConfigSpec", "format", "cloud-config"),
    ("spec", "format", "cloud-config"),
    ("nodeRegistration", "imagePullPolicy", "IfNotPresent"),
    ("exec", "apiVersion", "client.authentication.k8s.io/v1"),
];

/// Keeps of an object's metadata only the labels and annotations that people write, and drops its status and version.
pub(super) fn keep_what_is_applied(object: &mut Value) {
    let Some(root) = object.as_object_mut() else { return };
    root.remove("apiVersion");
    root.remove("status");
    let Some(Value::Object(metadata)) = root.get_mut("metadata") else { return };
    if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
        annotations.retain(|key, _| !BOOKKEEPING.contains(&key.as_str()));
    }
    metadata.retain(|key, value| matches!(key.as_str(), "labels" | "annotations") && !is_empty(value));
}

/// Gives the value of the field `key`, in a kind of Cluster API, the one spelling that stands for all equal ones.
/// Free-form data stays as it is. The recursion is bounded by the limit on the nesting of objects.
pub(super) fn normalize(value: &mut Value, key: &str, cursor: Cursor<'_>) {
    let schema = cursor.schema();
    match value {
        Value::Object(fields) if !schema.properties.is_empty() => {
            fields.retain(|name, field| {
                let Some(inner) = cursor.field(name) else { return schema.preserve_unknown_fields };
                normalize(field, name, inner);
                let is_unset = field.is_null() || is_empty(field) && !inner.schema().preserve_unknown_fields;
                let is_kept = !is_unset || EMPTY_DIFFERS_FROM_UNSET.contains(&(key, name));
                is_kept && !field.as_str().is_some_and(|text| LEGACY_DEFAULTS.contains(&(key, name, text)))
            });
            drop_version(fields);
        }
        Value::Array(items) => {
            let Some(inner) = cursor.items() else { return };
            items.iter_mut().for_each(|item| normalize(item, key, inner));
        }
        Value::String(text) if schema.format.as_deref() == Some("date-time") => {
            *text = text.parse::<Time>().map_or_else(|_| text.clone(), |time| time.to_string());
        }
        _ if key == "divisor" => match size_of_quantity(value) {
            Some(0.0) => *value = Value::Null,
            Some(size) => *value = size.to_string().into(),
            None => {}
        },
        _ => {}
    }
}

/// Drops the versions of the references in an object of any other kind.
pub(super) fn drop_reference_versions(value: &mut Value) {
    for (key, field) in value.as_object_mut().into_iter().flatten() {
        match field {
            Value::Object(reference) if key.ends_with("Ref") => drop_version(reference),
            _ => drop_reference_versions(field),
        }
    }
}

/// Gives a reference or a selector the group of its `apiVersion` in place of that.
fn drop_version(reference: &mut Map<String, Value>) {
    if reference.contains_key("kind")
        && let Some(Value::String(api_version)) = reference.remove("apiVersion")
    {
        reference.insert("apiGroup".to_owned(), group_and_version(&api_version).0.into());
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// The number that a quantity such as `1Mi` stands for. A float holds each divisor that Kubernetes allows.
fn size_of_quantity(quantity: &Value) -> Option<f64> {
    let Some(text) = quantity.as_str() else { return quantity.as_f64() };
    let mut binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].into_iter().zip(1..);
    if let Some((digits, power)) = binary.find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, power))) {
        return Some(digits.parse::<f64>().ok()? * 1024_f64.powi(power));
    }
    let mut decimal =
        [('n', -9), ('u', -6), ('m', -3), ('k', 3), ('M', 6), ('G', 9), ('T', 12), ('P', 15), ('E', 18)].iter();
    let with_exponent = decimal.find_map(|(suffix, power)| Some(format!("{}e{power}", text.strip_suffix(*suffix)?)));
    with_exponent.as_deref().unwrap_or(text).parse().ok()
}
