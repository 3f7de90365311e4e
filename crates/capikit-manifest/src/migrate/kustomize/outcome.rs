//! Checks what a converted kustomization gives, where converting each step by itself is not enough.

use std::slice;

use capikit_yaml::Node;

use super::{
    difference,
    edits::{Editor, Place},
    inline,
    resource::{Context, Resource},
    selector,
};
use crate::{manifest::Manifest, migrate::inputs::InputIndex};

/// Adds a to do for each object that a replacement has left different from what it should be.
pub(super) fn check_drift(resources: &[Resource<'_>], root: &Place<'_>, context: Context<'_>, editor: &mut Editor<'_>) {
    for resource in resources.iter().filter(|resource| !resource.state.is_class()) {
        if let Some(difference) = resource.describe_drift(context) {
            editor.todo(root, difference);
        }
    }
}

/// Fits each ClusterClass to the templates of a build. A class is translated for its templates as they are in their
/// files, and the build may have patched or swapped them.
///
/// The correction goes to the end of the kustomization's `patches`. `patched` are the classes as they are at that point.
pub(super) fn fit_classes(
    resources: &mut [Resource<'_>],
    patched: &[Resource<'_>],
    root: &Place<'_>,
    context: Context<'_>,
    editor: &mut Editor<'_>,
) {
    if !resources.iter().any(|resource| resource.state.is_class()) {
        return;
    }
    let nodes = resources.iter().filter(|it| it.kind().ends_with("Template")).map(|it| &it.state.node);
    let templates = Vec::from_iter(nodes.filter(|node| context.converter(node).is_some()));
    let has_old_templates = templates.iter().any(|node| context.changing(node).is_some());
    let text = Vec::from_iter(templates.into_iter().map(Node::to_json)).join("\n");
    let Ok(file) = Manifest::parse(text.as_bytes()) else { return };
    let inputs = InputIndex::of(slice::from_ref(&file), context.settings.scheme);

    for class in resources.iter_mut().filter(|resource| resource.state.is_class()) {
        let (Ok(wanted), Ok(in_file), Ok(actual)) = (
            class.state.convert(Context { settings: context.settings, inputs: &inputs }),
            class.state.converted(context),
            class.in_new_build(context),
        ) else {
            continue;
        };
        if wanted.node == actual || !has_old_templates && context.changing(&class.state.node).is_none() {
            continue;
        }
        let namesakes =
            Vec::from_iter(patched.iter().filter(|it| it.original_name().name == class.original_name().name));
        let is_final = matches!(namesakes[..], [only] if only.state.node.get("spec") == class.state.node.get("spec"));
        if !is_final || !has_old_templates {
            let advice = "convert the output of this build, and compare its patches";
            editor.todo(root, format_args!("{class} is translated for other templates than it has here; {advice}"));
            continue;
        }
        for note in wanted.notes_since(in_file) {
            editor.note(note.kind, root, format_args!("in this build, {class}: {}", note.message));
        }
        let mut target = selector::by_name(class.kind(), &class.original_name().name);
        // Only the version shows that these operations are not for the old class, should a run be cut short.
        target.set_string("version", context.settings.version);
        let entry = inline::entry(target, difference::between(&actual, &wanted.node));
        editor.node(root).entry("patches").items_mut().push(entry);
        class.drift = Some(wanted.node.into());
    }
}
