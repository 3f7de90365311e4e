//! An index of all input files, for the steps that need to know of other objects: a ClusterClass needs its templates, a
//! legacy Machine needs its Cluster or its MachineClass, and a patch file needs its kustomization.

use std::collections::HashMap;

use capikit_scheme::Scheme;

use super::legacy_version::LegacyVersion;
use crate::{
    kustomization::PatchFiles,
    location::Location,
    manifest::{Manifest, Object},
    nearest::{Located, NearestIndex},
    object_id::Key,
};

/// The objects and files that converting another object may look up.
pub(super) struct InputIndex<'a> {
    /// Templates and legacy objects, without their groups. Kustomize patches of them are left out.
    named: NearestIndex<'a>,
    /// For each namespace, the name of its legacy Cluster; `None` if there are several.
    only_cluster: HashMap<Option<&'a str>, Option<&'a str>>,
    patch_files: PatchFiles,
}

impl<'a> InputIndex<'a> {
    pub(super) fn of(files: &'a [Manifest], scheme: &Scheme) -> Self {
        let patch_files = PatchFiles::of(files);
        let (mut named, mut only_cluster) = (Vec::new(), HashMap::new());
        for located in files.iter().filter(|file| !patch_files.contains(file)).flat_map(Located::all_in) {
            let object = located.object;
            let (Some(api_version), Some(kind), Some(name)) = (object.api_version(), object.kind(), object.name())
            else {
                continue;
            };
            let is_legacy = LegacyVersion::of(object).is_some();
            if is_legacy || kind.ends_with("Template") && scheme.kind(api_version, kind).is_some() {
                named.push((Key { name, namespace: object.namespace(), group_kind: ("", kind) }, located));
            }
            if is_legacy && kind == "Cluster" {
                only_cluster.entry(object.namespace()).or_insert(Some(name)).take_if(|other| *other != name);
            }
        }
        Self { named: named.iter().map(|(key, located)| (*key, located)).collect(), only_cluster, patch_files }
    }

    /// Finds the object that `from` refers to. Of several with that name, the one in the nearest file is taken; none is
    /// if only a namespace could decide between them.
    pub(super) fn find(&self, kind: &str, name: &str, namespace: Option<&str>, from: Object<'_>) -> Option<Object<'a>> {
        let nearest =
            self.named.nearest(Key { name, namespace, group_kind: ("", kind) }, &Location::of(from.manifest))?;
        let chosen = nearest.chosen().object;
        nearest.rival().is_none_or(|rival| rival.object.namespace() == chosen.namespace()).then_some(chosen)
    }

    /// The name of the legacy Cluster in a namespace, if there is exactly one.
    pub(super) fn only_cluster(&self, namespace: Option<&str>) -> Option<&'a str> {
        let clusters: &HashMap<Option<&str>, _> = &self.only_cluster;
        *clusters.get(&namespace)?
    }

    /// Whether a kustomization among the inputs uses a file as a patch.
    pub(super) fn is_kustomize_patch(&self, file: &Manifest) -> bool {
        self.patch_files.contains(file)
    }
}
