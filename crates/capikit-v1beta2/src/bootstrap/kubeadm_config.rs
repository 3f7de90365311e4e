//! The KubeadmConfig kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};

use super::{
    cluster_configuration::ClusterConfiguration,
    host::{DiskSetup, File, IgnitionSpec, NTP, User},
    node_configuration::{InitConfiguration, JoinConfiguration},
};
use crate::{
    api_version,
    cluster::{DeprecatedStatus, LegacyCondition},
};

kind! {
    /// The recipe from which one machine's bootstrap data is generated.
    pub struct KubeadmConfig { spec: KubeadmConfigSpec, status: KubeadmConfigStatus }

    const DEFINITION = Definition::new(api_version::BOOTSTRAP, "KubeadmConfig", "kubeadmconfigs")
        .contracts(&["v1beta2"])
        .optional_spec()
        .columns(&[
            columns::CLUSTER_LABEL,
            columns::PAUSED,
            Column::string("Data secret created", ".status.initialization.dataSecretCreated"),
            Column::AGE,
        ]);
}

/// How a host is prepared, and how kubeadm is run on it.
#[api(non_empty)]
pub struct KubeadmConfigSpec {
    /// Settings of the whole cluster, used by `kubeadm init`.
    pub cluster_configuration: Option<ClusterConfiguration>,
    /// Settings of the first control plane node.
    pub init_configuration: Option<InitConfiguration>,
    /// Settings of every other node.
    pub join_configuration: Option<JoinConfiguration>,
    /// Files to write before kubeadm runs.
    #[garde(length(min = 1, max = 200))]
    pub files: Vec<File>,
    /// Partitions and file systems to create.
    pub disk_setup: Option<DiskSetup>,
    /// File systems to mount, each as the fields of a line in `/etc/fstab`.
    #[garde(length(min = 1, max = 100), inner(length(min = 1, max = 100), inner(length(chars, min = 1, max = 512))))]
    pub mounts: Vec<Vec<String>>,
    /// Commands to run early in every boot; cloud-init only.
    #[garde(length(min = 1, max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub boot_commands: Vec<String>,
    /// Commands to run just before kubeadm.
    #[garde(length(min = 1, max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub pre_kubeadm_commands: Vec<String>,
    /// Commands to run just after kubeadm.
    #[garde(length(min = 1, max = 1000), inner(length(chars, min = 1, max = 10_240)))]
    pub post_kubeadm_commands: Vec<String>,
    /// Accounts to create.
    #[garde(length(min = 1, max = 100))]
    pub users: Vec<User>,
    /// How the clock is set.
    pub ntp: Option<NTP>,
    /// The language of the bootstrap data; `cloud-config` if unset.
    pub format: Option<Format>,
    /// How much kubeadm logs, as for its `--v` flag.
    pub verbosity: Option<i32>,
    /// Settings for the `ignition` format.
    pub ignition: Option<IgnitionSpec>,
}

/// Whether the bootstrap data has been generated.
#[api(non_empty)]
pub struct KubeadmConfigStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Milestones of the first provisioning, which never go back.
    pub initialization: Option<KubeadmConfigInitializationStatus>,
    /// The Secret that holds the bootstrap data.
    #[garde(length(chars, min = 1, max = 253))]
    pub data_secret_name: Option<String>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<KubeadmConfigV1Beta1DeprecatedStatus>>,
}

/// The one milestone of a KubeadmConfig.
#[api(non_empty)]
pub struct KubeadmConfigInitializationStatus {
    /// Whether the bootstrap data is there.
    pub data_secret_created: Option<bool>,
}

/// The status of a KubeadmConfig as v1beta1 has it.
#[api(omit_empty)]
pub struct KubeadmConfigV1Beta1DeprecatedStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// A word for programs that names a failure which retrying will not mend.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
}

open_enum! {
    /// The languages that bootstrap data can be written in.
    pub enum Format {
        /// That of cloud-init.
        CloudConfig = "cloud-config",
        /// That of Flatcar and Fedora CoreOS.
        Ignition = "ignition",
    }
}
