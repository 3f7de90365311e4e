//! Any text as a CEL rule is compiled, priced and run on a default, without a panic or a hang.

#![no_main]

use std::sync::LazyLock;

use capikit::validate::{Objects, Validator};
use serde_json::{Value, json};

static VALIDATOR: LazyLock<Validator> = LazyLock::new(Validator::cluster_api);

libfuzzer_sys::fuzz_target!(|rule: &str| {
    let text = json!({"type": "string", "maxLength": 20});
    let schema = json!({
        "type": "object",
        "properties": {
            "i": {"type": "integer"},
            "s": text,
            "l": {"type": "array", "maxItems": 5, "items": text},
            "m": {"type": "object", "maxProperties": 5, "additionalProperties": {"x-kubernetes-int-or-string": true}},
            "at": {"type": "string", "format": "date-time"},
        },
        "default": {"i": 3, "s": "héllo", "l": ["a", ""], "m": {"a": 1, "b": "5%"}, "at": "2024-02-29T01:00:00Z"},
        "x-kubernetes-validations": [{"rule": rule, "message": "m"}],
    });
    _ = VALIDATOR.admit(&class(&schema), None, &Objects::default()).expect("a ClusterClass is a known kind");
});

fn class(schema: &Value) -> Value {
    let template = |kind| json!({"templateRef": {"apiVersion": "acme.test/v1", "kind": kind, "name": "t"}});
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "ClusterClass",
        "metadata": {"name": "grove", "namespace": "demo"},
        "spec": {
            "infrastructure": template("BoxClusterTemplate"),
            "controlPlane": template("BoxPlaneTemplate"),
            "variables": [{"name": "x", "required": false, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}
