//! What a plan needs to know of one object.

use std::collections::{BTreeMap, BTreeSet};

use capikit_meta::FieldPath;
use serde_json::Value;

use super::{
    Cause, EXCLUDE_ANNOTATION, ObjectId, Problem,
    id::group_of,
    kinds::{self, Kinds, Reach, Traits},
    links::{self, Link, Role},
    readiness::{self, Obstacle},
};
use crate::Object;

pub(super) struct Entry<'a> {
    pub(super) id: ObjectId,
    pub(super) object: Object<'a>,
    file: usize,
    pub(super) uid: Option<String>,
    pub(super) traits: Traits,
    pub(super) labels: BTreeMap<String, String>,
    pub(super) own_reach: Reach,
    pub(super) is_annotated: bool,
    pub(super) links: Vec<Link>,
    /// The errors that it causes if it moves.
    pub(super) obstacles: Vec<Obstacle>,
    /// The warnings that it causes if it moves.
    pub(super) hazards: Vec<Obstacle>,
    /// For a CRD, the group and kind of its objects.
    pub(super) defines: Option<(String, String)>,
    /// Whether it is one of the records that clusterctl keeps of infrastructure providers.
    pub(super) is_infrastructure_provider: bool,
}

/// The namespace of an object that names none.
#[derive(Clone, Copy)]
pub(super) struct Fallback<'a> {
    pub(super) namespace: &'a str,
    /// Whether it also holds for kinds of unknown scope, which otherwise count as cluster-scoped.
    pub(super) for_unknown_kinds: bool,
}

/// A string that is not empty.
pub(super) fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

pub(super) fn items(value: &Value) -> impl Iterator<Item = (usize, &Value)> {
    value.as_array().into_iter().flatten().enumerate()
}

pub(super) fn metadata(field: &str) -> FieldPath {
    FieldPath::from_iter(["metadata", field])
}

impl<'a> Entry<'a> {
    /// `None` if the object has no identity. What is malformed is added to `errors`.
    pub(super) fn read(
        (file, object): (usize, Object<'a>),
        kinds: &Kinds,
        fallback: Fallback<'_>,
        errors: &mut Vec<Problem>,
    ) -> Option<Self> {
        let value = object.to_value();
        let fields = [FieldPath::from_iter(["apiVersion"]), FieldPath::from_iter(["kind"]), metadata("name")];
        let identity = fields.map(|field| field.find(&value).and_then(text).ok_or(field));
        let [Ok(api_version), Ok(kind), Ok(name)] = identity else {
            let field = identity.into_iter().find_map(Result::err)?;
            let position = object.position(&field);
            errors.push(Problem { file, position, object: None, path: field, cause: Cause::Malformed });
            return None;
        };

        let (meta, group_kind) = (&value["metadata"], (group_of(api_version), kind));
        let (traits, uid, written) = (kinds.traits(group_kind), text(&meta["uid"]), text(&meta["namespace"]));
        // What has a uid comes from an API server, which never leaves a namespace out.
        let seems_namespaced = written.is_some() || uid.is_none() && fallback.for_unknown_kinds;
        let is_namespaced = traits.is_namespaced.unwrap_or(seems_namespaced);
        let id = ObjectId::new(group_kind, is_namespaced.then(|| written.unwrap_or(fallback.namespace)), name);
        let labels = meta["labels"].as_object().into_iter().flatten();
        let entry = Self {
            object,
            file,
            uid: uid.map(Into::into),
            traits,
            labels: labels.map(|(key, value)| (key.clone(), scalar(value))).collect(),
            own_reach: Reach::by_labels(&value),
            is_annotated: meta["annotations"].get(EXCLUDE_ANNOTATION).is_some_and(|value| scalar(value) != "false"),
            links: links::of(&id, traits, &value),
            obstacles: readiness::obstacles(&id, &value),
            hazards: readiness::hazards(&id, &value),
            defines: kinds::defined_by(group_kind, &value),
            is_infrastructure_provider: group_kind == (kinds::INSTALLED, "Provider")
                && value["type"] == "InfrastructureProvider",
            id,
        };
        errors.extend(malformed(meta).map(|field| entry.problem(field, Cause::Malformed)));
        Some(entry)
    }

    pub(super) fn problem(&self, path: FieldPath, cause: Cause) -> Problem {
        Problem { file: self.file, position: self.object.position(&path), object: Some(self.id.clone()), path, cause }
    }

    pub(super) fn reach(&self) -> Reach {
        if self.traits.is_root { Reach::Hierarchy } else { self.own_reach.max(self.traits.crd_reach) }
    }

    pub(super) fn owners(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| link.role == Role::Owner)
    }

    /// Whether either copy of an object leads to the same plan. They may be at different API versions.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|entry| {
            let targets: BTreeSet<_> = entry.links.iter().map(|link| &link.target).collect();
            (&entry.labels, entry.is_annotated, targets, &entry.obstacles)
        });
        own == others && self.uid.as_ref().zip(other.uid.as_ref()).is_none_or(|(own, others)| own == others)
    }
}

/// Files that people wrote have `true` or nothing at all where a cluster would have a string.
fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The fields that would otherwise be taken for unset, and change the plan unnoticed.
fn malformed(meta: &Value) -> impl Iterator<Item = FieldPath> {
    let shapes = [
        ("namespace", Value::is_string as fn(&Value) -> bool),
        ("labels", Value::is_object),
        ("annotations", Value::is_object),
        ("ownerReferences", Value::is_array),
    ];
    let fields = shapes.into_iter().filter(|(field, fits)| !meta[field].is_null() && !fits(&meta[field]));
    let owners = items(&meta["ownerReferences"]).filter(|(_, owner)| links::owner(owner).is_none());
    fields.map(|(field, _)| metadata(field)).chain(owners.map(|(index, _)| metadata("ownerReferences").join(index)))
}
