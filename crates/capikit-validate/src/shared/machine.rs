//! Checks of single machine settings that many kinds have: the version, taints, rolling update and health check limits.
//! Each takes a value and its path `at`, and reports to the running rule.

use capikit_machinery::names;
use capikit_meta::{FieldPath, Kind, KubernetesVersion};
use capikit_v1beta2::cluster::{MachineDeploymentRolloutStrategy, MachineHealthCheckChecks, MachineTaint};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::check::Check;

const RESERVED_TAINTS: [&str; 3] = [
    "node.cluster.x-k8s.io/uninitialized",
    "node.cluster.x-k8s.io/outdated-revision",
    "node-role.kubernetes.io/master",
];
const RESERVED_TAINT_DOMAINS: [&str; 2] = ["node.cloudprovider.kubernetes.io/", "node.kubernetes.io/"];
const MIN_STARTUP_TIMEOUT: i32 = 30;

/// Checks that a version is a `v` and a full semantic version, as Cluster API v1.14 requires.
pub(crate) fn version<K: Kind>(text: &str, at: FieldPath, check: &mut Check<'_, K>) {
    if let Err(error) = text.parse::<KubernetesVersion>() {
        check.error(at, error.to_string());
    }
}

/// Adds a leading `v` to a version that has none.
pub(crate) fn prefix_version(text: &mut String) {
    if !text.starts_with('v') {
        text.insert(0, 'v');
    }
}

/// Checks that the key of each taint is well-formed and not reserved.
pub(crate) fn taints<K: Kind>(taints: &[MachineTaint], at: &FieldPath, check: &mut Check<'_, K>) {
    for (index, MachineTaint { key, .. }) in taints.iter().enumerate() {
        let in_reserved_domain = RESERVED_TAINT_DOMAINS.iter().any(|domain| key.starts_with(domain));
        if let Err(why) = names::label_key(key) {
            check.error(at.join(index).join("key"), why);
        } else if RESERVED_TAINTS.contains(&&**key) || in_reserved_domain && key != "node.kubernetes.io/out-of-service"
        {
            check.error(at.join(index).join("key"), "belongs to Kubernetes or Cluster API; choose a key of your own");
        }
    }
}

/// Checks that a value is an integer or a percentage.
pub(crate) fn int_or_percent<K: Kind>(value: Option<&IntOrString>, at: FieldPath, check: &mut Check<'_, K>) {
    if let Some(IntOrString::String(text)) = value
        && text.strip_suffix('%').is_none_or(|number| number.parse::<i64>().is_err())
    {
        check.error(at, "must be an integer without quotes, or a percentage like \"25%\"");
    }
}

/// Checks that a strategy's `maxSurge` and `maxUnavailable` are integers or percentages, and not both 0.
pub(crate) fn rolling_update<K: Kind>(
    strategy: Option<&MachineDeploymentRolloutStrategy>,
    at: &FieldPath,
    check: &mut Check<'_, K>,
) {
    let Some(update) = strategy.and_then(|strategy| strategy.rolling_update.as_ref()) else { return };
    let at = at.join("rollingUpdate");
    int_or_percent(update.max_surge.as_ref(), at.join("maxSurge"), check);
    int_or_percent(update.max_unavailable.as_ref(), at.join("maxUnavailable"), check);
    if [&update.max_surge, &update.max_unavailable] == [&Some(IntOrString::Int(0)); 2] {
        check.error(at.join("maxSurge"), "cannot be 0 while maxUnavailable is 0, or no machine could be replaced");
    }
}

/// Checks that `nodeStartupTimeoutSeconds` in a health check's `checks` is 0 or at least 30.
pub(crate) fn startup_timeout<K: Kind>(
    checks: Option<&MachineHealthCheckChecks>,
    at: &FieldPath,
    check: &mut Check<'_, K>,
) {
    let timeout = checks.and_then(|checks| checks.node_startup_timeout_seconds);
    if timeout.is_some_and(|seconds| seconds != 0 && seconds < MIN_STARTUP_TIMEOUT) {
        check.error(at.join("nodeStartupTimeoutSeconds"), "must be at least 30 seconds, or 0 to turn the timeout off");
    }
}
