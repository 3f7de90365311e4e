//! Recognizes kustomizations, those of Flux included, and finds their patches.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use crate::{
    location::absolute,
    manifest::{Manifest, Object},
};

/// Whether an object is a kustomization. One without an `apiVersion` is known by its kind or by its file's name.
pub(crate) fn is_kustomization(object: Object<'_>) -> bool {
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
pub(crate) fn patches(kustomization: &Node) -> Vec<(FieldPath, &Node)> {
    let (base, body) = kustomization.get("spec").map_or((None, kustomization), |spec| (Some("spec"), spec));
    let lists = ["patches", "patchesStrategicMerge", "patchesJson6902"].into_iter();
    let each = |key| {
        (0..)
            .zip(body.items_of(key))
            .map(move |(index, patch)| (FieldPath::from_iter(base).join(key).join(index), patch))
    };
    lists.flat_map(each).collect()
}

/// The text of a patch that is written into the kustomization, parsed.
pub(crate) fn inline_patch(patch: &Node) -> Option<Manifest> {
    // An item of `patchesStrategicMerge` is either a file's name, which reads as a string, or the patch itself.
    let inline = Manifest::parse(patch.string("patch").or(patch.as_str())?.as_bytes()).ok()?;
    let is_patch = inline.objects().any(|object| object.node.is_collection());
    is_patch.then_some(inline)
}

/// The files that kustomizations use as patches.
#[derive(Default)]
pub(crate) struct PatchFiles(HashSet<PathBuf>);

impl PatchFiles {
    /// Those of the kustomizations among some files.
    pub(crate) fn of<'a>(files: impl IntoIterator<Item = &'a Manifest>) -> Self {
        let mut paths = HashSet::new();
        for kustomization in files.into_iter().flat_map(Manifest::objects).filter(|object| is_kustomization(*object)) {
            let Some(folder) = kustomization.manifest.path().and_then(Path::parent) else { continue };
            let names = patches(kustomization.node).into_iter();
            let names = names.filter_map(|(_, patch)| patch.as_str().or(patch.string("path")));
            paths.extend(names.map(|name| absolute(&folder.join(name))));
        }
        Self(paths)
    }

    pub(crate) fn contains(&self, file: &Manifest) -> bool {
        !self.0.is_empty() && file.path().is_some_and(|path| self.0.contains(&absolute(path)))
    }
}
