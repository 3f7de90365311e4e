//! kubeadm's settings for one node.

use std::collections::BTreeMap;

use capikit_meta::{Duration, api};
use capikit_v1beta1::bootstrap::{APIEndpoint, BootstrapToken, JoinControlPlane};
use capikit_v1beta2::bootstrap::Taint;

/// How `kubeadm init` sets up the first control plane node.
#[api]
pub struct InitConfiguration {
    /// The version of kubeadm's own format, which Cluster API picks itself.
    pub api_version: Option<String>,
    /// The kind in kubeadm's own format, which Cluster API fills in itself.
    pub kind: Option<String>,
    /// Tokens to create, with which other nodes can join.
    #[api(unbounded)]
    pub bootstrap_tokens: Vec<BootstrapToken>,
    /// How the node presents itself to the cluster.
    pub node_registration: Option<NodeRegistrationOptions>,
    /// Where this node's own API server listens.
    #[api(unbounded)]
    pub local_api_endpoint: Option<APIEndpoint>,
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
    pub ca_cert_path: Option<String>,
    /// How the node finds and comes to trust the cluster; generated if unset.
    pub discovery: Option<Discovery>,
    /// Makes the node part of the control plane, even if empty.
    #[api(unbounded)]
    pub control_plane: Option<JoinControlPlane>,
}

/// The name, taints and kubelet of a node.
#[api]
pub struct NodeRegistrationOptions {
    /// The name of the Node; the host name if unset.
    pub name: Option<String>,
    /// The socket of the container runtime; detected if unset.
    pub cri_socket: Option<String>,
    /// The taints that the Node starts with: kubeadm's usual ones if unset, and none if empty.
    pub taints: Option<Vec<Taint>>,
    /// Flags of the kubelet to add or override, by their names without the dashes.
    pub kubelet_extra_args: BTreeMap<String, String>,
    /// Checks of kubeadm that may fail, or `all`.
    pub ignore_preflight_errors: Vec<String>,
}

/// The way in which a node finds and comes to trust its cluster.
#[api]
pub struct Discovery {
    /// By a token; not together with `file`.
    pub bootstrap_token: Option<BootstrapTokenDiscovery>,
    /// By a kubeconfig; not together with `bootstrapToken`.
    pub file: Option<FileDiscovery>,
    /// The token with which the kubelet asks for its certificate; that of the discovery if unset.
    pub tls_bootstrap_token: Option<String>,
    /// How long kubeadm waits for the node to be let in.
    pub timeout: Option<Duration>,
}

/// Discovery by a shared token.
#[api]
pub struct BootstrapTokenDiscovery {
    /// The token that the cluster's public information is signed with.
    pub token: String,
    /// The host and port to ask.
    pub api_server_endpoint: Option<String>,
    /// Digests of public keys, like `sha256:…`, one of which the cluster's authority must have.
    pub ca_cert_hashes: Vec<String>,
    /// Whether to do without those digests, which lets other token holders pose as the cluster.
    pub unsafe_skip_ca_verification: Option<bool>,
}

/// Discovery by a kubeconfig.
#[api]
pub struct FileDiscovery {
    /// Its path on the host, or an HTTPS URL.
    pub kube_config_path: String,
}
