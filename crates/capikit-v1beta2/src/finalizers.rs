//! The finalizers of Cluster API's controllers, and the setting and removing of any finalizer.
//!
//! ```
//! use capikit::v1beta2::{Machine, finalizers};
//!
//! let mut machine = Machine::default();
//! assert!(finalizers::add(&mut machine, "example.com/address"));
//! assert!(!finalizers::add(&mut machine, "example.com/address"));
//! assert!(finalizers::remove(&mut machine, "example.com/address"));
//! ```

use kube_core::{Resource, ResourceExt};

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

/// Adds a finalizer, and tells whether it is new. An object that is being deleted gets none, as the API server demands.
pub fn add(object: &mut impl Resource, finalizer: &str) -> bool {
    let is_new =
        object.meta().deletion_timestamp.is_none() && !object.finalizers().iter().any(|held| held == finalizer);
    if is_new {
        object.finalizers_mut().push(finalizer.into());
    }
    is_new
}

/// Removes a finalizer, and tells whether the object had it.
pub fn remove(object: &mut impl Resource, finalizer: &str) -> bool {
    let held = object.meta_mut().finalizers.as_mut();
    held.is_some_and(|held| held.extract_if(.., |held| held == finalizer).count() > 0)
}
