//! The rules that check Kubernetes' version skew policy across the objects of one cluster. They run for Cluster,
//! KubeadmControlPlane, MachineDeployment, MachineSet, MachinePool and Machine, and look up the other objects.
//!
//! A management cluster does not check the policy, so all findings are warnings.

use std::{collections::BTreeMap, sync::Arc};

use capikit_meta::{
    Kind, KubernetesVersion,
    skew::{self, Minor},
};
use capikit_v1beta2::{
    Cluster, KubeadmControlPlane, Machine, MachineDeployment, MachinePool, MachineSet, cluster::MachineSpec, labels,
};
use k8s_openapi::Resource;

use crate::{
    check::{Check, path},
    lookup::Related,
    rule::{CheckRule, advisory, rules},
    shared::{
        cluster::{class_of, find_control_plane, running_versions},
        machine_kinds::DescribesMachine,
        message::join_names,
        metadata::label,
    },
};

/// The API servers or kubelets that one object describes: their version, and the object's name for messages.
pub(super) struct Component {
    name: String,
    version: KubernetesVersion,
}

impl Component {
    fn new(name: String, version: Option<&str>) -> Option<Self> {
        Some(Self { name, version: KubernetesVersion::parse_tolerant(version?).ok()? })
    }

    fn of<K: Kind>(object: &K, version: Option<&str>) -> Option<Self> {
        Self::new(format!("{} {}", K::KIND, object.metadata().name.as_deref().unwrap_or_default()), version)
    }
}

/// A kind whose machines run kubelets.
pub(super) trait HasKubelets: DescribesMachine + Send + Sync {
    /// Whether the object has or wants any machines. A MachineSet that a rollout has scaled to zero does not.
    fn has_machines(&self) -> bool {
        true
    }

    /// Whether the object may still bootstrap a new machine.
    fn adds_machines(&self) -> bool {
        self.has_machines()
    }

    fn component(&self) -> Option<Component> {
        Component::of(self, self.machine().version.as_deref()).filter(|_| self.has_machines())
    }
}

impl HasKubelets for MachineDeployment {}

impl HasKubelets for MachinePool {}

impl HasKubelets for MachineSet {
    fn has_machines(&self) -> bool {
        self.spec.replicas != Some(0)
    }
}

impl HasKubelets for Machine {
    fn adds_machines(&self) -> bool {
        self.spec.provider_id.is_none() && self.status.as_ref().is_none_or(|status| status.node_ref.is_none())
    }
}

pub(super) fn machine_checks<K: HasKubelets>() -> Vec<CheckRule<K>> {
    fn version_skew<K: HasKubelets>(object: &K, check: &mut Check<'_, K>) {
        let (Some(own), at) = (object.component(), format!("{}.version", K::MACHINE)) else { return };
        let cluster = check.get::<Cluster>(check.namespace, object.cluster_name());
        if object.is_control_plane() {
            return check_api_server_skew(&own, &at, object.cluster_name(), cluster.as_deref(), check);
        }
        // Comparing each worker Machine with all control plane Machines would take quadratic time. So a worker Machine
        // skips them if the cluster declares a version; the control plane Machines report the mismatch instead.
        let mut servers = declared_api_servers(object.cluster_name(), cluster.as_deref(), check);
        if K::KIND != Machine::KIND || servers.is_empty() {
            servers.extend(control_plane_machines(object.cluster_name(), check));
        }
        if let Some(server) = servers.iter().find(|server| !skew::kubelets_for(&server.version).contains(&own.version))
        {
            let (Component { name, version }, allowed) = (server, skew::kubelets_for(&server.version));
            check.warning(
                path(&at),
                format!("{} is at {}, and {name} at {version} allows only {allowed}", own.name, own.version),
            );
        }
    }

    fn kubeadm_skew<K: HasKubelets>(object: &K, check: &mut Check<'_, K>) {
        let MachineSpec { bootstrap, .. } = object.machine();
        let (Some(own), Some(config)) = (object.component(), &bootstrap.config_ref) else { return };
        let cluster = check.get::<Cluster>(check.namespace, object.cluster_name());
        if object.adds_machines()
            && !object.is_control_plane()
            && let Some(plane) = declared_api_servers(object.cluster_name(), cluster.as_deref(), check).first()
            && let Some(message) = kubeadm_warning(&config.kind, &own.version, &plane.name, &plane.version)
        {
            check.warning(path(K::MACHINE).join("version"), format!("in {}, {message}", own.name));
        }
    }

    advisory(rules![
        /// Warns if the version is outside the skew policy of the cluster's topology, control plane or API servers.
        version_skew,
        /// Warns if kubeadm is to bootstrap new machines at another minor than the control plane's.
        kubeadm_skew,
    ])
}

