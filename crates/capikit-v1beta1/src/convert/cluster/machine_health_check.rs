//! Maps health checks to the hub: the MachineHealthCheck kind, and those that a class or a topology defines.

use capikit_meta::{
    kit::{Elided, Seconds, ZeroIsUnset},
    mapping,
};
use capikit_steps::Reference;
use capikit_v1beta2::cluster as hub;

use crate::cluster::*;

/// All three structs have the same six fields, which moved in the same way.
macro_rules! with_health_check_fields {
    ($($spoke:ident => $($hub:path)|+ { $($line:tt)* })*) => {
        mapping! {$(
            $spoke => $($hub)|+ {
                unhealthy_conditions => checks.unhealthy_node_conditions,
                unhealthy_machine_conditions => checks.unhealthy_machine_conditions,
                node_startup_timeout => checks.node_startup_timeout_seconds as Seconds,
                max_unhealthy => remediation.trigger_if.unhealthy_less_than_or_equal_to,
                unhealthy_range => remediation.trigger_if.unhealthy_in_range,
                remediation_template => remediation.template_ref as Reference,
                $($line)*
            }
        )*}
    };
}

with_health_check_fields! {
    MachineHealthCheckSpec => hub::MachineHealthCheckSpec { cluster_name, selector }

    MachineHealthCheckClass => hub::ControlPlaneClassHealthCheck | hub::MachineDeploymentClassHealthCheck {}

    MachineHealthCheckTopology => hub::ControlPlaneTopologyHealthCheck | hub::MachineDeploymentTopologyHealthCheck {
        enable => enabled,
    }
}

mapping! {
    #[kind]
    MachineHealthCheck => hub::MachineHealthCheck { spec, status as Elided }

    UnhealthyCondition => hub::UnhealthyNodeCondition { r#type, status, timeout => timeout_seconds as Seconds }

    UnhealthyMachineCondition => hub::UnhealthyMachineCondition { r#type, status, timeout => timeout_seconds as Seconds }

    MachineHealthCheckStatus => hub::MachineHealthCheckStatus {
        expected_machines as ZeroIsUnset,
        current_healthy as ZeroIsUnset,
        remediations_allowed as ZeroIsUnset,
        observed_generation,
        targets,
        conditions => deprecated.v1beta1.conditions,
        v1beta2 => self,
    }
}
