//! kubeadm's settings for one node.

use std::collections::BTreeMap;

use capikit_meta::{Duration, Time, api};
use capikit_v1beta2::bootstrap::{BootstrapTokenDiscovery, FileDiscovery, ImagePullPolicy, Patches, Taint};

/// How `kubeadm init` sets up the first control plane node.
#[api]
pub struct InitConfiguration {
    /// The version of kubeadm's own format, which Cluster API picks itself.
    pub api_version: Option<String>,
    /// The kind in kubeadm's own format, which Cluster API fills in itself.
    pub kind: Option<String>,
    /// Tokens to create, with which other nodes can join.
    #[garde(length(max = 100))]
    pub bootstrap_tokens: Vec<BootstrapToken>,
    /// How the node presents itself to the cluster.
    pub node_registration: Option<NodeRegistrationOptions>,
    /// Where this node's own API server listens.
    pub local_api_endpoint: Option<APIEndpoint>,
    /// Phases of kubeadm to leave out, like `addon/kube-proxy`.
    #[garde(length(max = 50), inner(length(chars, min = 1, max = 256)))]
    pub skip_phases: Vec<String>,
    /// Changes to the manifests that kubeadm generates.
    #[api(allow_empty)]
    pub patches: Option<Patches>,
}

/// How `kubeadm join` adds a node.
#[api]
pub struct JoinConfiguration {
    /// The version of kubeadm's own format, which Cluster API picks itself.
    pub api_version: Option<String>,
    /// The kind in kubeadm's own format, which Cluster API fills in itself.
    pub kind: Option<String>,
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
    #[garde(length(max = 50), inner(length(chars, min = 1, max = 256)))]
    pub skip_phases: Vec<String>,
    /// Changes to the manifests that kubeadm generates.
    #[api(allow_empty)]
    pub patches: Option<Patches>,
}

/// The settings of a control plane node that joins.
#[api]
pub struct JoinControlPlane {
    /// Where this node's own API server listens.
    pub local_api_endpoint: Option<APIEndpoint>,
}

/// The address of the API server on one node.
#[api]
pub struct APIEndpoint {
    /// The IP address that it tells others to use.
    #[garde(length(chars, min = 1, max = 39))]
    pub advertise_address: Option<String>,
    /// The port that it listens on; 6443 if unset.
    pub bind_port: Option<i32>,
}

/// The name, taints and kubelet of a node.
#[api]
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
    /// Flags of the kubelet to add or override, by their names without the dashes.
    pub kubelet_extra_args: BTreeMap<String, String>,
    /// Checks of kubeadm that may fail, or `all`.
    #[garde(length(max = 50), inner(length(chars, min = 1, max = 512)))]
    pub ignore_preflight_errors: Vec<String>,
    /// When kubeadm pulls images; `IfNotPresent` if unset.
    pub image_pull_policy: Option<ImagePullPolicy>,
    /// Whether images are pulled one after another; they are if unset.
    pub image_pull_serial: Option<bool>,
}

/// A short-lived credential for joining the cluster.
#[api]
pub struct BootstrapToken {
    /// The secret itself: 6 characters, a dot and 16 more.
    pub token: String,
    /// What it is for.
    #[garde(length(chars, min = 1, max = 512))]
    pub description: Option<String>,
    /// How long it lasts; a day if unset, and not together with `expires`.
    pub ttl: Option<Duration>,
    /// When it stops working.
    pub expires: Option<Time>,
    /// What it may do: `signing`, `authentication` or both.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub usages: Vec<String>,
    /// Further groups that its bearer is in.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub groups: Vec<String>,
}

/// The way in which a node finds and comes to trust its cluster.
#[api]
pub struct Discovery {
    /// By a token; not together with `file`.
    #[api(allow_empty)]
    pub bootstrap_token: Option<BootstrapTokenDiscovery>,
    /// By a kubeconfig; not together with `bootstrapToken`.
    #[api(allow_empty)]
    pub file: Option<FileDiscovery>,
    /// The token with which the kubelet asks for its certificate; that of the discovery if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub tls_bootstrap_token: Option<String>,
    /// How long kubeadm waits for the node to be let in.
    pub timeout: Option<Duration>,
}
