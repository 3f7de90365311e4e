//! What is reported where the controller gets stuck or an object is refused, and the limits.

use std::sync::Arc;

use capikit_render::{Renderer, Role};
use capikit_validate::Related;
use serde_json::{Value, json};

use crate::support::{Inputs, add, crd, field, from_template, from_variable, only_problem, place, renderer};

const OPERATION: &str = "ClusterClass spec.patches[0].definitions[0].jsonPatches[0]";

#[test]
fn a_failing_operation_is_named_with_its_cluster_patch_template_and_cause() {
    for (operation, rule, at, why) in [
        (add("disk/size", json!({"value": 1})), "patch-path", "path", "/spec/template/spec/disk does not exist"),
        (add("image/tag", json!({"value": 1})), "patch-path", "path", "/spec/template/spec/image is a string"),
        (add("x", from_variable("token")), "patch-variable", "valueFrom.variable", "the variable token has no value"),
        (
            add("x", from_variable("size[0]")),
            "patch-variable",
            "valueFrom.variable",
            "the variable size is a string, not",
        ),
        (add("x", from_template("{{ .size.a }}")), "patch-template", "valueFrom.template", "the Go template "),
        (
            add("x", from_template("[{{ .size }}")),
            "patch-template",
            "valueFrom.template",
            "the output of the Go template",
        ),
    ] {
        let mut inputs = Inputs::new();
        inputs.patch("disks", "BoxMachineTemplate", json!([operation]));
        let rendering = inputs.render();
        let problem = only_problem(&rendering);

        assert!(problem.finding.is_error() && rendering.objects.is_empty());
        assert_eq!(problem.finding.rule, format!("render/{rule}"));
        assert!(Renderer::rules().iter().any(|known| known.id == problem.finding.rule));
        assert_eq!(place(&problem.origin), format!("{OPERATION}.{at}"));
        let start = format!(
            "Cluster edge: patch disks: add {}, on BoxMachineTemplate t for the infrastructure of the control plane: {why}",
            operation["path"].as_str().unwrap()
        );
        assert!(problem.finding.message.starts_with(&start), "{}", problem.finding.message);
    }
}

#[test]
fn a_refused_input_is_marked_as_known_to_admission() {
    let mut inputs = Inputs::new();
    inputs.topology()["variables"] = json!([{"name": "size", "value": 3}]);
    let rendering = inputs.render();
    assert!(only_problem(&rendering).is_from_admission && rendering.objects.is_empty());
    assert_eq!(place(&only_problem(&rendering).origin), "Cluster spec.topology.variables[0].value");

    let mut inputs = Inputs::new();
    inputs.patch("bad", "BoxClusterTemplate", json!([add("x", from_variable("nothing"))]));
    let rendering = inputs.render();
    assert!(only_problem(&rendering).is_from_admission && !rendering.is_input_missing);
    assert_eq!(only_problem(&rendering).finding.rule, "clusterclass/patch-variable-defined");
}

#[test]
fn a_missing_class_is_a_missing_input() {
    let mut inputs = Inputs::new();
    inputs.topology()["classRef"]["name"] = "large".into();
    let rendering = inputs.render();

    assert!(rendering.is_input_missing && rendering.has_errors());
    assert_eq!(place(&only_problem(&rendering).origin), "Cluster spec.topology.classRef.name");
}

#[test]
fn a_refused_object_is_kept_and_blamed_on_the_patch_that_wrote_the_value() {
    let mut inputs = Inputs::new();
    inputs.patch("cores", "BoxClusterTemplate", json!([add("cores", json!({"value": 99}))]));
    let schema = json!({"type": "object", "properties": {"region": {"type": "string"}, "cores": {"type": "integer", "maximum": 8}}});
    let renderer = renderer().crds(crd("BoxCluster", &schema));
    let rendering = inputs.render_with(&renderer);

    assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/spec/cores"), 99);
    let problem = only_problem(&rendering);
    assert_eq!((&*problem.finding.rule, &*place(&problem.origin)), ("boxcluster/schema-range", OPERATION));
    assert!(problem.finding.message.contains("as patch cores leaves it: spec.cores (it is 99)"), "{}", problem.finding);
    assert!(inputs.render_with(&renderer.validate_results(false)).problems.is_empty());
}

