//! The `apiVersion` of the kinds in each API group.

pub(crate) const ADDONS: &str = "addons.cluster.x-k8s.io/v1beta2";
pub(crate) const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io/v1beta2";
pub(crate) const CLUSTER: &str = "cluster.x-k8s.io/v1beta2";
pub(crate) const CONTROLPLANE: &str = "controlplane.cluster.x-k8s.io/v1beta2";
pub(crate) const IPAM: &str = "ipam.cluster.x-k8s.io/v1beta2";
pub(crate) const RUNTIME: &str = "runtime.cluster.x-k8s.io/v1beta2";
