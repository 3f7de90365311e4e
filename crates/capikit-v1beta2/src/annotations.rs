//! The keys of well-known annotations.

/// The most replicas that the cluster autoscaler may set.
pub const AUTOSCALER_MAX_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";
/// The fewest replicas that the cluster autoscaler may set.
pub const AUTOSCALER_MIN_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
/// Makes controllers leave an object alone, with any value.
pub const PAUSED: &str = "cluster.x-k8s.io/paused";
/// The runtime hooks that have yet to be called for a Cluster, separated by commas.
pub const PENDING_HOOKS: &str = "runtime.cluster.x-k8s.io/pending-hooks";
/// Keeps a KubeadmControlPlane from upgrading CoreDNS.
pub const SKIP_COREDNS: &str = "controlplane.cluster.x-k8s.io/skip-coredns";
/// The checks that a MachineSet does without before it adds Machines, separated by commas.
pub const SKIP_PREFLIGHT_CHECKS: &str = "machineset.cluster.x-k8s.io/skip-preflight-checks";
/// Holds back the upgrade of one worker entry of a topology.
pub const TOPOLOGY_DEFER_UPGRADE: &str = "topology.cluster.x-k8s.io/defer-upgrade";
/// Marks the dry-run requests with which the topology controller compares objects.
pub const TOPOLOGY_DRY_RUN: &str = "topology.cluster.x-k8s.io/dry-run";
/// Holds back the upgrade of one worker entry of a topology, and of all entries after it.
pub const TOPOLOGY_HOLD_UPGRADE_SEQUENCE: &str = "topology.cluster.x-k8s.io/hold-upgrade-sequence";
/// How many MachineDeployments or MachinePools of a Cluster may upgrade at once.
pub const TOPOLOGY_UPGRADE_CONCURRENCY: &str = "topology.cluster.x-k8s.io/upgrade-concurrency";
/// Allows a topology to be added to an existing Cluster.
pub const UNSAFE_DISABLE_CLASS_NAME_CHECK: &str = "unsafe.topology.cluster.x-k8s.io/disable-update-class-name-check";
/// Allows any change to a topology's version.
pub const UNSAFE_DISABLE_VERSION_CHECK: &str = "unsafe.topology.cluster.x-k8s.io/disable-update-version-check";
