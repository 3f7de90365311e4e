//! The hooks at the steps of a Cluster's life. They are called only for Clusters with a topology.

use capikit_v1beta2::Cluster;

use super::{CommonResponse, RetryResponse, UpgradeStep, declare::request};

request! {
    /// Asks whether the objects of a new Cluster's topology may be created.
    pub struct BeforeClusterCreateRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
    }
    Hook(BeforeClusterCreate) -> RetryResponse;
    Debug();

    /// Tells that a Cluster's API server has answered for the first time. It cannot hold anything back.
    pub struct AfterControlPlaneInitializedRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
    }
    Hook(AfterControlPlaneInitialized) -> CommonResponse;
    Debug();

    /// Asks whether an upgrade may start, once for the whole upgrade.
    pub struct BeforeClusterUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the Cluster runs.
        pub from_kubernetes_version: String,
        /// The version at the end of the last step.
        pub to_kubernetes_version: String,
        /// The steps that the control plane has yet to take.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps that the workers have yet to take.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
    Hook(BeforeClusterUpgrade) -> RetryResponse;
    Debug(from_kubernetes_version, to_kubernetes_version);

    /// Asks whether the control plane may take its next step of an upgrade.
    pub struct BeforeControlPlaneUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the control plane runs.
        pub from_kubernetes_version: String,
        /// The version that this step leads to.
        pub to_kubernetes_version: String,
        /// The steps that the control plane has yet to take.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps that the workers have yet to take.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
    Hook(BeforeControlPlaneUpgrade) -> RetryResponse;
    Debug(from_kubernetes_version, to_kubernetes_version);

    /// Tells that the control plane has taken a step, and asks whether the upgrade may go on.
    pub struct AfterControlPlaneUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the control plane has reached.
        pub kubernetes_version: String,
        /// The steps that the control plane has yet to take.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps that the workers have yet to take.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
    Hook(AfterControlPlaneUpgrade) -> RetryResponse;
    Debug(kubernetes_version);

    /// Asks whether the workers may take their next step of an upgrade.
    pub struct BeforeWorkersUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the workers run.
        pub from_kubernetes_version: String,
        /// The version that this step leads to.
        pub to_kubernetes_version: String,
        /// The steps that the control plane has yet to take.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps that the workers have yet to take.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
    Hook(BeforeWorkersUpgrade) -> RetryResponse;
    Debug(from_kubernetes_version, to_kubernetes_version);

    /// Tells that all workers have taken a step, and asks whether the upgrade may go on.
    pub struct AfterWorkersUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the workers have reached.
        pub kubernetes_version: String,
        /// The steps that the control plane has yet to take.
        pub control_plane_upgrades: Vec<UpgradeStep>,
        /// The steps that the workers have yet to take.
        pub workers_upgrades: Vec<UpgradeStep>,
    }
    Hook(AfterWorkersUpgrade) -> RetryResponse;
    Debug(kubernetes_version);

    /// Tells that an upgrade is complete. The next one waits until this is answered without a retry.
    pub struct AfterClusterUpgradeRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
        /// The version that the Cluster has reached.
        pub kubernetes_version: String,
    }
    Hook(AfterClusterUpgrade) -> RetryResponse;
    Debug(kubernetes_version);

    /// Asks whether the objects of a deleted Cluster may be removed.
    pub struct BeforeClusterDeleteRequest {
        /// The Cluster, without its status.
        pub cluster: Cluster,
    }
    Hook(BeforeClusterDelete) -> RetryResponse;
    Debug();
}
