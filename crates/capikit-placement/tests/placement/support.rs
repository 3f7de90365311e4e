//! What several test modules need.

use capikit_placement::TopologySpec;
use serde_json::Value;

pub(crate) fn spec(spec: &Value) -> TopologySpec {
    serde_json::from_value(spec.clone()).unwrap()
}
