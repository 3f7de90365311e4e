//! The rules that check Kubernetes' version skew policy across the objects of one cluster. They run for Cluster,
//! KubeadmControlPlane, MachineDeployment, MachineSet, MachinePool and Machine, and look up the other objects.
//!
//! A management cluster does not check the policy, so all findings are warnings.

mod components;

use std::collections::{BTreeMap, HashMap};

use capikit_meta::{
    Kind, KubernetesVersion,
    skew::{self, Minor},
};
use capikit_v1beta2::{
    Cluster, KubeadmControlPlane, Machine, MachineDeployment, MachinePool, MachineSet, cluster::MachineSpec, labels,
};
use k8s_openapi::Resource;

use self::components::{ByMinor, ClusterSummary, Component, Members};
use crate::{
    check::{Check, path},
    related::Related,
    rule::{CheckRule, rules},
    shared::{machine_kinds::DescribesMachine, message::join_sorted_names, metadata::label},
};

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
        let cluster = ClusterSummary::find(object.cluster_name(), check);
        if object.is_control_plane() {
            return check_api_server_skew(&own, &at, object.cluster_name(), &cluster, check);
        }
        // If the cluster declares a version, a worker Machine is compared with that alone. A control plane Machine that
        // is out of step then gets one warning, in place of one on each worker.
        let mut servers = cluster.declared_api_servers(object.cluster_name(), check);
        if K::KIND != Machine::KIND || servers.is_empty() {
            servers.extend(Members::of::<Machine>(object.cluster_name(), check).control_plane.firsts.iter().cloned());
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
        let cluster = ClusterSummary::find(object.cluster_name(), check);
        if object.adds_machines()
            && !object.is_control_plane()
            && let Some(plane) = cluster.declared_api_servers(object.cluster_name(), check).first()
            && let Some(message) = kubeadm_warning(&config.kind, &own.version, &plane.name, &plane.version)
        {
            check.warning(path(K::MACHINE).join("version"), format!("in {}, {message}", own.name));
        }
    }

    rules![
        /// Warns if the version is outside the skew policy of the cluster's topology, control plane or API servers.
        version_skew as Advisory,
        /// Warns if kubeadm is to bootstrap new machines at another minor than the control plane's.
        kubeadm_skew as Advisory,
    ]
}

pub(super) fn cluster_checks() -> Vec<CheckRule<Cluster>> {
    fn version_skew(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
        let (name, cluster) = (cluster.metadata.name.as_deref().unwrap_or_default(), ClusterSummary::of(cluster));
        if let Some(own) = cluster.topology_version(name, check) {
            check_api_server_skew(own, "spec.topology.version", name, &cluster, check);
        }
    }
    rules![
        /// Warns if the control plane or a worker is outside the skew policy of the topology's version.
        version_skew as Advisory,
    ]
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
            let cluster = ClusterSummary::find(&name, check);
            check_api_server_skew(&own, "spec.version", &name, &cluster, check);
        }
    }
    rules![
        /// Warns if the version goes down by more than a minor, or if the topology, a Machine or a group of workers is
        /// outside its skew policy.
        version_skew as Advisory,
    ]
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
    cluster: &ClusterSummary,
    check: &mut Check<'_, K>,
) {
    let declared = ByMinor::from_iter(&cluster.declared_api_servers(name, check));
    let members @ [machines, ..] = &[
        Members::of::<Machine>(name, check),
        Members::of::<MachineDeployment>(name, check),
        Members::of::<MachineSet>(name, check),
        Members::of::<MachinePool>(name, check),
    ];
    let (peers, workers) = ([&declared, &machines.control_plane], members.each_ref().map(|kind| &kind.workers));

    // The lookup may hold the stored form of the object being checked, which must not be compared with itself.
    for (others, omitted, allowed, noun) in [
        (&peers[..], Some(&*own.name), skew::peers_for(&own.version), "other API servers"),
        (&workers[..], None, skew::kubelets_for(&own.version), "kubelets"),
    ] {
        let mut outside = BTreeMap::<Minor, Vec<_>>::new();
        for (&minor, names) in others.iter().flat_map(|all| &all.names).filter(|(minor, _)| !allowed.contains(**minor))
        {
            outside.entry(minor).or_default().push(names.as_slice());
        }
        for (minor, lists) in outside {
            let Some(names) = join_sorted_names(&lists, omitted) else { continue };
            let message =
                format!("{} at {} allows {noun} at {allowed}; at {minor} there is {names}", own.name, own.version);
            check.warning(path(at), message);
        }
    }
}

/// The name of the Cluster that a control plane belongs to. Until a controller has given the control plane a label or
/// an owner reference, this has to search for the Cluster that refers to it.
fn cluster_of(plane: &KubeadmControlPlane, check: &Check<'_, KubeadmControlPlane>) -> Option<String> {
    let mut owners = plane.metadata.owner_references.iter().flatten();
    let named =
        label(plane, labels::CLUSTER_NAME).or_else(|| Some(&owners.find(|owner| owner.kind == Cluster::KIND)?.name));
    named.map(str::to_owned).or_else(|| {
        let name = plane.metadata.name.as_deref()?;
        let namesake = check.find::<Cluster>(check.namespace, name.trim_end_matches("-control-plane"));
        if let Some((_, cluster)) = namesake.and_then(|found| plane_and_cluster(&found)).filter(|(own, _)| own == name)
        {
            return cluster;
        }
        // Of several Clusters that refer to one control plane, the first counts.
        let by_plane = check.list::<Cluster>(Some(check.namespace)).derived(|clusters| {
            ClustersByPlane(clusters.iter().rev().filter_map(|found| plane_and_cluster(found)).collect())
        });
        by_plane.0.get(name)?.clone()
    })
}

/// The name of each Cluster, by that of its KubeadmControlPlane.
#[derive(Default)]
struct ClustersByPlane(HashMap<String, Option<String>>);

/// The name of the KubeadmControlPlane that a Cluster refers to, and its own.
fn plane_and_cluster(cluster: &Related) -> Option<(String, Option<String>)> {
    let cluster = cluster.peek();
    let target = &cluster["spec"]["controlPlaneRef"];
    let plane = target["name"].as_str().filter(|_| target["kind"] == KubeadmControlPlane::KIND)?;
    Some((plane.into(), cluster["metadata"]["name"].as_str().map(Into::into)))
}
