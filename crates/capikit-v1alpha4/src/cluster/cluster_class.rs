//! The ClusterClass kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta1::cluster::{LocalObjectTemplate, WorkerClassTemplate};
use capikit_v1beta2 as hub;
use capikit_v1beta2::cluster::ObjectMeta;
use k8s_openapi::api::core::v1::ObjectReference;

use crate::api_version;

kind! {
    /// A blueprint for Clusters: templates, and the variables and patches that adapt them.
    pub struct ClusterClass { spec: ClusterClassSpec }

    const DEFINITION = hub::ClusterClass::DEFINITION.at(api_version::CLUSTER).columns(&[Column::AGE]);
}

/// The templates of a ClusterClass.
#[api]
pub struct ClusterClassSpec {
    /// What each cluster's shared infrastructure is made from.
    pub infrastructure: Option<LocalObjectTemplate>,
    /// What each cluster's control plane is made from.
    pub control_plane: Option<ControlPlaneClass>,
    /// The sorts of workers that a cluster can ask for.
    pub workers: Option<WorkersClass>,
}

/// The template for a cluster's control plane.
#[api]
pub struct ControlPlaneClass {
    /// Labels and annotations for the object and its Machines.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The provider's template.
    pub r#ref: ObjectReference,
    /// What the hosts are made from, if the control plane runs on Machines.
    pub machine_infrastructure: Option<LocalObjectTemplate>,
}

/// The sorts of workers that a class offers.
#[api]
pub struct WorkersClass {
    /// Those that become MachineDeployments.
    pub machine_deployments: Vec<MachineDeploymentClass>,
}

/// A sort of MachineDeployment.
#[api]
pub struct MachineDeploymentClass {
    /// The name by which a Cluster asks for it.
    pub class: String,
    /// What the workers are made from.
    pub template: WorkerClassTemplate,
}
