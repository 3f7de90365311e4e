//! Tells whether a cluster's control plane and workers have finished an upgrade. The Cluster and a version come in, and
//! the reason why a part is not at that version yet goes out. The rules in `version` and `pins` use this.
//!
//! The objects that are looked up may not have been defaulted. So they are matched to the cluster by `spec.clusterName`
//! and not by their labels, and their versions may lack the `v`.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
};

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroup, MachineGroups},
};
use capikit_machinery::selector::matcher;
use capikit_meta::{Kind, KubernetesVersion};
use capikit_v1beta2::{Cluster, Machine, MachineDeployment, MachinePool, labels};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::Value;

use crate::{
    check::Check,
    freshness::Suspect,
    lookup::Source,
    shared::{
        cluster::{find_control_plane, running_versions},
        metadata::label,
        selector,
    },
    version_order::{is_certainly_later, is_later},
};

/// Why a control plane is not known to run a version.
pub(super) enum NotRunning {
    /// It does not, for this reason.
    Busy(String),
    /// That cannot be told without what only a cluster has, which this names.
    Unknown(String),
}

/// Checks that the control plane of the stored Cluster runs `version`.
pub(super) fn check_control_plane_runs(
    cluster: &Cluster,
    version: &KubernetesVersion,
    check: &Check<'_, Cluster>,
) -> Result<(), NotRunning> {
    let Some(target) = non_empty(&cluster.spec.control_plane_ref) else {
        // The topology controller sets the reference, so a manifest does not have it.
        let is_manifest = check.lookup.source() != Source::Cluster && cluster.status.is_none();
        let why = "the stored Cluster has no spec.controlPlaneRef yet".into();
        return Err(if is_manifest { NotRunning::Unknown(why) } else { NotRunning::Busy(why) });
    };
    let missing = if check.sees_all() { NotRunning::Busy } else { NotRunning::Unknown };
    let id = format!("{} {}/{}", target.kind, check.namespace, target.name);
    let found = find_control_plane(cluster, check).ok_or_else(|| missing(format!("{id} was not found")))?;
    let found = found.peek();
    if found["status"].is_null() && !check.sees_all() {
        return Err(missing(format!("{id} has no status")));
    }
    runs_version(&found, &id, version).map_err(NotRunning::Busy)
}

/// Checks the spec and the status of the control plane called `id`. The error says why it does not run `version`.
fn runs_version(control_plane: &Value, id: &str, version: &KubernetesVersion) -> Result<(), String> {
    if let Some(why) = version_mismatch(control_plane["spec"]["version"].as_str(), version) {
        return Err(format!("the spec of {id} {why}"));
    }
    let running = running_versions(control_plane).into_iter().map(KubernetesVersion::parse_tolerant);
    let running: Vec<_> =
        running.collect::<Result<_, _>>().map_err(|error| format!("in the status of {id}, {error}"))?;
    if running.is_empty() {
        Err(format!("{id} has no version in its status, so it is still being set up"))
    } else if let Some(behind) = running.iter().find(|running| is_later(version, running)) {
        Err(format!("{id} still runs {behind}"))
    } else if !running.is_sorted_by(|first, second| !is_certainly_later(first, second)) {
        Err(format!("Cluster API cannot read the status.versions of {id}, which must go from oldest to newest"))
    } else {
        Ok(())
    }
}

/// The warning for [`NotRunning::Unknown`].
pub(super) fn status_check_skipped(why: &str) -> String {
    format!(
        "the check of the control plane's status was skipped, because {why}; supply both objects as they are stored"
    )
}

/// `None` if `text` is the `wanted` version; otherwise the end of a message, such as "has v1.30.2".
fn version_mismatch(text: Option<&str>, wanted: &KubernetesVersion) -> Option<String> {
    match text.unwrap_or_default() {
        "" => Some("has no version".into()),
        text if KubernetesVersion::parse_tolerant(text).is_ok_and(|found| found == *wanted) => None,
        text => Some(format!("has {text}")),
    }
}

