//! Plans the upgrade of a managed topology to a later Kubernetes version, within the version skew policy. A Cluster,
//! its ClusterClass and the target version come in, and the rollouts go out in order.
//!
//! A worker is *pinned* if its entry in the topology has a `version` of its own, its *pin*. A plan does not upgrade it.
//!
//! ```
//! use capikit::v1beta2::Cluster;
//! use capikit::validate::upgrade;
//!
//! let cluster: Cluster = capikit::from_json(r#"{"metadata": {"name": "edge"}, "spec": {"topology": {
//!     "version": "v1.30.2",
//!     "workers": {"machineDeployments": [{"name": "general"}]}
//! }}}"#)?;
//! let plan = upgrade::plan(&cluster, None, &"v1.32.1".parse()?)?;
//!
//! let steps: Vec<_> = plan.steps.iter().map(|step| format!("{} {}", step.name, step.to)).collect();
//! assert_eq!(steps, ["edge v1.31", "edge v1.32.1", "general v1.32.1"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use capikit_meta::{
    KubernetesVersion, ParseVersionError,
    skew::{self, Minor},
};
use capikit_v1beta2::{Cluster, ClusterClass, cluster::Topology};
use serde::{Serialize, Serializer};

use crate::version_order::ClassVersions;

/// The most minors that a plan may cross. No real upgrade is longer, so this catches a typo like v1.340.0.
const MAX_MINORS: u64 = 100;

/// The steps that upgrade a Cluster to a target version.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The rollouts, in order.
    pub steps: Vec<Step>,
}

/// One rollout. Neighboring steps of workers can run at the same time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What is rolled out.
    pub kind: Part,
    /// The name of the worker's entry in the topology; for the control plane, that of the Cluster.
    pub name: String,
    /// The version before the rollout.
    pub from: Stop,
    /// The version after the rollout.
    pub to: Stop,
}

/// The parts of a topology that have a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Part {
    /// The control plane.
    ControlPlane,
    /// An entry of `machineDeployments`.
    MachineDeployment,
    /// An entry of `machinePools`.
    MachinePool,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A version that the control plane or a worker has at some point of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// An exact version.
    Version(KubernetesVersion),
    /// Any version of this minor, because the ClusterClass lists no versions to choose from.
    Minor(Minor),
}

impl Stop {
    /// The major and minor number, such as v1.31.
    pub fn minor(&self) -> Minor {
        match self {
            Self::Version(version) => version.into(),
            Self::Minor(minor) => *minor,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => version.fmt(f),
            Self::Minor(minor) => minor.fmt(f),
        }
    }
}

impl Serialize for Stop {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The Cluster has no managed topology, and so no single version to upgrade.
    #[error("it has no spec.topology")]
    NoTopology,
    /// A version of the Cluster or its class cannot be read.
    #[error(transparent)]
    Version(#[from] ParseVersionError),
    /// The target is below the topology's version, has another major version, or is implausibly many minors ahead.
    #[error("there is no upgrade from {from} to {to}")]
    #[non_exhaustive]
    NoUpgrade {
        /// The topology's version.
        from: KubernetesVersion,
        /// The target.
        to: KubernetesVersion,
    },
    /// The class lists versions, and lacks the target or a minor on the way.
    #[error("its class has no {0} among its kubernetesVersions")]
    NotInClass(Stop),
    /// A worker is pinned at a later minor than the control plane's, which already violates the skew policy.
    #[error("the worker {name} is pinned at {pin}, ahead of the control plane")]
    #[non_exhaustive]
    PinAhead {
        /// The name of the worker's entry in the topology.
        name: String,
        /// The version that the worker is pinned at.
        pin: KubernetesVersion,
    },
    /// These pinned workers would be too old for a control plane at the target version.
    #[error("{}", Vec::from_iter(.0.iter().map(Blocker::to_string)).join("; "))]
    Blocked(Vec<Blocker>),
}

/// A pinned worker whose version is too old for the target of an upgrade.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocker {
    /// Which sort of worker it is.
    pub kind: Part,
    /// The name of the worker's entry in the topology.
    pub name: String,
    /// The version that the worker is pinned at.
    pub pin: KubernetesVersion,
    /// The lowest pin that would allow the upgrade.
    pub lowest: Stop,
    /// Whether `lowest` is above the control plane's current minor. The control plane must then be upgraded part of the
    /// way before the pin can be raised.
    pub needs_control_plane_first: bool,
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, name, pin, lowest, needs_control_plane_first } = self;
        write!(f, "the {kind} {name} is pinned at {pin}, and the lowest pin that would do is {lowest}")?;
        f.write_str(if *needs_control_plane_first { ", which takes an upgrade in stages" } else { "" })
    }
}

/// A worker entry of a topology.
struct Worker<'a> {
    kind: Part,
    name: &'a str,
    pin: Option<&'a str>,
}

