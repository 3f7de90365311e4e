//! The older version, which is still served. It shares the statuses of the newer one.

use capikit::{
    Duration,
    kit::*,
    v1beta2::{cluster::ObjectMeta, contract::APIEndpoint},
};

use super::v1alpha2 as hub;

const VERSION: &str = "infrastructure.cluster.x-k8s.io/v1alpha1";

kind! {
    /// The network that the machines of a cluster share.
    pub struct DemoCluster { spec: DemoClusterSpec, status: hub::DemoClusterStatus }
    const DEFINITION = hub::DemoCluster::DEFINITION.at(VERSION);
}

/// The network to create.
#[api]
pub struct DemoClusterSpec {
    /// The zones that machines may go to.
    pub availability_zones: Vec<String>,
    /// Where the API server is reached; the controller fills it in.
    pub control_plane_endpoint: Option<APIEndpoint>,
}

kind! {
    /// The DemoCluster that a ClusterClass gives each of its Clusters.
    pub struct DemoClusterTemplate { spec: DemoClusterTemplateSpec }
    const DEFINITION = hub::DemoClusterTemplate::DEFINITION.at(VERSION);
}

/// Holds the template.
#[api]
pub struct DemoClusterTemplateSpec {
    /// What each DemoCluster starts with.
    pub template: DemoClusterTemplateResource,
}

/// A DemoCluster without a name.
#[api]
pub struct DemoClusterTemplateResource {
    /// Its labels and annotations.
    pub metadata: Option<ObjectMeta>,
    /// Its spec.
    pub spec: DemoClusterSpec,
}

kind! {
    /// The server behind a Machine.
    pub struct DemoMachine { spec: DemoMachineSpec, status: hub::DemoMachineStatus }
    const DEFINITION = hub::DemoMachine::DEFINITION.at(VERSION);
}

/// The server to create.
#[api]
pub struct DemoMachineSpec {
    /// What its Node calls the server; the controller fills it in.
    pub provider_id: Option<String>,
    /// The image to start from.
    #[garde(length(chars, min = 1, max = 63))]
    pub image: String,
    /// How long it takes to start.
    pub boot_time: Option<Duration>,
}

kind! {
    /// The DemoMachine that each Machine of a group gets.
    pub struct DemoMachineTemplate { spec: DemoMachineTemplateSpec }
    const DEFINITION = hub::DemoMachineTemplate::DEFINITION.at(VERSION);
}

/// Holds the template.
#[api]
pub struct DemoMachineTemplateSpec {
    /// What each DemoMachine starts with.
    pub template: DemoMachineTemplateResource,
}

/// A DemoMachine without a name.
#[api]
pub struct DemoMachineTemplateResource {
    /// Its labels and annotations.
    pub metadata: Option<ObjectMeta>,
    /// Its spec.
    pub spec: DemoMachineSpec,
}
