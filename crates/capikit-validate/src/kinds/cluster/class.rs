//! The rules of Cluster that compare its topology with its ClusterClass: the class and its worker classes exist, health
//! checks and autoscaling agree with it, and a change to another class (a rebase) is compatible.

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroups},
    templates,
};
use capikit_v1beta2::{Cluster, ClusterClass, cluster::Topology};

use crate::{
    check::{Check, path},
    related::TypedRelated,
    rule::{CheckRule, rules},
    shared::{
        cluster::{class_of, topology},
        groups,
        message::join_names,
    },
};

const CLASS_NAME: &str = "spec.topology.classRef.name";

pub(super) fn checks() -> Vec<CheckRule<Cluster>> {
    rules![
        /// The class exists, in `classRef.namespace` or else beside the Cluster. On create, and without `--with`, this
        /// is only a warning, and the rules on variables, worker classes and names, health checks and the class's
        /// versions are skipped.
        class_missing,
        /// The `class` of each MachineDeployment is one that the ClusterClass has.
        md_class_unknown,
        /// The `class` of each MachinePool is one that the ClusterClass has.
        mp_class_unknown,
        /// Each MachineDeployment has a name of its own, and so has each MachinePool.
        worker_name_unique,
        /// The control plane defines a health check only if its class has `machineInfrastructure`.
        cp_health_check_needs_machines,
        /// A health check that is `enabled` has `checks` or a `remediation`, in the topology or in the class.
        health_check_enabled_undefined,
        /// A health check's `nodeStartupTimeoutSeconds` is 0, or 30 or more.
        health_check_startup_timeout,
        /// A health check's `unhealthyLessThanOrEqualTo` and `maxInFlight` are integers or percentages.
        health_check_int_or_percent,
        /// A MachineDeployment has no `replicas` if it or its class has an autoscaler annotation.
        autoscaler_with_replicas,
        /// On a move to another class, the templates that both classes have keep their API group and kind.
        /// Bootstrap templates are exempt.
        class_rebase,
        /// On a move to another class, the former class still exists. Without `--with` this is only a warning.
        class_rebase_old_missing,
    ]
}

/// The class of a topology, as `namespace/name`.
fn class_id(Topology { class_ref, .. }: &Topology, check: &Check<'_, Cluster>) -> String {
    format!("{}/{}", non_empty(&class_ref.namespace).map_or(check.namespace, String::as_str), class_ref.name)
}

fn class_missing(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(topology) = topology(cluster).filter(|_| class_of(cluster, check).is_none()) else { return };
    let missing = format!("ClusterClass {} was not found", class_id(topology, check));
    if topology.class_ref.name.is_empty() {
        check.error(path(CLASS_NAME), "cannot be empty; name a ClusterClass");
    } else if check.old.is_some() && check.sees_all() {
        check.error(path(CLASS_NAME), format!("{missing}, and an update cannot be accepted without it; supply it"));
    } else {
        let skipped = "variables, worker classes and names, health checks and the class's versions";
        check.unchecked(path(CLASS_NAME), format!("{missing}, so the checks of {skipped} were skipped; supply it"));
    }
}

fn md_class_unknown(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    class_unknown(cluster, GroupKind::MachineDeployment, check);
}

fn mp_class_unknown(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    class_unknown(cluster, GroupKind::MachinePool, check);
}

fn class_unknown(cluster: &Cluster, kind: GroupKind, check: &mut Check<'_, Cluster>) {
    let Some(class) = class_of(cluster, check) else { return };
    let offered = class.groups_by_key();
    for group in cluster.groups().iter().filter(|group| group.kind == kind && !offered.contains_key(&group.key())) {
        let known = join_names(offered.values().filter(|known| known.kind == kind).map(|known| known.class));
        let message = format!("is not a {} class of the ClusterClass, which has {known}", kind.noun());
        check.error(group.path.join("class"), message);
    }
}

/// Runs `rule` only if the ClusterClass is found. The rule does not need the class, but a management cluster skips it
/// when the class is missing, so capikit does too.
fn if_class_exists(cluster: &Cluster, check: &mut Check<'_, Cluster>, rule: fn(&Cluster, &mut Check<'_, Cluster>)) {
    if class_of(cluster, check).is_some() {
        rule(cluster, check);
    }
}

fn worker_name_unique(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if_class_exists(cluster, check, |cluster, check| {
        groups::unique_names(cluster, check);
        for group in
            cluster.groups().iter().filter(|group| group.kind != GroupKind::ControlPlane && group.name.is_empty())
        {
            check.error(group.path.join("name"), "cannot be empty");
        }
    });
}

fn health_check_startup_timeout(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if_class_exists(cluster, check, groups::health_check_startup_timeout);
}

fn health_check_int_or_percent(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if_class_exists(cluster, check, groups::health_check_int_or_percent);
}

fn cp_health_check_needs_machines(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(class) = class_of(cluster, check) {
        groups::health_check_has_machines(cluster, &class, check);
    }
}

fn health_check_enabled_undefined(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(class) = class_of(cluster, check) else { return };
    let offered = class.groups_by_key();
    for group in cluster.groups() {
        if group.health_check.needs_class()
            && offered.get(&group.key()).is_some_and(|class| !class.health_check.is_defined)
        {
            let message = "turns on a health check that nothing defines; define it here or in the class";
            check.error(group.path.join("healthCheck").join("enabled"), message);
        }
    }
}

fn autoscaler_with_replicas(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let class = class_of(cluster, check);
    let offered = class.as_deref().map(MachineGroups::groups_by_key).unwrap_or_default();
    for group in cluster.groups().iter().filter(|group| group.replicas.is_some()) {
        let own = group.autoscaler_annotation().map(|key| ("this entry", key));
        let inherited = || Some(("its class", offered.get(&group.key())?.autoscaler_annotation()?));
        if let Some((owner, key)) = own.or_else(inherited) {
            let message = format!("is the autoscaler's to set, because {owner} has {key}; remove one of the two");
            check.error(group.path.join("replicas"), message);
        }
    }
}

/// If an update changes the Cluster's class, the `namespace/name` of the previous ClusterClass, and that ClusterClass
/// if it is found.
fn former_class(cluster: &Cluster, check: &Check<'_, Cluster>) -> Option<(String, Option<TypedRelated<ClusterClass>>)> {
    let old = check.old?;
    let id = class_id(topology(old).filter(|old| !old.class_ref.name.is_empty())?, check);
    (id != class_id(topology(cluster)?, check)).then(|| (id, class_of(old, check)))
}

fn class_rebase(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let (Some((id, Some(old))), Some(new)) = (former_class(cluster, check), class_of(cluster, check)) else { return };
    for (field, why) in templates::incompatibilities(&old, &new) {
        check.error(path(CLASS_NAME), format!("names a class that cannot take over from {id}: its {field} {why}"));
    }
}

fn class_rebase_old_missing(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some((id, None)) = former_class(cluster, check) {
        if check.sees_all() {
            let message = format!("cannot change without the former ClusterClass {id} to compare with; supply it");
            check.error(path(CLASS_NAME), message);
        } else {
            let message = format!("the former ClusterClass {id} was not found, so the comparison with it was skipped");
            check.unchecked(path(CLASS_NAME), format!("{message}; supply it"));
        }
    }
}