#[test]
fn an_accepted_object_does_not_vouch_for_that_of_the_next_cluster() {
    let mut inputs = Inputs::new();
    inputs.patch("format", "KubeadmConfigTemplate", json!([add("format", from_variable("size"))]));
    let (renderer, lookup) = (renderer(), inputs.lookup());
    for (format, errors) in [("cloud-config", 0), ("punched-card", 2), ("cloud-config", 0), ("punched-card", 2)] {
        inputs.topology()["variables"] = json!([{"name": "size", "value": format}]);
        let rendering = renderer.render(&Arc::new(Related::new(inputs.cluster.clone())), &lookup);
        assert_eq!(rendering.problems.len(), errors, "{:#?}", rendering.problems);
    }
}

#[test]
fn a_patch_of_a_field_that_the_controller_keeps_gets_a_warning() {
    let mut inputs = Inputs::new();
    inputs.patch("scale", "KubeadmControlPlaneTemplate", json!([add("replicas", json!({"value": 5}))]));
    let rendering = inputs.render();

    assert_eq!(field(&rendering, &Role::ControlPlane, "/spec/replicas"), 3);
    assert_eq!(only_problem(&rendering).finding.rule, "render/patch-overruled");
    let origins = rendering.object(&Role::ControlPlane).unwrap().origins(&"spec.replicas".parse().unwrap());
    assert_eq!(Vec::from_iter(origins.iter().map(place)), ["Cluster spec.topology.controlPlane.replicas"]);
}

#[test]
fn workers_with_one_name_get_a_warning() {
    let mut inputs = Inputs::new();
    inputs.class["spec"]["workers"]["machineDeployments"][0]["naming"] = json!({"template": "{{ .cluster.name }}-md"});
    assert_eq!(only_problem(&inputs.render()).finding.rule, "render/naming");
}

#[test]
fn a_patch_that_only_validates_gets_the_controller_stuck() {
    let mut inputs = Inputs::new();
    inputs.add_patch(json!({"name": "check", "external": {"validateTopologyExtension": "check.other"}}));
    assert_eq!(only_problem(&inputs.render()).finding.rule, "render/patch-empty");
}

#[test]
fn a_value_that_cannot_be_told_offline_is_left_out_and_is_no_error() {
    for value in [from_variable("builtin.cluster.uid"), from_template(r#"{{ genPrivateKey "rsa" }}"#)] {
        let mut inputs = Inputs::new();
        inputs.patch("id", "BoxClusterTemplate", json!([add("id", value), add("other", json!({"value": 1}))]));
        let rendering = inputs.render();

        assert!(rendering.is_incomplete && only_problem(&rendering).finding.is_unchecked);
        assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/spec"), &json!({"region": "north", "other": 1}));
    }
}

#[test]
fn patches_cannot_outgrow_the_limits() {
    let mut inputs = Inputs::new();
    inputs.topology()["variables"] = json!([{"name": "token", "value": "x".repeat(500_000)}]);
    let operations =
        |field: fn(usize) -> String| Value::from_iter((0..100).map(|n| add(&field(n), from_variable("token"))));
    inputs.patch("grow", "BoxClusterTemplate", operations(|n| format!("copy{n}")));
    assert!(only_problem(&inputs.render()).finding.message.ends_with("the template grows too large to store"));

    inputs.class["spec"]["patches"] = json!([]);
    for n in 0..5 {
        inputs.patch(&format!("churn{n}"), "BoxMachineTemplate", operations(|_| "same".to_owned()));
    }
    let rendering = inputs.render();
    assert_eq!(only_problem(&rendering).finding.rule, "render/too-large");
    assert_eq!(place(&only_problem(&rendering).origin), "Cluster spec.topology");
}
