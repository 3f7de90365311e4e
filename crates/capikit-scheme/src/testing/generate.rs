//! Generates objects that a version's schema allows, from a seed or from a fuzzer's bytes.

use capikit_meta::kind::Definition;
use serde_json::{Value, json};

use super::{
    draw::Draw,
    strings::{STRINGS, Strings, TIMES},
};
use crate::table::VersionInfo;

/// Makes objects that fit the schema of one version, its CEL rules and `not` aside.
///
/// ```
/// use capikit::scheme::{Scheme, testing::Generator};
///
/// let scheme = Scheme::cluster_api();
/// let generator = Generator::new(scheme.kind("cluster.x-k8s.io/v1beta1", "Machine").unwrap().version("v1beta1")?);
///
/// assert_eq!(generator.seeded(7)["kind"], "Machine");
/// assert_ne!(generator.seeded(7), generator.seeded(8));
/// # Ok::<(), capikit::scheme::Error>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    definition: Definition,
    schema: Value,
    strings: Strings,
}

impl Generator {
    /// A generator for one version of one kind.
    pub fn new(version: &VersionInfo) -> Self {
        let definition = *version.definition();
        Self { definition, schema: (version.node)().into(), strings: Strings::new(definition.version()) }
    }

    /// The object for a seed. Some seeds set nearly every field, and some nearly none.
    pub fn seeded(&self, seed: u64) -> Value {
        self.fuzzed(&seeded_bytes(seed))
    }

    /// The object that a fuzzer's bytes stand for. Any bytes will do.
    pub fn fuzzed(&self, bytes: &[u8]) -> Value {
        let mut draw = Draw::new(bytes, &self.strings);
        let mut object = draw.value("", &self.schema, 0);
        object["apiVersion"] = self.definition.api_version.into();
        object["kind"] = self.definition.kind.into();
        object["metadata"] = json!({"name": "generated"});
        let optional = [
            ("namespace", json!("default")),
            ("creationTimestamp", json!(TIMES[0])),
            ("labels", json!({"cluster.x-k8s.io/cluster-name": draw.pick(&["a", "b"])})),
            ("annotations", json!({"note": draw.pick(&STRINGS)})),
        ];
        for (key, value) in optional {
            if draw.is_set() && (key != "namespace" || self.definition.namespaced) {
                object["metadata"][key] = value;
            }
        }
        object
    }
}

/// The value that a [`Generator`] would draw for a field with this schema.
#[doc(hidden)]
pub fn seeded_value(schema: &Value, seed: u64) -> Value {
    Draw::new(&seeded_bytes(seed), &Strings::new("v1")).value("", schema, 0)
}

fn seeded_bytes(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; 32 * 1024];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
