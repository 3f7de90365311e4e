//! Checks the standard metadata of an object, which the API server does for every kind alike.

use capikit_machinery::names;
use capikit_meta::{FieldPath, from_json};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use crate::{check::path, shared::metadata};

/// What is wrong with the metadata of an object, and where.
pub(super) fn problems(object: &Value) -> Vec<(FieldPath, String)> {
    // Metadata that cannot be read is reported as undecodable.
    let Ok(own) = from_json::<Option<ObjectMeta>>(&object["metadata"].to_string()) else { return Vec::new() };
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
    problems
}
