//! Reads from one object all that planning needs to know of it, so that the later steps never look at its fields.

use std::collections::{BTreeMap, BTreeSet};

use capikit_meta::FieldPath;
use serde_json::Value;

use super::{
    dependencies::{self, Dependency, Relation},
    kinds::{self, KindTraits, Kinds, MoveRule},
    problem::{Cause, Problem},
    readiness::{self, FieldProblem},
    scope::EXCLUDE_ANNOTATION,
};
use crate::{
    fields::{indexed_items, metadata_path, non_empty_str},
    manifest::Object,
    object_id::{ObjectId, group_of},
};

/// One object of the dump.
pub(super) struct DumpEntry<'a> {
    pub(super) id: ObjectId,
    pub(super) object: Object<'a>,
    /// The index of the object's file among those given.
    file: usize,
    pub(super) uid: Option<String>,
    pub(super) traits: KindTraits,
    pub(super) labels: BTreeMap<String, String>,
    /// What the object's own move labels ask for.
    pub(super) own_move_rule: MoveRule,
    /// Whether the object is excluded by the [`EXCLUDE_ANNOTATION`].
    pub(super) has_exclude_annotation: bool,
    pub(super) dependencies: Vec<Dependency>,
    /// The errors to report if the object moves.
    pub(super) errors_if_moved: Vec<FieldProblem>,
    /// The warnings to report if the object moves.
    pub(super) warnings_if_moved: Vec<FieldProblem>,
    /// For a CRD, the group and kind of its objects.
    pub(super) defines: Option<(String, String)>,
    /// Whether the object is clusterctl's `Provider` record of an infrastructure provider.
    pub(super) is_infrastructure_provider: bool,
}

/// The namespace to assume for an object that names none.
#[derive(Clone, Copy)]
pub(super) struct DefaultNamespace<'a> {
    pub(super) namespace: &'a str,
    /// Whether the namespace is also assumed for kinds of unknown scope, which otherwise count as cluster-scoped.
    pub(super) for_unknown_kinds: bool,
}

impl<'a> DumpEntry<'a> {
    /// Reads an object, and adds its malformed fields to `errors`. `None` if it lacks an `apiVersion`, a kind or a
    /// name.
    pub(super) fn read(
        (file, object): (usize, Object<'a>),
        kinds: &Kinds,
        default: DefaultNamespace<'_>,
        errors: &mut Vec<Problem>,
    ) -> Option<Self> {
        let value = object.to_value();
        let fields = [FieldPath::from_iter(["apiVersion"]), FieldPath::from_iter(["kind"]), metadata_path("name")];
        let identity = fields.map(|field| field.find(&value).and_then(non_empty_str).ok_or(field));
        let [Ok(api_version), Ok(kind), Ok(name)] = identity else {
            let field = identity.into_iter().find_map(Result::err)?;
            let position = object.position(&field);
            errors.push(Problem { file, position, object: None, path: field, cause: Cause::Malformed });
            return None;
        };

        let (meta, group_kind) = (&value["metadata"], (group_of(api_version), kind));
        let (traits, uid, written) =
            (kinds.traits(group_kind), non_empty_str(&meta["uid"]), non_empty_str(&meta["namespace"]));
        // An object with a uid comes from an API server, which never leaves a namespace out.
        let seems_namespaced = written.is_some() || uid.is_none() && default.for_unknown_kinds;
        let is_namespaced = traits.is_namespaced.unwrap_or(seems_namespaced);
        let id = ObjectId::new(group_kind, is_namespaced.then(|| written.unwrap_or(default.namespace)), name);
        let labels = meta["labels"].as_object().into_iter().flatten();
        let entry = Self {
            object,
            file,
            uid: uid.map(Into::into),
            traits,
            labels: labels.map(|(key, value)| (key.clone(), as_label_value(value))).collect(),
            own_move_rule: MoveRule::by_labels(&value),
            has_exclude_annotation: meta["annotations"]
                .get(EXCLUDE_ANNOTATION)
                .is_some_and(|value| as_label_value(value) != "false"),
            dependencies: dependencies::find(&id, traits, &value),
            errors_if_moved: readiness::errors(&id, &value),
            warnings_if_moved: readiness::warnings(&id, &value),
            defines: kinds::defined_by(group_kind, &value),
            is_infrastructure_provider: group_kind == (kinds::INSTALLED_LABEL, "Provider")
                && value["type"] == "InfrastructureProvider",
            id,
        };
        errors.extend(malformed_fields(meta).map(|field| entry.problem(field, Cause::Malformed)));
        Some(entry)
    }

    /// A problem at a field of this object.
    pub(super) fn problem(&self, path: FieldPath, cause: Cause) -> Problem {
        Problem { file: self.file, position: self.object.position(&path), object: Some(self.id.clone()), path, cause }
    }

    /// The strongest rule that the object's kind, its labels or its CRD's labels give it.
    pub(super) fn move_rule(&self) -> MoveRule {
        if self.traits.is_root { MoveRule::Hierarchy } else { self.own_move_rule.max(self.traits.crd_move_rule) }
    }

    pub(super) fn owners(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies.iter().filter(|dependency| dependency.relation == Relation::Owner)
    }

    /// Whether two copies of an object lead to the same plan. They may be at different API versions.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|entry| {
            let targets: BTreeSet<_> = entry.dependencies.iter().map(|dependency| &dependency.target).collect();
            (&entry.labels, entry.has_exclude_annotation, targets, &entry.errors_if_moved)
        });
        own == others && self.uid.as_ref().zip(other.uid.as_ref()).is_none_or(|(own, others)| own == others)
    }
}

/// The value of a label or an annotation as a string. Files that people wrote may have `true` or null there.
fn as_label_value(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The metadata fields of the wrong type. They would otherwise be taken for unset, and change the plan unnoticed.
fn malformed_fields(meta: &Value) -> impl Iterator<Item = FieldPath> {
    let shapes = [
        ("namespace", Value::is_string as fn(&Value) -> bool),
        ("labels", Value::is_object),
        ("annotations", Value::is_object),
        ("ownerReferences", Value::is_array),
    ];
    let fields = shapes.into_iter().filter(|(field, fits)| !meta[field].is_null() && !fits(&meta[field]));
    let owners = indexed_items(&meta["ownerReferences"])
        .filter(|(_, owner)| dependencies::parse_owner_reference(owner).is_none());
    fields
        .map(|(field, _)| metadata_path(field))
        .chain(owners.map(|(index, _)| metadata_path("ownerReferences").join(index)))
}