fn workers(topology: &Topology) -> impl Iterator<Item = Worker<'_>> {
    let worker = |kind, name, pin: Option<_>| Worker { kind, name, pin: pin.filter(|pin: &&str| !pin.is_empty()) };
    topology.workers.iter().flat_map(move |workers| {
        let deployments = workers
            .machine_deployments
            .iter()
            .map(move |entry| worker(Part::MachineDeployment, &entry.name, entry.version.as_deref()));
        deployments.chain(
            workers
                .machine_pools
                .iter()
                .map(move |entry| worker(Part::MachinePool, &entry.name, entry.version.as_deref())),
        )
    })
}

/// The steps from the topology's version to `target`, with the fewest worker rollouts that the skew policy allows.
///
/// The control plane goes through each minor, at the latest version of it that the class lists. Builds of one release
/// are in the order of that list. Pinned workers are not upgraded.
///
/// # Errors
///
/// The target cannot be reached, or pinned workers are in the way.
pub fn plan(cluster: &Cluster, class: Option<&ClusterClass>, target: &KubernetesVersion) -> Result<Plan, Error> {
    let topology = cluster.spec.topology.as_ref().ok_or(Error::NoTopology)?;
    let current = KubernetesVersion::parse_tolerant(&topology.version)?;
    let listed = class.iter().flat_map(|class| &class.spec.kubernetes_versions);
    let listed: ClassVersions =
        listed.map(|version| KubernetesVersion::parse_tolerant(version)).collect::<Result<_, _>>()?;

    let route = route(&current, target, &listed)?;
    let blockers = blockers(topology, &current, target, &listed)?;
    if !blockers.is_empty() {
        return Err(Error::Blocked(blockers));
    }

    let mut steps = Vec::new();
    let (mut control_plane, mut followers) = (Stop::Version(current.clone()), Stop::Version(current));
    for (index, stop) in route.iter().enumerate() {
        let name = cluster.metadata.name.clone().unwrap_or_default();
        let from = std::mem::replace(&mut control_plane, stop.clone());
        steps.push(Step { kind: Part::ControlPlane, name, from, to: stop.clone() });

        // Workers are upgraded only at the end, or when the next stop would make them too old. They then go straight to
        // the control plane's version.
        if route.get(index + 1).is_none_or(|next| !skew::kubelets_for(next.minor()).contains(followers.minor())) {
            let from = std::mem::replace(&mut followers, stop.clone());
            let unpinned = workers(topology).filter(|worker| worker.pin.is_none());
            steps.extend(unpinned.map(|Worker { kind, name, .. }| Step {
                kind,
                name: name.into(),
                from: from.clone(),
                to: stop.clone(),
            }));
        }
    }
    Ok(Plan { steps })
}

/// The versions that the control plane goes through after `current`: one for each minor on the way, and `target`.
fn route(current: &KubernetesVersion, target: &KubernetesVersion, listed: &ClassVersions) -> Result<Vec<Stop>, Error> {
    if target == current {
        return Ok(Vec::new());
    }
    let is_in_reach = target.major() == current.major() && target.minor().saturating_sub(current.minor()) <= MAX_MINORS;
    if !is_in_reach || listed.is_above(current, target) {
        return Err(Error::NoUpgrade { from: current.clone(), to: target.clone() });
    }
    if !listed.offers(target) {
        return Err(Error::NotInClass(Stop::Version(target.clone())));
    }
    let between = (current.minor()..target.minor()).skip(1).map(|minor| Minor::new(target.major(), minor));
    let stops = between.map(|minor| match listed.latest_of(minor) {
        Some(latest) => Ok(Stop::Version(latest.clone())),
        None if listed.is_empty() => Ok(Stop::Minor(minor)),
        None => Err(Error::NotInClass(Stop::Minor(minor))),
    });
    stops.chain([Ok(Stop::Version(target.clone()))]).collect()
}

/// The pinned workers that are too old for `target`. Fails if a worker is pinned at a later minor than `current`.
fn blockers(
    topology: &Topology,
    current: &KubernetesVersion,
    target: &KubernetesVersion,
    listed: &ClassVersions,
) -> Result<Vec<Blocker>, Error> {
    let oldest = skew::kubelets_for(target).oldest;
    let lowest = listed.earliest_from(oldest).map_or(Stop::Minor(oldest), |version| Stop::Version(version.clone()));

    let mut blockers = Vec::new();
    for Worker { kind, name, pin } in workers(topology) {
        let Some(pin) = pin.map(KubernetesVersion::parse_tolerant).transpose()? else { continue };
        if Minor::from(&pin) < oldest {
            let needs_control_plane_first = lowest.minor() > current.into();
            blockers.push(Blocker { kind, name: name.into(), pin, lowest: lowest.clone(), needs_control_plane_first });
        } else if Minor::from(&pin) > current.into() {
            return Err(Error::PinAhead { name: name.into(), pin });
        }
    }
    Ok(blockers)
}
