//! The variable `builtin`, in which the topology controller describes the Cluster to each patch.

use capikit_meta::api;
use capikit_v1beta2::cluster::ObjectMeta;

use super::declare::confidential;

confidential! {
    /// What the controller tells about a Cluster, and about the part of it that a template is used for.
    pub struct Builtins {
        /// The Cluster.
        pub cluster: ClusterBuiltins,
        /// The control plane, for its own template and that of its machines.
        pub control_plane: Option<ControlPlaneBuiltins>,
        /// The MachineDeployment, for its templates.
        pub machine_deployment: Option<WorkerBuiltins>,
        /// The MachinePool, for its templates.
        pub machine_pool: Option<WorkerBuiltins>,
    }
    Debug(cluster, control_plane, machine_deployment, machine_pool);

    /// `builtin.cluster`.
    pub struct ClusterBuiltins {
        /// The name of the Cluster.
        pub name: String,
        /// Its namespace.
        pub namespace: String,
        /// Its uid, which a Cluster in a file may lack.
        pub uid: Option<String>,
        /// Its labels and annotations.
        pub metadata: ObjectMeta,
        /// Its version and its class.
        pub topology: ClusterTopologyBuiltins,
        /// Its networks, if it names any.
        pub network: Option<ClusterNetworkBuiltins>,
    }
    Debug(name, namespace);

    /// `builtin.cluster.topology`.
    pub struct ClusterTopologyBuiltins {
        /// The version that the Cluster should reach. During an upgrade, its parts still have older ones.
        pub version: String,
        /// The Cluster's class.
        pub class_ref: ClassRefBuiltins,
        /// The older spelling of `class_ref.name`.
        pub class: Option<String>,
        /// The older spelling of `class_ref.namespace`.
        pub class_namespace: Option<String>,
    }
    Debug(version, class_ref);

    /// `builtin.controlPlane`.
    pub struct ControlPlaneBuiltins {
        /// The name of the control plane's object.
        pub name: String,
        /// The Kubernetes version that the object gets now.
        pub version: String,
        /// Its labels and annotations.
        pub metadata: ObjectMeta,
        /// Its number of machines, if the topology sets one.
        pub replicas: Option<i32>,
        /// The template of its machines, if it has machines.
        pub machine_template: Option<ControlPlaneMachineTemplateBuiltins>,
    }
    Debug(name, version);

    /// `builtin.machineDeployment` or `builtin.machinePool`.
    pub struct WorkerBuiltins {
        /// The name of the MachineDeployment or MachinePool.
        pub name: String,
        /// Its name in the Cluster's topology.
        pub topology_name: String,
        /// Its class, among the workers of the ClusterClass.
        pub class: String,
        /// The Kubernetes version that it gets now.
        pub version: String,
        /// Its labels and annotations.
        pub metadata: ObjectMeta,
        /// Its number of machines, if that is set.
        pub replicas: Option<i32>,
        /// Its bootstrap configuration.
        pub bootstrap: Option<MachineBootstrapBuiltins>,
        /// Its infrastructure object.
        pub infrastructure_ref: Option<ReferenceBuiltins>,
    }
    Debug(name, topology_name, class, version);

    /// An object that the controller makes from a template.
    pub struct ReferenceBuiltins {
        /// Its name.
        pub name: String,
    }
    Debug(name);
}

/// `builtin.cluster.topology.classRef`.
#[api]
pub struct ClassRefBuiltins {
    /// The name of the ClusterClass.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
}

/// `builtin.cluster.network`.
#[api]
pub struct ClusterNetworkBuiltins {
    /// The DNS domain of Services.
    pub service_domain: Option<String>,
    /// The address ranges of Services.
    pub services: Vec<String>,
    /// The address ranges of Pods.
    pub pods: Vec<String>,
}

/// `builtin.controlPlane.machineTemplate`.
#[api]
pub struct ControlPlaneMachineTemplateBuiltins {
    /// The infrastructure template of the control plane's machines.
    pub infrastructure_ref: ReferenceBuiltins,
}

/// The field `bootstrap` of a worker's builtins.
#[api]
pub struct MachineBootstrapBuiltins {
    /// The object of the bootstrap provider.
    pub config_ref: Option<ReferenceBuiltins>,
}
