//! kubeadm's settings for a whole cluster.

use std::collections::BTreeMap;

use capikit_meta::api;
use capikit_v1alpha4::bootstrap::{APIServer, ControlPlaneComponent, Etcd};
use capikit_v1beta1::bootstrap::Networking;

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
    /// The cluster's DNS server.
    pub dns: Option<DNS>,
    /// Where certificates are kept on the host; `/etc/kubernetes/pki` if unset.
    pub certificates_dir: Option<String>,
    /// Where the images of the control plane are pulled from.
    pub image_repository: Option<String>,
    /// Whether all components run from the one hyperkube image.
    pub use_hyper_kube_image: Option<bool>,
    /// The features of kubeadm itself to turn on or off.
    pub feature_gates: BTreeMap<String, bool>,
    /// The name that kubeadm gives the cluster; that of the Cluster if unset.
    pub cluster_name: Option<String>,
}

/// The cluster's DNS server.
#[api]
pub struct DNS {
    /// `CoreDNS` or `kube-dns`.
    pub r#type: Option<String>,
    /// Where the image is pulled from; the same place as the control plane's if unset.
    pub image_repository: Option<String>,
    /// A fixed tag, which upgrades then leave alone.
    pub image_tag: Option<String>,
}
