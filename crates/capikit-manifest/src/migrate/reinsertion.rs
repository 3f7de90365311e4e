//! Puts the fields that `removal` took out of an object into the converted object, each at its new path.
//!
//! ```text
//! spec:                                 spec:
//!   nodeDrainTimeout: ${DRAIN}    ->      deletion:
//!   colour: red                             nodeDrainTimeoutSeconds: ${DRAIN}
//!                                         colour: red
//! ```
//!
//! Where the result may not do what the original did, a note says so. Here `${DRAIN}` must now give whole seconds, and
//! `colour` is a field of neither version.

use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, Segment, convert::CONVERSION_DATA};
use capikit_yaml::{Node, placeholder};

use super::{
    converter::Converter,
    field_moves::FieldMoves,
    removal::{RemovalReason, RemovedField},
    settings::ObjectContext,
    shape::Shape,
};
use crate::note::{FieldNote, NoteKind};

/// A converted object, and what is needed to find the new path of a removed field in it.
pub(super) struct Reinsertion<'a> {
    pub(super) new: &'a mut Node,
    pub(super) converter: &'a Converter<'a>,
    pub(super) moves: &'a FieldMoves,
    pub(super) context: ObjectContext<'a>,
}

impl Reinsertion<'_> {
    /// Puts a field where it belongs now, if there is such a place, and returns any note about it.
    pub(super) fn put_back(&mut self, RemovedField { path, reason, node }: RemovedField) -> Option<FieldNote> {
        match reason {
            RemovalReason::Null => self.put_null(&path, node),
            RemovalReason::Unknown if node.is_null() && !self.context.is_merge_patch => None,
            RemovalReason::Unknown => Some(self.put_unknown(&path, node)),
            RemovalReason::Placeholder => self.put_placeholder(&path, node),
        }
    }

    /// Puts a null back if its parent still exists. The parent is created for a null that has an effect: one that
    /// deletes in a merge patch, or one whose real value is the placeholder on the next line.
    fn put_null(&mut self, path: &FieldPath, null: Node) -> Option<FieldNote> {
        let ObjectContext { is_merge_patch, slots_before_placeholder_lines } = self.context;
        let has_effect =
            is_merge_patch || null.slot.is_some_and(|slot| slots_before_placeholder_lines.binary_search(&slot).is_ok());
        let shape = Shape::of(self.converter.to);
        let new_path = self.moves.own_new_path(path).filter(|new_path| {
            let parent = new_path.parent().unwrap_or_default();
            let can_create_parent = || shape.at(&parent).is_some_and(|parent| !parent.is_list());
            shape.at(new_path).is_some()
                && self.new.find(parent.segments()).map_or(has_effect && can_create_parent(), Node::is_map)
                && self.new.find(new_path.segments()).is_none_or(Node::is_blank)
        });
        match new_path {
            Some(new_path) => *self.new.find_or_create(new_path.segments()) = null,
            None if is_merge_patch => {
                let version = self.converter.target_version();
                let message = format_args!("this null deletes a value that has no place of its own in {version}");
                return Some(NoteKind::Todo.at(path, message));
            }
            None => {}
        }
        None
    }

    /// Keeps an unknown field under its old key, wherever its parent has moved.
    fn put_unknown(&mut self, path: &FieldPath, node: Node) -> FieldNote {
        let version = self.converter.target_version();
        let unknown = format!("{}: {} has no such field", shown_path(path), self.converter.from.definition().version());
        let Some(new_path) = self.old_key_in_new_parent(path) else {
            return NoteKind::Loss.with_message(path, format_args!("{unknown}, and {version} has no place for it"));
        };
        *self.new.find_or_create(new_path.segments()) = node;
        match path.segments().last() {
            Some(Segment::Key(key)) if placeholder::is_in(key) => {
                let advice = format!("hides which field this is; make sure that it gives one of {version}");
                NoteKind::Todo.at(path, format_args!("{} {advice}", placeholder::label(key)))
            }
            _ if new_path == *path => {
                NoteKind::Warning.with_message(path, format_args!("{unknown}; it is kept as it is"))
            }
            _ => NoteKind::Warning
                .with_message(path, format_args!("{unknown}; it is kept as it is, at {}", shown_path(&new_path))),
        }
    }

    /// Moves a placeholder to where a real value would go, which a probe shows. If conversion would have changed that
    /// value, the note tells the user what the placeholder must give now.
    fn put_placeholder(&mut self, path: &FieldPath, node: Node) -> Option<FieldNote> {
        let text = node.as_str()?;
        let (name, version) = (placeholder::label(text), self.converter.target_version());
        let outcome = self.converter.outcome_of(path);
        let fill_in = |why: &str| Some(NoteKind::Error.at(path, format_args!("{why}; fill in {name} first")));
        if outcome.is_in_annotation {
            return fill_in(&format!("{version} cannot hold all of this, and what is not known cannot be saved"));
        }
        // Upstream's webhook panics unless the annotation has these lists at their full length.
        let is_key = |key: &str| path.segments().last() == Some(&key.into());
        let annotation = ["metadata", "annotations", CONVERSION_DATA].map(Segment::from);
        if ["allOf", "anyOf", "oneOf"].into_iter().any(is_key) && self.new.find(&annotation).is_some() {
            return fill_in("the conversion-data annotation needs the length of this list");
        }
        let (new_path, advice) = match (outcome.new_path, outcome.other_paths.as_slice()) {
            (Some(new_path), _) if outcome.is_unchanged => (new_path, None),
            (Some(new_path), _) if Shape::of(self.converter.from).at(path)?.is_duration() => {
                let is_alone = placeholder::find(text).next() == Some(0..text.len());
                let rest = if is_alone { "" } else { "; the text around it must go" };
                (new_path, Some(format!("must now give whole seconds, like 300 for 5m, and so must its default{rest}")))
            }
            (Some(new_path), _) => {
                let advice = format!("must now give what {version} takes at {new_path}, which has another form");
                (new_path, Some(advice))
            }
            (None, []) => {
                let reason = outcome.loss.unwrap_or_else(|| format!("{version} has no place for it"));
                return Some(NoteKind::Loss.with_message(path, format_args!("{path} = {name}: {reason}")));
            }
            (None, other_paths) => {
                let Some(new_path) = self.old_key_in_new_parent(path) else {
                    return fill_in(&format!("{version} spreads this over several fields"));
                };
                let fields = Vec::from_iter(other_paths.iter().map(ToString::to_string)).join(" and ");
                (new_path, Some(format!("is left in a field that {version} lacks; set {fields} instead")))
            }
        };
        let is_item = matches!(new_path.segments().last(), Some(Segment::Index(_)));
        let is_occupied = |node: &Node| node.is_collection() && !node.is_blank();
        if !is_item && self.new.find(new_path.segments()).is_some_and(is_occupied) {
            return fill_in(&format!("{version} has other fields at {new_path} too"));
        }
        *self.new.find_or_create(new_path.segments()) = node;
        advice.map(|advice| NoteKind::Todo.at(path, format_args!("{name} {advice}")))
    }

    /// The path of a field's old key under its parent's new path. `None` if the parent is no longer a struct of its
    /// own, or the key is taken there.
    fn old_key_in_new_parent(&self, path: &FieldPath) -> Option<FieldPath> {
        let parent = self.moves.own_new_path(&path.parent()?)?;
        Shape::of(self.converter.to).at(&parent).filter(|shape| shape.is_struct())?;
        let new_path = parent.join(path.segments().last()?.clone());
        self.new.find(new_path.segments()).is_none().then_some(new_path)
    }
}
