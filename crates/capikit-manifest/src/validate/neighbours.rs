//! Warnings on how an object fits with the others of a run, none of which a cluster would give.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use capikit_meta::{FieldPath, Finding};
use capikit_v1beta2::Cluster;
use capikit_yaml::placeholder;
use serde_json::Value;

use super::{related::RelatedObjects, rules::Rule};
use crate::{
    fields::{metadata_path, non_empty_str},
    manifest::Manifest,
    nearest::Located,
    object_id::{ObjectId, SECRET, group_kind},
    references::{self, Reference},
};

/// For each object of a file, a warning if the file has defined it before.
pub(super) fn repetitions(file: &Manifest) -> impl Iterator<Item = Option<Finding>> {
    let mut seen = HashMap::new();
    file.objects().map(move |object| match seen.entry(object.key()?) {
        Entry::Vacant(entry) => {
            entry.insert(object);
            None
        }
        Entry::Occupied(entry) => {
            let line = entry.get().position(&FieldPath::default()).line;
            let message = format!(
                "{} is defined twice in this file, first in line {line}; rename or remove one",
                ObjectId::from(*entry.key())
            );
            Some(Rule::Duplicate.warning(metadata_path("name"), message))
        }
    })
}

/// A warning for each reference whose target is missing although others of its kind are there. Where none is, the kind
/// is plainly kept elsewhere. `is_known` says whether the object is of one of our kinds.
pub(super) fn dangling_references(
    from: &Located<'_>,
    spec: &Value,
    is_known: bool,
    related: &RelatedObjects<'_>,
) -> Vec<Finding> {
    let Some(id) = from.object.id() else { return Vec::new() };
    let mut references = references::find(&id, is_known, spec);
    references.extend(non_empty_str(&spec["clusterName"]).filter(|_| is_known).map(|name| Reference {
        target: ObjectId::new(group_kind::<Cluster>(), id.namespace.as_deref(), name),
        field: FieldPath::from_iter(["spec", "clusterName"]),
        is_required: true,
    }));
    // Controllers make many of the Secrets, and few of the rest are kept in a repository.
    references.retain(|reference| reference.is_required && reference.target.group_kind() != SECRET);

    let missing =
        references.into_iter().filter(|reference| related.find(reference.target.key(), &from.location).is_none());
    let warning = |Reference { target, field, .. }: Reference| {
        let other = related.any_of_kind(target.key(), &from.location)?.object;
        let names = [&target.name, target.namespace.as_deref().unwrap_or_default(), other.name()?];
        let message = format!("{target} was not found, although {other} is at {}; check the name", other.place());
        (!names.into_iter().any(placeholder::is_in)).then(|| Rule::DanglingReference.warning(field, message))
    };
    missing.filter_map(warning).collect()
}

/// Leaves out the warnings on references that other findings are about. A rule that needs the target has named it
/// itself. And in a field with an error, what looks like a name may be anything, even a secret.
pub(super) fn not_yet_reported(mut dangling: Vec<Finding>, findings: &[Finding]) -> Vec<Finding> {
    let skipped_checks = findings.iter().filter(|finding| finding.is_unchecked);
    let needed: HashSet<_> = skipped_checks.filter_map(|finding| finding.path.parent()).collect();
    let errors = findings.iter().filter(|finding| finding.is_error());
    let faulty: HashSet<_> = errors.map(|error| error.path.segments()).collect();
    dangling.retain(|Finding { path, .. }| {
        let steps = path.segments();
        !needed.contains(path) && !(1..=steps.len()).any(|depth| faulty.contains(&steps[..depth]))
    });
    dangling
}
