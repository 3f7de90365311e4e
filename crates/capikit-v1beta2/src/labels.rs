//! The keys of well-known labels.

/// The name of the Cluster that an object belongs to.
pub const CLUSTER_NAME: &str = "cluster.x-k8s.io/cluster-name";
/// Marks a Machine as part of the control plane, with any value.
pub const CONTROL_PLANE: &str = "cluster.x-k8s.io/control-plane";
/// The name of the control plane that a Machine comes from, or a hash of it if the name is no label value.
pub const CONTROL_PLANE_NAME: &str = "cluster.x-k8s.io/control-plane-name";
/// The name of the MachineDeployment that a MachineSet or Machine comes from.
pub const DEPLOYMENT_NAME: &str = "cluster.x-k8s.io/deployment-name";
/// On a pod: `skip` leaves it in place when its Node is drained, and `wait-completed` waits for it to end.
pub const DRAIN: &str = "cluster.x-k8s.io/drain";
/// Marks a Node whose instance the cloud may take back at any time.
pub const INTERRUPTIBLE: &str = "cluster.x-k8s.io/interruptible";
/// Tells apart the MachineSets of one MachineDeployment, and their Machines.
pub const MACHINE_TEMPLATE_HASH: &str = "machine-template-hash";
/// Not a key: labels in this domain or below it are copied from a Machine to its Node.
pub const MANAGED_NODE_DOMAIN: &str = "node.cluster.x-k8s.io";
/// Not a key: a domain that kubelets cannot write, whose labels are copied from a Machine to its Node.
pub const NODE_RESTRICTION_DOMAIN: &str = "node-restriction.kubernetes.io";
/// With `/` and a role after it, a label that is copied from a Machine to its Node.
pub const NODE_ROLE_PREFIX: &str = "node-role.kubernetes.io";
/// The name of the MachinePool that a Machine comes from.
pub const POOL_NAME: &str = "cluster.x-k8s.io/pool-name";
/// The provider that a component belongs to, like `infrastructure-aws`.
pub const PROVIDER: &str = "cluster.x-k8s.io/provider";
/// The name of the MachineSet that a Machine comes from, or a hash of it if the name is no label value.
pub const SET_NAME: &str = "cluster.x-k8s.io/set-name";
/// The name of the topology's entry that a MachineDeployment was made for.
pub const TOPOLOGY_DEPLOYMENT_NAME: &str = "topology.cluster.x-k8s.io/deployment-name";
/// Marks an object as part of a managed topology, with an empty value.
pub const TOPOLOGY_OWNED: &str = "topology.cluster.x-k8s.io/owned";
/// The name of the topology's entry that a MachinePool was made for.
pub const TOPOLOGY_POOL_NAME: &str = "topology.cluster.x-k8s.io/pool-name";
/// Assigns an object to the controllers that were started with the same value.
pub const WATCH_FILTER: &str = "cluster.x-k8s.io/watch-filter";
