//! Translates one patch for all its uses, checks the result against each, and writes it.
//!
//! Some of a patch may have no form that suits all uses: a merge patch cannot insert a flag, and two bases may need it at
//! different indexes. That rest becomes a *follow-up*, an inline JSON patch of one object, right after the entry that
//! names the patch. A patch for which that cannot be done either is left as it is, with a to do.

use std::collections::{HashMap, HashSet};

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use super::{
    difference,
    edits::{Editor, Place},
    inline, merge,
    patch::{Application, Patch, Source, Use},
    resource::Context,
    selector::NewVersion,
    translate::{self, Goal},
};
use crate::{
    manifest::Object,
    migrate::pointer,
    note::{FieldNote, NoteKind},
};

/// A use of the patch in the converted build.
struct Trial<'p, 'a> {
    entry: &'p Place<'a>,
    used: &'p Use<'a>,
    /// The object after the new parts so far.
    actual: Node,
}

/// The new form of a patch.
#[derive(Default)]
struct Translation<'p, 'a> {
    /// The new documents of the patch. A JSON patch has one, which is a list.
    documents: Vec<Node>,
    /// What conversion says about the values that each part sets.
    notes: Vec<(usize, FieldNote)>,
    follow_ups: Vec<FollowUp<'p, 'a>>,
    /// The entries that need a target, because their merge patch has become a JSON patch.
    new_targets: Vec<(&'p Place<'a>, &'p Node)>,
}

/// What is still to be done to one object after the patch. It has no operations if the patch did it all.
struct FollowUp<'p, 'a> {
    entry: &'p Place<'a>,
    target: Option<&'p Node>,
    operations: Vec<Node>,
}

/// Writes the new form of a patch, or the to dos that say why there is none.
pub(super) fn patch<'a>(patch: &Patch<'a>, context: Context<'a>, editor: &mut Editor<'a>) {
    let uses = || patch.applications.iter().flat_map(|application| &application.uses);
    let states = uses().flat_map(|used| &used.steps).flat_map(|step| step.after.iter().chain([&step.before]));
    let matters = states.into_iter().any(|state| state.is_class() || context.changing(&state.node).is_some());
    let mut faults = Vec::from_iter(patch.applications.iter().filter_map(|it| Some((&it.entry, it.fault.clone()?))));

    // A file that no build applied to anything is converted like any other, which suits a base that is converted apart.
    if let Source::File(file) = &patch.source {
        let is_kept =
            |object: &Object<'_>| uses().next().is_some() || object.api_version().and(object.kind()).is_none();
        file.objects().filter(is_kept).for_each(|object| _ = editor.edit(object));
    }
    match matters.then(|| translate(patch, context)) {
        Some(Err(why)) => {
            let version = context.settings.version;
            let why = format!("it is left as it is, because {why}; rewrite it for {version}");
            faults
                .extend(patch.applications.iter().filter(|it| !it.uses.is_empty()).map(|it| (&it.entry, why.clone())));
        }
        translation => {
            translation.into_iter().flatten().for_each(|translation| write(patch, translation, context, editor));
            write_versions(&patch.applications, context, editor);
        }
    }
    for (entry, fault) in &faults {
        editor.todo(entry, format_args!("this patch needs a look: {fault}"));
    }
    if let Some((entry, fault)) = faults.first() {
        editor.edit(entry.object).patches_left += 1;
        if let (Source::File(file), true) = (&patch.source, patch.is_json || uses().next().is_some()) {
            let place = file.objects().next().map(Place::root);
            place
                .iter()
                .for_each(|place| editor.note(NoteKind::Todo, place, format_args!("this patch needs a look: {fault}")));
        }
    }
}

