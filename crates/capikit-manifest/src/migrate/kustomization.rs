//! Recognizes kustomizations, those of Flux included, and finds their patches.

use std::path::{Component, Path, PathBuf};

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use crate::manifest::Object;

/// Whether an object is a kustomization. One without an `apiVersion` is known by its kind or by its file's name.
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

/// Each patch of a kustomization, with its path. Flux has the same lists under `spec`.
pub(super) fn patches(kustomization: &Node) -> Vec<(FieldPath, &Node)> {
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
    names.map(|name| normalize(&folder.join(name))).collect()
}

/// Removes each `.` from a path, and each `..` together with the folder before it. The disk is not consulted.
pub(super) fn normalize(path: &Path) -> PathBuf {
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