pub(super) fn cluster_checks() -> Vec<CheckRule<Cluster>> {
    fn version_skew(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
        if let Some(own) = topology_version(cluster, check) {
            let name = cluster.metadata.name.as_deref().unwrap_or_default();
            check_api_server_skew(&own, "spec.topology.version", name, Some(cluster), check);
        }
    }
    advisory(rules![
        /// Warns if the control plane or a worker is outside the skew policy of the topology's version.
        version_skew,
    ])
}

pub(super) fn control_plane_checks() -> Vec<CheckRule<KubeadmControlPlane>> {
    fn version_skew(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
        let Some(own) = Component::of(plane, Some(&plane.spec.version)) else { return };
        // This warns only of a downgrade. The rule `version-skip` reports an upgrade that skips a minor, as an error.
        if let Some(stored) = check.old.and_then(|old| Component::of(old, Some(&old.spec.version)))
            && skew::peers_for(&stored.version).oldest > (&own.version).into()
        {
            let allowed = skew::peers_for(&stored.version);
            let message =
                format!("{} moves one minor at a time, so from {} only to {allowed}", own.name, stored.version);
            return check.warning(path("spec.version"), message);
        }
        if let Some(name) = cluster_of(plane, check) {
            let cluster = check.get::<Cluster>(check.namespace, &name);
            check_api_server_skew(&own, "spec.version", &name, cluster.as_deref(), check);
        }
    }
    advisory(rules![
        /// Warns if the version goes down by more than a minor, or if the topology, a Machine or a group of workers is
        /// outside its skew policy.
        version_skew,
    ])
}

/// The warning for a worker at the version `own` that is within the skew policy but may still fail to join, because
/// kubeadm must be at the control plane's minor. `plane` and `version` are the control plane's name and version.
pub(super) fn kubeadm_warning(
    bootstrap_kind: &str,
    own: &KubernetesVersion,
    plane: &str,
    version: &KubernetesVersion,
) -> Option<String> {
    let (is_kubeadm, allowed) =
        (matches!(bootstrap_kind, "KubeadmConfig" | "KubeadmConfigTemplate"), skew::kubelets_for(version));
    (is_kubeadm && allowed.contains(own) && allowed.newest != own.into()).then(|| {
        format!(
            "new machines at {own} may fail to join {plane} at {version}, because kubeadm must be at {}",
            allowed.newest
        )
    })
}

/// Checks `own`, an API server of the cluster `name`, against the cluster's other API servers and all its kubelets.
/// Warnings are reported at the path `at`.
fn check_api_server_skew<K: Kind>(
    own: &Component,
    at: &str,
    name: &str,
    cluster: Option<&Cluster>,
    check: &mut Check<'_, K>,
) {
    let mut peers = declared_api_servers(name, cluster, check);
    peers.extend(control_plane_machines(name, check));
    // The lookup may hold the stored form of the object being checked, which must not be compared with itself.
    peers.retain(|peer| peer.name != own.name);
    let workers = [
        workers::<MachineDeployment, _>(name, check),
        workers::<MachineSet, _>(name, check),
        workers::<MachinePool, _>(name, check),
        workers::<Machine, _>(name, check),
    ];
    let workers = workers.into_iter().flatten().collect();

    for (others, allowed, noun) in [
        (peers, skew::peers_for(&own.version), "other API servers"),
        (workers, skew::kubelets_for(&own.version), "kubelets"),
    ] {
        let mut outside = BTreeMap::<Minor, Vec<_>>::new();
        for Component { name, version } in others.into_iter().filter(|other| !allowed.contains(&other.version)) {
            outside.entry((&version).into()).or_default().push(name);
        }
        for (minor, names) in outside {
            let message = format!(
                "{} at {} allows {noun} at {allowed}; at {minor} there is {}",
                own.name,
                own.version,
                join_names(names)
            );
            check.warning(path(at), message);
        }
    }
}

