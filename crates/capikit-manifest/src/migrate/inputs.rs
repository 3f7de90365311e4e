//! What converting one object may need to know of the others.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    ptr,
};

use capikit_scheme::Scheme;

use super::{kustomize, legacy};
use crate::{Manifest, Object};

type ByNamespace<'a, T> = HashMap<Option<&'a str>, T>;

#[derive(Default)]
pub(super) struct Inputs<'a> {
    /// Templates and objects in the oldest formats, by kind, name and namespace.
    named: HashMap<(&'a str, &'a str), ByNamespace<'a, Vec<Object<'a>>>>,
    /// By namespace, the name of its Cluster in an oldest format; `None` if there are several.
    only_cluster: ByNamespace<'a, Option<&'a str>>,
    /// The files that kustomizations use as patches.
    overlays: HashSet<PathBuf>,
}

impl<'a> Inputs<'a> {
    pub(super) fn of(files: &'a [Manifest], scheme: &Scheme) -> Self {
        let objects = || files.iter().flat_map(Manifest::objects);
        let mut inputs = Self { overlays: objects().flat_map(kustomize::patch_files).collect(), ..Self::default() };
        for object in objects() {
            let (Some(api_version), Some(kind), Some(name)) = (object.api_version(), object.kind(), object.name())
            else {
                continue;
            };
            let is_legacy = legacy::Release::of(object).is_some();
            let is_template = kind.ends_with("Template") && scheme.kind(api_version, kind).is_some();
            if (is_legacy || is_template) && !inputs.is_overlay(object.manifest) {
                inputs.named.entry((kind, name)).or_default().entry(object.namespace()).or_default().push(object);
            }
            if is_legacy && kind == "Cluster" {
                inputs.only_cluster.entry(object.namespace()).or_insert(Some(name)).take_if(|other| *other != name);
            }
        }
        inputs
    }

    /// The object that another refers to. Of several with that name, the one in the nearest file counts.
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

    pub(super) fn only_cluster(&self, namespace: Option<&str>) -> Option<&'a str> {
        let clusters: &ByNamespace<'_, _> = &self.only_cluster;
        *clusters.get(&namespace)?
    }

    pub(super) fn is_overlay(&self, file: &Manifest) -> bool {
        !self.overlays.is_empty() && file.path().is_some_and(|path| self.overlays.contains(&kustomize::normal(path)))
    }
}
