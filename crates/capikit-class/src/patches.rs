//! Lists the patches of a class and their parts, each with its path.
//!
//! A patch has definitions. A definition has a selector, which picks templates, and the JSON patches to apply to them.

use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{ClusterClassPatch, JSONPatch, PatchDefinition},
};

/// The items of `spec.patches`.
pub fn patches(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &ClusterClassPatch)> {
    with_paths(FieldPath::from_iter(["spec", "patches"]), &class.spec.patches)
}

/// The definitions of all patches.
pub fn definitions(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &PatchDefinition)> {
    patches(class).flat_map(|(path, patch)| with_paths(path.join("definitions"), &patch.definitions))
}

/// The JSON patches of all definitions.
pub fn json_patches(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &JSONPatch)> {
    definitions(class).flat_map(|(path, definition)| with_paths(path.join("jsonPatches"), &definition.json_patches))
}

/// The items of the list at a path, each with its own path.
pub(crate) fn with_paths<T>(list: FieldPath, items: &[T]) -> impl Iterator<Item = (FieldPath, &T)> {
    items.iter().enumerate().map(move |(index, item)| (list.join(index), item))
}
