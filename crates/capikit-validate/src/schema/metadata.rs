//! Checks the standard metadata of an object, which the API server does for every kind alike.

use std::{
    collections::{BTreeMap, HashSet},
    sync::LazyLock,
};

use capikit_machinery::{json::items, names};
use capikit_meta::FieldPath;
use capikit_openapi::{KeywordChecker, Problem};
use capikit_structural::Schema;
use serde_json::Value;

use super::{resource::Scope, rules};
use crate::{check::path, rule_id::RuleId, shared::metadata};

/// The server cuts a `generateName` to this many characters, and adds five random ones.
const MAX_GENERATED_PREFIX: usize = 58;

/// Where metadata stands, which decides what is asked of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// In the object of a request.
    Root(Scope),
    /// In an embedded resource. It needs no name, and may have any that fits into a URL.
    Embedded,
    /// In a patch, whose base has the name and the rest of each owner.
    Patch,
}

/// A field below `metadata`, and what is wrong with it.
type Fault = (FieldPath, String);

/// What is wrong with the metadata of an object.
pub(super) fn problems(object: &Value, place: Place) -> Vec<Problem<RuleId>> {
    static TYPES: LazyLock<KeywordChecker> = LazyLock::new(|| KeywordChecker::new(Schema::object_metadata().clone()));
    let own = &object["metadata"];
    let mistyped = TYPES.check(own);
    if !mistyped.is_empty() {
        let undecodable = |problem: Problem<_>| Problem::error(rules::UNDECODABLE, problem.path, problem.message);
        return mistyped.into_iter().map(|problem| undecodable(problem).below(&path("metadata"))).collect();
    }

    let [labels, annotations] = ["labels", "annotations"].map(|key| {
        let entries = own[key].as_object().into_iter().flatten();
        BTreeMap::from_iter(entries.map(|(key, value)| (key.clone(), text(value).to_owned())))
    });
    let mut faults = metadata::problems(labels.iter(), annotations.iter(), &FieldPath::default());
    if place != Place::Patch {
        faults.extend(name_faults(own, place));
        faults.extend(finalizer_faults(items(&own["finalizers"])));
        faults.extend(owner_faults(items(&own["ownerReferences"])));
    }
    if place == Place::Embedded && own["generation"].as_i64().is_some_and(i64::is_negative) {
        faults.push((path("generation"), "cannot be negative".into()));
    }
    faults.into_iter().map(to_problem).collect()
}

/// The changes to the metadata that an update cannot make.
pub(super) fn update_problems(object: &Value, stored: &Value) -> Vec<Problem<RuleId>> {
    let (new, stored) = (&object["metadata"], &stored["metadata"]);
    if stored["deletionTimestamp"].is_null() {
        return Vec::new();
    }
    let known: HashSet<_> = items(&stored["finalizers"]).iter().collect();
    let added = items(&new["finalizers"]).iter().enumerate().filter(|(_, finalizer)| !known.contains(finalizer));
    let message = "cannot be added while the object is being deleted";
    added.map(|(index, _)| to_problem((path("finalizers").join(index), message.into()))).collect()
}

/// The object with a name like the one that the server would generate. `None` if it would generate none.
pub(super) fn with_generated_name(object: &Value) -> Option<Value> {
    let [name, prefix] = ["name", "generateName"].map(|key| text(&object["metadata"][key]));
    (name.is_empty() && !prefix.is_empty()).then(|| {
        let mut named = object.clone();
        named["metadata"]["name"] = format!("{prefix:.MAX_GENERATED_PREFIX$}xxxxx").into();
        named
    })
}

fn to_problem((field, message): Fault) -> Problem<RuleId> {
    Problem::error(rules::SCHEMA_OBJECT_METADATA, field, message).below(&path("metadata"))
}

/// Go reads a missing or null string as an empty one.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn name_faults(own: &Value, place: Place) -> Vec<Fault> {
    let [name, prefix, namespace] =
        ["name", "generateName", "namespace"].map(|key| own[key].as_str().filter(|text| !text.is_empty()));
    let (of_name, of_prefix) = if place == Place::Embedded {
        let has_escape = |text: &&str| text.contains(['/', '%']);
        let unfit = name.filter(|name| has_escape(name) || [".", ".."].contains(name));
        (
            unfit.map(|_| "cannot be `.` or `..`, or contain `/` or `%`".to_owned()),
            prefix.filter(has_escape).map(|_| "cannot contain `/` or `%`".to_owned()),
        )
    } else if name.is_none() && prefix.is_none() {
        (Some("is required, unless there is a generateName".to_owned()), None)
    } else {
        let generated =
            prefix.map(|prefix| prefix.strip_suffix('-').map_or(prefix.to_owned(), |rest| format!("{rest}a")));
        (
            name.and_then(|name| names::dns_subdomain(name).err()),
            generated.and_then(|name| names::dns_subdomain(&name).err()),
        )
    };
    // The server ignores the namespace of an object whose kind has none.
    let namespace = namespace.filter(|_| place != Place::Root(Scope::Cluster));
    let of_namespace = namespace.and_then(|name| names::dns_label(name).err());
    let faults = [("name", of_name), ("generateName", of_prefix), ("namespace", of_namespace)];
    faults.into_iter().filter_map(|(key, why)| Some((path(key), why?))).collect()
}

fn finalizer_faults(finalizers: &[Value]) -> Vec<Fault> {
    let malformed =
        |(index, finalizer)| Some((path("finalizers").join(index), names::label_key(text(finalizer)).err()?));
    let mut faults = Vec::from_iter(finalizers.iter().enumerate().filter_map(malformed));
    if ["orphan", "foregroundDeletion"].iter().all(|name| finalizers.iter().any(|finalizer| finalizer == name)) {
        faults.push((path("finalizers"), "cannot have both orphan and foregroundDeletion".into()));
    }
    faults
}

fn owner_faults(owners: &[Value]) -> Vec<Fault> {
    let (mut faults, mut has_controller) = (Vec::new(), false);
    for (index, owner) in owners.iter().enumerate() {
        let mut report =
            |key: &str, message: &str| faults.push((path("ownerReferences").join(index).join(key), message.into()));
        for key in ["apiVersion", "kind", "name", "uid"].into_iter().filter(|key| text(&owner[key]).is_empty()) {
            report(key, "is required");
        }
        let api_version = text(&owner["apiVersion"]);
        if api_version.ends_with('/') || api_version.matches('/').count() > 1 {
            report("apiVersion", "must be a version with an optional group, like `apps/v1`");
        }
        if api_version == "v1" && owner["kind"] == "Event" {
            report("kind", "cannot be Event, as an event cannot own anything");
        }
        if owner["controller"] == true && std::mem::replace(&mut has_controller, true) {
            report("controller", "only one owner can be the controller");
        }
    }
    faults
}
