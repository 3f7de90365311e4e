//! What holds for all objects of a kind, from the CRDs in the dump and from the scheme.

use std::collections::HashMap;

use capikit_scheme::Scheme;
use capikit_v1beta2::{Cluster, ClusterClass, ClusterResourceSet};
use serde_json::Value;

use super::id::{CONFIG_MAP, GroupKind, SECRET, group_kind, group_of};
use crate::Object;

/// The label on the CRDs that `clusterctl init` has installed.
pub(super) const INSTALLED: &str = "clusterctl.cluster.x-k8s.io";
pub(super) const MOVE: &str = "clusterctl.cluster.x-k8s.io/move";
const MOVE_HIERARCHY: &str = "clusterctl.cluster.x-k8s.io/move-hierarchy";
const CRD: GroupKind<'_> = ("apiextensions.k8s.io", "CustomResourceDefinition");

/// What an object sets in motion by itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    #[default]
    Nothing,
    Itself,
    Hierarchy,
}

impl Reach {
    pub(super) fn by_labels(object: &Value) -> Self {
        match [MOVE_HIERARCHY, MOVE].map(|label| has_label(object, label)) {
            [true, _] => Self::Hierarchy,
            [false, true] => Self::Itself,
            [false, false] => Self::Nothing,
        }
    }
}

fn has_label(object: &Value, label: &str) -> bool {
    object["metadata"]["labels"].get(label).is_some()
}

#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// Whether it is one of the scheme's kinds.
    pub(super) is_known: bool,
    /// Whether it moves with its hierarchy without any label.
    pub(super) is_root: bool,
    pub(super) can_move: bool,
    /// `None` where neither the scheme nor a CRD tells.
    pub(super) is_namespaced: Option<bool>,
    pub(super) crd_reach: Reach,
}

struct Crd {
    is_installed: bool,
    is_namespaced: bool,
    reach: Reach,
}

pub(super) struct Kinds {
    scheme: Scheme,
    crds: HashMap<(String, String), Crd>,
}

impl Kinds {
    pub(super) fn new<'a>(objects: impl Iterator<Item = Object<'a>>) -> Self {
        let crds = objects.filter(|object| object.api_version().map(group_of).zip(object.kind()) == Some(CRD));
        let crds = crds.filter_map(|object| {
            let value = object.to_value();
            let crd = Crd {
                is_installed: has_label(&value, INSTALLED),
                is_namespaced: value["spec"]["scope"] != "Cluster",
                reach: Reach::by_labels(&value),
            };
            Some((defined_by(CRD, &value)?, crd))
        });
        Self { scheme: Scheme::cluster_api(), crds: crds.collect() }
    }

    pub(super) fn traits(&self, of: GroupKind<'_>) -> Traits {
        let (group, kind) = of;
        if [SECRET, CONFIG_MAP].contains(&of) {
            return Traits { can_move: true, is_namespaced: Some(true), ..Traits::default() };
        }
        let (known, crd) = (self.scheme.kind(group, kind), self.crds.get(&(group.into(), kind.into())));
        let is_cluster_api =
            group.strip_suffix(group_kind::<Cluster>().0).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        let is_built_in = !group.contains('.') || group.ends_with(".k8s.io");
        Traits {
            is_known: known.is_some(),
            is_root: [group_kind::<Cluster>(), group_kind::<ClusterClass>(), group_kind::<ClusterResourceSet>()]
                .contains(&of),
            can_move: is_cluster_api || crd.map_or(!is_built_in, |crd| crd.is_installed || crd.reach > Reach::Nothing),
            is_namespaced: known.map(|known| known.hub().namespaced).or(crd.map(|crd| crd.is_namespaced)),
            crd_reach: crd.map_or(Reach::Nothing, |crd| crd.reach),
        }
    }
}

/// The group and kind that an object defines, if it is a CRD.
pub(super) fn defined_by(own: GroupKind<'_>, object: &Value) -> Option<(String, String)> {
    let spec = (own == CRD).then(|| &object["spec"])?;
    Some((spec["group"].as_str()?.into(), spec["names"]["kind"].as_str()?.into()))
}
