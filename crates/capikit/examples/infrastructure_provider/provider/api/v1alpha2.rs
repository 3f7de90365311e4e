//! The version that is stored, and that the controllers use.

use capikit::{
    Condition,
    kit::*,
    v1beta2::{
        cluster::ObjectMeta,
        conditions::has_conditions,
        contract::{APIEndpoint, FailureDomain, InfrastructureInitialization},
    },
};

const VERSION: &str = "infrastructure.cluster.x-k8s.io/v1alpha2";
const COLUMNS: &[Column] = &[Column::condition("Ready", "Ready"), Column::condition("Paused", "Paused"), Column::AGE];

has_conditions!(DemoCluster, DemoMachine);

kind! {
    /// The network that the machines of a cluster share.
    pub struct DemoCluster { spec: DemoClusterSpec, status: DemoClusterStatus }
    const DEFINITION = Definition::new(VERSION, "DemoCluster", "democlusters").columns(COLUMNS);
}

/// The network to create.
#[api]
pub struct DemoClusterSpec {
    /// The zones that machines may go to.
    pub zones: Vec<String>,
    /// Where the API server is reached; the controller fills it in.
    pub control_plane_endpoint: Option<APIEndpoint>,
}

/// What Cluster API reads from a DemoCluster.
#[api]
pub struct DemoClusterStatus {
    /// The generation that the controller has acted on.
    pub observed_generation: Option<i64>,
    /// Observations about the network.
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Whether the network exists.
    pub initialization: Option<InfrastructureInitialization>,
    /// The zones, as Cluster API spreads machines over them.
    pub failure_domains: Vec<FailureDomain>,
}

kind! {
    /// The DemoCluster that a ClusterClass gives each of its Clusters.
    pub struct DemoClusterTemplate { spec: DemoClusterTemplateSpec }
    const DEFINITION = Definition::new(VERSION, "DemoClusterTemplate", "democlustertemplates");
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
    pub struct DemoMachine { spec: DemoMachineSpec, status: DemoMachineStatus }
    const DEFINITION = Definition::new(VERSION, "DemoMachine", "demomachines").columns(COLUMNS);
}

/// The server to create.
#[api]
pub struct DemoMachineSpec {
    /// What its Node calls the server; the controller fills it in.
    pub provider_id: Option<String>,
    /// The image to start from.
    #[garde(length(chars, min = 1, max = 63))]
    pub image: String,
    /// How many cores it has; 2 if unset.
    #[garde(range(min = 1))]
    pub cores: Option<i32>,
    /// How long it takes to start.
    #[garde(range(min = 0))]
    pub boot_seconds: Option<i32>,
}

/// What Cluster API reads from a DemoMachine.
#[api]
pub struct DemoMachineStatus {
    /// The generation that the controller has acted on.
    pub observed_generation: Option<i64>,
    /// Observations about the server.
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Whether the server has started.
    pub initialization: Option<InfrastructureInitialization>,
}

kind! {
    /// The DemoMachine that each Machine of a group gets.
    pub struct DemoMachineTemplate { spec: DemoMachineTemplateSpec }
    const DEFINITION = Definition::new(VERSION, "DemoMachineTemplate", "demomachinetemplates");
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