/// A MachineDeployment or MachinePool that was made from a topology.
#[derive(Clone, Copy)]
pub(super) enum Worker<'a> {
    Deployment(&'a MachineDeployment),
    Pool(&'a MachinePool),
}

impl<'a> Worker<'a> {
    /// The kind and name of the topology entry that this worker was created for, from the worker's labels.
    fn entry(self) -> (GroupKind, &'a str) {
        let (kind, name) = match self {
            Self::Deployment(deployment) => {
                (GroupKind::MachineDeployment, label(deployment, labels::TOPOLOGY_DEPLOYMENT_NAME))
            }
            Self::Pool(pool) => (GroupKind::MachinePool, label(pool, labels::TOPOLOGY_POOL_NAME)),
        };
        (kind, name.unwrap_or_default())
    }

    fn version(self) -> Option<&'a str> {
        match self {
            Self::Deployment(deployment) => deployment.spec.template.spec.version.as_deref(),
            Self::Pool(pool) => pool.spec.template.spec.version.as_deref(),
        }
    }
}

impl fmt::Display for Worker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Deployment(deployment) => write!(f, "MachineDeployment {}", name(deployment)),
            Self::Pool(pool) => write!(f, "MachinePool {}", name(pool)),
        }
    }
}

/// The MachineDeployments and MachinePools that the topology of one Cluster owns, and the Cluster's Machines.
pub(super) struct Workers {
    deployments: Vec<MachineDeployment>,
    pools: Vec<MachinePool>,
    machines: Vec<MachineSummary>,
    /// The version in the template of the first worker that was made for each entry.
    versions: HashMap<(GroupKind, String), Option<KubernetesVersion>>,
    /// The kind and name of each topology entry that has a version of its own.
    pinned: HashSet<(GroupKind, String)>,
    /// For each label key and value, the indices in `machines` that have it. This saves scanning all Machines for each
    /// MachineDeployment.
    labelled: HashMap<(String, String), Vec<usize>>,
}

/// What the rules need of a Machine, of which a cluster may have thousands.
struct MachineSummary {
    name: String,
    labels: BTreeMap<String, String>,
    version: Option<String>,
    kubelet_version: Option<String>,
}

impl From<Machine> for MachineSummary {
    fn from(Machine { metadata, spec, status, .. }: Machine) -> Self {
        Self {
            name: metadata.name.unwrap_or_default(),
            labels: metadata.labels.unwrap_or_default(),
            version: spec.version,
            kubelet_version: status.and_then(|status| status.node_info).map(|node| node.kubelet_version),
        }
    }
}

/// What `keep` makes of each object of a kind in a cluster.
fn members<K: Kind, T>(cluster: &Cluster, check: &Check<'_, Cluster>, keep: impl Fn(K) -> Option<T>) -> Vec<T> {
    check.in_cluster::<K>(name(cluster)).objects().iter().filter_map(|found| keep(found.read(check.scheme)?)).collect()
}

