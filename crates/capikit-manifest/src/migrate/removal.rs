//! Removes unknown fields, placeholders and nulls from an object before typed conversion, which would refuse or drop
//! them. `reinsertion` puts them back afterwards.

use std::mem;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, Value, placeholder};

use super::shape::Shape;
use crate::note::{FieldNote, NoteKind};

/// A field or a list item that was taken out of an object, with the path that it had.
pub(super) struct RemovedField {
    pub(super) path: FieldPath,
    pub(super) reason: RemovalReason,
    pub(super) node: Node,
}

/// Why typed conversion must not see a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RemovalReason {
    /// The object's version has no such field, so conversion would drop it.
    Unknown,
    /// The value has a placeholder where conversion needs a number, a duration or the like, and would refuse it.
    Placeholder,
    /// The value is null, which conversion would take for unset.
    Null,
}

/// Removes from an object what typed conversion cannot take, and returns it. Numbers and booleans among kubeadm's flags
/// are turned into strings on the way, with a warning, because nothing else can be meant there.
pub(super) fn remove_unreadable(object: &mut Node, shape: Shape<'_>, notes: &mut Vec<FieldNote>) -> Vec<RemovedField> {
    let mut remover = Remover { path: Vec::new(), removed: Vec::new(), notes };
    remover.visit_members(object, shape);
    remover.removed
}

/// Walks an object alongside its schema.
struct Remover<'r> {
    path: Vec<Segment>,
    removed: Vec<RemovedField>,
    notes: &'r mut Vec<FieldNote>,
}

impl Remover<'_> {
    /// Visits the members of a list or a map. Free-form data is skipped, because conversion passes it on as it is.
    fn visit_members(&mut self, node: &mut Node, shape: Shape<'_>) {
        match &mut node.value {
            Value::List(items) if shape.is_list() => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit_member(index.into(), item, Some(shape.element()));
                }
            }
            Value::Map(entries) if !shape.is_free_form() => entries.edit(|entries| {
                entries.retain_mut(|entry| {
                    self.visit_member(entry.key.as_str().into(), &mut entry.node, shape.field(&entry.key))
                });
            }),
            _ => {}
        }
    }

    /// Visits one member, whose `shape` is `None` if the schema lacks it, and returns whether a map keeps its key. A
    /// removed list item leaves a null behind, so that the other items keep their indexes.
    fn visit_member(&mut self, step: Segment, node: &mut Node, shape: Option<Shape<'_>>) -> bool {
        let is_key =
            |step: Option<&Segment>, keys: &[&str]| matches!(step, Some(Segment::Key(key)) if keys.contains(&&**key));
        let is_flag = is_key(self.path.last(), &["extraArgs", "kubeletExtraArgs"]) && matches!(step, Segment::Key(_));
        // Conversion cuts the version off a reference's `apiVersion`, so a placeholder must not hide the slash.
        let hides_group = |text: &str| {
            let slashes = || text.find('/').zip(text.rfind('/'));
            is_key(Some(&step), &["apiVersion"])
                && slashes().is_none_or(|(first, last)| {
                    placeholder::find(text).any(|range| range.contains(&first) && range.contains(&last))
                })
        };
        let reason = match (shape, &node.value) {
            (None, _) => Some(RemovalReason::Unknown),
            (Some(_), Value::Null) => matches!(step, Segment::Key(_)).then_some(RemovalReason::Null),
            (Some(shape), Value::String(text)) if text.contains('$') && placeholder::is_in(text) => {
                (!shape.takes_text() || hides_group(text)).then_some(RemovalReason::Placeholder)
            }
            _ => None,
        };
        self.path.push(step);
        let path = || FieldPath::default().join_all(&self.path);
        match (reason, shape) {
            (Some(reason), _) => self.removed.push(RemovedField { path: path(), reason, node: mem::take(node) }),
            (None, _) if is_flag && matches!(node.value, Value::Bool(_) | Value::Number(_)) => {
                node.value = Value::String(node.to_json().into());
                let message = "took this for a string, which the API server would not; put it in quotes";
                self.notes.push(NoteKind::Warning.at(&path(), message));
            }
            (None, Some(shape)) => self.visit_members(node, shape),
            (None, None) => {}
        }
        self.path.pop();
        reason.is_none_or(|reason| reason == RemovalReason::Null)
    }
}
