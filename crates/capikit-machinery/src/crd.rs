//! The printer columns, CEL rules and defaults that the CRDs of several kinds or API versions share.

pub mod columns;
pub mod rules;

use serde_json::{Value, json};

/// What the API server fills in for the missing `rolloutStrategy` of a KubeadmControlPlane before v1beta2.
pub fn default_rollout_strategy() -> Value {
    json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1}})
}
