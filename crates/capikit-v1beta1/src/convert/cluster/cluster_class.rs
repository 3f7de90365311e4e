//! Maps the fields of a ClusterClass to the hub.

use capikit_meta::{
    kit::{Elided, Seconds, ZeroIsUnset},
    mapping,
};
use capikit_steps::Reference;
use capikit_v1beta2::cluster as hub;

use super::variable_schema::Schema;
use crate::cluster::*;

mapping! {
    #[kind]
    ClusterClass => hub::ClusterClass { spec, status as Elided }

    ClusterClassSpec => hub::ClusterClassSpec {
        availability_gates,
        infrastructure,
        infrastructure_naming_strategy => infrastructure.naming,
        control_plane,
        workers,
        variables,
        patches,
        upgrade,
        kubernetes_versions,
    }

    LocalObjectTemplate => hub::InfrastructureClass | hub::ClassTemplate { r#ref => template_ref as Reference }

    ControlPlaneClass => hub::ControlPlaneClass {
        metadata,
        r#ref => template_ref as Reference,
        machine_infrastructure,
        machine_health_check => health_check,
        naming_strategy => naming,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        readiness_gates,
        taints,
    }

    WorkersClass => hub::WorkersClass { machine_deployments, machine_pools }

    MachineDeploymentClass => hub::MachineDeploymentClass {
        #[key] class,
        template => self,
        machine_health_check => health_check as Elided,
        failure_domain,
        naming_strategy => naming,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        min_ready_seconds,
        readiness_gates,
        taints,
        strategy => self,
    }

    MachinePoolClass => hub::MachinePoolClass {
        #[key] class,
        template => self,
        failure_domains,
        naming_strategy => naming,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        min_ready_seconds,
        taints,
    }

    WorkerClassTemplate => hub::MachineDeploymentClass | hub::MachinePoolClass { metadata, bootstrap, infrastructure }

    ClusterClassStatus => hub::ClusterClassStatus {
        variables,
        observed_generation,
        conditions => deprecated.v1beta1.conditions,
        v1beta2 => self,
    }

    ClusterClassVariable => hub::ClusterClassVariable {
        #[key] name,
        #[saved] required,
        metadata => deprecated_v1_beta1_metadata,
        schema as Variable,
    }

    ClusterClassStatusVariable => hub::ClusterClassStatusVariable {
        #[key] name,
        definitions_conflict as ZeroIsUnset,
        definitions,
    }

    ClusterClassStatusVariableDefinition => hub::ClusterClassStatusVariableDefinition {
        #[key] from,
        #[saved] required,
        metadata => deprecated_v1_beta1_metadata,
        schema as Variable,
    }

    Variable for VariableSchema { open_api_v3_schema as Schema }

    ClusterClassPatch => hub::ClusterClassPatch { #[key] name, description, enabled_if, definitions, external }

    PatchDefinition => hub::PatchDefinition { #[key] selector, json_patches }

    PatchSelector => hub::PatchSelector { #[key] api_version, #[key] kind, match_resources as Roles }

    Roles for PatchSelectorMatch { control_plane as ZeroIsUnset, infrastructure_cluster as ZeroIsUnset }

    ExternalPatchDefinition => hub::ExternalPatchDefinition {
        generate_extension => generate_patches_extension,
        validate_extension => validate_topology_extension,
        discover_variables_extension,
        settings,
    }
}
