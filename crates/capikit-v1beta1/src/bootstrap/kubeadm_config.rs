//! The KubeadmConfig kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    bootstrap::{File, Format, IgnitionSpec, NTP, User},
};

use super::{
    cluster_configuration::ClusterConfiguration,
    host::DiskSetup,
    node_configuration::{InitConfiguration, JoinConfiguration},
};
use crate::{
    api_version,
    cluster::{LegacyCondition, V1Beta2ConditionsStatus},
};

kind! {
    /// The recipe from which one machine's bootstrap data is generated.
    pub struct KubeadmConfig { spec: KubeadmConfigSpec, status: KubeadmConfigStatus }

    const DEFINITION = hub::KubeadmConfig::DEFINITION.at(api_version::BOOTSTRAP)
        .contracts(&["v1beta1"])
        .columns(&[columns::CLUSTER_LABEL, Column::AGE]);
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
    #[garde(length(max = 200))]
    pub files: Vec<File>,
    /// Partitions and file systems to create.
    pub disk_setup: Option<DiskSetup>,
    /// File systems to mount, each as the fields of a line in `/etc/fstab`.
    #[garde(length(max = 100), inner(inner(length(chars, min = 1, max = 512))))]
    pub mounts: Vec<Vec<String>>,
    /// Commands to run early in every boot; cloud-init only.
    #[garde(length(max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub boot_commands: Vec<String>,
    /// Commands to run just before kubeadm.
    #[garde(length(max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub pre_kubeadm_commands: Vec<String>,
    /// Commands to run just after kubeadm.
    #[garde(length(max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub post_kubeadm_commands: Vec<String>,
    /// Accounts to create.
    #[garde(length(max = 100))]
    pub users: Vec<User>,
    /// How the clock is set.
    #[api(allow_empty)]
    pub ntp: Option<NTP>,
    /// The language of the bootstrap data; `cloud-config` if unset.
    pub format: Option<Format>,
    /// How much kubeadm logs, as for its `--v` flag.
    pub verbosity: Option<i32>,
    /// Whether a script retries `kubeadm join`, which kubeadm now does itself.
    pub use_experimental_retry_join: Option<bool>,
    /// Settings for the `ignition` format.
    #[api(allow_empty)]
    pub ignition: Option<IgnitionSpec>,
}

/// Whether the bootstrap data has been generated.
#[api]
pub struct KubeadmConfigStatus {
    /// Whether the bootstrap data is there.
    pub ready: Option<bool>,
    /// The Secret that holds the bootstrap data.
    #[garde(length(chars, min = 1, max = 253))]
    pub data_secret_name: Option<String>,
    /// A word for programs that names a failure which retrying will not mend.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
}
