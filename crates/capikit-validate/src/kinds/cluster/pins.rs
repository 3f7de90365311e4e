//! The rules of Cluster for pinned workers.
//!
//! A pin is the `version` of an entry in the topology's `machineDeployments` or `machinePools`. It keeps that worker at
//! its own Kubernetes version, instead of following `spec.topology.version`.

use std::collections::HashMap;

use capikit_class::groups::{GroupKind, MachineGroup, MachineGroups};
use capikit_meta::{FieldPath, KubernetesVersion, skew};
use capikit_v1beta2::{Cluster, annotations};

use super::{
    progress::{self, NotRunning, Workers},
    version::{VERSION, has_pending_hook},
};
use crate::{
    check::{Check, path},
    kinds::skew::kubeadm_warning,
    rule::{CheckRule, rules},
    shared::{
        cluster::{class_of, find_control_plane, topology},
        machine,
        message::join_names,
    },
    version_order::ClassVersions,
};

pub(super) fn checks() -> Vec<CheckRule<Cluster>> {
    rules![
        /// A worker's `version`, its pin, is a `v` and a semantic version.
        pin_format,
        /// A pin is no higher than the topology's version. A pin that changes is no higher than the stored one either.
        pin_above_topology,
        /// A pin is within the skew policy of the topology's version, and one that changes within that of the stored
        /// version too. The topology's version cannot rise out of the reach of a stored pin, even if the same update
        /// raises that pin, because the worker still runs it.
        pin_skew,
        /// If the class lists `kubernetesVersions`, each pin is one of them.
        pin_not_in_class,
        /// On update, a pin does not go down, nor below the version that the worker runs.
        pin_decrease as RecentLists,
        /// On update, the first pin on an existing worker is the version that it has.
        pin_first as RecentLists,
        /// On update, a pin is removed only when it equals the topology's version.
        pin_removed,
        /// On update, no pin changes while the cluster is upgrading.
        pin_while_upgrading as RecentLists,
        /// A pinned worker has neither the `defer-upgrade` nor the `hold-upgrade-sequence` annotation.
        pin_with_hold,
        /// Warns of a pinned MachineDeployment or MachinePool that kubeadm bootstraps at another minor than the
        /// control plane's.
        pin_kubeadm_skew,
        /// Warns that Cluster API v1.14 does not know a worker's `version`.
        pin_unsupported,
    ]
}

/// A worker entry of the topology, with its pin in the request and in the stored Cluster. A pin that does not parse is
/// `None`.
struct PinnedWorker<'a> {
    group: MachineGroup<'a>,
    pin: Option<KubernetesVersion>,
    /// Whether the stored Cluster has the entry.
    existed: bool,
    stored_pin: Option<KubernetesVersion>,
    /// Whether the request is an update that sets, changes or removes the pin.
    changes: bool,
}

impl PinnedWorker<'_> {
    fn at(&self) -> FieldPath {
        self.group.path.join("version")
    }
}

/// The worker entries that have a pin in the request or in the stored Cluster.
fn pinned_workers<'a>(cluster: &'a Cluster, check: &Check<'_, Cluster>) -> Vec<PinnedWorker<'a>> {
    let old = check.old.filter(|old| topology(old).is_some());
    let stored = old.map(MachineGroups::groups).unwrap_or_default();
    let stored =
        HashMap::<_, _>::from_iter(stored.iter().map(|group| ((group.kind, group.name), group.pinned_version)));
    let read = |pin: Option<&str>| KubernetesVersion::parse_tolerant(pin?).ok();
    let entry = |group: MachineGroup<'a>| {
        let before = stored.get(&(group.kind, group.name)).copied();
        let (pin, stored_pin) = (read(group.pinned_version), read(before.flatten()));
        (group.pinned_version.is_some() || stored_pin.is_some()).then(|| PinnedWorker {
            changes: old.is_some() && pin != stored_pin,
            existed: before.is_some(),
            group,
            pin,
            stored_pin,
        })
    };
    cluster.groups().into_iter().filter_map(entry).collect()
}

