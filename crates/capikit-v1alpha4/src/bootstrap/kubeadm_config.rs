//! The KubeadmConfig kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::bootstrap::{Format, NTP};

use super::{
    cluster_configuration::ClusterConfiguration,
    host::{DiskSetup, File, User},
    node_configuration::{InitConfiguration, JoinConfiguration},
};
use crate::{api_version, cluster::LegacyCondition};

kind! {
    /// The recipe from which one machine's bootstrap data is generated.
    pub struct KubeadmConfig { spec: KubeadmConfigSpec, status: KubeadmConfigStatus }

    const DEFINITION = hub::KubeadmConfig::DEFINITION.at(api_version::BOOTSTRAP)
        .contracts(&["v1alpha4"])
        .columns(&[Column::AGE]);
}

/// How a host is prepared, and how kubeadm is run on it.
#[api]
pub struct KubeadmConfigSpec {
    /// Settings of the whole cluster, used by `kubeadm init`.
    pub cluster_configuration: Option<ClusterConfiguration>,
    /// Settings of the first control plane node.
    pub init_configuration: Option<InitConfiguration>,
    /// Settings of every other node.
    pub join_configuration: Option<JoinConfiguration>,
    /// Files to write before kubeadm runs.
    pub files: Vec<File>,
    /// Partitions and file systems to create.
    pub disk_setup: Option<DiskSetup>,
    /// File systems to mount, each as the fields of a line in `/etc/fstab`.
    pub mounts: Vec<Vec<String>>,
    /// Commands to run just before kubeadm.
    pub pre_kubeadm_commands: Vec<String>,
    /// Commands to run just after kubeadm.
    pub post_kubeadm_commands: Vec<String>,
    /// Accounts to create.
    pub users: Vec<User>,
    /// How the clock is set.
    #[api(unbounded)]
    pub ntp: Option<NTP>,
    /// The language of the bootstrap data, which can only be `cloud-config`.
    #[api(except(Format::Ignition))]
    pub format: Option<Format>,
    /// How much kubeadm logs, as for its `--v` flag.
    pub verbosity: Option<i32>,
    /// Whether a script retries `kubeadm join`, which kubeadm now does itself.
    pub use_experimental_retry_join: Option<bool>,
}

/// Whether the bootstrap data has been generated.
#[api]
pub struct KubeadmConfigStatus {
    /// Whether the bootstrap data is there.
    pub ready: Option<bool>,
    /// The Secret that holds the bootstrap data.
    pub data_secret_name: Option<String>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    pub failure_message: Option<String>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
