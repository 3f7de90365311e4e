//! The rules that refuse a kind or a field while its feature gate is off. Like upstream's, they also refuse the update
//! of a stored object that already has the field.

use capikit_class::groups::MachineGroups;
use capikit_codec::Field;
use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::{
    Cluster, ClusterClass, ExtensionConfig, KubeadmControlPlaneTemplate, MachinePool, bootstrap::Format,
    cluster::MachineTaint,
};

use super::{control_plane::spec::ControlPlane, kubeadm_config::embedding::EmbedsConfig};
use crate::{
    check::{Check, path},
    feature_gates::FeatureGate,
    rule::{CheckRule, rules},
    shared::{cluster::topology, machine_kinds::DescribesMachine},
};

pub(super) fn cluster_checks() -> Vec<CheckRule<Cluster>> {
    rules![
        /// While the feature gate `ClusterTopology` is off, there is no `spec.topology`.
        topology_gate,
        /// While the feature gate `MachineTaintPropagation` is off, the topology has no `taints`.
        taints_gate = group_taints,
    ]
}

pub(super) fn class_checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// While the feature gate `ClusterTopology` is off, no ClusterClass is created or updated.
        kind_gate = class_kind,
        /// While the feature gate `RuntimeSDK` is off, no patch is `external`.
        patch_external_gate,
        /// While the feature gate `MachineTaintPropagation` is off, the class has no `taints`.
        taints_gate = group_taints,
    ]
}

pub(super) fn machine_checks<K: DescribesMachine>() -> Vec<CheckRule<K>> {
    rules![
        /// While the feature gate `MachineTaintPropagation` is off, the machine has no `taints`.
        taints_gate = machine_taints,
    ]
}

pub(super) fn pool_checks() -> Vec<CheckRule<MachinePool>> {
    rules![
        /// While the feature gate `MachinePool` is off, no MachinePool is created or updated.
        kind_gate = pool_kind,
    ]
}

pub(super) fn kubeadm_config_checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    rules![
        /// While the feature gate `KubeadmBootstrapFormatIgnition` is off, the config has neither `format: ignition`
        /// nor `ignition` settings.
        ignition_gate,
    ]
}

pub(super) fn control_plane_checks<K: ControlPlane>() -> Vec<CheckRule<K>> {
    rules![
        /// While the feature gate `MachineTaintPropagation` is off, the machines have no `taints`.
        taints_gate = control_plane_taints,
    ]
}

pub(super) fn control_plane_template_checks() -> Vec<CheckRule<KubeadmControlPlaneTemplate>> {
    rules![
        /// While the feature gate `ClusterTopology` is off, no KubeadmControlPlaneTemplate is created.
        kind_gate = control_plane_template_kind,
    ]
}

pub(super) fn extension_config_checks() -> Vec<CheckRule<ExtensionConfig>> {
    rules![
        /// While the feature gate `RuntimeSDK` is off, no ExtensionConfig is created or updated.
        kind_gate = extension_config_kind,
    ]
}

/// Refuses a field that the object has, unless `gate` is on.
fn require_for_field<K: Kind>(gate: FeatureGate, at: FieldPath, check: &mut Check<'_, K>) {
    if !check.gates.is_enabled(gate) {
        check.error(at, format!("needs the feature gate {gate}, which is off; turn it on, or remove the field"));
    }
}

/// Refuses the whole object unless `gate` is on. The error is at `spec`, where upstream has it.
fn require_for_kind<K: Kind>(gate: FeatureGate, check: &mut Check<'_, K>) {
    if !check.gates.is_enabled(gate) {
        check.error(path("spec"), format!("every {} needs the feature gate {gate}, which is off; turn it on", K::KIND));
    }
}

fn class_kind(_: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    require_for_kind(FeatureGate::ClusterTopology, check);
}

fn pool_kind(_: &MachinePool, check: &mut Check<'_, MachinePool>) {
    require_for_kind(FeatureGate::MachinePool, check);
}

fn control_plane_template_kind(_: &KubeadmControlPlaneTemplate, check: &mut Check<'_, KubeadmControlPlaneTemplate>) {
    if check.old.is_none() {
        require_for_kind(FeatureGate::ClusterTopology, check);
    }
}

fn extension_config_kind(_: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    require_for_kind(FeatureGate::RuntimeSDK, check);
}

fn topology_gate(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if topology(cluster).is_some() {
        require_for_field(FeatureGate::ClusterTopology, path("spec.topology"), check);
    }
}

fn patch_external_gate(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (index, _) in class.spec.patches.iter().enumerate().filter(|(_, patch)| patch.external.is_some()) {
        require_for_field(FeatureGate::RuntimeSDK, path("spec.patches").join(index).join("external"), check);
    }
}

fn ignition_gate<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = object.config(check) else { return };
    if config.format == Some(Format::Ignition) {
        require_for_field(FeatureGate::KubeadmBootstrapFormatIgnition, K::in_config("format"), check);
    }
    if !config.ignition.is_blank() {
        require_for_field(FeatureGate::KubeadmBootstrapFormatIgnition, K::in_config("ignition"), check);
    }
}

/// Checks the field `taints` of the block at `parent`.
fn require_for_taints<K: Kind>(taints: &[MachineTaint], parent: impl FnOnce() -> FieldPath, check: &mut Check<'_, K>) {
    if !taints.is_empty() {
        require_for_field(FeatureGate::MachineTaintPropagation, parent().join("taints"), check);
    }
}

fn group_taints<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        require_for_taints(group.taints, || group.path, check);
    }
}

fn machine_taints<K: DescribesMachine>(object: &K, check: &mut Check<'_, K>) {
    require_for_taints(&object.machine().taints, || path(K::MACHINE), check);
}

fn control_plane_taints<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let parent = || path(K::SPEC).join("machineTemplate").join("spec");
    require_for_taints(plane.taints(check).unwrap_or_default(), parent, check);
}
