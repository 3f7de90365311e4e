//! The integration tests of v1beta1. Those of conversion are in capikit-scheme, which has every version.

use capikit_meta::from_json;
use capikit_v1beta1::Machine;
use serde_json::json;

#[test]
fn durations_are_written_as_go_prints_them() {
    let machine: Machine = from_json(r#"{"spec": {"nodeDrainTimeout": "90m"}}"#).unwrap();
    assert_eq!(json!(machine)["spec"]["nodeDrainTimeout"], "1h30m0s");
}
