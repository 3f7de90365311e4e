//! `bootstrap.cluster.x-k8s.io/v1beta1`: how kubeadm turns a host into a node.

mod cluster_configuration;
mod host;
mod kubeadm_config;
mod kubeadm_config_template;
mod node_configuration;

pub use capikit_v1beta2::bootstrap::{
    BootstrapTokenDiscovery, ContainerLinuxConfig, DNS, Encoding, EncryptionAlgorithmType, EnvVar, EnvVarSource, File,
    FileContentFormat, FileDiscovery, FileDiscoveryKubeConfig, FileKeySelector, Filesystem, Format, HostPathMount,
    IgnitionSpec, ImagePullPolicy, KeySelector, KubeConfigAuthExec, KubeConfigAuthExecEnv, KubeConfigAuthProvider,
    KubeConfigCluster, KubeConfigUser, NTP, ObjectFieldSelector, PartitionSpec, PartitionTableType, Patches,
    ResourceFieldSelector, SecretKey, SecretSource, Taint, User,
};

pub use self::{
    cluster_configuration::*, host::*, kubeadm_config::*, kubeadm_config_template::*, node_configuration::*,
};
