//! What a JSON patch operation does to a template, in a form that can be replayed.

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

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
    /// The changes at the target version.
    pub(super) new: Vec<Change>,
    pub(super) risk: Risk,
}

/// How a translation that is right by itself can be wrong for a particular template.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Risk {
    #[default]
    None,
    /// The operation now appends to a list where it used to set a key, so the name may end up in the list twice.
    Duplicate,
    /// The operation overwrites a block that has gained or lost fields, so it may wipe out other settings than before.
    Overlap,
}

impl Change {
    /// Makes the change in a template. Missing parents are created, because `parents` adds patches that create them.
    pub(super) fn apply(&self, template: &mut Node) {
        match (&self.value, self.path.segments().split_last()) {
            (Some(value), _) => *template.find_or_create(self.path.segments()) = value.clone(),
            (None, Some((Segment::Key(key), parent))) => _ = template.find_mut(parent).map(|parent| parent.remove(key)),
            (None, _) => {}
        }
    }
}
