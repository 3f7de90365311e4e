//! The Secrets that Cluster API keeps beside a Cluster.
//!
//! ```
//! use capikit::v1beta2::secrets::Purpose;
//!
//! assert_eq!(Purpose::Kubeconfig.secret_name("edge"), "edge-kubeconfig");
//! assert_eq!(Purpose::split("edge-1-ca"), Some(("edge-1", Purpose::ClusterCa)));
//! ```

/// The `type` of the Secrets that Cluster API creates.
pub const TYPE: &str = "cluster.x-k8s.io/secret";
/// The `type` that a Secret needs for a ClusterResourceSet to apply it.
pub const RESOURCE_SET_TYPE: &str = "addons.cluster.x-k8s.io/resource-set";
/// The entry that holds a kubeconfig or bootstrap data.
pub const VALUE_KEY: &str = "value";
/// The entry that names the format of bootstrap data.
pub const FORMAT_KEY: &str = "format";
/// The entry that holds a certificate or a public key.
pub const TLS_CRT_KEY: &str = "tls.crt";
/// The entry that holds a private key.
pub const TLS_KEY_KEY: &str = "tls.key";

/// What one of a cluster's Secrets is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// An administrator's access to the workload cluster.
    Kubeconfig,
    /// The authority behind the API server's and the kubelets' certificates.
    ClusterCa,
    /// The authority behind etcd's certificates.
    EtcdCa,
    /// The key pair that signs the tokens of service accounts.
    ServiceAccount,
    /// The authority that extension API servers trust.
    FrontProxyCa,
    /// The API server's certificate for an external etcd, which the user supplies.
    ApiServerEtcdClient,
}

impl Purpose {
    const ALL: [Self; 6] = [
        Self::Kubeconfig,
        Self::ClusterCa,
        Self::EtcdCa,
        Self::ServiceAccount,
        Self::FrontProxyCa,
        Self::ApiServerEtcdClient,
    ];

    /// The name of a cluster's Secret for this purpose.
    pub fn secret_name(self, cluster: &str) -> String {
        format!("{cluster}{}", self.suffix())
    }

    /// The cluster and the purpose that a Secret's name stands for, if it has that form.
    pub fn split(secret: &str) -> Option<(&str, Self)> {
        let split = Self::ALL.into_iter().find_map(|purpose| Some((secret.strip_suffix(purpose.suffix())?, purpose)));
        split.filter(|(cluster, _)| !cluster.is_empty())
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Kubeconfig => "-kubeconfig",
            Self::ClusterCa => "-ca",
            Self::EtcdCa => "-etcd",
            Self::ServiceAccount => "-sa",
            Self::FrontProxyCa => "-proxy",
            Self::ApiServerEtcdClient => "-apiserver-etcd-client",
        }
    }
}