impl Workers {
    pub(super) fn of(cluster: &Cluster, check: &Check<'_, Cluster>) -> Self {
        let pinned = cluster.groups().into_iter().filter(|group| group.pinned_version.is_some());
        let pinned = pinned.map(|group| (group.kind, group.name.to_owned())).collect();
        let deployments = members(cluster, check, |deployment| Some(deployment).filter(is_owned));
        let pools = members(cluster, check, |pool| Some(pool).filter(is_owned));
        let machines = members(cluster, check, |machine: Machine| Some(MachineSummary::from(machine)));

        let mut labelled = HashMap::<_, Vec<_>>::new();
        for (place, machine) in machines.iter().enumerate() {
            for (key, value) in &machine.labels {
                labelled.entry((key.clone(), value.clone())).or_default().push(place);
            }
        }
        let workers = Self { deployments, pools, machines, versions: HashMap::new(), pinned, labelled };
        let version = |worker: Worker<'_>| {
            let (kind, name) = worker.entry();
            ((kind, name.to_owned()), worker.version().and_then(|text| KubernetesVersion::parse_tolerant(text).ok()))
        };
        Self { versions: workers.iter().rev().map(version).collect(), ..workers }
    }

    /// The workers that follow the topology's version, because they are not pinned.
    pub(super) fn unpinned(&self) -> impl Iterator<Item = Worker<'_>> {
        self.iter().filter(|worker| !self.pinned.contains(&(worker.entry().0, worker.entry().1.to_owned())))
    }

    /// The version in the template of the worker that was made for an entry.
    pub(super) fn version_of(&self, entry: &MachineGroup<'_>) -> Option<KubernetesVersion> {
        self.versions.get(&(entry.kind, entry.name.to_owned()))?.clone()
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = Worker<'_>> {
        let deployments = self.deployments.iter().map(Worker::Deployment);
        deployments.chain(self.pools.iter().map(Worker::Pool))
    }

    /// The reason why a worker is not fully at `version` yet; `None` if it is.
    pub(super) fn still_upgrading(&self, worker: Worker<'_>, version: &KubernetesVersion) -> Option<String> {
        if let Some(why) = version_mismatch(worker.version(), version) {
            return Some(format!("its template {why}"));
        }
        match worker {
            Worker::Deployment(deployment) => match wanted_labels(deployment) {
                Some(wanted) => {
                    self.machines_with(&wanted).find_map(|machine| machine_version_mismatch(machine, version))
                }
                None => Some("its Machines cannot be told, because its selector is more than a set of labels".into()),
            },
            // The pool's Nodes are in the workload cluster and cannot be looked up, so its status is used.
            Worker::Pool(pool) => {
                let mut running = pool.status.iter().flat_map(|status| &status.versions);
                running
                    .find_map(|nodes| version_mismatch(Some(&nodes.version), version))
                    .map(|why| format!("a Node {why}"))
            }
        }
    }

    /// The objects from which [`Self::still_upgrading`] has its reason.
    pub(super) fn suspects(&self, worker: Worker<'_>, version: &KubernetesVersion) -> Vec<Suspect> {
        let deployment = match worker {
            Worker::Deployment(deployment) => deployment,
            Worker::Pool(pool) => return vec![Suspect::new::<MachinePool>(name(pool))],
        };
        let behind = wanted_labels(deployment).and_then(|wanted| {
            let machine = self.machines_with(&wanted).find(|one| machine_version_mismatch(one, version).is_some())?;
            Some(Suspect::new::<Machine>(&machine.name))
        });
        [Suspect::new::<MachineDeployment>(name(deployment))].into_iter().chain(behind).collect()
    }

    /// The Machines that have all the `wanted` labels. Only those with the rarest of the labels are looked at.
    fn machines_with<'a>(&'a self, wanted: &'a BTreeMap<&str, &str>) -> impl Iterator<Item = &'a MachineSummary> {
        let having = |(key, value): (&&str, &&str)| self.labelled.get(&(key.to_string(), value.to_string()));
        let candidates = match wanted.iter().map(having).min_by_key(|places| places.map(Vec::len)) {
            Some(fewest) => fewest.cloned().unwrap_or_default(),
            None => (0..self.machines.len()).collect(),
        };
        let candidates = candidates.into_iter().filter_map(|place| self.machines.get(place));
        let match_labels = Some(wanted.iter().map(|(&key, &value)| (key.to_owned(), value.to_owned())).collect());
        let is_picked = matcher(LabelSelector { match_labels, match_expressions: None });
        candidates.filter(move |machine| is_picked(&machine.labels))
    }
}

fn name(object: &impl Kind) -> &str {
    object.metadata().name.as_deref().unwrap_or_default()
}

/// Whether an object has the label that marks it as managed by a topology.
fn is_owned(object: &impl Kind) -> bool {
    label(object, labels::TOPOLOGY_OWNED) == Some("")
}

/// The labels that select a MachineDeployment's Machines among those of its cluster. `None` if its selector cannot be
/// written as a set of labels.
fn wanted_labels(deployment: &MachineDeployment) -> Option<BTreeMap<&str, &str>> {
    let selector = &deployment.spec.selector;
    if selector::is_empty(selector) {
        return Some([(labels::DEPLOYMENT_NAME, name(deployment))].into());
    }
    let mut wanted = BTreeMap::from_iter(selector.match_labels.iter().flatten().map(|(key, value)| (&**key, &**value)));
    for expression in selector.match_expressions.iter().flatten() {
        let ("In", Some([value])) = (&*expression.operator, expression.values.as_deref()) else { return None };
        wanted.insert(&expression.key, value);
    }
    wanted.remove(labels::CLUSTER_NAME);
    Some(wanted)
}

/// The reason why a Machine's spec or kubelet is not at `version`; `None` if both are.
fn machine_version_mismatch(machine: &MachineSummary, version: &KubernetesVersion) -> Option<String> {
    let kubelet = machine.kubelet_version.as_ref().filter(|text| !text.is_empty() && **text != version.to_string());
    let why =
        version_mismatch(machine.version.as_deref(), version).or_else(|| Some(format!("runs kubelet {}", kubelet?)))?;
    Some(format!("Machine {} {why}", machine.name))
}
