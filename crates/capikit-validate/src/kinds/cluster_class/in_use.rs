//! The rules of ClusterClass that protect the Clusters which use it: an update may not remove what they depend on, and
//! the class may not be deleted.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroup, MachineGroups},
};
use capikit_scheme::Scheme;
use capikit_v1beta2::{Cluster, ClusterClass};

use super::versions::VERSIONS;
use crate::{
    check::{Check, path},
    related::Related,
    rule::{CheckRule, rules},
    shared::{machine, message::join_names},
};

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// On update, `kubernetesVersions` is empty or has the version and the pins of each Cluster that uses the
        /// class.
        update_version_in_use as RecentLists,
        /// On update, no MachineDeployment class that a Cluster uses is removed.
        update_md_class_in_use,
        /// On update, no MachinePool class that a Cluster uses is removed.
        update_mp_class_in_use,
        /// On update, no health check is removed that a Cluster enables without defining its own.
        update_health_check_in_use,
        /// On update, a MachineDeployment class has no autoscaler annotation if a Cluster sets `replicas` for it.
        update_autoscaler_with_replicas as RecentLists,
    ]
}

pub(super) fn deletion_checks() -> Vec<CheckRule<ClusterClass>> {
    fn delete_in_use(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
        let users = Vec::from_iter(clusters(class, check).map(|(id, _)| id));
        if !users.is_empty() {
            let message = format!("is the class of {}; first delete those or give them another", join_names(&users));
            check.error(path("metadata.name"), message);
        }
    }
    rules![
        /// On deletion, no Cluster uses the class.
        delete_in_use,
    ]
}

/// Clusters by the namespace and the name of their class. The namespace is `None` if a Cluster has none and names none.
#[derive(Default)]
struct ByClass(HashMap<(Option<String>, String), Vec<Arc<Related>>>);

impl ByClass {
    fn of(clusters: &[Arc<Related>], scheme: &Scheme) -> Self {
        let class_of = |Cluster { metadata, spec, .. }| {
            let used = spec.topology?.class_ref;
            Some((non_empty(&used.namespace).or(non_empty(&metadata.namespace)).cloned(), used.name))
        };
        let mut index = Self::default();
        for cluster in clusters {
            if let Some(class) = cluster.read(scheme).and_then(class_of) {
                index.0.entry(class).or_default().push(cluster.clone());
            }
        }
        index
    }
}

/// The Clusters in any namespace that use the class, each with its `namespace/name`. Empty if the class is being
/// created. They are decoded one at a time, since there may be thousands.
fn clusters<'a>(
    class: &ClusterClass,
    check: &Check<'a, ClusterClass>,
) -> impl Iterator<Item = (String, Cluster)> + use<'a> {
    let (scheme, namespace, mut users) = (check.scheme, check.namespace, Vec::new());
    if let Some(name) = class.metadata.name.as_ref().filter(|_| check.old.is_some()) {
        let by_class = check.list::<Cluster>(None).derived(|all| ByClass::of(all, scheme));
        let keys = [Some(namespace.to_owned()), None].map(|namespace| (namespace, name.clone()));
        users.extend(keys.iter().filter_map(|key| by_class.0.get(key)).flatten().cloned());
    }
    users.into_iter().filter_map(move |user| {
        let cluster: Cluster = user.read(scheme)?;
        let namespace = non_empty(&cluster.metadata.namespace).map_or(namespace, String::as_str);
        Some((format!("{namespace}/{}", cluster.metadata.name.as_deref().unwrap_or_default()), cluster))
    })
}

/// Finds out which of the `changed` groups of the class (its control plane or worker classes) are in use. A group is in
/// use if a Cluster has an entry for it of which `dependent` is true. Each is returned with the names of those
/// Clusters, formatted for a message.
fn groups_in_use<'a>(
    class: &ClusterClass,
    changed: impl Iterator<Item = MachineGroup<'a>>,
    dependent: fn(&MachineGroup<'_>) -> bool,
    check: &Check<'_, ClusterClass>,
) -> Vec<(MachineGroup<'a>, String)> {
    let changed = Vec::from_iter(changed);
    if changed.is_empty() {
        return Vec::new();
    }
    let mut users = HashMap::<_, Vec<_>>::new();
    for (id, cluster) in clusters(class, check) {
        for group in cluster.groups().into_iter().filter(dependent) {
            users.entry((group.kind, group.class.to_owned())).or_default().push(id.clone());
        }
    }
    let users_of = |group: &MachineGroup<'_>| users.get(&(group.kind, group.class.to_owned())).map(join_names);
    changed.into_iter().filter_map(|group| users_of(&group).map(|ids| (group, ids))).collect()
}

fn update_version_in_use(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let offered = &class.spec.kubernetes_versions;
    if offered.is_empty() {
        return;
    }
    let mut users = BTreeMap::<_, Vec<_>>::new();
    for (id, cluster) in clusters(class, check) {
        let own = cluster.spec.topology.iter().map(|topology| topology.version.as_str());
        for version in own.chain(cluster.groups().iter().filter_map(|group| group.pinned_version)) {
            let mut version = version.to_owned();
            machine::prefix_version(&mut version);
            users.entry(version).or_default().push(id.clone());
        }
    }
    for (version, ids) in users.into_iter().filter(|(version, _)| !offered.contains(version)) {
        check.error(path(VERSIONS), format!("must list {version} while Clusters run it: {}", join_names(ids)));
    }
}

fn update_md_class_in_use(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    class_in_use(class, GroupKind::MachineDeployment, check);
}

fn update_mp_class_in_use(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    class_in_use(class, GroupKind::MachinePool, check);
}

fn class_in_use(class: &ClusterClass, kind: GroupKind, check: &mut Check<'_, ClusterClass>) {
    let Some(old) = check.old else { return };
    let kept = class.groups_by_key();
    let removed = old.groups().into_iter().filter(|group| group.kind == kind && !kept.contains_key(&group.key()));
    for (group, users) in groups_in_use(class, removed, |_| true, check) {
        check.error(
            kind.path_in(&["spec"]),
            format!("must keep the class {:?} while Clusters use it: {users}", group.class),
        );
    }
}

fn update_health_check_in_use(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let Some(before) = check.old.map(MachineGroups::groups_by_key) else { return };
    let had_one = |group: &MachineGroup<'_>| before.get(&group.key()).is_some_and(|old| old.health_check.is_defined);
    let removed = class.groups().into_iter().filter(|group| !group.health_check.is_defined && had_one(group));
    for (group, users) in groups_in_use(class, removed, |group| group.health_check.needs_class(), check) {
        let message = format!("cannot be removed while Clusters enable it without defining their own: {users}");
        check.error(group.path.join("healthCheck"), message);
    }
}

fn update_autoscaler_with_replicas(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let scaled = class.groups().into_iter().filter(|group| group.autoscaler_annotation().is_some());
    for (group, users) in groups_in_use(class, scaled, |group| group.replicas.is_some(), check) {
        let message = format!("cannot turn on the autoscaler while Clusters set replicas for this class: {users}");
        check.error(group.path.join("metadata").join("annotations"), message);
    }
}
