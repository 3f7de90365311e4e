//! Maps the fields of a Cluster to the hub.

use capikit_meta::{
    kit::{ByName, Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Reference, reason::NO_EFFECT};
use capikit_v1beta2::cluster as hub;

use crate::cluster::*;

mapping! {
    #[kind]
    Cluster => hub::Cluster { spec, status as Elided }

    ClusterSpec => hub::ClusterSpec {
        paused as ZeroIsUnset,
        cluster_network,
        control_plane_endpoint,
        control_plane_ref as Reference,
        infrastructure_ref as Reference,
        topology,
        availability_gates,
    }

    ClusterNetwork => hub::ClusterNetwork { api_server_port, services, pods, service_domain }

    NetworkRanges => hub::NetworkRanges { cidr_blocks }

    APIEndpoint => hub::APIEndpoint { host, port }

    ClusterStatus => hub::ClusterStatus {
        failure_domains as ByName,
        phase,
        observed_generation,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        control_plane_ready => initialization.control_plane_initialized as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }

    FailureDomainSpec => hub::FailureDomain { control_plane as UnsetIsZero, attributes }

    ClusterV1Beta2Status => hub::ClusterStatus { conditions, control_plane, workers }

    Topology => hub::Topology {
        class => class_ref.name,
        class_namespace => class_ref.namespace,
        version,
        control_plane,
        workers,
        variables,
        rollout_after => _ NO_EFFECT,
    }

    ControlPlaneTopology => hub::ControlPlaneTopology {
        metadata,
        replicas,
        rollout,
        machine_health_check => health_check,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        readiness_gates,
        taints,
        variables,
    }

    WorkersTopology => hub::WorkersTopology { machine_deployments, machine_pools }

    MachineDeploymentTopology => hub::MachineDeploymentTopology {
        #[key] name,
        metadata,
        class,
        version,
        failure_domain,
        replicas,
        machine_health_check => health_check as Elided,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        min_ready_seconds,
        readiness_gates,
        taints,
        rollout => super,
        rollout.after,
        strategy => self,
        variables,
    }

    MachinePoolTopology => hub::MachinePoolTopology {
        #[key] name,
        metadata,
        class,
        version,
        failure_domains,
        replicas,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        min_ready_seconds,
        taints,
        variables,
    }

    VariableOverrides => hub::VariableOverrides { overrides }

    ClusterVariable => hub::ClusterVariable {
        #[key] name,
        value,
        definition_from => _ "a variable now has one value, whichever patches define it",
    }
}
