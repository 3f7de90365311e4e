//! Any patches give a Cluster's objects or an error, never change a protected field, and leave fields traceable.

#![no_main]

use std::sync::{Arc, LazyLock};

use arbitrary::Arbitrary;
use capikit::{
    FieldPath,
    render::{Extension, ExtensionError, Patch, Renderer, Role, TemplatePatch, TopologyRequest},
    validate::{Objects, Related, Validator},
};
use serde_json::{Value, json};

static VALIDATOR: LazyLock<Validator> = LazyLock::new(Validator::cluster_api);

/// Paths and values are made of these, so that most operations meet something.
const KEYS: [&str; 14] = [
    "spec",
    "template",
    "metadata",
    "labels",
    "machineTemplate",
    "version",
    "list",
    "map",
    "0",
    "-",
    "-1",
    "",
    "~",
    "a~1b",
];

#[derive(Arbitrary, Debug)]
struct Key(u8);

#[derive(Arbitrary, Debug)]
enum Literal {
    Null,
    Number(i8),
    List(Vec<Self>),
    Map(Vec<(Key, Self)>),
}

#[derive(Arbitrary, Debug)]
enum Source {
    Literal(Literal),
    Variable(String),
    Template(String),
}

#[derive(Arbitrary, Debug)]
struct Operation {
    op: u8,
    /// How much of `/spec/template/spec` the path starts with.
    depth: u8,
    path: Vec<Key>,
    from: Vec<Key>,
    source: Source,
}

#[derive(Arbitrary, Debug)]
struct Input {
    inline: Vec<Vec<Operation>>,
    external: Vec<Operation>,
    merged: Option<Literal>,
}

impl Key {
    fn text(&self) -> &'static str {
        KEYS[usize::from(self.0) % KEYS.len()]
    }
}

impl Literal {
    fn json(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Number(number) => json!(number),
            Self::List(items) => items.iter().map(Self::json).collect(),
            Self::Map(fields) => fields.iter().map(|(key, value)| (key.text(), value.json())).collect(),
        }
    }
}

impl Operation {
    fn pointer(&self, keys: &[Key]) -> String {
        let start = ["spec", "template", "spec"].into_iter().take(1 + usize::from(self.depth) % 3);
        start.chain(keys.iter().map(Key::text)).flat_map(|key| ["/", key]).collect()
    }

    fn json(&self, ops: &[&str]) -> Value {
        let mut operation = json!({"op": ops[usize::from(self.op) % ops.len()], "path": self.pointer(&self.path)});
        match &self.source {
            Source::Literal(value) => operation["value"] = value.json(),
            Source::Variable(rest) => operation["valueFrom"]["variable"] = format!("given{rest}").into(),
            Source::Template(text) => operation["valueFrom"]["template"] = text.as_str().into(),
        }
        operation
    }
}

impl Extension for Input {
    fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
        let operations = self.external.iter().map(|operation| {
            let mut json = operation.json(&["add", "replace", "remove", "move", "copy", "test"]);
            json["from"] = operation.pointer(&operation.from).into();
            json
        });
        let merged = self.merged.iter().map(|changes| Patch::Merge(changes.json()));
        let patches = merged.chain([Patch::Json(operations.collect())]);
        Ok(patches.map(|patch| TemplatePatch::new(&request.items[1].uid, patch)).collect())
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let cluster = Arc::new(Related::new(json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": "c"},
        "spec": {"topology": {"classRef": {"name": "c"}, "version": "v1.34.0"}},
    })));
    let renderer = Renderer::new(&VALIDATOR).explain(true).extension("generate.fuzz", &input);
    let rendering = renderer.render(&cluster, &inputs(&input));

    let Some(plane) = rendering.object(&Role::ControlPlane) else { return assert!(rendering.has_errors()) };
    assert_eq!(plane.json["spec"]["version"], "v1.34.0");
    assert_eq!(plane.json["metadata"]["labels"]["cluster.x-k8s.io/cluster-name"], "c");
    for field in ["spec", "spec.list[0]", "spec.list[2].map", "spec.map.list", "metadata.labels"] {
        assert!(!plane.origins(&field.parse::<FieldPath>().expect("it is a path")).is_empty(), "{field}");
    }
});

fn inputs(input: &Input) -> Objects {
    let reference = |kind| json!({"templateRef": {"apiVersion": "acme.test/v1", "kind": kind, "name": "t"}});
    let content = json!({"list": [{"map": {}}, 1], "map": {"list": []}});
    let template = |kind| json!({"apiVersion": "acme.test/v1", "kind": kind, "metadata": {"name": "t"}, "spec": {"template": {"spec": content}}});
    let selector =
        json!({"apiVersion": "acme.test/v1", "kind": "PlaneTemplate", "matchResources": {"controlPlane": true}});
    let inline = input.inline.iter().enumerate().map(|(index, operations)| {
        let operations = Value::from_iter(operations.iter().map(|one| one.json(&["add", "replace", "remove"])));
        json!({"name": format!("p{index}"), "definitions": [{"selector": selector, "jsonPatches": operations}]})
    });
    let external = json!({"name": "external", "external": {"generatePatchesExtension": "generate.fuzz"}});
    let schema = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "default": content});
    let class = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "ClusterClass", "metadata": {"name": "c"},
        "spec": {
            "infrastructure": reference("BoxTemplate"),
            "controlPlane": reference("PlaneTemplate"),
            "variables": [{"name": "given", "required": false, "schema": {"openAPIV3Schema": schema}}],
            "patches": Value::from_iter(inline.chain([external])),
        },
    });
    Objects::from_iter([class, template("BoxTemplate"), template("PlaneTemplate")])
}
