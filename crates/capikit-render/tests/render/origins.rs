//! Tracing fields back to the inputs, and explaining patches.

use capikit_render::{PatchOutcome, Rendering, Role, WorkerPart, diff::Difference};
use serde_json::json;

use crate::support::{Inputs, add, deployment, from_template, from_variable, place, renderer};

const OPERATION: &str = "ClusterClass spec.patches[0].definitions[0].jsonPatches[0]";

fn origins(rendering: &Rendering, role: &Role, path: &str) -> Vec<String> {
    let object = rendering.object(role).unwrap_or_else(|| panic!("{:#?}", rendering.problems));
    object.origins(&path.parse().unwrap()).iter().map(place).collect()
}

#[test]
fn a_patched_field_leads_to_its_operation_and_then_to_the_value_that_won() {
    let mut inputs = Inputs::new();
    inputs.patch("size", "BoxMachineTemplate", json!([add("size", from_variable("size"))]));
    inputs.topology()["workers"]["machineDeployments"][1]["variables"] =
        json!({"overrides": [{"name": "size", "value": "xl"}]});
    let of = |inputs: &Inputs, worker, path| {
        origins(&inputs.render(), &deployment(worker, WorkerPart::Infrastructure), path)
    };
    let size = "spec.template.spec.size";

    assert_eq!(of(&inputs, "md-0", size), [OPERATION, "ClusterClass spec.variables[0].schema.openAPIV3Schema.default"]);
    let overridden = "Cluster spec.topology.workers.machineDeployments[1].variables.overrides[0].value";
    assert_eq!(of(&inputs, "md-1", size), [OPERATION, overridden]);
    assert_eq!(of(&inputs, "md-0", "spec.template.spec.image"), ["BoxMachineTemplate spec.template.spec.image"]);

    inputs.topology()["variables"] = json!([{"name": "size", "value": "m"}]);
    assert_eq!(of(&inputs, "md-0", size), [OPERATION, "Cluster spec.topology.variables[0].value"]);
}

#[test]
fn a_go_template_leads_to_what_it_and_its_condition_read() {
    let mut inputs = Inputs::new();
    inputs.topology()["variables"] = json!([{"name": "size", "value": "m"}, {"name": "token", "value": "t"}]);
    let operation = add("image", from_template("os-{{ .builtin.cluster.topology.version }}"));
    inputs.patch("image", "BoxClusterTemplate", json!([operation]))["enabledIf"] =
        "{{ if .token }}true{{ end }}".into();

    assert_eq!(
        origins(&inputs.render(), &Role::InfrastructureCluster, "spec.image"),
        [OPERATION, "Cluster spec.topology.version", "Cluster spec.topology.variables[1].value"]
    );
}

#[test]
fn an_item_that_a_patch_has_shifted_leads_to_its_place_in_the_template() {
    let mut inputs = Inputs::new();
    let operation = add("kubeadmConfigSpec/preKubeadmCommands/0", json!({"value": "zeroth"}));
    inputs.patch("prepend", "KubeadmControlPlaneTemplate", json!([operation]));
    let rendering = inputs.render();
    let of =
        |rest| origins(&rendering, &Role::ControlPlane, &format!("spec.kubeadmConfigSpec.preKubeadmCommands{rest}"));
    let list = "KubeadmControlPlaneTemplate spec.template.spec.kubeadmConfigSpec.preKubeadmCommands";

    assert_eq!(of("[0]"), [OPERATION]);
    assert_eq!(of("[2]"), [format!("{list}[1]")]);
    assert_eq!(of(""), [OPERATION, list]);
}

#[test]
fn a_copied_field_leads_to_the_topology_or_the_class_at_the_written_version() {
    let mut inputs = Inputs::new();
    inputs.cluster["apiVersion"] = "cluster.x-k8s.io/v1beta1".into();
    *inputs.topology() = json!({"class": "small", "version": "v1.33.4", "workers": {"machineDeployments": [
        {"class": "worker", "name": "md-0", "nodeDrainTimeout": "1m", "metadata": {"labels": {"team": "a"}}},
    ]}});
    inputs.class["spec"]["workers"]["machineDeployments"][0]["failureDomain"] = "north".into();
    let rendering = inputs.render();
    let of = |path| origins(&rendering, &deployment("md-0", WorkerPart::Itself), path);
    let worker = "Cluster spec.topology.workers.machineDeployments[0]";

    assert_eq!(of("spec.template.spec.deletion.nodeDrainTimeoutSeconds"), [format!("{worker}.nodeDrainTimeout")]);
    assert_eq!(of("spec.template.metadata.labels.team"), [format!("{worker}.metadata.labels.team")]);
    assert_eq!(
        of("spec.template.spec.failureDomain"),
        ["ClusterClass spec.workers.machineDeployments[0].failureDomain"]
    );
    assert_eq!(of("spec.template.spec.version"), ["Cluster spec.topology.version"]);
}

#[test]
fn an_explanation_has_each_patch_and_shows_no_secret() {
    let mut inputs = Inputs::new();
    inputs.topology()["variables"] = json!([{"name": "token", "value": "hunter2"}]);
    let operations = json!([
        add("kubeadmConfigSpec/preKubeadmCommands/0", from_variable("token")),
        add("kubeadmConfigSpec/verbosity", json!({"value": 3})),
    ]);
    inputs.patch("login", "KubeadmControlPlaneTemplate", operations.clone());
    inputs.patch("off", "KubeadmControlPlaneTemplate", operations)["enabledIf"] = "false".into();
    inputs.patch("workers", "KubeadmConfigTemplate", json!([add("verbosity", json!({"value": 3}))]));
    inputs.add_patch(json!({"name": "outside", "external": {"generatePatchesExtension": "generate.other"}}));
    inputs.topology().as_object_mut().unwrap().remove("workers");
    let rendering = inputs.render_with(&renderer().explain(true));

    assert_eq!(
        Vec::from_iter(rendering.patches.iter().map(|patch| patch.outcome)),
        [PatchOutcome::Applied, PatchOutcome::Disabled, PatchOutcome::NothingSelected, PatchOutcome::ExtensionMissing]
    );
    let fields = &rendering.patches[0].templates[0].fields;
    assert_eq!(
        Vec::from_iter(fields.iter().map(|field| (field.path.to_string(), field.difference, field.after.clone()))),
        [
            ("spec.template.spec.kubeadmConfigSpec.preKubeadmCommands[0]".to_owned(), Difference::Added, None),
            ("spec.template.spec.kubeadmConfigSpec.verbosity".to_owned(), Difference::Added, Some(json!(3))),
        ]
    );
    assert!(!format!("{rendering:?}").contains("hunter2"));
    assert!(inputs.render().patches.is_empty());
}
