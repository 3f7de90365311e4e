//! kubeadm's settings for one node.

use capikit_machinery::crd::rules::DISTINCT_NAMES;
use capikit_meta::{Time, api, open_enum};

use super::{cluster_configuration::Arg, discovery::Discovery};
use crate::cluster::TaintEffect;

/// How `kubeadm init` sets up the first control plane node.
#[api(non_empty)]
pub struct InitConfiguration {
    /// Tokens to create, with which other nodes can join.
    #[garde(length(min = 1, max = 100))]
    pub bootstrap_tokens: Vec<BootstrapToken>,
    /// How the node presents itself to the cluster.
    pub node_registration: Option<NodeRegistrationOptions>,
    /// Where this node's own API server listens.
    pub local_api_endpoint: Option<APIEndpoint>,
    /// Phases of kubeadm to leave out, like `addon/kube-proxy`.
    #[garde(length(min = 1, max = 50), inner(length(chars, min = 1, max = 256)))]
    pub skip_phases: Vec<String>,
    /// Changes to the manifests that kubeadm generates.
    pub patches: Option<Patches>,
    /// How long kubeadm waits for things.
    pub timeouts: Option<Timeouts>,
}

/// How `kubeadm join` adds a node.
#[api(non_empty)]
pub struct JoinConfiguration {
    /// How the node presents itself to the cluster.
    pub node_registration: Option<NodeRegistrationOptions>,
    /// The path of the cluster's authority on the host; `/etc/kubernetes/pki/ca.crt` if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub ca_cert_path: Option<String>,
    /// How the node finds and comes to trust the cluster; generated if unset.
    pub discovery: Option<Discovery>,
    /// Makes the node part of the control plane, even if empty.
    pub control_plane: Option<JoinControlPlane>,
    /// Phases of kubeadm to leave out, like `addon/kube-proxy`.
    #[garde(length(min = 1, max = 50), inner(length(chars, min = 1, max = 256)))]
    pub skip_phases: Vec<String>,
    /// Changes to the manifests that kubeadm generates.
    pub patches: Option<Patches>,
    /// How long kubeadm waits for things.
    pub timeouts: Option<Timeouts>,
}

/// The settings of a control plane node that joins.
#[api]
pub struct JoinControlPlane {
    /// Where this node's own API server listens.
    pub local_api_endpoint: Option<APIEndpoint>,
}

/// The address of the API server on one node.
#[api(non_empty)]
pub struct APIEndpoint {
    /// The IP address that it tells others to use.
    #[garde(length(chars, min = 1, max = 39))]
    pub advertise_address: Option<String>,
    /// The port that it listens on; 6443 if unset.
    #[garde(range(min = 1))]
    pub bind_port: Option<i32>,
}

/// The name, taints and kubelet of a node.
#[api(non_empty)]
pub struct NodeRegistrationOptions {
    /// The name of the Node; the host name if unset.
    #[garde(length(chars, min = 1, max = 253))]
    pub name: Option<String>,
    /// The socket of the container runtime; detected if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub cri_socket: Option<String>,
    /// The taints that the Node starts with: kubeadm's usual ones if unset, and none if empty.
    #[garde(length(max = 100))]
    pub taints: Option<Vec<Taint>>,
    /// Flags of the kubelet to add or override.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(name, value), rule(DISTINCT_NAMES))]
    pub kubelet_extra_args: Vec<Arg>,
    /// Checks of kubeadm that may fail, or `all`.
    #[garde(length(min = 1, max = 50), inner(length(chars, min = 1, max = 512)))]
    pub ignore_preflight_errors: Vec<String>,
    /// When kubeadm pulls images; `IfNotPresent` if unset.
    pub image_pull_policy: Option<ImagePullPolicy>,
    /// Whether images are pulled one after another; they are if unset.
    pub image_pull_serial: Option<bool>,
}

/// A taint that a Node is registered with.
#[api]
pub struct Taint {
    /// What tolerations match on.
    pub key: String,
    /// What tolerations may compare with as well.
    pub value: Option<String>,
    /// What happens to pods that do not tolerate it.
    #[api(any_value)]
    pub effect: TaintEffect,
    /// When it was put on the Node.
    pub time_added: Option<Time>,
}

/// A short-lived credential for joining the cluster.
#[api]
pub struct BootstrapToken {
    /// The secret itself: 6 characters, a dot and 16 more.
    #[garde(length(chars, min = 1, max = 23))]
    pub token: String,
    /// What it is for.
    #[garde(length(chars, min = 1, max = 512))]
    pub description: Option<String>,
    /// How long it lasts; a day if unset, and not together with `expires`.
    #[garde(range(min = 0))]
    pub ttl_seconds: Option<i32>,
    /// When it stops working.
    pub expires: Option<Time>,
    /// What it may do: `signing`, `authentication` or both.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 256)))]
    pub usages: Vec<String>,
    /// Further groups that its bearer is in.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 256)))]
    pub groups: Vec<String>,
}

/// Patches for the components that kubeadm deploys.
#[api(non_empty)]
pub struct Patches {
    /// The directory on the host that holds them, with names like `etcd+merge.yaml`.
    #[garde(length(chars, min = 1, max = 512))]
    pub directory: Option<String>,
}

/// How long kubeadm waits, in seconds.
#[api(non_empty)]
pub struct Timeouts {
    /// For a control plane component to be healthy; four minutes if unset.
    #[garde(range(min = 0))]
    pub control_plane_component_health_check_seconds: Option<i32>,
    /// For the kubelet to be healthy; four minutes if unset.
    #[garde(range(min = 0))]
    pub kubelet_health_check_seconds: Option<i32>,
    /// For a call to the API server; a minute if unset.
    #[garde(range(min = 0))]
    pub kubernetes_api_call_seconds: Option<i32>,
    /// For a call to etcd; two minutes if unset.
    #[garde(range(min = 0))]
    pub etcd_api_call_seconds: Option<i32>,
    /// For the kubelet to get its certificate; five minutes if unset.
    #[garde(range(min = 0))]
    pub tls_bootstrap_seconds: Option<i32>,
    /// For the cluster to be found and trusted; five minutes if unset.
    #[garde(range(min = 0))]
    pub discovery_seconds: Option<i32>,
}

open_enum! {
    /// When an image is pulled.
    pub enum ImagePullPolicy {
        /// Each time.
        Always,
        /// When the host lacks it.
        IfNotPresent,
        /// Not at all; the host must have it.
        Never,
    }
}
