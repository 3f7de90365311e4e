//! What typed conversion would refuse or drop is held back from it, and put into its result.

use std::mem;

use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, Segment, convert::CONVERSION_DATA};

use super::{
    route::{Places, Route},
    shape::Shape,
};
use crate::{
    NoteKind,
    layout::SlotId,
    note::Remark,
    placeholder,
    tree::{Node, Value},
    write,
};

/// The nulls that matter so much that their parents are made for them. Others stay only if their parents do.
#[derive(Clone, Copy, Default)]
pub(super) struct Keep<'a> {
    /// Whether the object is a merge patch, in which every null deletes.
    pub(super) is_patch: bool,
    /// Keys whose value is the placeholder on the next line, in order.
    pub(super) nulls_in: &'a [SlotId],
}

pub(super) struct Held {
    pub(super) path: FieldPath,
    pub(super) why: Why,
    node: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Why {
    /// The version has no such field.
    Unknown,
    /// A placeholder where not every string can stand.
    Placeholder,
    Null,
}

/// Takes them out of an object. Also quotes the numbers and booleans among kubeadm's flags, where nothing else can be
/// meant.
pub(super) fn take(object: &mut Node, shape: Shape<'_>, remarks: &mut Vec<Remark>) -> Vec<Held> {
    let mut taking = Taking { path: Vec::new(), held: Vec::new(), remarks };
    taking.inside(object, shape);
    taking.held
}

struct Taking<'r> {
    path: Vec<Segment>,
    held: Vec<Held>,
    remarks: &'r mut Vec<Remark>,
}

impl Taking<'_> {
    fn inside(&mut self, node: &mut Node, shape: Shape<'_>) {
        match &mut node.value {
            Value::List(items) if shape.is_list() => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.member(index.into(), item, Some(shape.element()));
                }
            }
            Value::Map(entries) if !shape.is_free() => entries.edit(|entries| {
                entries.retain_mut(|entry| {
                    self.member(entry.key.as_str().into(), &mut entry.node, shape.field(&entry.key))
                });
            }),
            _ => {}
        }
    }

    /// Whether it is still there. An item that is taken leaves a null, so that the others keep their places.
    fn member(&mut self, step: Segment, node: &mut Node, shape: Option<Shape<'_>>) -> bool {
        let is_key =
            |step: Option<&Segment>, keys: &[&str]| matches!(step, Some(Segment::Key(key)) if keys.contains(&&**key));
        let is_flag = is_key(self.path.last(), &["extraArgs", "kubeletExtraArgs"]) && matches!(step, Segment::Key(_));
        // Conversion cuts the version off a reference's `apiVersion`, so it has to see where that begins.
        let hides_group = |text: &str| {
            let slashes = || text.find('/').zip(text.rfind('/'));
            is_key(Some(&step), &["apiVersion"])
                && slashes().is_none_or(|(first, last)| {
                    placeholder::find(text).any(|range| range.contains(&first) && range.contains(&last))
                })
        };
        let why = match (shape, &node.value) {
            (None, _) => Some(Why::Unknown),
            (Some(_), Value::Null) => matches!(step, Segment::Key(_)).then_some(Why::Null),
            (Some(shape), Value::String(text)) if text.contains('$') && placeholder::is_in(text) => {
                (!shape.takes_text() || hides_group(text)).then_some(Why::Placeholder)
            }
            _ => None,
        };
        self.path.push(step);
        let path = || FieldPath::default().join_all(&self.path);
        match (why, shape) {
            (Some(why), _) => self.held.push(Held { path: path(), why, node: mem::take(node) }),
            (None, _) if is_flag && matches!(node.value, Value::Bool(_) | Value::Number(_)) => {
                node.value = Value::String(write::json(node).into());
                let message = "took this for a string, which the API server would not; put it in quotes";
                self.remarks.push(NoteKind::Warning.at(&path(), message));
            }
            (None, Some(shape)) => self.inside(node, shape),
            (None, None) => {}
        }
        self.path.pop();
        why.is_none_or(|why| why == Why::Null)
    }
}

impl Held {
    /// Puts it where it belongs in the converted object, and says what there is to say about that.
    pub(super) fn put_back(self, new: &mut Node, route: &Route<'_>, places: &Places, keep: Keep<'_>) -> Option<Remark> {
        match self.why {
            Why::Null => self.null(new, route, places, keep),
            Why::Unknown if self.node.is_null() && !keep.is_patch => None,
            Why::Unknown => Some(self.unknown(new, route, places)),
            Why::Placeholder => self.placeholder(new, route, places),
        }
    }

