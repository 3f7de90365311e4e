//! Recognizes kustomizations, those of Flux included, and finds their patches.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use crate::{
    location::absolute,
    manifest::{Manifest, Object},
};

/// The names that kustomize looks for in a directory.
pub(crate) const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Whether kustomize takes a file for the kustomization of its directory.
pub(crate) fn is_kustomization_file(path: &Path) -> bool {
    FILE_NAMES.iter().any(|name| path.ends_with(name))
}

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

/// The files that kustomizations use as patches, or to configure their transformers.
#[derive(Default)]
pub(crate) struct PatchFiles {
    patches: HashSet<PathBuf>,
    configurations: HashSet<PathBuf>,
}

impl PatchFiles {
    /// Those of the kustomizations among some files.
    pub(crate) fn of<'a>(files: impl IntoIterator<Item = &'a Manifest>) -> Self {
        let files = Vec::from_iter(files);
        let objects = || files.iter().flat_map(|file| file.objects());
        let mut found = Self::default();
        // The paths in a transformer start at the kustomization that lists it.
        let mut folders_of_transformers = HashMap::<_, Vec<_>>::new();
        for kustomization in objects().filter(|object| is_kustomization(*object)) {
            let Some(folder) = kustomization.manifest.path().and_then(Path::parent) else { continue };
            let node = kustomization.node;
            found.patches.extend(named(folder, patches(node).into_iter().map(|(_, patch)| patch)));
            found
                .configurations
                .extend(named(folder, node.items_of("configurations").iter().chain(node.items_of("replacements"))));
            for transformer in named(folder, node.items_of("transformers")) {
                folders_of_transformers.entry(transformer).or_default().push(folder);
            }
        }
        for Object { manifest, node, .. } in objects().filter(|object| object.api_version() == Some("builtin")) {
            let folders = manifest.path().and_then(|path| folders_of_transformers.get(&absolute(path)));
            for folder in folders.into_iter().flatten() {
                found.patches.extend(named(folder, node.items_of("paths").iter().chain([node])));
                found.configurations.extend(named(folder, node.items_of("replacements")));
            }
        }
        found
    }

    /// Whether a file is a patch.
    pub(crate) fn contains(&self, file: &Manifest) -> bool {
        !self.patches.is_empty() && file.path().is_some_and(|path| self.patches.contains(&absolute(path)))
    }

    /// Whether a file holds replacements or the configuration of transformers.
    pub(crate) fn is_configuration(&self, file: &Manifest) -> bool {
        !self.configurations.is_empty() && file.path().is_some_and(|path| self.configurations.contains(&absolute(path)))
    }

    /// Whether the file at a path is of either sort.
    pub(crate) fn names(&self, path: &Path) -> bool {
        let sets = [&self.patches, &self.configurations];
        sets.iter().any(|set| !set.is_empty() && set.contains(&absolute(path)))
    }
}

/// The files that some entries name, by themselves or by their `path`.
fn named<'a>(folder: &Path, entries: impl IntoIterator<Item = &'a Node>) -> Vec<PathBuf> {
    let names = entries.into_iter().filter_map(|entry| entry.as_str().or(entry.string("path")));
    names.map(|name| absolute(&folder.join(name))).collect()
}
