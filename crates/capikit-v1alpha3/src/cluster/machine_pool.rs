//! The MachinePool kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1alpha4::cluster::MachinePoolStatus;
use capikit_v1beta2 as hub;

use super::{machine_deployment::MachineDeploymentStrategy, machine_set::MachineTemplateSpec};
use crate::api_version;

kind! {
    /// Worker nodes that the provider manages as one group, such as an auto scaling group.
    pub struct MachinePool { spec: MachinePoolSpec, status: MachinePoolStatus }

    const DEFINITION = hub::MachinePool::DEFINITION.at(api_version::CLUSTER).columns(&[
        Column::string("Replicas", ".status.replicas"),
        columns::PHASE,
        columns::TEMPLATE_VERSION,
    ]);
}

/// The size of a MachinePool, and what its instances look like.
#[api]
pub struct MachinePoolSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1))]
    pub cluster_name: String,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// Meant to say how instances are replaced; it has never had an effect.
    pub strategy: Option<MachineDeploymentStrategy>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// The provider's IDs of the instances, by which they are matched with Nodes.
    pub provider_id_list: Vec<String>,
    /// The failure domains that the instances are spread over.
    pub failure_domains: Vec<String>,
}
