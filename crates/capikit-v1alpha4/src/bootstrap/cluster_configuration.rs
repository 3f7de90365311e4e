//! kubeadm's settings for a whole cluster.

use std::collections::BTreeMap;

use capikit_meta::{Duration, api};
use capikit_v1beta1::bootstrap::{ExternalEtcd, Networking};
use capikit_v1beta2::bootstrap::{DNS, HostPathMount};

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
    #[api(unbounded)]
    pub networking: Option<Networking>,
    /// The version of the control plane; that of the Machine if unset.
    pub kubernetes_version: Option<String>,
    /// The stable address of the API servers; that of the Cluster if unset.
    pub control_plane_endpoint: Option<String>,
    /// Settings of kube-apiserver.
    pub api_server: Option<APIServer>,
    /// Settings of kube-controller-manager.
    pub controller_manager: Option<ControlPlaneComponent>,
    /// Settings of kube-scheduler.
    pub scheduler: Option<ControlPlaneComponent>,
    /// The image of CoreDNS.
    #[api(unbounded)]
    pub dns: Option<DNS>,
    /// Where certificates are kept on the host; `/etc/kubernetes/pki` if unset.
    pub certificates_dir: Option<String>,
    /// Where the images of the control plane are pulled from.
    pub image_repository: Option<String>,
    /// The features of kubeadm itself to turn on or off.
    pub feature_gates: BTreeMap<String, bool>,
    /// The name that kubeadm gives the cluster; that of the Cluster if unset.
    pub cluster_name: Option<String>,
}

/// Additions to the static pod of a control plane component.
#[api]
pub struct ControlPlaneComponent {
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Paths of the host to mount.
    #[api(unbounded)]
    pub extra_volumes: Vec<HostPathMount>,
}

/// Additions to the static pod and the certificate of kube-apiserver.
#[api]
pub struct APIServer {
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Paths of the host to mount.
    #[api(unbounded)]
    pub extra_volumes: Vec<HostPathMount>,
    /// Further names and addresses for the serving certificate.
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
    #[api(unbounded)]
    pub external: Option<ExternalEtcd>,
}

/// Settings of the etcd members on the control plane nodes.
#[api]
pub struct LocalEtcd {
    /// Where the image is pulled from; the same place as the control plane's if unset.
    pub image_repository: Option<String>,
    /// A fixed tag, which upgrades then leave alone.
    pub image_tag: Option<String>,
    /// Where the data is kept on the host; `/var/lib/etcd` if unset.
    pub data_dir: Option<String>,
    /// Flags to add or override, by their names without the dashes.
    pub extra_args: BTreeMap<String, String>,
    /// Further names and addresses for the certificate that clients see.
    pub server_cert_sans: Vec<String>,
    /// Further names and addresses for the certificate that other members see.
    pub peer_cert_sans: Vec<String>,
}