/// The API server versions that the objects of the cluster `name` declare: first the wanted and the running versions of
/// its control plane, which may be of any kind, and then the version of its topology.
fn declared_api_servers<K: Kind>(name: &str, cluster: Option<&Cluster>, check: &Check<'_, K>) -> Vec<Component> {
    let mut components = Vec::new();
    if let Some(plane) = control_plane(name, cluster, check) {
        let [kind, name, wanted] = ["/kind", "/metadata/name", "/spec/version"]
            .map(|field| plane.json().pointer(field).and_then(|value| value.as_str()));
        let name = format!("{} {}", kind.unwrap_or_default(), name.unwrap_or_default());
        components.extend(Component::new(name.clone(), wanted));
        for running in running_versions(&plane) {
            components.extend(Component::new(format!("the running {name}"), Some(running)));
        }
    }
    components.extend(cluster.and_then(|cluster| topology_version(cluster, check)));
    components
}

/// The control plane of the cluster `name`: the one that its Cluster refers to, or else a KubeadmControlPlane with the
/// cluster's label.
fn control_plane<K: Kind>(name: &str, cluster: Option<&Cluster>, check: &Check<'_, K>) -> Option<Arc<Related>> {
    let labelled =
        || check.lookup.in_cluster(KubeadmControlPlane::GROUP, KubeadmControlPlane::KIND, check.namespace, name).pop();
    cluster.and_then(|cluster| find_control_plane(cluster, check)).or_else(labelled)
}

/// The version of the Cluster's topology. `None` while it is more than one minor ahead of the control plane and the
/// ClusterClass plans the steps between, because it is then only the target of the upgrade.
fn topology_version<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<Component> {
    let name = cluster.metadata.name.as_deref().unwrap_or_default();
    let own =
        Component::new(format!("the topology of Cluster {name}"), Some(&cluster.spec.topology.as_ref()?.version))?;
    let is_far_ahead = || {
        let plane = Component::new(
            String::new(),
            control_plane(name, Some(cluster), check)?.json()["spec"]["version"].as_str(),
        )?;
        Some(skew::peers_for(&plane.version).newest < (&own.version).into())
    };
    let has_route = class_of(cluster, check)
        .is_some_and(|class| !class.spec.kubernetes_versions.is_empty() || class.spec.upgrade.is_some());
    (!(has_route && is_far_ahead() == Some(true))).then_some(own)
}

fn control_plane_machines<K: Kind>(name: &str, check: &Check<'_, K>) -> Vec<Component> {
    let machines = check.in_cluster::<Machine>(name);
    machines.iter().filter(|machine| machine.is_control_plane()).filter_map(|machine| machine.component()).collect()
}

fn workers<W: HasKubelets, K: Kind>(name: &str, check: &Check<'_, K>) -> Vec<Component> {
    let found = check.in_cluster::<W>(name);
    found.iter().filter(|worker| !worker.is_control_plane()).filter_map(|worker| worker.component()).collect()
}

/// The name of the Cluster that a control plane belongs to. Until a controller has given the control plane a label or
/// an owner reference, this has to search for the Cluster that refers to it.
fn cluster_of(plane: &KubeadmControlPlane, check: &Check<'_, KubeadmControlPlane>) -> Option<String> {
    let mut owners = plane.metadata.owner_references.iter().flatten();
    let named =
        label(plane, labels::CLUSTER_NAME).or_else(|| Some(&owners.find(|owner| owner.kind == Cluster::KIND)?.name));
    named.map(str::to_owned).or_else(|| {
        let name = plane.metadata.name.as_deref()?;
        let refers = |cluster: &Arc<Related>| {
            let target = &cluster.json()["spec"]["controlPlaneRef"];
            target["name"] == name && target["kind"] == KubeadmControlPlane::KIND
        };
        let namesake =
            check.get_any(Cluster::GROUP, Cluster::KIND, check.namespace, name.trim_end_matches("-control-plane"));
        let all = || check.lookup.list(Cluster::GROUP, Cluster::KIND, Some(check.namespace)).into_iter().find(refers);
        Some(namesake.filter(refers).or_else(all)?.json()["metadata"]["name"].as_str()?.to_owned())
    })
}
