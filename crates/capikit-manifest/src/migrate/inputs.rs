//! An index of all input files, for the steps that need to know of other objects: a ClusterClass needs its templates, a
//! legacy Machine needs its Cluster or its MachineClass, and a patch file needs its kustomization.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    ptr,
};

use capikit_scheme::Scheme;

use super::{kustomization, legacy_version::LegacyVersion};
use crate::manifest::{Manifest, Object};

type ByNamespace<'a, T> = HashMap<Option<&'a str>, T>;

/// The objects and files that converting another object may look up.
#[derive(Default)]
pub(super) struct InputIndex<'a> {
    /// Templates and legacy objects, by kind, name and namespace. Kustomize patches of them are left out.
    named: HashMap<(&'a str, &'a str), ByNamespace<'a, Vec<Object<'a>>>>,
    /// For each namespace, the name of its legacy Cluster; `None` if there are several.
    only_cluster: ByNamespace<'a, Option<&'a str>>,
    /// The normalized paths of the files that kustomizations use as patches.
    patch_files: HashSet<PathBuf>,
}

impl<'a> InputIndex<'a> {
    pub(super) fn of(files: &'a [Manifest], scheme: &Scheme) -> Self {
        let objects = || files.iter().flat_map(Manifest::objects);
        let mut inputs =
            Self { patch_files: objects().flat_map(kustomization::patch_files).collect(), ..Self::default() };
        for object in objects() {
            let (Some(api_version), Some(kind), Some(name)) = (object.api_version(), object.kind(), object.name())
            else {
                continue;
            };
            let is_legacy = LegacyVersion::of(object).is_some();
            let is_template = kind.ends_with("Template") && scheme.kind(api_version, kind).is_some();
            if (is_legacy || is_template) && !inputs.is_kustomize_patch(object.manifest) {
                inputs.named.entry((kind, name)).or_default().entry(object.namespace()).or_default().push(object);
            }
            if is_legacy && kind == "Cluster" {
                inputs.only_cluster.entry(object.namespace()).or_insert(Some(name)).take_if(|other| *other != name);
            }
        }
        inputs
    }

    /// Finds the object that `from` refers to. Of several with that name, the one in the nearest file is taken.
    pub(super) fn find(&self, kind: &str, name: &str, namespace: Option<&str>, from: Object<'_>) -> Option<Object<'a>> {
        let named: &HashMap<(&str, &str), ByNamespace<'_, _>> = &self.named;
        let by_namespace = named.get(&(kind, name))?;
        // A namespace is often left for kustomize or kubectl to fill in.
        let alone = || by_namespace.values().next().filter(|_| namespace.is_none() && by_namespace.len() == 1);
        let candidates = by_namespace.get(&namespace).or_else(|| by_namespace.get(&None)).or_else(alone)?;
        let shared_folders = |other: &Manifest| {
            let paths = other.path().zip(from.manifest.path());
            paths.map_or(0, |(a, b)| a.components().zip(b.components()).take_while(|(a, b)| a == b).count())
        };
        candidates
            .iter()
            .copied()
            .max_by_key(|other| (ptr::eq(other.manifest, from.manifest), shared_folders(other.manifest)))
    }

    /// The name of the legacy Cluster in a namespace, if there is exactly one.
    pub(super) fn only_cluster(&self, namespace: Option<&str>) -> Option<&'a str> {
        let clusters: &ByNamespace<'_, _> = &self.only_cluster;
        *clusters.get(&namespace)?
    }

    /// Whether a kustomization among the inputs uses a file as a patch.
    pub(super) fn is_kustomize_patch(&self, file: &Manifest) -> bool {
        !self.patch_files.is_empty()
            && file.path().is_some_and(|path| self.patch_files.contains(&kustomization::normalize(path)))
    }
}
