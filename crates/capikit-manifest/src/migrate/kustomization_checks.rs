//! Warns of what in a kustomization will stop working once the objects that it patches are converted: selectors that
//! name the old version, and inline patches that are written for it. The kustomization itself is not rewritten.

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use super::{
    converter::{Converter, is_convertible},
    pointer,
    settings::Settings,
    shape::Shape,
};
use crate::{
    kustomization::{inline_patch, patches},
    manifest::Object,
    note::{FieldNote, NoteKind},
};

/// The warnings for one kustomization.
pub(super) fn check(kustomization: &Node, settings: &Settings<'_>) -> Vec<FieldNote> {
    let mut notes = Vec::new();
    // Replacements and variables select objects in the same way as patches do.
    kustomization.walk_paths(&FieldPath::default(), &mut |path, node| {
        notes
            .extend(check_selector(node, settings).map(|message| NoteKind::Warning.at(&path.join("version"), message)));
        true
    });
    for (path, patch) in patches(kustomization) {
        let Some(inline) = inline_patch(patch) else { continue };
        let messages = inline.objects().flat_map(|inline| check_inline_patch(inline, patch.get("target"), settings));
        notes.extend(messages.map(|message| NoteKind::Warning.at(&path, message)));
    }
    notes
}

/// The converters for the objects that a selector may match, leaving out those at the target version. A selector
/// without a version may match any.
fn selected_converters<'a>(selector: &Node, settings: &'a Settings<'a>) -> Vec<Converter<'a>> {
    let [group, version, kind] = ["group", "version", "kind"].map(|key| selector.string(key));
    let kinds =
        settings.scheme.kinds().iter().filter(|info| is_convertible(info) && (group.is_some() || kind.is_some()));
    let versions = kinds.flat_map(|info| info.versions().chain(info.retired())).map(|info| info.definition());
    let is = |wanted: Option<&str>, found| wanted.is_none_or(|wanted| wanted == found);
    let matching =
        versions.filter(|found| is(group, found.group()) && is(version, found.version()) && is(kind, found.kind));
    matching
        .filter_map(|found| Converter::new(found.api_version, found.kind, settings)?.ok())
        .filter(Converter::changes_version)
        .collect()
}

/// The warning for a node that selects objects at a version which they will no longer have.
fn check_selector(selector: &Node, settings: &Settings<'_>) -> Option<String> {
    let (old, new) = (selector.string("version")?, settings.version);
    selected_converters(selector, settings).first()?;
    Some(format!(
        "this selects objects at {old}, so it will match none; change it to {new}, along with the paths that it uses"
    ))
}

/// The warnings for an inline patch: a merge patch at an old version, or JSON patches of fields that the new version
/// lacks.
fn check_inline_patch(inline: Object<'_>, target: Option<&Node>, settings: &Settings<'_>) -> Vec<String> {
    let new = settings.version;
    if let Ok(converter) = Converter::of(inline.node, settings) {
        let old = converter.from.definition().version();
        let message =
            format!("this patch is written for {old}; convert it to {new} as a file of its own, and paste it back");
        return Vec::from_iter(converter.changes_version().then_some(message));
    }
    let converters = target.map(|target| selected_converters(target, settings)).unwrap_or_default();
    let outdated = |text: &str| {
        let is_known = |version| pointer::parse(text, Shape::of(version)).is_some();
        let is_gone = converters.iter().any(|converter| is_known(converter.from))
            && !converters.iter().any(|converter| is_known(converter.to));
        is_gone.then(|| format!("this patch changes {text}, which {new} does not have; rewrite it"))
    };
    inline.node.items().iter().filter_map(|operation| outdated(operation.string("path")?)).collect()
}
