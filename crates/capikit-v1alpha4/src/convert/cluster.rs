//! Maps the fields of the kinds in `cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{ByName, Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{AvailableCount, NodeReference, ReadyCount, Reference, reason::NO_EFFECT};
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::cluster as hub;

use crate::cluster::*;

mapping! {
    LegacyCondition => hub::LegacyCondition { r#type, status, severity, last_transition_time, reason, message }

    #[kind(v1beta1::Machine)]
    Machine => hub::Machine { spec, status as Elided }

    MachineSpec => hub::MachineSpec {
        cluster_name,
        bootstrap,
        infrastructure_ref as Reference,
        version,
        provider_id,
        failure_domain,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
    }

    Bootstrap => hub::Bootstrap { config_ref as Reference, data_secret_name }

    MachineStatus => hub::MachineStatus {
        node_ref as NodeReference,
        node_info,
        last_updated,
        addresses,
        phase,
        observed_generation,
        bootstrap_ready => initialization.bootstrap_data_secret_created as ZeroIsUnset,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        version => _ NO_EFFECT,
    }

    #[kind(v1beta1::MachineSet)]
    MachineSet => hub::MachineSet { spec, status as Elided }

    MachineSetSpec => hub::MachineSetSpec {
        cluster_name,
        replicas,
        selector,
        template,
        min_ready_seconds => template.spec.min_ready_seconds as ZeroIsUnset,
        delete_policy => deletion.order,
    }

    MachineTemplateSpec => hub::MachineTemplateSpec { metadata, spec }

    MachineSetStatus => hub::MachineSetStatus {
        selector,
        replicas as UnsetIsZero,
        observed_generation,
        fully_labeled_replicas => deprecated.v1beta1.fully_labeled_replicas,
        ready_replicas => self as ReadyCount,
        available_replicas => self as AvailableCount,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }

    #[kind(v1beta1::MachineDeployment)]
    MachineDeployment => hub::MachineDeployment { spec, status as Elided }

    MachineDeploymentSpec => hub::MachineDeploymentSpec {
        cluster_name,
        replicas,
        selector,
        template,
        min_ready_seconds => template.spec.min_ready_seconds,
        strategy => self,
        paused as ZeroIsUnset,
        revision_history_limit => _ NO_EFFECT,
        progress_deadline_seconds => _ NO_EFFECT,
    }

    MachineDeploymentStrategy => hub::MachineDeploymentSpec { r#type => rollout.strategy.r#type, rolling_update => self }

    MachineDeploymentStatus => hub::MachineDeploymentStatus {
        selector,
        replicas as UnsetIsZero,
        phase,
        observed_generation,
        updated_replicas => deprecated.v1beta1.updated_replicas,
        ready_replicas => self as ReadyCount,
        available_replicas => self as AvailableCount,
        [unavailable_replicas, conditions] in deprecated.v1beta1,
    }

    #[kind(v1beta1::MachinePool)]
    MachinePool => hub::MachinePool { spec, status as Elided }

    MachinePoolSpec => hub::MachinePoolSpec {
        cluster_name,
        replicas,
        template,
        min_ready_seconds => template.spec.min_ready_seconds,
        provider_id_list,
        failure_domains,
    }

    MachinePoolStatus => hub::MachinePoolStatus {
        node_refs,
        replicas as UnsetIsZero,
        phase,
        observed_generation,
        bootstrap_ready => initialization.bootstrap_data_secret_created as ZeroIsUnset,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        ready_replicas => self as ReadyCount,
        available_replicas => self as AvailableCount,
        [unavailable_replicas, failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }

    #[kind(v1beta1::MachineHealthCheck)]
    MachineHealthCheck => hub::MachineHealthCheck { spec, status as Elided }

    MachineHealthCheckSpec => hub::MachineHealthCheckSpec {
        cluster_name,
        selector,
        unhealthy_conditions => checks.unhealthy_node_conditions,
        node_startup_timeout => checks.node_startup_timeout_seconds as Seconds,
        max_unhealthy => remediation.trigger_if.unhealthy_less_than_or_equal_to,
        unhealthy_range => remediation.trigger_if.unhealthy_in_range,
        remediation_template => remediation.template_ref as Reference,
    }

    MachineHealthCheckStatus => hub::MachineHealthCheckStatus {
        expected_machines as ZeroIsUnset,
        current_healthy as ZeroIsUnset,
        remediations_allowed as ZeroIsUnset,
        observed_generation,
        targets,
        conditions => deprecated.v1beta1.conditions,
    }

    #[kind(v1beta1::Cluster)]
    Cluster => hub::Cluster { spec, status as Elided }

    ClusterSpec => hub::ClusterSpec {
        paused as ZeroIsUnset,
        cluster_network,
        control_plane_endpoint,
        control_plane_ref as Reference,
        infrastructure_ref as Reference,
        topology,
    }

    APIEndpoint => hub::APIEndpoint { host, port }

    Topology => hub::Topology {
        class => class_ref.name,
        version,
        control_plane as Elided,
        workers as Elided,
        rollout_after => _ NO_EFFECT,
    }

    ControlPlaneTopology => hub::ControlPlaneTopology { metadata, replicas }

    WorkersTopology => hub::WorkersTopology { machine_deployments }

    MachineDeploymentTopology => hub::MachineDeploymentTopology { #[key] name, metadata, class, replicas }

    ClusterStatus => hub::ClusterStatus {
        failure_domains as ByName<Domain>,
        phase,
        observed_generation,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        control_plane_ready => initialization.control_plane_initialized as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }

    // Unlike in v1beta1, `controlPlane: false` goes up as unset.
    Domain for FailureDomainSpec => hub::FailureDomain { control_plane as ZeroIsUnset, attributes }

    #[kind(v1beta1::ClusterClass)]
    ClusterClass => hub::ClusterClass { spec }

    ClusterClassSpec => hub::ClusterClassSpec { infrastructure, control_plane, workers as Elided }

    ControlPlaneClass => hub::ControlPlaneClass { metadata, r#ref => template_ref as Reference, machine_infrastructure }

    WorkersClass => hub::WorkersClass { machine_deployments }

    MachineDeploymentClass => hub::MachineDeploymentClass { #[key] class, template => self }
}
