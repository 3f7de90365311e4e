//! Where each field of v1beta1 lives in the hub. Older versions reuse the steps that are public here.

mod addons;
mod bootstrap;
mod cluster;
mod controlplane;
mod ipam;
mod reference;
mod runtime;

pub use self::{
    bootstrap::{Args, ControlPlaneTimeout, Volume},
    controlplane::Ready,
    reference::{NodeReference, Reference},
};

/// Why the hub lacks a field.
pub mod reason {
    pub const NO_EFFECT: &str = "the field had no effect and was removed";
    pub const FROM_CLUSTER: &str = "kubeadm now always gets this from the Cluster; make sure that it is set there";
    pub const FROM_MACHINE: &str = "kubeadm now always gets this from the version of the Machine or control plane";
    pub const KUBEADM_FORMAT: &str = "Cluster API picks kubeadm's format to suit the Kubernetes version";
    pub const KUBEADM_RETRIES: &str = "the retry script was removed, because kubeadm retries by itself";
}