/// The topology's version, if it parses.
fn version(cluster: &Cluster) -> Option<KubernetesVersion> {
    KubernetesVersion::parse_tolerant(&topology(cluster)?.version).ok()
}

/// The `kubernetesVersions` of the Cluster's class that parse. Their order decides which of two builds of one release
/// is the later.
fn class_versions(cluster: &Cluster, check: &Check<'_, Cluster>) -> ClassVersions {
    let class = class_of(cluster, check);
    let listed = class.iter().flat_map(|class| &class.spec.kubernetes_versions);
    listed.filter_map(|text| KubernetesVersion::parse_tolerant(text).ok()).collect()
}

fn pin_format(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    for group in cluster.groups() {
        group.pinned_version.inspect(|pin| machine::version(pin, group.path.join("version"), check));
    }
}

fn pin_above_topology(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let (wanted, stored) = (version(cluster), check.old.and_then(version));
    let listed = class_versions(cluster, check);
    for entry in pinned_workers(cluster, check) {
        let exceeds = |limit: &&KubernetesVersion| entry.pin.as_ref().is_some_and(|pin| listed.is_above(pin, limit));
        if let Some(wanted) = wanted.as_ref().filter(exceeds) {
            check.error(entry.at(), format!("cannot be above the topology's {wanted}"));
        } else if let Some(stored) = stored.as_ref().filter(exceeds).filter(|_| entry.changes) {
            let message = format!("cannot be above the {stored} that the control plane runs now; upgrade that first");
            check.error(entry.at(), message);
        }
    }
}

fn pin_skew(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let (wanted, stored) = (version(cluster), check.old.and_then(version));
    let upgrade_target = wanted.as_ref().filter(|_| stored.is_some() && stored != wanted);
    let is_too_old = |pin: &KubernetesVersion, plane: &KubernetesVersion| skew::kubelets_for(plane).oldest > pin.into();
    for entry in pinned_workers(cluster, check) {
        let mut control_planes = wanted.iter().chain(stored.iter().filter(|_| entry.changes));
        // If the topology's version moves and the pin stays, the version is the field at fault.
        if let Some(pin) = entry.pin.as_ref().filter(|_| entry.changes || upgrade_target.is_none())
            && let Some(plane) = control_planes.find(|plane| is_too_old(pin, plane))
        {
            let allowed = skew::kubelets_for(plane);
            check.error(entry.at(), format!("is too old for a control plane at {plane}, which allows {allowed}"));
        } else if let (Some(target), Some(pin)) = (upgrade_target, &entry.stored_pin)
            && is_too_old(pin, target)
        {
            let (oldest, MachineGroup { kind, name, .. }) = (skew::kubelets_for(target).oldest, &entry.group);
            let (state, when) =
                if entry.changes { ("still runs", ", in an update of its own") } else { ("is pinned at", "") };
            let worker = format!("the {} {name}, which {state} {pin}", kind.noun());
            check.error(path(VERSION), format!("is out of reach of {worker}; first raise that to {oldest}{when}"));
        }
    }
}

fn pin_not_in_class(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(class) = class_of(cluster, check) else { return };
    let offered = &class.spec.kubernetes_versions;
    for group in cluster.groups() {
        if group.pinned_version.is_some_and(|pin| !offered.is_empty() && offered.iter().all(|version| version != pin)) {
            let message = format!("must be one of the class's kubernetesVersions: {}", join_names(offered));
            check.error(group.path.join("version"), message);
        }
    }
}

/// On an update that changes pins: the entries whose pins change, the stored Cluster, and its existing workers.
fn changed_pins<'a, 'b>(
    cluster: &'a Cluster,
    check: &Check<'b, Cluster>,
) -> Option<(Vec<PinnedWorker<'a>>, &'b Cluster, Workers)> {
    let (old, mut entries) = (check.old?, pinned_workers(cluster, check));
    entries.retain(|entry| entry.changes);
    (!entries.is_empty()).then(|| (entries, old, Workers::of(old, check)))
}

