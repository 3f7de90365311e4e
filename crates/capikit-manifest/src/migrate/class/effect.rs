//! Finds the operations that overwrite a block which has gained or lost fields, and so would wipe out other settings of
//! a template than they did before.

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use crate::migrate::{converter::Converter, object, settings::ObjectContext};

/// The setting or the removal of one field.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) path: FieldPath,
    /// The new value; `None` for a removal. Where the real value is not known, this is a stand-in of the same type.
    pub(super) value: Option<Node>,
}

/// What one operation does to a template, before and after translation.
#[derive(Default)]
pub(super) struct Effect {
    /// The change at the old version; `None` if the operation is not valid there.
    pub(super) old: Option<Change>,
    /// The changes at the target version, if conversion does more to the value than move it.
    pub(super) new: Vec<Change>,
}

impl Change {
    /// Makes the change in a template, and creates the parents that it lacks.
    pub(super) fn apply(&self, template: &mut Node) {
        match (&self.value, self.path.segments().split_last()) {
            (Some(value), _) => *template.find_or_create(self.path.segments()) = value.clone(),
            (None, Some((Segment::Key(key), parent))) => _ = template.find_mut(parent).map(|parent| parent.remove(key)),
            (None, _) => {}
        }
    }
}

impl Effect {
    /// Whether patching this template and then converting it gives something else than the other way round.
    pub(super) fn overlaps(&self, template: &Node, converter: Converter<'_>) -> bool {
        let (Some(old), false) = (&self.old, self.new.is_empty()) else { return false };
        let mut patched = template.clone();
        old.apply(&mut patched);
        let [Some(mut converted_first), Some(mut patched_first)] =
            [template, &patched].map(|old| convert(old, converter))
        else {
            return false;
        };
        self.new.iter().for_each(|change| change.apply(&mut converted_first));
        [&mut converted_first, &mut patched_first].into_iter().for_each(remove_blank_fields);
        converted_first.get("spec") != patched_first.get("spec")
    }
}

pub(super) fn convert(template: &Node, converter: Converter<'_>) -> Option<Node> {
    object::convert(&converter, template, ObjectContext::default()).ok().map(|converted| converted.node)
}

/// Removes blank fields, which mean the same as missing ones.
fn remove_blank_fields(node: &mut Node) {
    node.children_mut().for_each(remove_blank_fields);
    if node.is_map() {
        node.entries_mut().edit(|entries| entries.retain(|entry| !entry.node.is_blank()));
    }
}
