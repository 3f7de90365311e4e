//! Maps the fields of a MachineSet, a MachineDeployment and a MachinePool to the hub.

use capikit_meta::{
    kit::{Elided, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::reason::NO_EFFECT;
use capikit_v1beta2::cluster as hub;

use crate::cluster::*;

mapping! {
    #[kind]
    MachineSet => hub::MachineSet { spec, status as Elided }

    MachineSetSpec => hub::MachineSetSpec {
        cluster_name,
        replicas,
        selector,
        template,
        min_ready_seconds => template.spec.min_ready_seconds as ZeroIsUnset,
        delete_policy => deletion.order,
        machine_naming_strategy => machine_naming,
    }

    MachineTemplateSpec => hub::MachineTemplateSpec { metadata, spec }

    MachineSetStatus => hub::MachineSetStatus {
        selector,
        replicas as UnsetIsZero,
        versions,
        observed_generation,
        [fully_labeled_replicas, ready_replicas, available_replicas, failure_reason] in deprecated.v1beta1,
        [failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }

    #[kind]
    MachineDeployment => hub::MachineDeployment { spec, status as Elided }

    MachineDeploymentSpec => hub::MachineDeploymentSpec {
        cluster_name,
        replicas,
        selector,
        template,
        min_ready_seconds => template.spec.min_ready_seconds,
        rollout_after => rollout.after,
        strategy => self,
        machine_naming_strategy => machine_naming,
        paused as ZeroIsUnset,
        revision_history_limit => _ NO_EFFECT,
        progress_deadline_seconds => _ NO_EFFECT,
    }

    MachineDeploymentStrategy => hub::MachineDeploymentSpec {
        r#type => rollout.strategy.r#type,
        rolling_update => self,
        remediation,
    }

    MachineDeploymentStrategy => hub::MachineDeploymentTopology | hub::MachineDeploymentClass {
        r#type => rollout.strategy.r#type,
        rolling_update => self,
        remediation => super,
        remediation.max_in_flight => health_check.remediation.max_in_flight,
    }

    MachineRollingUpdateDeployment
        => hub::MachineDeploymentSpec | hub::MachineDeploymentTopology | hub::MachineDeploymentClass
    {
        [max_unavailable, max_surge] in rollout.strategy.rolling_update,
        delete_policy => deletion.order,
    }

    MachineDeploymentStatus => hub::MachineDeploymentStatus {
        selector,
        replicas as UnsetIsZero,
        versions,
        phase,
        observed_generation,
        [updated_replicas, ready_replicas, available_replicas, unavailable_replicas, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }

    #[kind]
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
        versions,
        phase,
        observed_generation,
        bootstrap_ready => initialization.bootstrap_data_secret_created as ZeroIsUnset,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        [ready_replicas, available_replicas, unavailable_replicas, failure_reason] in deprecated.v1beta1,
        [failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }
}
