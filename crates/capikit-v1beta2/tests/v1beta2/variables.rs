//! Variables from Rust types.

use std::collections::BTreeMap;

use capikit_meta::Severity;
use capikit_v1beta2::{
    cluster::{Topology, VariableSchema},
    contract::APIEndpoint,
};
use capikit_validate::{Objects, Validator};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::typed;

/// Every shape that serde gives a type.
#[derive(Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
struct Settings {
    /// Documented beside a reference.
    disk: Option<Disk>,
    disks: Vec<Disk>,
    by_name: BTreeMap<String, Disk>,
    by_number: BTreeMap<u8, bool>,
    sources: Vec<Source>,
    external: External,
    mixed: Vec<Mixed>,
    port: Port,
    pair: (u64, i8),
    #[schemars(range(min = 0.5, max = 1.5))]
    ratio: f32,
    anything: Value,
    endpoint: Option<APIEndpoint>,
    parent: Option<Box<Settings>>,
    #[serde(flatten)]
    source: Source,
}

#[derive(Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Disk {
    #[schemars(range(min = 1))]
    size: u32,
    speed: Speed,
    fallback: Option<Speed>,
}

#[derive(Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
enum Speed {
    /// A documented variant gets a branch of its own.
    #[default]
    Slow,
    Fast,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(tag = "from")]
enum Source {
    Image { id: String },
    Volume { id: i64, keep: bool },
    Nothing,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
enum External {
    Name(String),
    Disk(Disk),
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
enum Mixed {
    Off,
    On(usize),
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(untagged)]
enum Port {
    Number(u16),
    Name(String),
}

fn settings() -> Settings {
    typed(json!({
        "disk": {"size": 1}, "disks": [{"size": 2, "fallback": "Fast"}], "by_name": {"a": {"size": 3}},
        "by_number": {"1": true}, "sources": [{"from": "Volume", "id": 1, "keep": true}, {"from": "Nothing"}],
        "external": {"Name": "a"}, "mixed": ["Off", {"On": 1}], "port": "http", "pair": [1, -1], "ratio": 0.6,
        "anything": {"a": [1]}, "from": "Image", "id": "a",
    }))
}

fn class() -> Value {
    let template = |kind| json!({"templateRef": {"apiVersion": "example.com/v1", "kind": kind, "name": "a"}});
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "ClusterClass",
        "metadata": {"name": "class", "namespace": "default"},
        "spec": {
            "infrastructure": template("DemoClusterTemplate"),
            "controlPlane": template("DemoControlPlaneTemplate"),
            "variables": [{"name": "settings", "required": true, "schema": VariableSchema::of::<Settings>().unwrap()}],
        },
    })
}

#[test]
fn a_class_accepts_the_schema_of_a_type() {
    let class = class();
    assert_eq!(Validator::cluster_api().validate_create(&class, &Objects::default()).unwrap(), []);

    let properties = &class["spec"]["variables"][0]["schema"]["openAPIV3Schema"]["properties"];
    let disk = &properties["disk"]["properties"];
    assert_eq!(disk["size"], json!({"type": "integer", "format": "int64", "minimum": 1, "maximum": u32::MAX}));
    assert_eq!(disk["speed"], json!({"type": "string", "enum": ["Fast", "Slow"], "default": "Slow"}));
    assert_eq!(properties["disk"]["description"], "Documented beside a reference.");
    assert_eq!(properties["port"], json!({"x-kubernetes-int-or-string": true}));
    assert_eq!(properties["parent"], json!({"x-kubernetes-preserve-unknown-fields": true}));
}

#[test]
fn the_schema_takes_values_of_its_type_and_refuses_others() {
    let (validator, mut objects) = (Validator::cluster_api(), Objects::default());
    objects.insert(class());
    let errors = |value: &Value| {
        let mut topology: Topology = typed(json!({"classRef": {"name": "class"}, "version": "v1.34.0"}));
        topology.set_variable("settings", value).unwrap();
        let cluster = json!({
            "apiVersion": "cluster.x-k8s.io/v1beta2",
            "kind": "Cluster",
            "metadata": {"name": "edge", "namespace": "default"},
            "spec": {"topology": topology},
        });
        let mut findings = validator.validate_create(&cluster, &objects).unwrap();
        findings.retain(|finding| finding.severity == Severity::Error);
        findings
    };
    assert_eq!(errors(&json!(settings())), []);
    for (field, wrong) in [
        ("disk", json!({"speed": "Warp"})),
        ("by_name", json!({"a": {"size": -1}})),
        ("sources", json!([{"from": "Volume", "id": 1}])),
        ("external", json!({})),
        ("from", json!("Tape")),
        ("unknown", json!(1)),
    ] {
        let mut value = json!(settings());
        value[field] = wrong;
        assert_ne!(errors(&value), [], "{field}");
    }
}

#[test]
fn a_variable_is_set_read_and_removed() {
    let mut topology = Topology::default();
    topology.set_variable("a", &1).unwrap();
    topology.set_variable("a", &settings()).unwrap();
    assert_eq!(topology.variable("a").unwrap(), Some(settings()));
    assert_eq!(topology.variable::<BTreeMap<String, u8>>("a").unwrap_err().path.to_string(), "variables.a.anything");
    topology.set_variable("a", &None::<u8>).unwrap();
    assert_eq!((topology.variable::<u8>("a").unwrap(), topology.variables.len()), (None, 0));
}
