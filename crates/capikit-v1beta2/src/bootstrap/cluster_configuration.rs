//! kubeadm's settings for a whole cluster.

use std::collections::BTreeMap;

use capikit_machinery::crd::rules::DISTINCT_NAMES;
use capikit_meta::{api, open_enum};

use super::env_var::EnvVar;

/// What all control plane nodes of a cluster have in common.
#[api(non_empty)]
pub struct ClusterConfiguration {
    /// Where the cluster's state is kept.
    pub etcd: Option<Etcd>,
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
}

/// Additions to the static pod of a control plane component.
#[api(non_empty)]
pub struct ControlPlaneComponent {
    /// Flags to add or override.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(name, value), rule(DISTINCT_NAMES))]
    pub extra_args: Vec<Arg>,
    /// Paths of the host to mount.
    #[garde(length(min = 1, max = 100))]
    pub extra_volumes: Vec<HostPathMount>,
    /// Environment variables to add or override.
    #[garde(length(min = 1, max = 100))]
    pub extra_envs: Vec<EnvVar>,
}

/// Additions to the static pod and the certificate of kube-apiserver.
#[api(non_empty)]
pub struct APIServer {
    /// Flags to add or override.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(name, value), rule(DISTINCT_NAMES))]
    pub extra_args: Vec<Arg>,
    /// Paths of the host to mount.
    #[garde(length(min = 1, max = 100))]
    pub extra_volumes: Vec<HostPathMount>,
    /// Environment variables to add or override.
    #[garde(length(min = 1, max = 100))]
    pub extra_envs: Vec<EnvVar>,
    /// Further names and addresses for the serving certificate.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 253)))]
    pub cert_sans: Vec<String>,
}

/// A command line flag.
#[api]
pub struct Arg {
    /// Its name, without the dashes.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Its value, which may be empty.
    #[garde(length(chars, max = 1024))]
    pub value: String,
}

/// A path of the host, mounted into a static pod.
#[api]
pub struct HostPathMount {
    /// The name of the volume.
    #[garde(length(chars, min = 1, max = 512))]
    pub name: String,
    /// The path on the host.
    #[garde(length(chars, min = 1, max = 512))]
    pub host_path: String,
    /// The path in the container.
    #[garde(length(chars, min = 1, max = 512))]
    pub mount_path: String,
    /// Whether the container is kept from writing to it.
    pub read_only: Option<bool>,
    /// What must be at the host's path, as in a `hostPath` volume: `File`, `DirectoryOrCreate` and so on.
    pub path_type: Option<String>,
}

/// The image of the cluster's DNS server.
#[api(non_empty)]
pub struct DNS {
    /// Where the image is pulled from; the same place as the control plane's if unset.
    #[garde(length(chars, min = 1, max = 512))]
    pub image_repository: Option<String>,
    /// A fixed tag, which upgrades then leave alone.
    #[garde(length(chars, min = 1, max = 256))]
    pub image_tag: Option<String>,
}

/// The etcd of a cluster. At most one field is set.
#[api(non_empty)]
pub struct Etcd {
    /// Runs a member on each control plane node, which is the default.
    pub local: Option<LocalEtcd>,
    /// Uses an etcd that someone else runs.
    pub external: Option<ExternalEtcd>,
}

/// Settings of the etcd members on the control plane nodes.
#[api(non_empty)]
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
    /// Flags to add or override.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(name, value), rule(DISTINCT_NAMES))]
    pub extra_args: Vec<Arg>,
    /// Environment variables to add or override.
    #[garde(length(min = 1, max = 100))]
    pub extra_envs: Vec<EnvVar>,
    /// Further names and addresses for the certificate that clients see.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 253)))]
    pub server_cert_sans: Vec<String>,
    /// Further names and addresses for the certificate that other members see.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 253)))]
    pub peer_cert_sans: Vec<String>,
}

/// How the API servers reach an etcd outside the cluster.
#[api]
pub struct ExternalEtcd {
    /// The URLs of its members.
    #[garde(length(min = 1, max = 50), inner(length(chars, min = 1, max = 512)))]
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

open_enum! {
    /// The sorts of keys that kubeadm can generate.
    pub enum EncryptionAlgorithmType {
        /// Elliptic curve keys on P-256.
        EcdsaP256 = "ECDSA-P256",
        /// Elliptic curve keys on P-384.
        EcdsaP384 = "ECDSA-P384",
        /// RSA keys of 2048 bits.
        Rsa2048 = "RSA-2048",
        /// RSA keys of 3072 bits.
        Rsa3072 = "RSA-3072",
        /// RSA keys of 4096 bits.
        Rsa4096 = "RSA-4096",
    }
}