    fn null(self, new: &mut Node, route: &Route<'_>, places: &Places, keep: Keep<'_>) -> Option<Remark> {
        let matters = keep.is_patch || self.node.slot.is_some_and(|slot| keep.nulls_in.binary_search(&slot).is_ok());
        let place = places.own(&self.path).filter(|place| {
            let parent = place.parent().unwrap_or_default();
            let can_hold = || Shape::of(route.to).at(&parent).is_some_and(|parent| !parent.is_list());
            Shape::of(route.to).at(place).is_some()
                && new.find(parent.segments()).map_or(matters && can_hold(), Node::is_map)
                && new.find(place.segments()).is_none_or(Node::is_blank)
        });
        match place {
            Some(place) => *new.open(place.segments()) = self.node,
            None if keep.is_patch => {
                let message =
                    format_args!("this null deletes a value that has no place of its own in {}", route.version());
                return Some(NoteKind::Todo.at(&self.path, message));
            }
            None => {}
        }
        None
    }

    /// Its place under its old key, if its parent has one and the key is free there.
    fn beside_its_siblings(&self, new: &Node, route: &Route<'_>, places: &Places) -> Option<FieldPath> {
        let parent = places.own(&self.path.parent()?)?;
        Shape::of(route.to).at(&parent).filter(|shape| shape.is_struct())?;
        Some(parent.join(self.path.segments().last()?.clone())).filter(|place| new.find(place.segments()).is_none())
    }

    fn unknown(self, new: &mut Node, route: &Route<'_>, places: &Places) -> Remark {
        let unknown = format!("{}: {} has no such field", shown_path(&self.path), route.from.definition().version());
        let Some(place) = self.beside_its_siblings(new, route, places) else {
            return NoteKind::Loss
                .worded(&self.path, format_args!("{unknown}, and {} has no place for it", route.version()));
        };
        *new.open(place.segments()) = self.node;
        match self.path.segments().last() {
            Some(Segment::Key(key)) if placeholder::is_in(key) => {
                let advice = format!("hides which field this is; make sure that it gives one of {}", route.version());
                NoteKind::Todo.at(&self.path, format_args!("{} {advice}", placeholder::label(key)))
            }
            _ if place == self.path => NoteKind::Warning.worded(&place, format_args!("{unknown}; it is kept as it is")),
            _ => NoteKind::Warning
                .worded(&self.path, format_args!("{unknown}; it is kept as it is, at {}", shown_path(&place))),
        }
    }

    fn placeholder(self, new: &mut Node, route: &Route<'_>, places: &Places) -> Option<Remark> {
        let (name, version) = (placeholder::label(self.node.as_str()?), route.version());
        let (path, fate) = (&self.path, route.fate(&self.path));
        let fill_in = |why: &str| Some(NoteKind::Error.at(path, format_args!("{why}; fill in {name} first")));
        if fate.is_saved {
            return fill_in(&format!("{version} cannot hold all of this, and what is not known cannot be saved"));
        }
        // Upstream's webhook panics unless the annotation has these lists at their full length.
        let is_key = |key: &str| path.segments().last() == Some(&key.into());
        let annotation = ["metadata", "annotations", CONVERSION_DATA].map(Segment::from);
        if ["allOf", "anyOf", "oneOf"].into_iter().any(is_key) && new.find(&annotation).is_some() {
            return fill_in("the conversion-data annotation needs the length of this list");
        }
        let (place, advice) = match (fate.place, fate.elsewhere.as_slice()) {
            (Some(place), _) if fate.is_unchanged => (place, None),
            (Some(place), _) if Shape::of(route.from).at(path)?.is_duration() => {
                let text = self.node.as_str()?;
                let is_alone = placeholder::find(text).next() == Some(0..text.len());
                let rest = if is_alone { "" } else { "; the text around it must go" };
                (place, Some(format!("must now give whole seconds, like 300 for 5m, and so must its default{rest}")))
            }
            (Some(place), _) => {
                let advice = format!("must now give what {version} takes at {place}, which has another form");
                (place, Some(advice))
            }
            (None, []) => {
                let reason = fate.loss.unwrap_or_else(|| format!("{version} has no place for it"));
                return Some(NoteKind::Loss.worded(path, format_args!("{path} = {name}: {reason}")));
            }
            (None, elsewhere) => {
                let Some(place) = self.beside_its_siblings(new, route, places) else {
                    return fill_in(&format!("{version} spreads this over several fields"));
                };
                let fields = Vec::from_iter(elsewhere.iter().map(ToString::to_string)).join(" and ");
                (place, Some(format!("is left in a field that {version} lacks; set {fields} instead")))
            }
        };
        let is_item = matches!(place.segments().last(), Some(Segment::Index(_)));
        if !is_item && new.find(place.segments()).is_some_and(|taken| taken.is_collection() && !taken.is_blank()) {
            return fill_in(&format!("{version} has other fields at {place} too"));
        }
        let remark = advice.map(|advice| NoteKind::Todo.at(path, format_args!("{name} {advice}")));
        *new.open(place.segments()) = self.node;
        remark
    }
}
