//! Hashes the spec of a Topology.
//!
//! No release may change the result, because a new value restarts every pod that carries it.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::topology::TopologySpec;

impl TopologySpec {
    /// 32 hexadecimal digits that change with the spec. In an annotation of a pod template, they trigger a rollout.
    ///
    /// They are the start of the SHA-256 of the spec's compact JSON, with sorted keys and without the empty lists and
    /// `matchLabels` inside its two fields. Every release gives the same value, on every platform.
    ///
    /// ```
    /// # use capikit::placement::TopologySpec;
    /// assert_eq!(TopologySpec::default().stable_hash(), "44136fa355b3678a1146ad16f7e8649e");
    /// ```
    pub fn stable_hash(&self) -> String {
        let mut spec = json!(self);
        spec.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()).for_each(drop_empty);
        // Any crate in a build can make serde_json keep the order of insertion.
        spec.sort_all_objects();
        hex_digest(&spec.to_string(), 16)
    }
}

/// The first bytes of the SHA-256 of a text.
pub(crate) fn hex_digest(text: &str, bytes: usize) -> String {
    Sha256::digest(text).iter().take(bytes).map(|byte| format!("{byte:02x}")).collect()
}

/// Drops what a Go client drops when it writes the object back. An empty selector stays: it picks everything.
fn drop_empty(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty),
        Value::Object(entries) => {
            entries.retain(|key, entry| *entry != json!([]) && (key != "matchLabels" || *entry != json!({})));
            entries.values_mut().for_each(drop_empty);
        }
        _ => {}
    }
}
