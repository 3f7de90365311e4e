//! The order in which Cluster API lists conditions.

use capikit_meta::Condition;

use super::types;

/// The types that lead the list: whether the object works, what is being done to it, and how its Machines are.
const FIRST: &[&str] = &[
    types::AVAILABLE,
    types::READY,
    types::UP_TO_DATE,
    types::REMOTE_CONNECTION_PROBE,
    types::BOOTSTRAP_CONFIG_READY,
    types::INFRASTRUCTURE_READY,
    types::CONTROL_PLANE_INITIALIZED,
    types::CONTROL_PLANE_AVAILABLE,
    types::WORKERS_AVAILABLE,
    types::CERTIFICATES_AVAILABLE,
    types::INITIALIZED,
    types::ETCD_CLUSTER_HEALTHY,
    types::CONTROL_PLANE_COMPONENTS_HEALTHY,
    types::NODE_HEALTHY,
    types::NODE_READY,
    types::NODE_KUBEADM_LABELS_AND_TAINTS_SET,
    types::ETCD_POD_HEALTHY,
    types::ETCD_MEMBER_HEALTHY,
    types::API_SERVER_POD_HEALTHY,
    types::CONTROLLER_MANAGER_POD_HEALTHY,
    types::SCHEDULER_POD_HEALTHY,
    types::HEALTH_CHECK_SUCCEEDED,
    types::OWNER_REMEDIATED,
    types::TOPOLOGY_RECONCILED,
    types::UPDATING,
    types::ROLLING_OUT,
    types::REMEDIATING,
    types::SCALING_DOWN,
    types::SCALING_UP,
    types::MACHINES_READY,
    types::CONTROL_PLANE_MACHINES_READY,
    types::WORKER_MACHINES_READY,
    types::MACHINES_UP_TO_DATE,
    types::CONTROL_PLANE_MACHINES_UP_TO_DATE,
    types::WORKER_MACHINES_UP_TO_DATE,
];

/// The types that end the list.
const LAST: &[&str] = &[types::PAUSED, types::DELETING];

/// Puts conditions in Cluster API's order: `Available`, `Ready`, its other well-known types, all remaining types by
/// name, `Paused`, `Deleting`.
///
/// ```
/// use capikit::{Condition, v1beta2::conditions};
///
/// let mut list = ["Paused", "DiskReady", "Ready"].map(|r#type| Condition::new(r#type, true, "Observed"));
/// conditions::sort(&mut list);
/// assert_eq!(list.map(|condition| condition.r#type), ["Ready", "DiskReady", "Paused"]);
/// ```
pub fn sort(conditions: &mut [Condition]) {
    conditions.sort_by(|a, b| sort_key(&a.r#type).cmp(&sort_key(&b.r#type)));
}

fn sort_key(r#type: &str) -> (usize, Option<usize>, &str) {
    let place_in = |list: &[&str]| list.iter().position(|known| *known == r#type);
    (place_in(FIRST).unwrap_or(FIRST.len()), place_in(LAST), r#type)
}
