//! Gathers what changes in kustomizations and in the files that they name, and the notes on those.

use std::{
    collections::{HashMap, HashSet},
    fmt, ptr,
};

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, Value};

use crate::{
    manifest::Object,
    note::{FieldNote, NoteKind},
};

/// A value in an input file.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub(super) object: Object<'a>,
    pub(super) path: FieldPath,
    pub(super) node: &'a Node,
}

impl<'a> Place<'a> {
    pub(super) fn root(object: Object<'a>) -> Self {
        Self { object, path: FieldPath::default(), node: object.node }
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        Some(Self { object: self.object, path: self.path.join(key), node: self.node.get(key)? })
    }

    /// The items of this list, or the values of this map.
    pub(super) fn children(&self) -> Vec<Self> {
        let child = |(step, node): (Segment, &'a Node)| Self { object: self.object, path: self.path.join(step), node };
        self.node.children_with_segments().map(child).collect()
    }

    /// The items of the list under a key.
    pub(super) fn items_of(&self, key: &str) -> Vec<Self> {
        self.get(key).filter(|list| list.node.is_list()).map(|list| list.children()).unwrap_or_default()
    }

    /// The list or the map that holds this value.
    pub(super) fn parent(&self) -> Option<&'a Node> {
        self.object.node.find(self.path.parent()?.segments())
    }

    /// What tells this place from all others.
    pub(super) fn address(&self) -> usize {
        ptr::from_ref(self.node).addr()
    }
}

/// What becomes of one object.
#[derive(Default)]
pub(in crate::migrate) struct Edit {
    /// `None` if the object stays as it is.
    pub(in crate::migrate) node: Option<Node>,
    pub(in crate::migrate) notes: Vec<FieldNote>,
    pub(in crate::migrate) patches_translated: usize,
    pub(in crate::migrate) patches_left: usize,
}

/// The edits of a run, by the addresses of their objects.
#[derive(Default)]
pub(in crate::migrate) struct Edits(HashMap<usize, Edit>);

impl Edits {
    /// The edit of an object. If there is one, nothing else may convert the object.
    pub(in crate::migrate) fn of(&self, object: Object<'_>) -> Option<&Edit> {
        self.0.get(&object.address())
    }
}

/// Makes [`Edits`]. All paths refer to the objects as they were read, so list items are added and removed last.
#[derive(Default)]
pub(super) struct Editor<'a> {
    edits: Edits,
    /// List items, each with the items that take its place and whether it stays in front of those.
    splices: Vec<(Place<'a>, bool, Vec<Node>)>,
    /// The objects with a to do that bears on what a build gives.
    with_todo: HashSet<usize>,
    /// The notes so far. A component is applied in many builds, and would repeat its notes.
    noted: HashSet<(usize, String)>,
}

impl<'a> Editor<'a> {
    /// The edit of an object, which at first keeps it as it is.
    pub(super) fn edit(&mut self, object: Object<'_>) -> &mut Edit {
        self.edits.0.entry(object.address()).or_default()
    }

    /// The value at a place, for changing it.
    pub(super) fn node(&mut self, place: &Place<'_>) -> &mut Node {
        let root = self.edit(place.object).node.get_or_insert_with(|| place.object.node.clone());
        root.find_or_create(place.path.segments())
    }

    pub(super) fn set_text(&mut self, place: &Place<'_>, text: &str) {
        if place.node.as_str() != Some(text) {
            self.node(place).value = Value::String(text.into());
        }
    }

    pub(super) fn insert_after(&mut self, item: &Place<'a>, new: Vec<Node>) {
        self.splices.push((item.clone(), true, new));
    }

    pub(super) fn remove(&mut self, item: &Place<'a>) {
        self.splices.push((item.clone(), false, Vec::new()));
    }

    pub(super) fn add_note(&mut self, object: Object<'_>, note: FieldNote) {
        if self.noted.insert((object.address(), note.message.clone())) {
            self.edit(object).notes.push(note);
        }
    }

    pub(super) fn note(&mut self, kind: NoteKind, place: &Place<'_>, what: impl fmt::Display) {
        let is_whole = place.path.segments().is_empty();
        self.add_note(
            place.object,
            if is_whole { kind.with_message(&place.path, what) } else { kind.at(&place.path, what) },
        );
    }

    /// Adds a to do that bears on each build which includes this place.
    pub(super) fn todo(&mut self, place: &Place<'_>, what: impl fmt::Display) {
        self.with_todo.insert(place.object.address());
        self.note(NoteKind::Todo, place, what);
    }

    pub(super) fn has_todo(&self, object: Object<'_>) -> bool {
        self.with_todo.contains(&object.address())
    }

    pub(super) fn finish(mut self) -> Edits {
        let index_of = |item: &Place<'_>| match item.path.segments().last() {
            Some(Segment::Index(index)) => *index,
            _ => 0,
        };
        let mut splices = std::mem::take(&mut self.splices);
        splices.sort_by_key(|(item, ..)| (item.path.segments().len(), index_of(item)));
        for (item, stays, new) in splices.into_iter().rev() {
            let list = Place { path: item.path.parent().unwrap_or_default(), ..item.clone() };
            let (index, items) = (index_of(&item), self.node(&list).items_mut());
            if index < items.len() {
                items.splice(index + usize::from(stays)..index + 1, new);
            }
        }
        self.edits
    }
}
