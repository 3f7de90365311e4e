//! The keys of well-known annotations.

/// On a Node: the keys of the annotations that were copied from its Machine.
pub const ANNOTATIONS_FROM_MACHINE: &str = "cluster.x-k8s.io/annotations-from-machine";
/// The most replicas that the cluster autoscaler may set.
pub const AUTOSCALER_MAX_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";
/// The fewest replicas that the cluster autoscaler may set.
pub const AUTOSCALER_MIN_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
/// With `/` and a name after it, keeps the upgrade of a Cluster from starting.
pub const BEFORE_CLUSTER_UPGRADE_HOOK_PREFIX: &str = "before-upgrade.hook.cluster.cluster.x-k8s.io";
/// When the certificates of a control plane Machine run out, in RFC 3339.
pub const CERTIFICATES_EXPIRY: &str = "machine.cluster.x-k8s.io/certificates-expiry";
/// The kind and group of the template that an object was made from.
pub const CLONED_FROM_GROUP_KIND: &str = "cluster.x-k8s.io/cloned-from-groupkind";
/// The name of the template that an object was made from.
pub const CLONED_FROM_NAME: &str = "cluster.x-k8s.io/cloned-from-name";
/// On a Node: the name of its Cluster.
pub const CLUSTER_NAME: &str = "cluster.x-k8s.io/cluster-name";
/// On a Node: the namespace of its Cluster and its Machine.
pub const CLUSTER_NAMESPACE: &str = "cluster.x-k8s.io/cluster-namespace";
/// On a CRD: the generation for which its objects were last migrated.
pub const CRD_MIGRATION_OBSERVED_GENERATION: &str = "crd-migration.cluster.x-k8s.io/observed-generation";
/// Makes a Machine the first to go when its owner scales down.
pub const DELETE_MACHINE: &str = "cluster.x-k8s.io/delete-machine";
/// On a MachineSet: the replicas that its MachineDeployment asks for.
pub const DESIRED_REPLICAS: &str = "machinedeployment.clusters.x-k8s.io/desired-replicas";
/// Keeps a MachineSet from adding Machines.
pub const DISABLE_MACHINE_CREATE: &str = "cluster.x-k8s.io/disable-machine-create";
/// Lets a Machine be deleted without draining its Node.
pub const EXCLUDE_NODE_DRAINING: &str = "machine.cluster.x-k8s.io/exclude-node-draining";
/// Lets a Machine be deleted while volumes are still attached.
pub const EXCLUDE_WAIT_FOR_NODE_VOLUME_DETACH: &str = "machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach";
/// The Secret, as `namespace/name`, from which an ExtensionConfig gets its CA bundle.
pub const INJECT_CA_FROM_SECRET: &str = "runtime.cluster.x-k8s.io/inject-ca-from-secret";
/// On a Node: the keys of the labels that were copied from its Machine.
pub const LABELS_FROM_MACHINE: &str = "cluster.x-k8s.io/labels-from-machine";
/// On a Node: the name of its Machine. [`machine_of`](crate::relations::machine_of) reads older spellings too.
pub const MACHINE: &str = "cluster.x-k8s.io/machine";
/// Tells a provider that something else manages this infrastructure cluster.
pub const MANAGED_BY: &str = "cluster.x-k8s.io/managed-by";
/// Not a key: annotations in this domain or below it are copied from a Machine to its Node.
pub const MANAGED_NODE_DOMAIN: &str = "node.cluster.x-k8s.io";
/// On a MachineSet: the replicas of its MachineDeployment plus the allowed surge.
pub const MAX_REPLICAS: &str = "machinedeployment.clusters.x-k8s.io/max-replicas";
/// Says that no runtime hook holds back the deletion of a Cluster any longer.
pub const OK_TO_DELETE: &str = "runtime.cluster.x-k8s.io/ok-to-delete";
/// On a Node: the kind of the object that controls its Machine.
pub const OWNER_KIND: &str = "cluster.x-k8s.io/owner-kind";
/// On a Node: the name of the object that controls its Machine.
pub const OWNER_NAME: &str = "cluster.x-k8s.io/owner-name";
/// Makes controllers leave an object alone, with any value.
pub const PAUSED: &str = "cluster.x-k8s.io/paused";
/// The runtime hooks that have yet to be called for a Cluster, separated by commas.
pub const PENDING_HOOKS: &str = "runtime.cluster.x-k8s.io/pending-hooks";
/// With `/` and a name after it, holds the deletion of a Machine before its Node is drained.
pub const PRE_DRAIN_HOOK_PREFIX: &str = "pre-drain.delete.hook.machine.cluster.x-k8s.io";
/// The hook during which a KubeadmControlPlane takes a Machine out of etcd.
pub const PRE_TERMINATE_HOOK_KCP_CLEANUP: &str = "pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup";
/// With `/` and a name after it, holds the deletion of a Machine before its infrastructure goes.
pub const PRE_TERMINATE_HOOK_PREFIX: &str = "pre-terminate.delete.hook.machine.cluster.x-k8s.io";
/// Makes health checks treat a Machine as unhealthy.
pub const REMEDIATE_MACHINE: &str = "cluster.x-k8s.io/remediate-machine";
/// On a control plane Machine: which unhealthy Machine it replaces.
pub const REMEDIATION_FOR: &str = "controlplane.cluster.x-k8s.io/remediation-for";
/// On a KubeadmControlPlane: the deleted Machine that has no replacement yet.
pub const REMEDIATION_IN_PROGRESS: &str = "controlplane.cluster.x-k8s.io/remediation-in-progress";
/// Says that an outside autoscaler sizes a MachinePool, with any value but `false`.
pub const REPLICAS_MANAGED_BY: &str = "cluster.x-k8s.io/replicas-managed-by";
/// The number of the rollout that a MachineSet belongs to.
pub const REVISION: &str = "machinedeployment.clusters.x-k8s.io/revision";
/// Keeps a KubeadmControlPlane from upgrading CoreDNS.
pub const SKIP_COREDNS: &str = "controlplane.cluster.x-k8s.io/skip-coredns";
/// Keeps a KubeadmControlPlane from upgrading kube-proxy.
pub const SKIP_KUBE_PROXY: &str = "controlplane.cluster.x-k8s.io/skip-kube-proxy";
/// The checks that a MachineSet does without before it adds Machines, separated by commas.
pub const SKIP_PREFLIGHT_CHECKS: &str = "machineset.cluster.x-k8s.io/skip-preflight-checks";
/// Keeps health checks from replacing a Machine.
pub const SKIP_REMEDIATION: &str = "cluster.x-k8s.io/skip-remediation";
/// On a Node: the taints that were copied from its Machine.
pub const TAINTS_FROM_MACHINE: &str = "cluster.x-k8s.io/taints-from-machine";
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
