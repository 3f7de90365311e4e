//! Reading and writing requests and responses.

use std::{fmt::Debug, time::Duration};

use capikit_hooks::{Hook, v1alpha1::*};
use capikit_meta::from_json;
use capikit_testdata::recorded_cases;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::support::SECRET;

/// Reads a value as some type, and gives back its JSON and its `Debug` text.
type RoundTrip = fn(&Value) -> (Value, String);

fn round_trip<T: Debug + DeserializeOwned + Serialize>(value: &Value) -> (Value, String) {
    let read: T = from_json(&value.to_string()).unwrap();
    (serde_json::to_string(&read).unwrap().parse().unwrap(), format!("{read:?}"))
}

fn hook<H: Debug + Hook<Response: Debug>>() -> [(String, RoundTrip); 2] {
    [(format!("{}Request", H::NAME), round_trip::<H>), (format!("{}Response", H::NAME), round_trip::<H::Response>)]
}

/// Each type, by upstream's name.
fn types() -> Vec<(String, RoundTrip)> {
    let hooks = [
        hook::<AfterClusterUpgradeRequest>(),
        hook::<AfterControlPlaneInitializedRequest>(),
        hook::<AfterControlPlaneUpgradeRequest>(),
        hook::<AfterWorkersUpgradeRequest>(),
        hook::<BeforeClusterCreateRequest>(),
        hook::<BeforeClusterDeleteRequest>(),
        hook::<BeforeClusterUpgradeRequest>(),
        hook::<BeforeControlPlaneUpgradeRequest>(),
        hook::<BeforeWorkersUpgradeRequest>(),
        hook::<CanUpdateMachineRequest>(),
        hook::<CanUpdateMachineSetRequest>(),
        hook::<DiscoverVariablesRequest>(),
        hook::<GeneratePatchesRequest>(),
        hook::<GenerateUpgradePlanRequest>(),
        hook::<UpdateMachineRequest>(),
        hook::<ValidateTopologyRequest>(),
    ];
    let others: [(_, RoundTrip); 3] = [
        ("DiscoveryRequest".into(), round_trip::<DiscoveryRequest>),
        ("DiscoveryResponse".into(), round_trip::<DiscoveryResponse>),
        ("Builtins".into(), round_trip::<Builtins>),
    ];
    hooks.into_iter().flatten().chain(others).collect()
}

#[test]
fn recorded_values_are_written_back_as_they_came() {
    let (types, cases) = (types(), recorded_cases("hooks"));
    let mut differences = Vec::new();
    for case in &cases {
        let (_, round_trip) = types.iter().find(|(name, _)| case["type"] == *name).unwrap();
        let (written, _) = round_trip(&case["value"]);
        // Go writes an empty list of items as null, where we leave it out.
        let mut wanted = case["value"].clone();
        wanted.as_object_mut().unwrap().retain(|key, value| key != "items" || !value.is_null());
        if written != wanted {
            differences.push(format!("{}: {}", case["id"], json_patch::diff(&wanted, &written)));
        }
    }
    assert_eq!((cases.len(), types.len()), (140, 35));
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn null_is_the_default_and_unknown_fields_are_skipped() {
    let types = types();
    for case in recorded_cases("hooks") {
        let (name, round_trip) = types.iter().find(|(name, _)| case["type"] == *name).unwrap();
        let nulls = case["value"].as_object().unwrap().keys().map(|key| (key.clone(), Value::Null));
        let value = Value::from_iter(nulls.chain([("future".into(), json!([1]))]));
        assert_eq!(round_trip(&value), round_trip(&json!({})), "{name}");
    }

    let request = r#"{"settings": {"a": null}, "items": [null, {"holderReference": null, "variables": [null]}]}"#;
    let request: GeneratePatchesRequest = from_json(request).unwrap();
    assert_eq!((&*request.settings["a"], &request.items[0]), ("", &TemplateItem::default()));
    assert_eq!(request.items[1].variables, [Variable::default()]);
}

#[test]
fn debug_shows_no_settings_variables_objects_or_patches() {
    let variables = json!([{"name": "password", "value": SECRET}]);
    let object = json!({"metadata": {"annotations": {"a": SECRET}}, "spec": {"topology": {"variables": variables}}});
    let objects = json!({"machine": object, "machineSet": object, "bootstrapConfig": object});
    let patch = json!({"patchType": "JSONPatch", "patch": "aHVudGVyMg=="});
    let value = json!({
        "settings": {"password": SECRET}, "variables": variables, "cluster": object,
        "current": objects, "desired": objects, "machinePatch": patch, "machineSetPatch": patch,
        "items": [{"object": object, "variables": variables, "patch": patch["patch"]}],
    });
    for (name, round_trip) in types() {
        let (_, debug) = round_trip(&value);
        // The bytes of a patch would be printed as numbers.
        assert!(!debug.contains(SECRET) && !debug.contains("104, 117"), "{name}: {debug}");
    }
}

#[test]
fn a_retry_never_lets_the_operation_go_on() {
    let seconds = |delay| RetryResponse::retry_after(delay, "").retry_after_seconds;
    assert_eq!([Duration::ZERO, Duration::from_secs(7), Duration::MAX].map(seconds), [1, 7, i32::MAX]);
}
