//! Maps the fields of a Machine to the hub.

use capikit_meta::{
    kit::{Context, Elided, Seconds, Step, ZeroIsUnset},
    mapping,
};
use capikit_steps::{NodeReference, Reference};
use capikit_v1beta2::cluster as hub;

use crate::cluster::*;

mapping! {
    #[kind]
    Machine => hub::Machine { spec, status as Elided }

    MachineSpec => hub::MachineSpec {
        cluster_name,
        bootstrap,
        infrastructure_ref as Reference,
        version,
        provider_id,
        failure_domain,
        readiness_gates,
        node_drain_timeout => deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => deletion.node_deletion_timeout_seconds as Seconds,
        taints,
    }

    Bootstrap => hub::Bootstrap { config_ref as Reference, data_secret_name }

    MachineStatus => hub::MachineStatus {
        node_ref as NodeReference,
        node_info,
        last_updated,
        addresses,
        #[saved] phase as Phase,
        certificates_expiry_date,
        observed_generation,
        deletion,
        bootstrap_ready => initialization.bootstrap_data_secret_created as ZeroIsUnset,
        infrastructure_ready => initialization.infrastructure_provisioned as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }
}

/// v1beta1 has no `Updating`, and shows such a Machine as `Running`.
struct Phase;

impl Step<MachinePhase, MachinePhase> for Phase {
    fn take(hub: &mut MachinePhase, _: &Context<'_>) -> MachinePhase {
        if *hub == MachinePhase::Updating { MachinePhase::Running } else { std::mem::take(hub) }
    }

    fn put(spoke: MachinePhase, hub: &mut MachinePhase, _: &Context<'_>) {
        if (&spoke, &*hub) != (&MachinePhase::Running, &MachinePhase::Updating) {
            *hub = spoke;
        }
    }
}
