//! `status.initialization` of a provider's objects.

use capikit_meta::api;

/// Milestones in the first provisioning of infrastructure, which never go back.
#[api(non_empty)]
pub struct InfrastructureInitialization {
    /// Whether the infrastructure exists, so that Cluster API may go on.
    pub provisioned: Option<bool>,
}

/// Milestones of a bootstrap configuration, which never go back.
#[api(non_empty)]
pub struct BootstrapInitialization {
    /// Whether the Secret that `status.dataSecretName` names has been written.
    pub data_secret_created: Option<bool>,
}

/// Milestones in the first provisioning of a control plane, which never go back.
#[api(non_empty)]
pub struct ControlPlaneInitialization {
    /// Whether the API server can take requests.
    pub control_plane_initialized: Option<bool>,
}
