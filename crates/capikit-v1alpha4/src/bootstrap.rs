//! `bootstrap.cluster.x-k8s.io/v1alpha4`: how kubeadm turns a host into a node.

mod cluster_configuration;
mod host;
mod kubeadm_config;
mod kubeadm_config_template;
mod node_configuration;

pub use capikit_v1beta1::bootstrap::{APIEndpoint, BootstrapToken, ExternalEtcd, JoinControlPlane, Networking};
pub use capikit_v1beta2::bootstrap::{
    DNS, Encoding, Format, HostPathMount, NTP, PartitionTableType, SecretKey, SecretSource, Taint,
};

pub use self::{
    cluster_configuration::*, host::*, kubeadm_config::*, kubeadm_config_template::*, node_configuration::*,
};
