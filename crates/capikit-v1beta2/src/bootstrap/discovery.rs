//! How a joining node finds its cluster.

use std::collections::BTreeMap;

use capikit_meta::{Base64, api};

/// The way in which a node finds and comes to trust its cluster.
#[api(non_empty)]
pub struct Discovery {
    /// By a token; not together with `file`.
    pub bootstrap_token: Option<BootstrapTokenDiscovery>,
    /// By a kubeconfig; not together with `bootstrapToken`.
    pub file: Option<FileDiscovery>,
    /// The token with which the kubelet asks for its certificate; that of the discovery if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub tls_bootstrap_token: Option<String>,
}

/// Discovery by a shared token.
#[api(non_empty)]
pub struct BootstrapTokenDiscovery {
    /// The token that the cluster's public information is signed with.
    #[garde(length(chars, min = 1, max = 512))]
    pub token: Option<String>,
    /// The host and port to ask.
    #[garde(length(chars, min = 1, max = 512))]
    pub api_server_endpoint: Option<String>,
    /// Digests of public keys, like `sha256:…`, one of which the cluster's authority must have.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 512)))]
    pub ca_cert_hashes: Vec<String>,
    /// Whether to do without those digests, which lets other token holders pose as the cluster.
    pub unsafe_skip_ca_verification: Option<bool>,
}

/// Discovery by a kubeconfig.
#[api]
pub struct FileDiscovery {
    /// Its path on the host, or an HTTPS URL.
    #[garde(length(chars, min = 1, max = 512))]
    pub kube_config_path: String,
    /// Has the kubeconfig generated and written to that path.
    pub kube_config: Option<FileDiscoveryKubeConfig>,
}

/// The content of a generated kubeconfig.
#[api]
pub struct FileDiscoveryKubeConfig {
    /// How to reach the cluster; taken from the Cluster if unset.
    pub cluster: Option<KubeConfigCluster>,
    /// How to authenticate.
    pub user: KubeConfigUser,
}

/// The server of a kubeconfig.
#[api(non_empty)]
pub struct KubeConfigCluster {
    /// Its URL; the Cluster's endpoint if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub server: Option<String>,
    /// The name to expect in its certificate, if not that in the URL.
    #[garde(length(chars, min = 1, max = 512))]
    pub tls_server_name: Option<String>,
    /// Whether any certificate is accepted.
    pub insecure_skip_tls_verify: Option<bool>,
    /// The authorities to trust, in PEM; the cluster's own if unset.
    #[garde(length(chars, min = 1, max = 51_200))]
    pub certificate_authority_data: Option<Base64>,
    /// A proxy to connect through.
    #[garde(length(chars, min = 1, max = 512))]
    pub proxy_url: Option<String>,
}

/// The credentials of a kubeconfig. One field is set.
#[api(non_empty)]
pub struct KubeConfigUser {
    /// A plugin that is built into the client.
    pub auth_provider: Option<KubeConfigAuthProvider>,
    /// A program that prints them.
    pub exec: Option<KubeConfigAuthExec>,
}

/// An authentication plugin that is built into the client.
#[api]
pub struct KubeConfigAuthProvider {
    /// Its name.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Its settings.
    pub config: BTreeMap<String, String>,
}

/// A program that prints credentials.
#[api]
pub struct KubeConfigAuthExec {
    /// Its name or path.
    #[garde(length(chars, min = 1, max = 1024))]
    pub command: String,
    /// Its arguments.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 512)))]
    pub args: Vec<String>,
    /// Variables added to its environment.
    #[garde(length(min = 1, max = 100))]
    pub env: Vec<KubeConfigAuthExecEnv>,
    /// The version of ExecCredential that it prints; `client.authentication.k8s.io/v1` if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub api_version: Option<String>,
    /// Whether it is told about the cluster in `KUBERNETES_EXEC_INFO`.
    pub provide_cluster_info: Option<bool>,
}

/// An environment variable of a credential program.
#[api]
pub struct KubeConfigAuthExecEnv {
    /// Its name.
    #[garde(length(chars, min = 1, max = 512))]
    pub name: String,
    /// Its value.
    #[garde(length(chars, min = 1, max = 512))]
    pub value: String,
}