fn write_versions(applications: &[Application<'_>], context: Context<'_>, editor: &mut Editor<'_>) {
    // In one build a component's target may pick only our objects, and in another only a provider's.
    let picks_only_others = |it: &&Application<'_>| {
        !it.uses.is_empty() && it.uses.iter().all(|used| context.converter(&used.before.state.node).is_none())
    };
    let for_others: HashSet<_> = applications.iter().filter(picks_only_others).map(|it| it.entry.address()).collect();
    for Application { entry, new_version, .. } in applications.iter().filter(|it| it.new_version != NewVersion::Same) {
        let new_version = if for_others.contains(&entry.address()) { NewVersion::Any } else { *new_version };
        entry.get("target").iter().for_each(|target| new_version.write(target, context, editor));
    }
}

fn translate<'p, 'a>(patch: &'p Patch<'a>, context: Context<'a>) -> Result<Translation<'p, 'a>, String> {
    let mut trials = Vec::new();
    for Application { entry, uses, .. } in &patch.applications {
        for used in uses {
            trials.push(Trial { entry, used, actual: used.before.in_new_build(context)? });
        }
    }
    let mut translation = Translation::default();
    for index in 0..patch.parts.len() {
        let new = translate_part(patch, index, &trials, context, &mut translation.notes)?;
        for trial in trials.iter_mut().filter(|trial| trial.used.steps.iter().any(|step| step.part == index)) {
            let applied = patch.apply_part(&trial.actual, &new, trial.entry);
            trial.actual = applied.ok_or_else(|| format!("its translation does not apply to {}", trial.used.before))?;
        }
        translation.documents.extend(new);
    }
    translation.follow_ups = follow_ups(&trials, context)?;
    if patch.is_json {
        let mut operations = translation.documents;
        // Kustomize refuses a patch without operations.
        if operations.is_empty() && !patch.parts.is_empty() {
            let nothing = FieldPath::from_iter(["metadata", "deletionTimestamp"]);
            operations.push(pointer::operation("test", &nothing, Some(&Node::default())));
        }
        translation.documents = vec![Node::list(operations)];
    } else {
        turn_into_json_patch(patch, &mut translation);
    }
    Ok(translation)
}

fn translate_part<'a>(
    patch: &Patch<'a>,
    index: usize,
    trials: &[Trial<'_, 'a>],
    context: Context<'a>,
    notes: &mut Vec<(usize, FieldNote)>,
) -> Result<Vec<Node>, String> {
    let (old, mut goals) = (&patch.parts[index], Vec::new());
    for trial in trials {
        let Some(step) = trial.used.steps.iter().find(|step| step.part == index) else { continue };
        let converter = context.changing(&step.before.node);
        let Some(after) = &step.after else {
            match converter {
                Some(converter) => return Ok(vec![translate::convert_document(old, &converter, context)]),
                None => continue,
            }
        };
        let (before, after) = (step.before.converted(context)?, after.converted(context)?);
        notes.extend(after.notes_since(before).map(|note| (index, note.clone())));
        goals.push(Goal { converter, before: &before.node, after: &after.node, actual: &trial.actual });
    }
    if patch.is_json {
        return Ok(translate::operation(old, &goals).unwrap_or_default());
    }
    let copies_entries = !trials.iter().all(|trial| takes_follow_up(trial.entry));
    Ok(vec![translate::document(old, &goals, copies_entries, context)])
}

/// Whether an entry is in a list that takes JSON patches.
fn takes_follow_up(entry: &Place<'_>) -> bool {
    matches!(entry.path.segments(), [Segment::Key(list), _] if list == "patches" || list == "patchesJson6902")
}

/// What each use still needs. A component's entry has one follow-up for an object, whichever build it is in.
fn follow_ups<'p, 'a>(trials: &[Trial<'p, 'a>], context: Context<'a>) -> Result<Vec<FollowUp<'p, 'a>>, String> {
    let (mut all, mut known) = (Vec::<FollowUp<'_, '_>>::new(), HashMap::new());
    for Trial { entry, used, actual } in trials {
        let Some(after) = used.steps.last().and_then(|step| step.after.as_ref()) else { continue };
        let operations = difference::between(actual, &after.converted(context)?.node);
        let target = used.target.as_ref();
        let index = *known.entry((entry.address(), target.map(Node::to_json))).or_insert(all.len());
        let is_possible = operations.is_empty() || target.is_some() && takes_follow_up(entry);
        if !is_possible || all.get(index).is_some_and(|other| other.operations != operations) {
            return Err(format!("no one form of it is right for {} and for all else that it applies to", used.before));
        }
        if index == all.len() {
            all.push(FollowUp { entry, target, operations });
        }
    }
    Ok(all)
}

