//! The hook that chooses the steps of an upgrade over several minor versions.

use capikit_v1beta2::Cluster;

use super::{
    UpgradeStep,
    declare::{request, response},
};

request! {
    /// Asks through which versions a Cluster gets to the one that its topology names.
    pub struct GenerateUpgradePlanRequest {
        /// The Cluster.
        pub cluster: Cluster,
        /// The version that the control plane runs.
        pub from_control_plane_kubernetes_version: String,
        /// The oldest version among the workers, if there are any.
        pub from_workers_kubernetes_version: Option<String>,
        /// The version to reach.
        pub to_kubernetes_version: String,
    }
    Hook(GenerateUpgradePlan) -> GenerateUpgradePlanResponse;
    Debug(from_control_plane_kubernetes_version, from_workers_kubernetes_version, to_kubernetes_version);
}

response! {
    /// The steps of an upgrade, in rising order. A list that has any ends with the version to reach.
    pub struct GenerateUpgradePlanResponse {
        /// The steps of the control plane, which may skip no minor version.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps of the workers, out of the control plane's versions. Without any, they take as few as skew allows.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
}
