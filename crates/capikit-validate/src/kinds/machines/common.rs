//! The rules of every kind with a `spec.clusterName`, and of every kind that holds the spec of a Machine.

use capikit_codec::Field;
use capikit_v1beta2::labels;

use crate::{
    check::{Check, path},
    kinds::gates,
    rule::{CheckRule, DefaultRule, rules},
    shared::{
        machine,
        machine_kinds::{DescribesMachine, InCluster},
    },
};

const CONTROL_PLANE_TAINT: &str = "node-role.kubernetes.io/control-plane";

pub(super) fn cluster_defaults<K: InCluster>() -> Vec<DefaultRule<K>> {
    rules![
        /// The label `cluster.x-k8s.io/cluster-name` is overwritten with `spec.clusterName`.
        default_cluster_label,
    ]
}

pub(super) fn cluster_checks<K: InCluster>() -> Vec<CheckRule<K>> {
    rules![
        /// On update, `spec.clusterName` stays the same.
        cluster_name_immutable,
    ]
}

pub(super) fn machine_checks<K: DescribesMachine>() -> Vec<CheckRule<K>> {
    rules![
        /// `bootstrap` has a `configRef` or a `dataSecretName`. Only a Machine of a MachinePool needs neither.
        bootstrap_source,
        /// `version`, if set, is `v` and a semantic version.
        version_format,
    ]
}

pub(super) fn taint_checks<K: DescribesMachine>() -> Vec<CheckRule<K>> {
    let own: Vec<CheckRule<K>> = rules![
        /// The key of each taint is well-formed, and not one that Kubernetes or Cluster API manages.
        taints,
        /// The taint `node-role.kubernetes.io/control-plane` is only on a Machine with the label
        /// `cluster.x-k8s.io/control-plane`.
        worker_taint,
    ];
    [gates::machine_checks(), own].into_iter().flatten().collect()
}

fn default_cluster_label<K: InCluster>(object: &mut K, _: &mut Check<'_, K>) {
    let name = object.cluster_name().to_owned();
    object.metadata_mut().labels.get_or_insert_default().insert(labels::CLUSTER_NAME.to_owned(), name);
}

pub(super) fn default_version_prefix<K: DescribesMachine>(object: &mut K, _: &mut Check<'_, K>) {
    if let Some(version) = object.machine_mut().version.as_mut().filter(|version| !version.is_empty()) {
        machine::prefix_version(version);
    }
}

fn cluster_name_immutable<K: InCluster>(object: &K, check: &mut Check<'_, K>) {
    if let Some(old) = check.old.map(K::cluster_name).filter(|old| *old != object.cluster_name()) {
        check.error(path("spec.clusterName"), format!("cannot change from {old}; make a new {}", K::KIND));
    }
}

fn bootstrap_source<K: DescribesMachine>(object: &K, check: &mut Check<'_, K>) {
    let bootstrap = &object.machine().bootstrap;
    if bootstrap.config_ref.is_blank() && bootstrap.data_secret_name.is_none() && !object.is_pool_member() {
        let message = "needs a configRef, or the dataSecretName of a Secret with bootstrap data";
        check.error(path(K::MACHINE).join("bootstrap"), message);
    }
}

fn version_format<K: DescribesMachine>(object: &K, check: &mut Check<'_, K>) {
    if let Some(version) = object.machine().version.as_deref().filter(|version| !version.is_empty()) {
        machine::version(version, path(K::MACHINE).join("version"), check);
    }
}

fn taints<K: DescribesMachine>(object: &K, check: &mut Check<'_, K>) {
    machine::taints(&object.machine().taints, &path(K::MACHINE).join("taints"), check);
}

fn worker_taint<K: DescribesMachine>(object: &K, check: &mut Check<'_, K>) {
    for (index, taint) in object.machine().taints.iter().enumerate() {
        if taint.key == CONTROL_PLANE_TAINT && !object.is_control_plane() {
            let message = "is for the Machines of a control plane; give workers another key";
            check.error(path(K::MACHINE).join("taints").join(index).join("key"), message);
        }
    }
}
