//! A small class with a Cluster, for tests to change and render.

use std::sync::{Arc, LazyLock};

use capikit_render::{Origin, Problem, Renderer, Rendering, Role, WorkerKind, WorkerPart};
use capikit_validate::{CrdValidator, Objects, Related, Validator};
use serde_json::{Value, json};

static VALIDATOR: LazyLock<Validator> = LazyLock::new(Validator::cluster_api);

pub(crate) const BOX: &str = "box.test/v1";
pub(crate) const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io/v1beta2";
const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io/v1beta2";

pub(crate) fn renderer() -> Renderer<'static> {
    Renderer::new(&VALIDATOR)
}

/// The inputs, none of which has a namespace.
pub(crate) struct Inputs {
    pub(crate) cluster: Value,
    pub(crate) class: Value,
    pub(crate) infrastructure: Value,
    pub(crate) control_plane: Value,
    pub(crate) machine: Value,
    pub(crate) bootstrap: Value,
}

impl Inputs {
    pub(crate) fn new() -> Self {
        let template = |api_version, kind, spec| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "t"}, "spec": {"template": {"spec": spec}}});
        let to = |api_version, kind| json!({"templateRef": {"apiVersion": api_version, "kind": kind, "name": "t"}});
        let mut control_plane = to(CONTROL_PLANE, "KubeadmControlPlaneTemplate");
        control_plane["machineInfrastructure"] = to(BOX, "BoxMachineTemplate");
        let commands = json!({"preKubeadmCommands": ["first", "second"]});
        Self {
            cluster: json!({
                "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": "edge"},
                "spec": {"topology": {
                    "classRef": {"name": "small"},
                    "version": "v1.33.4",
                    "controlPlane": {"replicas": 3},
                    "workers": {"machineDeployments": [
                        {"class": "worker", "name": "md-0"},
                        {"class": "worker", "name": "md-1"},
                    ]},
                }},
            }),
            class: json!({
                "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "ClusterClass", "metadata": {"name": "small"},
                "spec": {
                    "infrastructure": to(BOX, "BoxClusterTemplate"),
                    "controlPlane": control_plane,
                    "workers": {"machineDeployments": [{
                        "class": "worker",
                        "bootstrap": to(BOOTSTRAP, "KubeadmConfigTemplate"),
                        "infrastructure": to(BOX, "BoxMachineTemplate"),
                    }]},
                    "variables": [
                        {"name": "size", "required": false, "schema": {"openAPIV3Schema": {"type": "string", "default": "s"}}},
                        {"name": "token", "required": false, "schema": {"openAPIV3Schema": {"type": "string"}}},
                    ],
                },
            }),
            infrastructure: template(BOX, "BoxClusterTemplate", json!({"region": "north"})),
            control_plane: template(
                CONTROL_PLANE,
                "KubeadmControlPlaneTemplate",
                json!({"kubeadmConfigSpec": commands}),
            ),
            machine: template(BOX, "BoxMachineTemplate", json!({"image": "base"})),
            bootstrap: template(BOOTSTRAP, "KubeadmConfigTemplate", commands),
        }
    }

    pub(crate) fn topology(&mut self) -> &mut Value {
        &mut self.cluster["spec"]["topology"]
    }

    /// Adds an inline patch for each use of the templates of a kind, and returns it.
    pub(crate) fn patch(&mut self, name: &str, kind: &str, operations: Value) -> &mut Value {
        let workers = json!({"names": ["*"]});
        let (template, picked) = match kind {
            "BoxClusterTemplate" => (&self.infrastructure, json!({"infrastructureCluster": true})),
            "KubeadmControlPlaneTemplate" => (&self.control_plane, json!({"controlPlane": true})),
            "BoxMachineTemplate" => (&self.machine, json!({"controlPlane": true, "machineDeploymentClass": workers})),
            _ => (&self.bootstrap, json!({"machineDeploymentClass": workers})),
        };
        let selector = json!({"apiVersion": template["apiVersion"], "kind": kind, "matchResources": picked});
        self.add_patch(json!({"name": name, "definitions": [{"selector": selector, "jsonPatches": operations}]}))
    }

    pub(crate) fn add_patch(&mut self, patch: Value) -> &mut Value {
        let patches = self.class["spec"].as_object_mut().unwrap().entry("patches").or_insert(json!([]));
        let patches = patches.as_array_mut().unwrap();
        patches.push(patch);
        patches.last_mut().unwrap()
    }

    pub(crate) fn render(&self) -> Rendering {
        self.render_with(&renderer())
    }

    pub(crate) fn render_with(&self, renderer: &Renderer<'_>) -> Rendering {
        renderer.render(&Arc::new(Related::new(self.cluster.clone())), &self.lookup())
    }

    pub(crate) fn lookup(&self) -> Objects {
        let all = [&self.class, &self.infrastructure, &self.control_plane, &self.machine, &self.bootstrap];
        all.into_iter().cloned().collect()
    }
}

/// An `add` below `spec.template.spec`. `value` has the key `value` or `valueFrom`.
pub(crate) fn add(field: &str, mut value: Value) -> Value {
    value["op"] = "add".into();
    value["path"] = format!("/spec/template/spec/{field}").into();
    value
}

pub(crate) fn from_variable(name: &str) -> Value {
    json!({"valueFrom": {"variable": name}})
}

pub(crate) fn from_template(text: &str) -> Value {
    json!({"valueFrom": {"template": text}})
}

pub(crate) fn deployment(name: &str, part: WorkerPart) -> Role {
    Role::Worker { kind: WorkerKind::MachineDeployment, name: name.to_owned(), part }
}

/// A field of the object with a role.
pub(crate) fn field<'a>(rendering: &'a Rendering, role: &Role, pointer: &str) -> &'a Value {
    let object = rendering.object(role).unwrap_or_else(|| panic!("{role} is missing: {:#?}", rendering.problems));
    object.json.pointer(pointer).unwrap_or(&Value::Null)
}

/// The kind of an origin's object, and its path.
pub(crate) fn place(origin: &Origin) -> String {
    format!("{} {}", origin.object.json()["kind"].as_str().unwrap(), origin.path)
}

pub(crate) fn only_problem(rendering: &Rendering) -> &Problem {
    assert_eq!(rendering.problems.len(), 1, "{:#?}", rendering.problems);
    &rendering.problems[0]
}

/// The CRD of a kind of `box.test` with the version `v1`.
pub(crate) fn crd(kind: &str, spec_schema: &Value) -> CrdValidator {
    let mut crds = CrdValidator::default();
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec_schema}}});
    crds.add(json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"labels": {"cluster.x-k8s.io/v1beta2": "v1"}},
        "spec": {"group": "box.test", "names": {"kind": kind}, "versions": [{"name": "v1", "served": true, "schema": schema}]},
    }))
    .unwrap();
    crds
}
