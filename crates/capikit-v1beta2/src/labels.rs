//! The keys of well-known labels.

/// The name of the Cluster that an object belongs to.
pub const CLUSTER_NAME: &str = "cluster.x-k8s.io/cluster-name";
/// Marks a Machine as part of the control plane, with any value.
pub const CONTROL_PLANE: &str = "cluster.x-k8s.io/control-plane";
/// The name of the MachineDeployment that a MachineSet or Machine comes from.
pub const DEPLOYMENT_NAME: &str = "cluster.x-k8s.io/deployment-name";
/// The name of the MachinePool that a Machine comes from.
pub const POOL_NAME: &str = "cluster.x-k8s.io/pool-name";
/// The name of the MachineSet that a Machine comes from, or a hash of it if the name is no label value.
pub const SET_NAME: &str = "cluster.x-k8s.io/set-name";
/// The name of the topology's entry that a MachineDeployment was made for.
pub const TOPOLOGY_DEPLOYMENT_NAME: &str = "topology.cluster.x-k8s.io/deployment-name";
/// Marks an object as part of a managed topology, with an empty value.
pub const TOPOLOGY_OWNED: &str = "topology.cluster.x-k8s.io/owned";
/// The name of the topology's entry that a MachinePool was made for.
pub const TOPOLOGY_POOL_NAME: &str = "topology.cluster.x-k8s.io/pool-name";
