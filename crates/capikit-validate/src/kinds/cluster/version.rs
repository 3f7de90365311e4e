//! The rules of Cluster for `spec.topology.version`: its format, which versions it may change to, and that it does not
//! change while an upgrade is still running.

use capikit_class::field::non_empty;
use capikit_meta::KubernetesVersion;
use capikit_v1beta2::{Cluster, annotations};

use super::progress::{self, NotRunning, Workers};
use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
    shared::{
        cluster::{class_of, topology},
        machine,
        message::join_names,
        metadata::annotation,
    },
};

pub(super) const VERSION: &str = "spec.topology.version";
const LAST_UPGRADE_HOOK: &str = "AfterClusterUpgrade";

pub(super) fn checks() -> Vec<CheckRule<Cluster>> {
    rules![
        /// `spec.topology.version` is a `v` and a semantic version.
        topology_version_format,
        /// If the class lists `kubernetesVersions`, the version is one of them, letter for letter.
        version_not_in_class,
        /// On update, the stored version can be read as a semantic version.
        topology_version_unparsable,
        /// On update, the version does not go down. Pre-release and build parts do not count.
        topology_version_decrease,
        /// On update, the version goes up by one minor release at most, unless the class lists `kubernetesVersions` or
        /// has a `generateUpgradePlanExtension`.
        topology_version_skip,
        /// The version does not change while the hook `AfterClusterUpgrade` is pending.
        topology_version_hook_pending,
        /// The version changes only once the control plane exists, and runs the stored version. Where manifests
        /// cannot tell, this is a warning.
        topology_version_control_plane_busy,
        /// The version changes only once the topology's MachineDeployments, their Machines and its MachinePools run the
        /// stored version, pinned ones aside. A pool's `status.versions` stands in for its Nodes.
        topology_version_workers_busy as RecentLists,
        /// Warns on update that `unsafe.topology.cluster.x-k8s.io/disable-update-version-check` turns off the five
        /// rules above.
        topology_version_check_disabled,
    ]
}

/// An update that changes the topology's version, on a Cluster that has not turned the version checks off.
struct VersionChange<'a> {
    old: &'a Cluster,
    from: KubernetesVersion,
    to: KubernetesVersion,
}

impl<'a> VersionChange<'a> {
    fn of(cluster: &Cluster, check: &Check<'a, Cluster>) -> Option<Self> {
        let old = check.old.filter(|_| !is_exempt(cluster))?;
        let version = |cluster| KubernetesVersion::parse_tolerant(&topology(cluster)?.version).ok();
        let (from, to) = (version(old)?, version(cluster)?);
        (from != to).then_some(Self { old, from, to })
    }
}

/// Whether the Cluster has the annotation that turns off the checks of a version change.
fn is_exempt(cluster: &Cluster) -> bool {
    annotation(cluster, annotations::UNSAFE_DISABLE_VERSION_CHECK).is_some()
}

fn topology_version_format(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(topology) = topology(cluster) {
        machine::version(&topology.version, path(VERSION), check);
    }
}

fn version_not_in_class(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let (Some(topology), Some(class)) = (topology(cluster), class_of(cluster, check)) else { return };
    let offered = &class.spec.kubernetes_versions;
    if !offered.is_empty() && !offered.contains(&topology.version) {
        check.error(path(VERSION), format!("must be one of the class's kubernetesVersions: {}", join_names(offered)));
    }
}

/// Reports only a stored version that does not parse. `topology_version_format` reports a new one that does not.
fn topology_version_unparsable(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let (Some(old), Some(_)) = (check.old.and_then(topology), topology(cluster))
        && let Err(error) = KubernetesVersion::parse_tolerant(&old.version)
    {
        check.error(path(VERSION), format!("cannot be compared with the stored version: {error}"));
    }
}

fn topology_version_decrease(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let release = |version: &KubernetesVersion| (version.major(), version.minor(), version.patch());
    if let Some(VersionChange { from, to, .. }) = VersionChange::of(cluster, check)
        && to != KubernetesVersion::new(0, 0, 0)
        && release(&to) < release(&from)
    {
        check.error(path(VERSION), format!("cannot go down from {from}; a cluster can only be upgraded"));
    }
}

fn topology_version_skip(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(VersionChange { from, to, .. }) = VersionChange::of(cluster, check) else { return };
    let Some(class) = class_of(cluster, check) else { return };
    let planner = class.spec.upgrade.as_ref().and_then(|upgrade| upgrade.external.as_ref());
    let has_plan = !class.spec.kubernetes_versions.is_empty()
        || planner.is_some_and(|planner| non_empty(&planner.generate_upgrade_plan_extension).is_some());
    let (major, next) = (from.major(), from.minor().saturating_add(1));
    if !has_plan && (to.major(), to.minor()) > (major, next) {
        let mend = format!("go to v{major}.{next} first, or list the steps in the class's kubernetesVersions");
        check.error(path(VERSION), format!("is more than one minor release above {from}; {mend}"));
    }
}

/// Whether the hook `AfterClusterUpgrade` is pending, which means that the last upgrade has not finished.
pub(super) fn has_pending_hook(cluster: &Cluster) -> bool {
    annotation(cluster, annotations::PENDING_HOOKS).unwrap_or_default().split(',').any(|hook| hook == LAST_UPGRADE_HOOK)
}

fn topology_version_hook_pending(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if has_pending_hook(cluster) && VersionChange::of(cluster, check).is_some() {
        check.error(path(VERSION), format!("cannot change yet: the hook {LAST_UPGRADE_HOOK} has not finished"));
    }
}

fn topology_version_control_plane_busy(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(VersionChange { old, from, .. }) = VersionChange::of(cluster, check) else { return };
    match progress::check_control_plane_runs(old, &from, check) {
        Ok(()) => {}
        Err(NotRunning::Busy(why)) => {
            check.error(path(VERSION), format!("cannot change until the control plane runs {from}: {why}"));
        }
        Err(NotRunning::Unknown(why)) => check.unchecked(path(VERSION), progress::status_check_skipped(&why)),
    }
}

fn topology_version_workers_busy(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(VersionChange { old, from, .. }) = VersionChange::of(cluster, check) else { return };
    let workers = Workers::of(old, check);
    for worker in workers.unpinned() {
        if let Some(why) = workers.still_upgrading(worker, &from) {
            check.error(path(VERSION), format!("cannot change until {worker} runs {from}: {why}"));
            if check.suspects.is_empty() {
                check.suspects = workers.suspects(worker, &from);
            }
        }
    }
}

fn topology_version_check_disabled(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if is_exempt(cluster) && check.old.and_then(topology).and(topology(cluster)).is_some() {
        check.warning(
            path("metadata.annotations").join(annotations::UNSAFE_DISABLE_VERSION_CHECK),
            "lets downgrades, skipped releases and overlapping upgrades through; remove it when you are done",
        );
    }
}
