//! Kustomizations. They are not rewritten, but what in them will stop working is pointed out.

use std::path::{Component, Path, PathBuf};

use capikit_meta::FieldPath;

use super::{Migration, class::pointer, job::converts, route::Route, shape::Shape};
use crate::{Manifest, NoteKind, Object, note::Remark, tree::Node};

/// Flux has the same patches under `spec`.
pub(super) fn is_kustomization(object: Object<'_>) -> bool {
    let name = object.manifest.path().and_then(Path::file_stem);
    match object.api_version() {
        Some(api_version) => {
            api_version.starts_with("kustomize.config.k8s.io/")
                || api_version.starts_with("kustomize.toolkit.fluxcd.io/")
        }
        None => {
            object.kind() == Some("Kustomization")
                || name.is_some_and(|name| name.eq_ignore_ascii_case("kustomization"))
        }
    }
}

fn patches(kustomization: &Node) -> Vec<(FieldPath, &Node)> {
    let (base, body) = kustomization.get("spec").map_or((None, kustomization), |spec| (Some("spec"), spec));
    let lists = ["patches", "patchesStrategicMerge", "patchesJson6902"].into_iter();
    let each = |key| {
        (0..)
            .zip(body.items_of(key))
            .map(move |(index, patch)| (FieldPath::from_iter(base).join(key).join(index), patch))
    };
    lists.flat_map(each).collect()
}

/// The files that an object uses as patches, if it is a kustomization.
pub(super) fn patch_files(object: Object<'_>) -> Vec<PathBuf> {
    let Some(folder) = object.manifest.path().and_then(Path::parent).filter(|_| is_kustomization(object)) else {
        return Vec::new();
    };
    let names = patches(object.node).into_iter().filter_map(|(_, patch)| patch.as_str().or(patch.string("path")));
    names.map(|name| normal(&folder.join(name))).collect()
}

/// A path without `.`, and without each `..` that a folder's name cancels.
pub(super) fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

pub(super) fn replaces_now(map: &FieldPath) -> Remark {
    NoteKind::Warning.at(
        map,
        "this is a list now, so it replaces the base's instead of merging with it; repeat the base's entries here",
    )
}

pub(super) fn check(kustomization: &Node, migration: &Migration<'_>) -> Vec<Remark> {
    let mut remarks = Vec::new();
    // Replacements and variables select objects in the same way as patches do.
    kustomization.walk_paths(&FieldPath::default(), &mut |path, node| {
        remarks
            .extend(old_selector(node, migration).map(|message| NoteKind::Warning.at(&path.join("version"), message)));
        true
    });
    for (path, patch) in patches(kustomization) {
        let Some(Ok(inline)) = patch.string("patch").or(patch.as_str()).map(|text| Manifest::parse(text.as_bytes()))
        else {
            continue;
        };
        let messages = inline.objects().flat_map(|inline| old_patch(inline, patch.get("target"), migration));
        remarks.extend(messages.map(|message| NoteKind::Warning.at(&path, message)));
    }
    remarks
}

/// The routes of the kinds that a selector may mean, from the version that it names, or else from each.
fn selected<'a>(selector: &Node, migration: &'a Migration<'a>) -> Vec<Route<'a>> {
    let [group, version, kind] = ["group", "version", "kind"].map(|key| selector.string(key));
    let kinds = migration.scheme.kinds().iter().filter(|info| converts(info) && (group.is_some() || kind.is_some()));
    let versions = kinds.flat_map(|info| info.versions().chain(info.retired())).map(|info| info.definition());
    let is = |wanted: Option<&str>, found| wanted.is_none_or(|wanted| wanted == found);
    let matching =
        versions.filter(|found| is(group, found.group()) && is(version, found.version()) && is(kind, found.kind));
    matching
        .filter_map(|found| Route::new(found.api_version, found.kind, migration)?.ok())
        .filter(Route::moves)
        .collect()
}

fn old_selector(selector: &Node, migration: &Migration<'_>) -> Option<String> {
    let (old, new) = (selector.string("version")?, migration.version);
    selected(selector, migration).first()?;
    Some(format!(
        "this selects objects at {old}, so it will match none; change it to {new}, along with the paths that it uses"
    ))
}

fn old_patch(inline: Object<'_>, target: Option<&Node>, migration: &Migration<'_>) -> Vec<String> {
    let new = migration.version;
    if let Ok(route) = Route::of(inline.node, migration) {
        let old = route.from.definition().version();
        let message =
            format!("this patch is written for {old}; convert it to {new} as a file of its own, and paste it back");
        return Vec::from_iter(route.moves().then_some(message));
    }
    let routes = target.map(|target| selected(target, migration)).unwrap_or_default();
    let outdated = |text: &str| {
        let is_known = |version| pointer::parse(text, Shape::of(version)).is_some();
        let is_gone = routes.iter().any(|route| is_known(route.from)) && !routes.iter().any(|route| is_known(route.to));
        is_gone.then(|| format!("this patch changes {text}, which {new} does not have; rewrite it"))
    };
    inline.node.items().iter().filter_map(|operation| outdated(operation.string("path")?)).collect()
}
