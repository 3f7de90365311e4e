//! The rules of Cluster. This file has those on its name, references, network and the settings of its topology. The
//! submodules have those on the topology's ClusterClass, version, pinned workers and variables.

mod class;
mod pins;
mod progress;
mod variable_defaults;
mod variables;
mod version;

use capikit_class::field::non_empty;
use capikit_go::net;
use capikit_machinery::names;
use capikit_v1beta2::{Cluster, annotations, cluster::Topology};

use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::{
        cluster::topology,
        groups::{metadata as topology_metadata, rollout as topology_rollout, taints as topology_taints},
        machine,
        metadata::annotation,
    },
};

impl Rules for Cluster {
    fn defaults() -> Vec<DefaultRule<Self>> {
        let own: Vec<DefaultRule<Self>> = rules![
            /// `spec.topology.version` and the `version` of each worker get a leading `v` if they have none.
            default_version_prefix,
        ];
        own.into_iter().chain(variable_defaults::rules()).collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// `metadata.name` can be the value of a label, so it has at most 63 characters.
            name_label_value,
            /// `spec` has an `infrastructureRef`, a `controlPlaneRef` or a `topology`.
            needs_ref_or_topology,
            /// On update, `spec.infrastructureRef` is not removed.
            infrastructure_ref_removed,
            /// On update, `spec.controlPlaneRef` is not removed.
            control_plane_ref_removed,
            /// The `cidrBlocks` of pods and services are IPv4 or IPv6 ranges.
            cidr,
            /// On update, `spec.topology` is not removed.
            topology_removed,
            /// On update, `spec.topology` is not added, unless the Cluster has the annotation
            /// `unsafe.topology.cluster.x-k8s.io/disable-update-class-name-check`.
            topology_added,
            /// The labels and annotations of the topology's control plane and workers are well-formed.
            topology_metadata,
            /// A MachineDeployment's `maxSurge` and `maxUnavailable` are integers or percentages, and not both 0.
            topology_rollout,
            /// The taints of the topology's control plane and workers have valid keys that are not reserved.
            topology_taints,
            /// With a topology, the annotation `topology.cluster.x-k8s.io/upgrade-concurrency` is a positive integer.
            upgrade_concurrency,
        ];
        let parts = [
            super::gates::cluster_checks(),
            own,
            class::checks(),
            version::checks(),
            pins::checks(),
            super::skew::cluster_checks(),
            variables::checks(),
        ];
        parts.into_iter().flatten().collect()
    }
}

fn default_version_prefix(cluster: &mut Cluster, _: &mut Check<'_, Cluster>) {
    if let Some(topology) = cluster.spec.topology.as_mut().filter(|topology| **topology != Topology::default()) {
        machine::prefix_version(&mut topology.version);
        let Some(workers) = &mut topology.workers else { return };
        let deployments = workers.machine_deployments.iter_mut().map(|entry| &mut entry.version);
        let pins = deployments.chain(workers.machine_pools.iter_mut().map(|entry| &mut entry.version));
        pins.flatten().filter(|pin| !pin.is_empty()).for_each(machine::prefix_version);
    }
}

fn name_label_value(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(Err(why)) = cluster.metadata.name.as_deref().map(names::label_value) {
        check.error(path("metadata.name"), format!("becomes the value of a label, so it {why}"));
    }
}

fn needs_ref_or_topology(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let reference = non_empty(&cluster.spec.infrastructure_ref).or(non_empty(&cluster.spec.control_plane_ref));
    if reference.is_none() && topology(cluster).is_none() {
        check.error(path("spec"), "needs an infrastructureRef, a controlPlaneRef or a topology");
    }
}

fn infrastructure_ref_removed(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    forbid_removal(cluster, "spec.infrastructureRef", |cluster| non_empty(&cluster.spec.infrastructure_ref), check);
}

fn control_plane_ref_removed(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    forbid_removal(cluster, "spec.controlPlaneRef", |cluster| non_empty(&cluster.spec.control_plane_ref), check);
}

fn topology_removed(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    forbid_removal(cluster, "spec.topology", topology, check);
}

/// Reports an error at `at` if the stored Cluster has `field` and the update removes it.
fn forbid_removal<T>(cluster: &Cluster, at: &str, field: fn(&Cluster) -> Option<&T>, check: &mut Check<'_, Cluster>) {
    if check.old.and_then(field).is_some() && field(cluster).is_none() {
        check.error(path(at), "cannot be removed once it is set; copy it from the stored Cluster");
    }
}

fn topology_added(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let escape = annotations::UNSAFE_DISABLE_CLASS_NAME_CHECK;
    if check.old.is_some_and(|old| topology(old).is_none_or(|old| old.class_ref.name.is_empty()))
        && topology(cluster).is_some()
        && annotation(cluster, escape).is_none()
    {
        let message = format!("cannot be added to an existing Cluster; make a new one, or force it with {escape}");
        check.error(path("spec.topology"), message);
    }
}

fn cidr(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(network) = &cluster.spec.cluster_network else { return };
    for (name, ranges) in [("pods", &network.pods), ("services", &network.services)] {
        let blocks = ranges.iter().flat_map(|ranges| &ranges.cidr_blocks);
        for (index, _) in blocks.enumerate().filter(|(_, block)| !net::is_cidr(block, |address| address.parse().ok())) {
            let at = path("spec.clusterNetwork").join(name).join("cidrBlocks").join(index);
            check.error(at, "must be an address and a prefix length, like 10.128.0.0/12 or fd00::/108");
        }
    }
}

fn upgrade_concurrency(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let key = annotations::TOPOLOGY_UPGRADE_CONCURRENCY;
    if topology(cluster).is_some()
        && annotation(cluster, key).is_some_and(|text| !matches!(text.parse::<i64>(), Ok(1..)))
    {
        check.error(path("metadata.annotations").join(key), "must be an integer of 1 or more");
    }
}