fn pin_decrease(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some((entries, _, workers)) = changed_pins(cluster, check) else { return };
    let listed = class_versions(cluster, check);
    for entry in entries {
        let (Some(pin), Some(stored)) = (&entry.pin, &entry.stored_pin) else { continue };
        if listed.is_above(stored, pin) {
            check.error(entry.at(), format!("cannot go down from {stored}"));
        } else if let Some(running) = workers.version_of(&entry.group).filter(|running| listed.is_above(running, pin)) {
            check.error(entry.at(), format!("cannot be below the {running} that the worker runs"));
        }
    }
}

fn pin_first(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some((entries, old, workers)) = changed_pins(cluster, check) else { return };
    for entry in entries.iter().filter(|entry| entry.existed && entry.stored_pin.is_none()) {
        if let Some(current) = workers.version_of(&entry.group).or_else(|| version(old))
            && entry.pin.as_ref() != Some(&current)
        {
            check.error(entry.at(), format!("must start at the {current} that the worker has; raise it afterwards"));
        }
    }
}

fn pin_removed(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let versions = [version(cluster), check.old.and_then(version)];
    for entry in pinned_workers(cluster, check).iter().filter(|entry| entry.group.pinned_version.is_none()) {
        if let Some(pin) = &entry.stored_pin
            && let Some(other) = versions.iter().flatten().find(|version| *version != pin)
        {
            check.error(
                entry.at(),
                format!("cannot be removed while it is {pin}; first raise it to the topology's {other}"),
            );
        }
    }
}

fn pin_while_upgrading(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some((entries, old, workers)) = changed_pins(cluster, check) else { return };
    let Some(stored) = version(old) else { return };
    let control_plane_busy = match progress::check_control_plane_runs(old, &stored, check) {
        Ok(()) => None,
        // A control plane that does not exist does not block a change of a pin, although it does block a change of the
        // topology's version.
        Err(NotRunning::Busy(why)) => find_control_plane(old, check).and(Some(why)),
        Err(NotRunning::Unknown(why)) => {
            entries.iter().for_each(|entry| check.unchecked(entry.at(), progress::status_check_skipped(&why)));
            None
        }
    };
    let busy = (has_pending_hook(old) || has_pending_hook(cluster))
        .then(|| "the hook AfterClusterUpgrade has not finished".to_owned())
        .or(control_plane_busy)
        .or_else(|| {
            workers
                .unpinned()
                .find_map(|worker| Some(format!("{worker}: {}", workers.still_upgrading(worker, &stored)?)))
        });
    if let Some(why) = busy {
        entries
            .iter()
            .for_each(|entry| check.error(entry.at(), format!("cannot change until the cluster runs {stored}: {why}")));
    }
}

fn pin_with_hold(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    for group in cluster.groups().iter().filter(|group| group.pinned_version.is_some()) {
        let holds = [annotations::TOPOLOGY_DEFER_UPGRADE, annotations::TOPOLOGY_HOLD_UPGRADE_SEQUENCE];
        for key in holds.into_iter().filter(|key| group.has_annotation(key)) {
            check.error(
                group.path.join("version"),
                format!("holds the worker back already; remove the annotation {key}"),
            );
        }
    }
}

fn pin_kubeadm_skew(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let (Some(class), Some(control_plane)) = (class_of(cluster, check), version(cluster)) else { return };
    let Some(offered) = &class.spec.workers else { return };
    for entry in pinned_workers(cluster, check) {
        let bootstrap = match entry.group.key() {
            (GroupKind::MachinePool, name) => {
                offered.machine_pools.iter().find(|class| class.class == name).map(|class| &class.bootstrap)
            }
            (_, name) => {
                offered.machine_deployments.iter().find(|class| class.class == name).map(|class| &class.bootstrap)
            }
        };
        if let (Some(bootstrap), Some(pin)) = (bootstrap, &entry.pin)
            && let Some(message) = kubeadm_warning(&bootstrap.template_ref.kind, pin, "the topology", &control_plane)
        {
            check.warning(entry.at(), message);
        }
    }
}

fn pin_unsupported(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    for group in cluster.groups().iter().filter(|group| group.pinned_version.is_some()) {
        let message = "Cluster API v1.14 does not know this field: its CRD prunes or refuses it, \
                       and its controller upgrades the worker with the topology";
        check.warning(group.path.join("version"), message);
    }
}
