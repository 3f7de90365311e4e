//! The standard metadata of an object.

use capikit_meta::{FieldPath, from_json};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::Violation;
use crate::{
    rule::path,
    shared::{metadata, names},
};

const FIELDS: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];

pub(super) fn known_fields() -> impl Iterator<Item = &'static str> {
    FIELDS.into_iter()
}

pub(super) fn unknown_fields(object: &Value) -> impl Iterator<Item = FieldPath> {
    let keys = object["metadata"].as_object().into_iter().flat_map(|metadata| metadata.keys());
    keys.filter(|key| !FIELDS.contains(&key.as_str())).map(|key| path("metadata").join(&**key))
}

pub(super) fn check(object: &Value, found: &mut Vec<Violation>) {
    // Metadata that cannot be read is reported as undecodable.
    let Ok(own) = from_json::<Option<ObjectMeta>>(&object["metadata"].to_string()) else { return };
    let ObjectMeta { name, generate_name, namespace, labels, annotations, finalizers, owner_references, .. } =
        own.unwrap_or_default();
    let at = |key: &str| path("metadata").join(key);
    let mut problems = metadata::problems(labels.iter().flatten(), annotations.iter().flatten(), &path("metadata"));

    let [name, generate_name, namespace] =
        [name, generate_name, namespace].map(|text| text.filter(|text| !text.is_empty()));
    if name.is_none() && generate_name.is_none() {
        problems.push((at("name"), "is required, unless there is a generateName".into()));
    }
    problems.extend(name.and_then(|name| names::dns_subdomain(&name).err()).map(|why| (at("name"), why)));
    let generated =
        generate_name.map(|prefix| prefix.strip_suffix('-').map_or(prefix.clone(), |rest| format!("{rest}a")));
    problems.extend(generated.and_then(|name| names::dns_subdomain(&name).err()).map(|why| (at("generateName"), why)));
    problems.extend(namespace.and_then(|name| names::dns_label(&name).err()).map(|why| (at("namespace"), why)));

    for (index, finalizer) in finalizers.iter().flatten().enumerate() {
        problems.extend(names::label_key(finalizer).err().map(|why| (at("finalizers").join(index), why)));
    }
    let mut controllers = 0;
    for (index, owner) in owner_references.iter().flatten().enumerate() {
        let parts =
            [("apiVersion", &owner.api_version), ("kind", &owner.kind), ("name", &owner.name), ("uid", &owner.uid)];
        let missing = parts.into_iter().filter(|(_, text)| text.is_empty());
        problems.extend(missing.map(|(key, _)| (at("ownerReferences").join(index).join(key), "is required".into())));
        controllers += usize::from(owner.controller == Some(true));
        if controllers > 1 && owner.controller == Some(true) {
            problems.push((
                at("ownerReferences").join(index).join("controller"),
                "only one owner can be the controller".into(),
            ));
        }
    }
    found.extend(problems.into_iter().map(|(field, why)| Violation::error("schema_object_metadata", field, why)));
}
