//! Gathers the notes that say the same thing at many places, so that a report says it once.

use std::{collections::HashMap, fmt, ptr};

use super::input::Input;
use crate::{
    kustomization::is_kustomization_file,
    manifest::Manifest,
    note::{Note, NoteKind},
    words::listed,
};

/// Fewer notes than this are easier to read on lines of their own.
const MIN_REPEATS: usize = 3;

/// A note with its file, and the other places that have the same message. It displays as one line.
#[derive(Clone, Debug)]
pub struct NoteGroup<'a> {
    first: (&'a Manifest, &'a Note),
    others: Vec<(&'a Manifest, &'a Note)>,
}

impl<'a> NoteGroup<'a> {
    /// The groups of some notes, each where its first note is.
    pub(super) fn all_of(notes: impl Iterator<Item = (&'a Manifest, &'a Note)> + Clone) -> Vec<Self> {
        // Each error stops the run, and each note of a kustomization answers for one build. So those stand alone.
        let key = |(file, note): (&Manifest, &'a Note)| {
            (note.kind != NoteKind::Error && !file.path().is_some_and(is_kustomization_file))
                .then_some((note.kind.word(), &*note.message))
        };
        let mut repeats = HashMap::<_, usize>::new();
        notes.clone().filter_map(key).for_each(|key| *repeats.entry(key).or_default() += 1);
        repeats.retain(|_, count| *count >= MIN_REPEATS);

        let (mut groups, mut indexes) = (Vec::<Self>::new(), HashMap::new());
        for note in notes {
            let shared = key(note).filter(|key| repeats.contains_key(key));
            let index = shared.map_or(groups.len(), |key| *indexes.entry(key).or_insert(groups.len()));
            match groups.get_mut(index) {
                Some(group) => group.others.push(note),
                None => groups.push(Self { first: note, others: Vec::new() }),
            }
        }
        groups
    }
}

impl fmt::Display for NoteGroup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, note) = self.first;
        write!(f, "{}:{note}", Input::of(file))?;
        if self.others.is_empty() {
            return Ok(());
        }
        let by_file = self.others.chunk_by(|(one, _), (next, _)| ptr::eq(*one, *next));
        let places = by_file.clone().filter_map(|notes| {
            let lines = Vec::from_iter(notes.iter().map(|(_, note)| note.position.line.to_string()));
            Some(format!("{}:{}", Input::of(notes.first()?.0), lines.join(",")))
        });
        // Someone has to go to each place of a to do, so none is left out.
        let places = match note.kind {
            NoteKind::Todo => Vec::from_iter(places).join(", "),
            _ => listed(places, by_file.count()),
        };
        write!(f, " (the same at {} more places: {places})", self.others.len())
    }
}
