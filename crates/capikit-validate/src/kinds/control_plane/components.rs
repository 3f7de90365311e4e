//! The rules of KubeadmControlPlane and its template for the settings of CoreDNS, etcd and the static pods. These
//! settings are in the kubeadm config, but a KubeadmConfig is not checked for them.

use capikit_codec::Field;
use capikit_v1beta2::bootstrap::{ClusterConfiguration, Etcd, Timeouts};

use super::{coredns, spec::ControlPlane};
use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

const TAG_CHARACTERS: &str = "can have only letters, digits, `-`, `_` and `.`; write `_` for a `+`";

pub(super) fn checks<K: ControlPlane>() -> Vec<CheckRule<K>> {
    rules![
        /// `clusterConfiguration.dns.imageTag` is an image tag that reads as a version, with `_` for `+`.
        dns_image_tag,
        /// `clusterConfiguration.etcd.local.imageTag` has only the characters of an image tag.
        etcd_image_tag,
        /// etcd is not both `local` and `external`.
        etcd_local_and_external,
        /// `timeouts.controlPlaneComponentHealthCheckSeconds` is the same for init and for join, or unset for both.
        health_check_timeouts_equal,
    ]
}

pub(super) fn has_external_etcd(cluster: Option<&ClusterConfiguration>) -> bool {
    etcd(cluster).is_some_and(|etcd| !etcd.external.is_blank())
}

fn etcd(cluster: Option<&ClusterConfiguration>) -> Option<&Etcd> {
    cluster?.etcd.as_ref()
}

fn is_image_tag(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn dns_image_tag<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let Some(tag) = coredns::tag(plane.cluster_configuration(check)) else { return };
    if !is_image_tag(tag) {
        check.error(K::in_config(coredns::TAG), TAG_CHARACTERS);
    } else if coredns::Release::of(tag).is_none() {
        check.error(K::in_config(coredns::TAG), "must be a version of CoreDNS, like v1.12.1");
    }
}

fn etcd_image_tag<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let tag = etcd(plane.cluster_configuration(check)).and_then(|etcd| etcd.local.as_ref()?.image_tag.as_deref());
    if !tag.is_none_or(is_image_tag) {
        check.error(K::in_config("clusterConfiguration.etcd.local.imageTag"), TAG_CHARACTERS);
    }
}

fn etcd_local_and_external<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let cluster = plane.cluster_configuration(check);
    if has_external_etcd(cluster) && etcd(cluster).is_some_and(|etcd| !etcd.local.is_blank()) {
        check.error(K::in_config("clusterConfiguration.etcd.local"), "cannot be set along with external; keep one");
    }
}

fn health_check_timeouts_equal<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let Some(config) = plane.config(check) else { return };
    let seconds = |timeouts: &Option<Timeouts>| timeouts.as_ref()?.control_plane_component_health_check_seconds;
    let init = config.init_configuration.as_ref().and_then(|init| seconds(&init.timeouts));
    let join = config.join_configuration.as_ref().and_then(|join| seconds(&join.timeouts));
    let (set, other) = match (init, join) {
        _ if init == join => return,
        (_, Some(_)) => ("joinConfiguration", "initConfiguration"),
        (_, None) => ("initConfiguration", "joinConfiguration"),
    };
    let at = K::in_config(set).join("timeouts").join("controlPlaneComponentHealthCheckSeconds");
    check.error(at, format!("must have the same value in {other}.timeouts; set both, or neither"));
}
