//! The finalizers of Cluster API's controllers.

/// Keeps a Cluster until its workers, control plane and infrastructure are gone.
pub const CLUSTER: &str = "cluster.cluster.x-k8s.io";
/// Keeps a ClusterResourceSet until no binding mentions it.
pub const CLUSTER_RESOURCE_SET: &str = "addons.cluster.x-k8s.io";
/// Keeps a KubeadmControlPlane until its Machines are gone.
pub const KUBEADM_CONTROL_PLANE: &str = "kubeadm.controlplane.cluster.x-k8s.io";
/// Keeps a Machine until its Node is drained and its infrastructure is gone.
pub const MACHINE: &str = "machine.cluster.x-k8s.io";
/// Keeps a MachineDeployment until its MachineSets are gone.
pub const MACHINE_DEPLOYMENT: &str = "cluster.x-k8s.io/machinedeployment";
/// Keeps a MachineDeployment of a topology until its unused templates are gone.
pub const MACHINE_DEPLOYMENT_TOPOLOGY: &str = "machinedeployment.topology.cluster.x-k8s.io";
/// Keeps a MachinePool until its infrastructure and Nodes are gone.
pub const MACHINE_POOL: &str = "machinepool.cluster.x-k8s.io";
/// Keeps a MachineSet until its Machines are gone.
pub const MACHINE_SET: &str = "cluster.x-k8s.io/machineset";
/// Keeps a MachineSet of a topology until its unused templates are gone.
pub const MACHINE_SET_TOPOLOGY: &str = "machineset.topology.cluster.x-k8s.io";
