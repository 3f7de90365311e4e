//! The text of `--feature-gates`. The snapshots of `capikit validate` have the rules on the gates.

use capikit_validate::{FeatureGate::*, FeatureGates, ParseFeatureGatesError};

#[test]
fn a_list_is_read_as_kubernetes_reads_it() {
    let alpha = [ClusterTopology, InPlaceUpdates, KubeadmBootstrapFormatIgnition, MachineTaintPropagation, RuntimeSDK];
    for (text, off) in [
        ("", &[][..]),
        ("RuntimeSDK=true", &[]),
        ("RuntimeSDK=false,MachinePool=false", &[RuntimeSDK, MachinePool]),
        (", RuntimeSDK = F ,,MachinePool=0,PriorityQueue=TRUE,", &[RuntimeSDK, MachinePool]),
        ("RuntimeSDK=false,RuntimeSDK=true", &[]),
        ("AllAlpha=false", &alpha),
        ("ClusterTopology=true,AllAlpha=false", &alpha[1..]),
        ("AllBeta=false", &[MachinePool, MachineSetPreflightChecks, PriorityQueue, ReconcilerRateLimiting]),
        (
            "MachineWaitForVolumeDetachConsiderVolumeAttachments=false",
            &[MachineWaitForVolumeDetachConsiderVolumeAttachments],
        ),
    ] {
        let expected = off.iter().fold(FeatureGates::default(), |gates, &gate| gates.with(gate, false));
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn an_unknown_name_or_a_bad_value_is_refused() {
    for (text, start) in [
        ("machinepool=true", r#"there is no feature gate "machinepool"; the gates are "#),
        ("MachinePool=true, ", r#"there is no feature gate ""; the gates are "#),
        ("MachinePool", "expected MachinePool=true or MachinePool=false"),
        ("MachinePool=yes", "expected MachinePool=true or MachinePool=false"),
    ] {
        let error: ParseFeatureGatesError = text.parse::<FeatureGates>().unwrap_err();
        assert!(error.to_string().starts_with(start), "{text}: {error}");
    }
}
