//! What holds for all objects of a kind, such as whether they can move. It comes from the scheme and from the CRDs in
//! the dump.

use std::collections::HashMap;

use capikit_scheme::Scheme;
use capikit_v1beta2::{Cluster, ClusterClass, ClusterResourceSet};
use serde_json::Value;

use crate::{
    manifest::Object,
    object_id::{CONFIG_MAP, CRD, GroupKind, SECRET, group_kind, is_built_in},
};

/// The label on the CRDs that `clusterctl init` has installed.
pub(super) const INSTALLED_LABEL: &str = "clusterctl.cluster.x-k8s.io";
/// The label that makes clusterctl move an object, or all objects of a CRD.
pub(super) const MOVE_LABEL: &str = "clusterctl.cluster.x-k8s.io/move";
/// Like [`MOVE_LABEL`], and what those objects own moves with them.
const MOVE_HIERARCHY_LABEL: &str = "clusterctl.cluster.x-k8s.io/move-hierarchy";

/// What moves on account of an object alone, without any other object asking for it. A greater rule moves more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveRule {
    /// The object moves only if another one takes it along.
    #[default]
    Nothing,
    /// The object moves.
    Itself,
    /// The object moves, and so does all that it owns.
    Hierarchy,
}

impl MoveRule {
    /// The rule that the move labels of an object or a CRD ask for.
    pub(super) fn by_labels(object: &Value) -> Self {
        match [MOVE_HIERARCHY_LABEL, MOVE_LABEL].map(|label| has_label(object, label)) {
            [true, _] => Self::Hierarchy,
            [false, true] => Self::Itself,
            [false, false] => Self::Nothing,
        }
    }
}

fn has_label(object: &Value, label: &str) -> bool {
    object["metadata"]["labels"].get(label).is_some()
}

/// What holds for all objects of one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct KindTraits {
    /// Whether the kind is in the scheme.
    pub(super) is_known: bool,
    /// Whether its objects move with all that they own even without a label, as Clusters do.
    pub(super) is_root: bool,
    /// Whether its objects can move at all. Kubernetes' own kinds cannot, except for Secrets and ConfigMaps.
    pub(super) can_move: bool,
    /// `None` where neither the scheme nor a CRD tells.
    pub(super) is_namespaced: Option<bool>,
    /// What the move labels on the kind's CRD ask for.
    pub(super) crd_move_rule: MoveRule,
}

/// What a CRD in the dump says about its kind.
struct Crd {
    /// Whether the CRD has the [`INSTALLED_LABEL`].
    is_installed: bool,
    is_namespaced: bool,
    move_rule: MoveRule,
}

/// The sources of [`KindTraits`].
pub(super) struct Kinds {
    scheme: Scheme,
    /// By group and kind.
    crds: HashMap<(String, String), Crd>,
}

impl Kinds {
    pub(super) fn new<'a>(objects: impl Iterator<Item = Object<'a>>) -> Self {
        let crds = objects.filter(|object| object.group_kind() == Some(CRD));
        let crds = crds.filter_map(|object| {
            let value = object.to_value();
            let crd = Crd {
                is_installed: has_label(&value, INSTALLED_LABEL),
                is_namespaced: value["spec"]["scope"] != "Cluster",
                move_rule: MoveRule::by_labels(&value),
            };
            Some((defined_by(CRD, &value)?, crd))
        });
        Self { scheme: Scheme::cluster_api(), crds: crds.collect() }
    }

    pub(super) fn traits(&self, of: GroupKind<'_>) -> KindTraits {
        let (group, kind) = of;
        if [SECRET, CONFIG_MAP].contains(&of) {
            return KindTraits { can_move: true, is_namespaced: Some(true), ..KindTraits::default() };
        }
        let (known, crd) = (self.scheme.kind(group, kind), self.crds.get(&(group.into(), kind.into())));
        let is_cluster_api =
            group.strip_suffix(group_kind::<Cluster>().0).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        KindTraits {
            is_known: known.is_some(),
            is_root: [group_kind::<Cluster>(), group_kind::<ClusterClass>(), group_kind::<ClusterResourceSet>()]
                .contains(&of),
            can_move: is_cluster_api
                || crd.map_or(!is_built_in(group), |crd| crd.is_installed || crd.move_rule > MoveRule::Nothing),
            is_namespaced: known.map(|known| known.hub().namespaced).or(crd.map(|crd| crd.is_namespaced)),
            crd_move_rule: crd.map_or(MoveRule::Nothing, |crd| crd.move_rule),
        }
    }
}

/// The group and kind that an object defines, if `own`, its own group and kind, is that of a CRD.
pub(super) fn defined_by(own: GroupKind<'_>, object: &Value) -> Option<(String, String)> {
    let spec = (own == CRD).then(|| &object["spec"])?;
    Some((spec["group"].as_str()?.into(), spec["names"]["kind"].as_str()?.into()))
}
