//! `bootstrap.cluster.x-k8s.io/v1beta2`: how kubeadm turns a host into a node.

mod cluster_configuration;
mod discovery;
mod env_var;
mod host;
mod kubeadm_config;
mod kubeadm_config_template;
mod node_configuration;

pub use self::{
    cluster_configuration::*, discovery::*, env_var::*, host::*, kubeadm_config::*, kubeadm_config_template::*,
    node_configuration::*,
};
