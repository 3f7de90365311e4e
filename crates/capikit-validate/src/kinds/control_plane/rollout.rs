//! The rules of KubeadmControlPlane and its template for `rollout`: `maxSurge`, and the certificate lifetimes that
//! trigger a rollout.

use capikit_codec::Field;
use capikit_go::strconv;
use capikit_meta::FieldPath;
use capikit_v1beta2::controlplane::KubeadmControlPlaneRolloutStrategy;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::spec::ControlPlane;
use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
};

const CA_VALIDITY_DAYS: i32 = 3650;

pub(super) fn checks<K: ControlPlane>() -> Vec<CheckRule<K>> {
    rules![
        /// `maxSurge` is 0 or 1. A string that is no integer, such as a percentage, counts as 0 and gets a warning.
        max_surge,
        /// Certificates do not outlast their CA, which lasts 3650 days unless set. In a template without a rollout
        /// strategy this is a warning.
        certificate_validity,
        /// `rollout.before.certificatesExpiryDays` is below `certificateValidityPeriodDays`, if that is set. In a
        /// template without a rollout strategy this is a warning.
        certificate_expiry_rollout,
    ]
}

pub(super) fn strategy<'a, K: ControlPlane>(
    plane: &'a K,
    check: &Check<'_, K>,
) -> Option<&'a KubeadmControlPlaneRolloutStrategy> {
    plane.rollout(check)?.strategy.as_ref().filter(|strategy| !strategy.is_blank())
}

pub(super) fn surge<'a, K: ControlPlane>(plane: &'a K, check: &Check<'_, K>) -> Option<&'a IntOrString> {
    strategy(plane, check)?.rolling_update.as_ref()?.max_surge.as_ref()
}

/// Reads a value as Kubernetes' `IntValue` does: a percentage, or any other string that is not an integer, is 0.
pub(super) fn as_count(value: &IntOrString) -> i64 {
    match value {
        IntOrString::Int(count) => (*count).into(),
        IntOrString::String(text) => strconv::atoi_or_zero(text),
    }
}

/// The path of a field below `rollout`, from its dotted form.
fn in_rollout<K: ControlPlane>(dotted: &str) -> FieldPath {
    path(&format!("{}.rollout.{dotted}", K::SPEC))
}

fn max_surge<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let Some(surge) = surge(plane, check) else { return };
    let at = in_rollout::<K>("strategy.rollingUpdate.maxSurge");
    if !matches!(as_count(surge), 0 | 1) {
        check.error(at, "must be 0 or 1, because a control plane replaces one machine at a time");
    } else if matches!(surge, IntOrString::String(text) if text.parse::<i64>().is_err()) {
        check.warning(at, "is no integer, so it counts as 0 and a rollout deletes a machine first; write 0 or 1");
    }
}

/// A number of days, where 0 counts as unset.
fn days(value: Option<i32>) -> Option<i32> {
    value.filter(|days| *days != 0)
}

/// Reports a fault in certificate lifetimes. A cluster checks them only if there is a rollout strategy. Every
/// KubeadmControlPlane gets one by default, but a template may have none, and then the fault is only a warning.
fn report_certificates<K: ControlPlane>(plane: &K, at: FieldPath, message: String, check: &mut Check<'_, K>) {
    if strategy(plane, check).is_some() {
        check.error(at, message);
    } else {
        check.warning(at, format!("{message}, or a control plane made from this template will be refused"));
    }
}

fn certificate_validity<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let Some(cluster) = plane.cluster_configuration(check) else { return };
    let ca = days(cluster.ca_certificate_validity_period_days).unwrap_or(CA_VALIDITY_DAYS);
    if days(cluster.certificate_validity_period_days).is_some_and(|validity| validity > ca) {
        let at = K::in_config("clusterConfiguration.certificateValidityPeriodDays");
        report_certificates(plane, at, format!("must be at most the {ca} days for which the CA is valid"), check);
    }
}

fn certificate_expiry_rollout<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let validity = plane.cluster_configuration(check).and_then(|cluster| cluster.certificate_validity_period_days);
    let ahead = plane.rollout(check).and_then(|rollout| rollout.before.as_ref()?.certificates_expiry_days);
    if let Some((validity, ahead)) = days(validity).zip(days(ahead))
        && ahead >= validity
    {
        let message = format!("must be less than the {validity} days for which a new certificate is valid");
        report_certificates(plane, in_rollout::<K>("before.certificatesExpiryDays"), message, check);
    }
}
