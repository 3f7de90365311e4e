//! Maps the fields of the kinds in `cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{ByName, Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{
    AvailableCount, NodeReference, ReadyCount, Reference,
    reason::{IN_A_SECRET, NO_EFFECT},
};
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::cluster as hub;

use super::initialized::InitializedCondition;
use crate::cluster::*;

mapping! {
    #[kind(v1beta1::Machine, v1alpha4::Machine)]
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

    Bootstrap => hub::Bootstrap { config_ref as Reference, data_secret_name, #[secret] data => _ IN_A_SECRET }

    MachineStatus => hub::MachineStatus {
        node_ref as NodeReference,
        last_updated,
        addresses,
        phase,
        observed_generation,
        bootstrap_ready => initialization.bootstrap_data_secret_created as ZeroIsUnset,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        version => _ NO_EFFECT,
    }

    #[kind(v1beta1::MachineSet, v1alpha4::MachineSet)]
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

    ObjectMeta => hub::ObjectMeta {
        labels,
        annotations,
        name => _ NO_EFFECT,
        generate_name => _ NO_EFFECT,
        namespace => _ NO_EFFECT,
        owner_references => _ NO_EFFECT,
    }

    MachineSetStatus => hub::MachineSetStatus {
        selector,
        replicas as UnsetIsZero,
        observed_generation,
        fully_labeled_replicas => deprecated.v1beta1.fully_labeled_replicas,
        ready_replicas => self as ReadyCount,
        available_replicas => self as AvailableCount,
        [failure_reason, failure_message] in deprecated.v1beta1,
    }

    #[kind(v1beta1::MachineDeployment, v1alpha4::MachineDeployment)]
    MachineDeployment => hub::MachineDeployment { spec, status as Elided }

    MachineDeploymentSpec => hub::MachineDeploymentSpec {
        cluster_name,
        replicas,
        selector,
        template,
        min_ready_seconds => template.spec.min_ready_seconds,
        strategy => rollout.strategy,
        paused as ZeroIsUnset,
        revision_history_limit => _ NO_EFFECT,
        progress_deadline_seconds => _ NO_EFFECT,
    }

    MachineDeploymentStrategy => hub::MachineDeploymentRolloutStrategy { r#type, rolling_update }

    MachineRollingUpdateDeployment => hub::MachineDeploymentRolloutStrategyRollingUpdate { max_unavailable, max_surge }

    MachineDeploymentStatus => hub::MachineDeploymentStatus {
        selector,
        replicas as UnsetIsZero,
        phase,
        observed_generation,
        updated_replicas => deprecated.v1beta1.updated_replicas,
        ready_replicas => self as ReadyCount,
        available_replicas => self as AvailableCount,
        unavailable_replicas => deprecated.v1beta1.unavailable_replicas,
    }

    #[kind(v1beta1::MachinePool, v1alpha4::MachinePool)]
    MachinePool => hub::MachinePool { spec, status as Elided }

    MachinePoolSpec => hub::MachinePoolSpec {
        cluster_name,
        replicas,
        template,
        min_ready_seconds => template.spec.min_ready_seconds,
        provider_id_list,
        failure_domains,
        strategy => _ NO_EFFECT,
    }

    #[kind(v1beta1::MachineHealthCheck, v1alpha4::MachineHealthCheck)]
    MachineHealthCheck => hub::MachineHealthCheck { spec, status as Elided }

    MachineHealthCheckSpec => hub::MachineHealthCheckSpec {
        cluster_name,
        selector,
        unhealthy_conditions => checks.unhealthy_node_conditions,
        node_startup_timeout => checks.node_startup_timeout_seconds as Seconds,
        max_unhealthy => remediation.trigger_if.unhealthy_less_than_or_equal_to,
        remediation_template => remediation.template_ref as Reference,
    }

    #[kind(v1beta1::Cluster, v1alpha4::Cluster)]
    Cluster => hub::Cluster { spec, status as Elided<InitializedCondition> }

    ClusterSpec => hub::ClusterSpec {
        paused as ZeroIsUnset,
        cluster_network,
        control_plane_endpoint,
        control_plane_ref as Reference,
        infrastructure_ref as Reference,
    }

    // Unlike in v1beta1, `controlPlane: false` goes up as unset.
    Domain for FailureDomainSpec => hub::FailureDomain { control_plane as ZeroIsUnset, attributes }

    ClusterStatus => hub::ClusterStatus {
        failure_domains as ByName<Domain>,
        phase,
        observed_generation,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        control_plane_ready => initialization.control_plane_initialized as ZeroIsUnset,
        control_plane_initialized => super,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }
}