/// If a merge patch has nothing left to do, and its follow-ups are all the same, puts their operations in its place.
fn turn_into_json_patch<'p, 'a>(patch: &Patch<'a>, translation: &mut Translation<'p, 'a>) {
    let ([old], [new], [first, ..]) = (&patch.parts[..], &translation.documents[..], &translation.follow_ups[..])
    else {
        return;
    };
    let is_alike = |other: &FollowUp<'_, '_>| {
        let has_target = other.entry.node.get("target").is_some();
        other.operations == first.operations && (has_target || other.target == first.target)
    };
    let is_settled =
        |it: &Application<'_>| it.fault.is_none() && !it.uses.is_empty() && it.entry.node.get("options").is_none();
    let can_turn = !first.operations.is_empty() && translate::is_idle(new) && !merge::deletes(new);
    if can_turn && translation.follow_ups.iter().all(is_alike) && patch.applications.iter().all(is_settled) {
        let mut operations = first.operations.clone();
        translate::adopt_comments(old, &mut operations);
        translation.documents = vec![Node::list(operations)];
        let untargeted = translation.follow_ups.drain(..).filter(|it| it.entry.node.get("target").is_none());
        translation.new_targets = untargeted.filter_map(|it| Some((it.entry, it.target?))).collect();
    }
}

fn write<'a>(patch: &Patch<'a>, translation: Translation<'_, 'a>, context: Context<'a>, editor: &mut Editor<'a>) {
    let Translation { documents, notes, follow_ups, new_targets } = translation;
    let manifest = patch.source.manifest();
    let changed: HashMap<_, _> = (manifest.objects().zip(documents))
        .filter(|(old, new)| old.node != new)
        .map(|(old, new)| (old.address(), Node { slot: old.node.slot, ..new }))
        .collect();
    match &patch.source {
        Source::File(file) => {
            for (index, object) in file.objects().enumerate() {
                let edit = editor.edit(object);
                edit.node = changed.get(&object.address()).cloned();
                edit.patches_translated += usize::from(index == 0 && !changed.is_empty());
                for (part, note) in notes.iter().filter(|(part, _)| patch.is_json || *part == index) {
                    let path = if patch.is_json { FieldPath::from_iter([*part]) } else { note.path.clone() };
                    editor.add_note(object, FieldNote { path, ..note.clone() });
                }
            }
        }
        Source::Inline(place, _) => {
            let documents = manifest.stream.documents().iter();
            let rewritten =
                Vec::from_iter(documents.map(|document| {
                    manifest.rewrite(document, None, |object, _| changed.get(&object.address()).cloned())
                }));
            if !changed.is_empty() {
                let text = manifest.join(rewritten.iter().map(|document| &document.text), None);
                editor.set_text(place, &inline::replacing(place, text));
                editor.edit(place.object).patches_translated += 1;
            }
            if rewritten.iter().any(|document| document.lost_layout) {
                editor.note(NoteKind::Loss, place, "its layout could not be kept, so it is written without comments");
            }
            notes.iter().for_each(|(_, note)| editor.note(note.kind, place, &note.message));
        }
    }
    for (entry, target) in new_targets {
        *editor.node(entry).entry("target") = target.clone();
    }
    for FollowUp { entry, target, operations } in follow_ups.into_iter().filter(|it| !it.operations.is_empty()) {
        let item = inline::entry(target.cloned().unwrap_or_default(), operations);
        // A run that was cut short may have written the follow-up and not yet the patch.
        if entry.parent().is_some_and(|list| list.items().contains(&item)) {
            let version = context.settings.version;
            editor.todo(
                entry,
                format_args!("the patch that must follow this one at {version} is here already; check its place"),
            );
        } else {
            editor.insert_after(entry, vec![item]);
        }
    }
}
