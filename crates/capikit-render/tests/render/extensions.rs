//! External patches, with and without an extension in this process.

use std::{collections::BTreeMap, sync::Mutex};

use capikit_render::{Extension, ExtensionError, Patch, Rendering, Role, TemplatePatch, TopologyRequest, WorkerPart};
use capikit_v1beta2::cluster::ClusterClassVariable;
use serde_json::{Value, json};

use crate::support::{Inputs, add, deployment, field, only_problem, place, renderer};

/// Gives one answer for the infrastructure cluster, and keeps the request.
struct Canned {
    answer: Result<Patch, ExtensionError>,
    verdict: Result<(), ExtensionError>,
    variable: &'static str,
    request: Mutex<TopologyRequest>,
}

impl Canned {
    fn new(patch: Patch) -> Self {
        Self { answer: Ok(patch), verdict: Ok(()), variable: "zone", request: Mutex::default() }
    }

    fn render(&self, inputs: &Inputs) -> Rendering {
        let handlers = ["generate.box", "validate.box", "discover.box"].into_iter();
        inputs.render_with(&handlers.fold(renderer(), |renderer, name| renderer.extension(name, self)))
    }
}

impl Extension for Canned {
    fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
        *self.request.lock().unwrap() = request.clone();
        Ok(vec![TemplatePatch::new(&request.items[0].uid, self.answer.clone()?)])
    }

    fn validate_topology(&self, _: &TopologyRequest) -> Result<(), ExtensionError> {
        self.verdict.clone()
    }

    fn discover_variables(&self, _: &BTreeMap<String, String>) -> Result<Vec<ClusterClassVariable>, ExtensionError> {
        let schema = json!({"openAPIV3Schema": {"type": "string", "default": "a"}});
        Ok(vec![serde_json::from_value(json!({"name": self.variable, "required": true, "schema": schema})).unwrap()])
    }
}

fn with_external_patch() -> Inputs {
    let mut inputs = Inputs::new();
    inputs.add_patch(json!({"name": "outside", "external": {
        "generatePatchesExtension": "generate.box",
        "validateTopologyExtension": "validate.box",
        "discoverVariablesExtension": "discover.box",
        "settings": {"mode": "test"},
    }}));
    inputs
}

fn merge() -> Patch {
    Patch::Merge(json!({"kind": "Other", "spec": {"template": {"spec": {"region": null, "network": {}}}}}))
}

#[test]
fn an_extension_gets_its_own_variables_and_each_template_with_its_holder() {
    let mut inputs = with_external_patch();
    inputs.topology()["workers"]["machineDeployments"][1]["variables"] =
        json!({"overrides": [{"name": "zone", "value": "b"}, {"name": "size", "value": "xl"}]});
    let extension = Canned::new(merge());
    let rendering = extension.render(&inputs);
    let request = extension.request.lock().unwrap();

    assert!(rendering.problems.is_empty() && !rendering.is_incomplete, "{rendering:#?}");
    assert_eq!(request.settings["mode"], "test");
    assert_eq!(Vec::from_iter(request.variables.keys()), ["builtin", "zone"]);
    assert_eq!(request.variables["zone"], "a");
    let holders = request.items.iter().map(|item| &item.holder);
    let holders =
        Vec::from_iter(holders.map(|holder| format!("{} {} {}", holder.kind, holder.name, holder.field_path)));
    assert_eq!(
        holders[..4],
        [
            "Cluster edge spec.infrastructureRef",
            "KubeadmControlPlane edge-xxxxx spec.machineTemplate.spec.infrastructureRef",
            "Cluster edge spec.controlPlaneRef",
            "MachineDeployment edge-md-0-xxxxx spec.template.spec.bootstrap.configRef",
        ]
    );
    let last = request.items.last().unwrap();
    assert_eq!(Vec::from_iter(last.variables.keys()), ["builtin", "zone"]);
    assert_eq!(last.variables["builtin"]["machineDeployment"]["topologyName"], "md-1");
    assert_eq!(last.object["metadata"]["labels"]["topology.cluster.x-k8s.io/deployment-name"], "md-1");
}

#[test]
fn merge_and_json_patches_apply_and_are_traced() {
    let at = |field| format!("/spec/template/spec/{field}");
    let operations = json!([
        {"op": "test", "path": at("region"), "value": "north"},
        {"op": "add", "path": at("list"), "value": [1, 2]},
        {"op": "copy", "from": at("list/-1"), "path": at("list/0")},
        {"op": "move", "from": at("region"), "path": at("network")},
    ]);
    for (patch, spec) in
        [(merge(), json!({"network": {}})), (Patch::Json(operations), json!({"list": [2, 1, 2], "network": "north"}))]
    {
        let rendering = Canned::new(patch).render(&with_external_patch());
        assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/spec"), &spec);
        assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/kind"), "BoxCluster");
        let origins = rendering.object(&Role::InfrastructureCluster).unwrap().origins(&"spec.network".parse().unwrap());
        assert_eq!(place(&origins[0]), "ClusterClass spec.patches[0].external");
    }
}

#[test]
fn each_failure_of_an_extension_gets_the_controller_stuck() {
    let no = || ExtensionError::new("no quota");
    let doubling =
        Value::from_iter((0..40).map(|n| json!({"op": "copy", "from": "/spec", "path": format!("/spec/a{n}")})));
    for (extension, end) in [
        (Canned { answer: Err(no()), ..Canned::new(merge()) }, "generate.box fails: no quota"),
        (Canned { verdict: Err(no()), ..Canned::new(merge()) }, "validate.box refuses the topology: no quota"),
        (Canned { variable: "size", ..Canned::new(merge()) }, "defines the variable size differently than others do"),
        (Canned::new(Patch::Json(json!([{"op": "remove", "path": "/spec/x"}]))), "operation 0: /spec/x does not exist"),
        (Canned::new(Patch::Json(doubling)), "it copies more than a template can hold"),
    ] {
        let rendering = extension.render(&with_external_patch());
        let finding = &only_problem(&rendering).finding;
        assert!(finding.is_error() && finding.message.ends_with(end), "{finding}");
    }
}

#[test]
fn without_its_extension_a_patch_is_skipped_and_later_failures_are_in_doubt() {
    let mut inputs = with_external_patch();
    inputs.topology()["variables"] = json!([{"name": "zone", "value": "b"}]);
    inputs.patch("later", "BoxClusterTemplate", json!([add("network/zone", json!({"value": "a"}))]));
    inputs.patch("refused", "KubeadmConfigTemplate", json!([add("format", json!({"value": "punched-card"}))]));
    let rendering = inputs.render();

    assert!(rendering.is_incomplete && rendering.problems.iter().all(|problem| problem.finding.is_unchecked));
    let rules = Vec::from_iter(rendering.problems.iter().map(|problem| &*problem.finding.rule));
    assert_eq!(rules[..4], ["render/extension", "render/extension", "render/patch-path", "render/extension"]);
    assert_eq!(rules[4..], ["kubeadmconfigtemplate/schema-enum"; 2]);
    assert_eq!(field(&rendering, &deployment("md-0", WorkerPart::Itself), "/metadata/name"), "edge-md-0-xxxxx");
}
