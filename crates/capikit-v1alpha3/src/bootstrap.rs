//! `bootstrap.cluster.x-k8s.io/v1alpha3`: how kubeadm turns a host into a node.

mod cluster_configuration;
mod kubeadm_config;
mod kubeadm_config_template;
mod node_configuration;

pub use capikit_v1alpha4::bootstrap::{
    APIServer, ControlPlaneComponent, DiskSetup, Etcd, File, FileDiscovery, Filesystem, LocalEtcd, Partition, User,
};
pub use capikit_v1beta1::bootstrap::{BootstrapToken, ExternalEtcd, Networking};
pub use capikit_v1beta2::bootstrap::{
    Encoding, Format, HostPathMount, NTP, PartitionTableType, SecretKey, SecretSource, Taint,
};

pub use self::{cluster_configuration::*, kubeadm_config::*, kubeadm_config_template::*, node_configuration::*};
