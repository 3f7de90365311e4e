//! Names what cannot be compared: kustomize's files, documents that are no objects, and files that were skipped.
//!
//! If one of these differs between the sides, that is a change with an unknown effect. If none does, a note is enough.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::Arc,
};

use capikit_render::diff::{Change, Effect, Side};
use capikit_validate::Related;

use super::report::{DiffReport, FileChange};
use crate::{
    files::{Files, Skipped},
    kustomization::{is_kustomization, patches},
    location::Location,
    manifest::{Manifest, Object},
    validate::{run::Run, stored::Counterparts},
    words::count,
};

const NO_OBJECT: &str =
    "this differs, and is no whole object with a name; for kustomize, compare the output of its build";
const SKIPPED: &str = "this differs, and was skipped; compare what is made from it";

pub(super) fn add_to(report: &mut DiffReport, [old_run, new_run]: [&Run<'_>; 2], [old, new]: [&Files; 2]) {
    // A document counts as unchanged only in the counterpart of its file: two overlays may swap their patches.
    let counterparts = Counterparts::of(&new.manifests);
    let counterpart = |file: &Manifest| Some(counterparts.find(file.path()?)?.0.clone());
    let is_one_file = new.manifests.len() == 1;
    let keyed = |location: Option<Location>, object: Object<'_>| {
        (location.filter(|_| !is_one_file), object.to_value().to_string())
    };
    let old_documents = documents(old_run, old).map(|one| (keyed(counterpart(one.manifest), one), one));
    let new_documents = documents(new_run, new).map(|one| (keyed(Some(Location::of(one.manifest)), one), one));
    let differing = unmatched(old_documents.collect(), new_documents.collect());
    let mut edited_files = HashSet::new();
    for (side, document) in differing {
        // An edited document differs on both sides, and is named once.
        if side == Side::New {
            edited_files.insert(Location::of(document.manifest));
        } else if counterpart(document.manifest).is_some_and(|file| edited_files.contains(&file)) {
            continue;
        }
        report.changes.push(unknown(document, side, NO_OBJECT));
    }

    let [old_skipped, new_skipped] = [old, new].map(|files| {
        let hiding = files.skipped.iter().filter(|skipped| !matches!(skipped.hides(), Ok(None)));
        Vec::from_iter(hiding.map(|Skipped { input, .. }| (input.read().ok(), input)))
    });
    let skipped_count = new_skipped.len();
    for (side, file) in unmatched(old_skipped, new_skipped) {
        let mut change = Change::of_object(Effect::Unknown, &Arc::new(Related::new(Default::default())), side);
        change.note = Some(SKIPPED.to_owned());
        report.changes.push(FileChange::of_file(change, file.clone()));
    }

    let kustomizations = new.manifests.iter().flat_map(Manifest::objects).filter(|object| is_kustomization(*object));
    let patch_count: usize = kustomizations.map(|kustomization| patches(kustomization.node).len()).sum();
    if patch_count > 0 {
        let patches = count(patch_count, "kustomize patch was", "kustomize patches were");
        report
            .notes
            .push(format!("{patches} not applied; for the whole effect, compare the output of `kustomize build`"));
    }
    if skipped_count > 0 {
        report.notes.push(format!("{} may hold objects", count(skipped_count, "skipped file", "skipped files")));
    }
}

/// A change to a whole document, of which nothing more can be told than `note`.
pub(super) fn unknown(document: Object<'_>, side: Side, note: &str) -> FileChange {
    let mut unknown = FileChange::of_object(Effect::Unknown, document, side);
    unknown.change.note = Some(note.to_owned());
    unknown
}

/// The placeholders that stand for whole lines in the document of an object.
pub(super) fn placeholder_lines(object: Object<'_>) -> impl Iterator<Item = &str> {
    object.document.placeholder_lines.iter().map(move |line| line.of(object.manifest.text()).trim())
}

/// The documents that are not compared as objects.
fn documents<'a>(run: &Run<'_>, files: &'a Files) -> impl Iterator<Item = Object<'a>> + use<'a> {
    let whole = run.related.inputs.objects().iter().filter(|located| located.object.id().is_some());
    let whole: HashSet<_> = whole.map(|located| located.object.address()).collect();
    files.manifests.iter().flat_map(Manifest::objects).filter(move |object| !whole.contains(&object.address()))
}

/// The items whose keys the other side does not have as often. The new ones come first.
fn unmatched<K: Eq + Hash, T: Copy>(old: Vec<(K, T)>, new: Vec<(K, T)>) -> Vec<(Side, T)> {
    let mut surplus = HashMap::<_, isize>::new();
    old.iter().for_each(|(key, _)| *surplus.entry(key).or_default() -= 1);
    new.iter().for_each(|(key, _)| *surplus.entry(key).or_default() += 1);
    let added = new.iter().filter(|(key, _)| surplus[key] > 0).map(|(_, item)| (Side::New, *item));
    added.chain(old.iter().filter(|(key, _)| surplus[key] < 0).map(|(_, item)| (Side::Old, *item))).collect()
}
