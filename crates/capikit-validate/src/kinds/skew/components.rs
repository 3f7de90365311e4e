//! The API servers and the kubelets of a cluster, as its objects describe them.
//!
//! Each object of a cluster is compared with all the others. So only a name and a version are kept of a related object,
//! and those of one kind are indexed by minor once for the whole cluster.

use std::{collections::BTreeMap, sync::Arc};

use capikit_class::field::non_empty;
use capikit_meta::{
    Kind, KubernetesVersion,
    skew::{self, Minor},
};
use capikit_v1beta2::{Cluster, KubeadmControlPlane};

use super::HasKubelets;
use crate::{
    check::Check,
    related::Related,
    shared::cluster::{find_class, running_versions},
};

/// The API servers or kubelets that one object describes: their version, and the object's name for messages.
#[derive(Clone)]
pub(in crate::kinds) struct Component {
    pub(super) name: Arc<str>,
    pub(super) version: KubernetesVersion,
}

impl Component {
    fn new(name: &str, version: Option<&str>) -> Option<Self> {
        Some(Self { version: KubernetesVersion::parse_tolerant(version?).ok()?, name: name.into() })
    }

    pub(super) fn of<K: Kind>(object: &K, version: Option<&str>) -> Option<Self> {
        Self::new(&format!("{} {}", K::KIND, object.metadata().name.as_deref().unwrap_or_default()), version)
    }
}

/// Components by their minor, which is all that the skew policy goes by.
#[derive(Default)]
pub(super) struct ByMinor {
    /// The first component of each minor, in the order in which they came.
    pub(super) firsts: Vec<Component>,
    /// Sorted, and each once.
    pub(super) names: BTreeMap<Minor, Vec<Arc<str>>>,
}

impl<'a> FromIterator<&'a Component> for ByMinor {
    fn from_iter<I: IntoIterator<Item = &'a Component>>(components: I) -> Self {
        let Self { mut firsts, mut names } = Self::default();
        for component in components {
            let of_minor = names.entry((&component.version).into()).or_default();
            firsts.extend(of_minor.is_empty().then(|| component.clone()));
            of_minor.push(component.name.clone());
        }
        for of_minor in names.values_mut() {
            of_minor.sort_unstable();
            of_minor.dedup();
        }
        Self { firsts, names }
    }
}

/// The objects of one kind in one cluster.
#[derive(Default)]
pub(super) struct Members {
    pub(super) control_plane: ByMinor,
    pub(super) workers: ByMinor,
}

struct Member {
    component: Component,
    is_control_plane: bool,
}

impl Members {
    pub(super) fn of<M: HasKubelets>(cluster: &str, check: &Check<'_, impl Kind>) -> Arc<Self> {
        let read = |related: &Related| {
            let object: M = related.read(check.scheme)?;
            Some(Member { component: object.component()?, is_control_plane: object.is_control_plane() })
        };
        check.in_cluster::<M>(cluster).derived(|objects| {
            let members = Vec::from_iter(objects.iter().filter_map(|related| related.derived(|| read(related))));
            let [control_plane, workers] = [true, false].map(|wanted| {
                members.iter().filter(|member| member.is_control_plane == wanted).map(|one| &one.component).collect()
            });
            Self { control_plane, workers }
        })
    }
}

/// What a Cluster says about its API servers.
#[derive(Default)]
pub(super) struct ClusterSummary {
    /// The group, the kind and the name of its control plane.
    control_plane: Option<[Box<str>; 3]>,
    topology: Option<Box<TopologySummary>>,
}

struct TopologySummary {
    component: Component,
    class_namespace: Option<String>,
    class_name: String,
}

impl ClusterSummary {
    pub(super) fn of(Cluster { metadata, spec, .. }: &Cluster) -> Self {
        let control_plane = non_empty(&spec.control_plane_ref);
        let control_plane = control_plane.map(|one| [&one.api_group, &one.kind, &one.name].map(|text| (**text).into()));
        let topology = spec.topology.as_ref().and_then(|topology| {
            let name = format!("the topology of Cluster {}", metadata.name.as_deref().unwrap_or_default());
            Some(Box::new(TopologySummary {
                component: Component::new(&name, Some(&topology.version))?,
                class_namespace: topology.class_ref.namespace.clone(),
                class_name: topology.class_ref.name.clone(),
            }))
        });
        Self { control_plane, topology }
    }

    /// That of the Cluster `name`. It is empty if the lookup lacks the Cluster.
    pub(super) fn find(name: &str, check: &Check<'_, impl Kind>) -> Arc<Self> {
        let summary = |found: Arc<Related>| found.derived(|| Some(Self::of(&found.read(check.scheme)?)));
        check.find::<Cluster>(check.namespace, name).and_then(summary).unwrap_or_default()
    }

    /// The API server versions that the objects of the cluster `name` declare: first the wanted and the running versions
    /// of its control plane, which may be of any kind, and then the version of its topology.
    pub(super) fn declared_api_servers(&self, name: &str, check: &Check<'_, impl Kind>) -> Vec<Component> {
        let plane = self.control_plane(name, check);
        let of_plane = plane.iter().flat_map(|plane| plane.wanted.iter().chain(&plane.running));
        of_plane.chain(self.topology_version(name, check)).cloned().collect()
    }

    /// The version of the topology. `None` while it is more than one minor ahead of the control plane and the
    /// ClusterClass plans the steps between, because it is then only the target of the upgrade.
    pub(super) fn topology_version(&self, name: &str, check: &Check<'_, impl Kind>) -> Option<&Component> {
        let TopologySummary { component, class_namespace, class_name } = self.topology.as_deref()?;
        let is_far_ahead = || {
            let plane = self.control_plane(name, check)?;
            Some(skew::peers_for(&plane.wanted.as_ref()?.version).newest < (&component.version).into())
        };
        let has_route = find_class(class_namespace.as_deref(), class_name, check)
            .is_some_and(|class| !class.spec.kubernetes_versions.is_empty() || class.spec.upgrade.is_some());
        (!(has_route && is_far_ahead() == Some(true))).then_some(component)
    }

    /// The control plane of the cluster `name`: the one that its Cluster refers to, or else a KubeadmControlPlane with
    /// the cluster's label.
    fn control_plane(&self, name: &str, check: &Check<'_, impl Kind>) -> Option<Arc<ControlPlaneSummary>> {
        let get = |[group, kind, name]: &[Box<str>; 3]| check.get_any(group, kind, check.namespace, name);
        let labelled = || check.in_cluster::<KubeadmControlPlane>(name).objects().last().cloned();
        let found = self.control_plane.as_ref().and_then(get).or_else(labelled)?;
        found.derived(|| Some(ControlPlaneSummary::of(&found)))
    }
}

/// The versions of a control plane of any kind.
struct ControlPlaneSummary {
    wanted: Option<Component>,
    running: Box<[Component]>,
}

impl ControlPlaneSummary {
    fn of(plane: &Related) -> Self {
        let plane = plane.peek();
        let [kind, name, wanted] =
            ["/kind", "/metadata/name", "/spec/version"].map(|field| plane.pointer(field)?.as_str());
        let name = format!("{} {}", kind.unwrap_or_default(), name.unwrap_or_default());
        let running = |version| Component::new(&format!("the running {name}"), Some(version));
        let running = running_versions(&plane).into_iter().filter_map(running).collect();
        Self { wanted: Component::new(&name, wanted), running }
    }
}
