//! Maps the fields of the kinds in `cluster.x-k8s.io` to the hub.

mod cluster_class;
mod machine;
mod machine_health_check;
mod replicated;
mod variable_schema;
mod workload_cluster;

use capikit_meta::mapping;
use capikit_v1beta2::{self as hub, addons, bootstrap, cluster, controlplane, ipam, runtime};

use crate::cluster::{MachineDrainRule, V1Beta2ConditionsStatus, V1Beta2ReplicasStatus};

mapping! {
    #[kind]
    MachineDrainRule => hub::MachineDrainRule { spec }

    V1Beta2ConditionsStatus => cluster::MachineStatus
        | cluster::MachineHealthCheckStatus
        | cluster::ClusterClassStatus
        | addons::ClusterResourceSetStatus
        | bootstrap::KubeadmConfigStatus
        | ipam::IPAddressClaimStatus
        | runtime::ExtensionConfigStatus
    {
        conditions,
    }

    V1Beta2ReplicasStatus => cluster::MachineSetStatus
        | cluster::MachineDeploymentStatus
        | cluster::MachinePoolStatus
        | controlplane::KubeadmControlPlaneStatus
    {
        conditions,
        ready_replicas,
        available_replicas,
        up_to_date_replicas,
    }
}
