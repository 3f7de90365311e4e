//! kubeadm's settings for a whole cluster.

use std::collections::BTreeMap;

use capikit_meta::{Duration, api};
use capikit_v1beta2::bootstrap::{DNS, EncryptionAlgorithmType, EnvVar, HostPathMount};

/// What all control plane nodes of a cluster have in common.
#[api]
pub struct ClusterConfiguration {
    /// The version of kubeadm's own format, which Cluster API picks itself.
    pub api_version: Option<String>,
    /// The kind in kubeadm's own format, which Cluster API fills in itself.
    pub kind: Option<String>,
    /// Where the cluster's state is kept.
    pub etcd: Option<Etcd>,
    /// The networks inside the cluster; those of the Cluster if unset.
    pub networking: Option<Networking>,
    /// The version of the control plane; that of the Machine if unset.
    #[garde(length(chars, min = 1, max = 256))]
    pub kubernetes_version: Option<String>,
    /// The stable address of the API servers; that of the Cluster if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub control_plane_endpoint: Option<String>,
    /// Settings of kube-apiserver.
    pub api_server: Option<APIServer>,
    /// Settings of kube-controller-manager.
    pub controller_manager: Option<ControlPlaneComponent>,
    /// Settings of kube-scheduler.
    pub scheduler: Option<ControlPlaneComponent>,
    /// The image of CoreDNS.
    #[api(allow_empty)]
    pub dns: Option<DNS>,
    /// Where certificates are kept on the host; `/etc/kubernetes/pki` if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub certificates_dir: Option<String>,
    /// Where the images of the control plane are pulled from.
    #[garde(length(chars, min = 1, max = 512))]
    pub image_repository: Option<String>,
    /// The features of kubeadm itself to turn on or off.
    pub feature_gates: BTreeMap<String, bool>,
    /// How long certificates other than those of authorities last; a year if unset.
    #[garde(range(min = 1, max = 1095))]
    pub certificate_validity_period_days: Option<i32>,
    /// How long the certificates of authorities last; ten years if unset.
    #[garde(range(min = 1, max = 36_500))]
    pub ca_certificate_validity_period_days: Option<i32>,
    /// The sort of keys to generate; `RSA-2048` if unset.
    pub encryption_algorithm: Option<EncryptionAlgorithmType>,
    /// The name that kubeadm gives the cluster; that of the Cluster if unset.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: Option<String>,
}

/// The networks inside a cluster, as kubeadm takes them.
#[api]
pub struct Networking {
    /// The ranges for Services, separated by commas.
    #[garde(length(chars, min = 1, max = 1024))]
    pub service_subnet: Option<String>,
    /// The ranges for pods, separated by commas.
    #[garde(length(chars, min = 1, max = 1024))]
    pub pod_subnet: Option<String>,
    /// The DNS suffix of Services, like `cluster.local`.
    #[garde(length(chars, min = 1, max = 253))]
    pub dns_domain: Option<String>,
}

/// Additions to the static pod of a control plane component.
#[api]
pub struct ControlPlaneComponent {
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Paths of the host to mount.
    #[garde(length(max = 100))]
    pub extra_volumes: Vec<HostPathMount>,
    /// Environment variables to add or override.
    #[garde(length(max = 100))]
    pub extra_envs: Vec<EnvVar>,
}

/// Additions to the static pod and the certificate of kube-apiserver.
#[api]
pub struct APIServer {
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Paths of the host to mount.
    #[garde(length(max = 100))]
    pub extra_volumes: Vec<HostPathMount>,
    /// Environment variables to add or override.
    #[garde(length(max = 100))]
    pub extra_envs: Vec<EnvVar>,
    /// Further names and addresses for the serving certificate.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 253)))]
    pub cert_sans: Vec<String>,
    /// How long kubeadm waits for the API server to be healthy.
    pub timeout_for_control_plane: Option<Duration>,
}

/// The etcd of a cluster. At most one field is set.
#[api]
pub struct Etcd {
    /// Runs a member on each control plane node, which is the default.
    pub local: Option<LocalEtcd>,
    /// Uses an etcd that someone else runs.
    pub external: Option<ExternalEtcd>,
}

/// Settings of the etcd members on the control plane nodes.
#[api]
pub struct LocalEtcd {
    /// Where the image is pulled from; the same place as the control plane's if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub image_repository: Option<String>,
    /// A fixed tag, which upgrades then leave alone.
    #[garde(length(chars, min = 1, max = 256))]
    pub image_tag: Option<String>,
    /// Where the data is kept on the host; `/var/lib/etcd` if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub data_dir: Option<String>,
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Environment variables to add or override.
    #[garde(length(max = 100))]
    pub extra_envs: Vec<EnvVar>,
    /// Further names and addresses for the certificate that clients see.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 253)))]
    pub server_cert_sans: Vec<String>,
    /// Further names and addresses for the certificate that other members see.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 253)))]
    pub peer_cert_sans: Vec<String>,
}

/// How the API servers reach an etcd outside the cluster.
#[api]
pub struct ExternalEtcd {
    /// The URLs of its members.
    #[garde(length(max = 50), inner(length(chars, min = 1, max = 512)))]
    #[api(required)]
    pub endpoints: Vec<String>,
    /// The path of the authority that signed their certificates.
    #[garde(length(chars, min = 1, max = 512))]
    pub ca_file: String,
    /// The path of the client certificate.
    #[garde(length(chars, min = 1, max = 512))]
    pub cert_file: String,
    /// The path of the client's private key.
    #[garde(length(chars, min = 1, max = 512))]
    pub key_file: String,
}
