//! The forms that inputs come in: older versions, dumps, other namespaces, pins, and with or without CRDs.

use std::sync::Arc;

use capikit_render::{Role, WorkerPart};
use capikit_validate::Related;
use serde_json::{Value, json};

use crate::support::{BOX, Inputs, add, crd, deployment, field, from_variable, only_problem, place, renderer};

#[test]
fn inputs_without_a_namespace_or_crds_render_without_either() {
    let mut inputs = Inputs::new();
    inputs.patch("where", "BoxClusterTemplate", json!([add("home", from_variable("builtin.cluster.namespace"))]));
    let rendering = inputs.render();

    assert!(rendering.problems.is_empty() && !rendering.is_incomplete, "{rendering:#?}");
    let kinds = Vec::from_iter(rendering.objects.iter().map(|object| object.json["kind"].as_str().unwrap()));
    assert_eq!(kinds[..4], ["Cluster", "BoxCluster", "BoxMachineTemplate", "KubeadmControlPlane"]);
    assert_eq!(kinds[4..7], ["KubeadmConfigTemplate", "BoxMachineTemplate", "MachineDeployment"]);
    assert!(rendering.objects.iter().all(|object| object.json["metadata"].get("namespace").is_none()));
    assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/spec/home"), "default");
}

#[test]
fn other_objects_render_to_nothing() {
    let mut inputs = Inputs::new();
    inputs.cluster["spec"] = json!({"paused": true});
    for object in [inputs.cluster.clone(), inputs.class.clone(), json!(3)] {
        let rendering = renderer().render(&Arc::new(Related::new(object)), &inputs.lookup());
        assert!(rendering.objects.is_empty() && rendering.problems.is_empty());
    }
}

#[test]
fn a_pin_sets_the_version_and_the_builtin_of_its_worker_alone() {
    let mut inputs = Inputs::new();
    inputs.topology()["workers"]["machineDeployments"][1]["version"] = "1.32.9".into();
    let operation = add("preKubeadmCommands/-", from_variable("builtin.machineDeployment.version"));
    inputs.patch("version", "KubeadmConfigTemplate", json!([operation]));
    let rendering = inputs.render();

    for (name, version) in [("md-0", "v1.33.4"), ("md-1", "v1.32.9")] {
        assert_eq!(field(&rendering, &deployment(name, WorkerPart::Itself), "/spec/template/spec/version"), version);
        let bootstrap = deployment(name, WorkerPart::Bootstrap);
        assert_eq!(field(&rendering, &bootstrap, "/spec/template/spec/preKubeadmCommands/2"), version);
    }
    assert_eq!(field(&rendering, &Role::ControlPlane, "/spec/version"), "v1.33.4");
}

#[test]
fn a_cluster_renders_the_same_at_each_version() {
    let mut inputs = Inputs::new();
    let objects = |inputs: &Inputs| Vec::from_iter(inputs.render().objects.into_iter().map(|object| object.json));
    let wanted = objects(&inputs);
    inputs.topology().as_object_mut().unwrap().remove("classRef");
    inputs.topology()["class"] = "small".into();

    assert_eq!(wanted.len(), 10);
    for version in ["v1beta1", "v1alpha4"] {
        inputs.cluster["apiVersion"] = format!("cluster.x-k8s.io/{version}").into();
        assert_eq!(objects(&inputs), wanted, "{version}");
    }
}

#[test]
fn a_kubeadm_template_is_patched_as_it_is_served_at_the_version_of_its_reference() {
    const OLD: &str = "controlplane.cluster.x-k8s.io/v1beta1";
    let mut inputs = Inputs::new();
    inputs.class["spec"]["controlPlane"]["templateRef"]["apiVersion"] = OLD.into();
    inputs.topology()["controlPlane"]["deletion"] = json!({"nodeDrainTimeoutSeconds": 90});
    inputs.control_plane["spec"]["template"]["spec"]["kubeadmConfigSpec"]["clusterConfiguration"] =
        json!({"apiServer": {"extraArgs": [{"name": "v", "value": "2"}]}});
    // No version of the template has a `dns`, but Go writes an empty one.
    let operation = add("kubeadmConfigSpec/clusterConfiguration/dns/imageTag", json!({"value": "v1.12.0"}));
    inputs.patch("dns", "KubeadmControlPlaneTemplate", json!([operation]))["definitions"][0]["selector"]["apiVersion"] =
        OLD.into();
    let rendering = inputs.render();

    assert!(rendering.problems.is_empty(), "{:#?}", rendering.problems);
    let at = |pointer| field(&rendering, &Role::ControlPlane, pointer);
    assert_eq!(at("/apiVersion"), OLD);
    assert_eq!(at("/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs"), &json!({"v": "2"}));
    assert_eq!(at("/spec/kubeadmConfigSpec/clusterConfiguration/dns/imageTag"), "v1.12.0");
    assert_eq!(at("/spec/machineTemplate/nodeDrainTimeout"), "1m30s");
    assert_eq!(at("/spec/machineTemplate/infrastructureRef/apiVersion"), BOX);
}

#[test]
fn templates_come_from_the_namespace_of_the_class() {
    let mut inputs = Inputs::new();
    inputs.cluster["metadata"]["namespace"] = "fleet".into();
    inputs.topology()["classRef"]["namespace"] = "classes".into();
    let Inputs { class, infrastructure, control_plane, machine, bootstrap, .. } = &mut inputs;
    for object in [class, infrastructure, control_plane, machine, bootstrap] {
        object["metadata"]["namespace"] = "classes".into();
    }
    let rendering = inputs.render();
    assert_eq!(rendering.objects.len(), 10);
    assert!(rendering.objects.iter().all(|object| object.json["metadata"]["namespace"] == "fleet"));

    inputs.bootstrap["metadata"]["namespace"] = "fleet".into();
    let rendering = inputs.render();
    assert!(rendering.is_input_missing && rendering.objects.is_empty());
    assert_eq!(
        only_problem(&rendering).finding.message,
        "Cluster fleet/edge: KubeadmConfigTemplate classes/t was not found; supply it"
    );
}

#[test]
fn a_dump_keeps_its_names_and_loses_what_the_server_set() {
    let mut inputs = Inputs::new();
    for object in [&mut inputs.cluster, &mut inputs.machine] {
        let set = json!({"uid": "1234", "resourceVersion": "7", "generation": 2, "creationTimestamp": "2025-01-01T00:00:00Z"});
        object["metadata"].as_object_mut().unwrap().extend(set.as_object().unwrap().clone());
        object["status"] = json!({"phase": "Provisioned"});
    }
    inputs.cluster["spec"]["infrastructureRef"] =
        json!({"apiGroup": "box.test", "kind": "BoxCluster", "name": "edge-q7z2k"});
    let rendering = inputs.render();

    assert!(rendering.problems.is_empty(), "{:#?}", rendering.problems);
    assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/metadata/name"), "edge-q7z2k");
    assert_eq!(field(&rendering, &Role::ControlPlaneInfrastructure, "/metadata/ownerReferences/0/uid"), "1234");
    for role in [Role::Cluster, Role::ControlPlaneInfrastructure] {
        for pointer in ["/status", "/metadata/resourceVersion", "/metadata/generation", "/metadata/creationTimestamp"] {
            assert_eq!(field(&rendering, &role, pointer), &Value::Null, "{role} {pointer}");
        }
    }
}

#[test]
fn a_crd_defaults_and_prunes_a_template_before_it_is_patched() {
    let mut inputs = Inputs::new();
    inputs.patch("zone", "BoxClusterTemplate", json!([add("network/zone", json!({"value": "a"}))]));
    assert!(only_problem(&inputs.render()).finding.message.contains("give that CRD"));

    let object = |properties| json!({"type": "object", "properties": properties});
    let spec = object(json!({"network": {"type": "object", "default": {}}}));
    let crds = crd("BoxClusterTemplate", &object(json!({"template": object(json!({"spec": spec}))})));
    let rendering = inputs.render_with(&renderer().crds(crds));

    assert_eq!(field(&rendering, &Role::InfrastructureCluster, "/spec"), &json!({"network": {"zone": "a"}}));
    let pruned = only_problem(&rendering);
    assert!(!pruned.finding.is_error() && pruned.is_from_admission);
    assert_eq!(place(&pruned.origin), "BoxClusterTemplate spec.template.spec.region");
}

#[test]
fn a_providers_template_at_another_version_is_announced() {
    let mut inputs = Inputs::new();
    inputs.machine["apiVersion"] = "box.test/v1alpha1".into();
    let rendering = inputs.render();

    assert_eq!(field(&rendering, &Role::ControlPlaneInfrastructure, "/apiVersion"), BOX);
    let problem = only_problem(&rendering);
    assert!(problem.finding.is_unchecked);
    assert_eq!(
        (&*problem.finding.rule, &*place(&problem.origin)),
        ("render/template-version", "BoxMachineTemplate apiVersion")
    );
}

#[test]
fn the_contract_of_a_control_plane_without_a_crd_is_guessed_and_announced() {
    let old = "/spec/machineTemplate/infrastructureRef/kind";
    let new = "/spec/machineTemplate/spec/infrastructureRef/kind";
    for (version, machines, reference) in [
        ("v1beta1", json!({}), old),
        ("v1beta2", json!({}), new),
        ("v1beta2", json!({"nodeDrainTimeout": "1m"}), old),
        ("v1alpha1", json!({"spec": {}}), new),
    ] {
        let mut inputs = Inputs::new();
        inputs.control_plane["spec"]["template"]["spec"] = json!({"machineTemplate": machines});
        for object in [&mut inputs.control_plane, &mut inputs.class["spec"]["controlPlane"]["templateRef"]] {
            object["apiVersion"] = format!("box.test/{version}").into();
            object["kind"] = "BoxPlaneTemplate".into();
        }
        let rendering = inputs.render();

        assert_eq!(field(&rendering, &Role::ControlPlane, reference), "BoxMachineTemplate", "{version} {machines}");
        assert!(only_problem(&rendering).finding.is_unchecked);
    }
}

#[test]
fn rollout_times_are_written_in_utc() {
    let mut inputs = Inputs::new();
    inputs.topology()["controlPlane"]["rollout"] = json!({"after": "2030-01-01T02:00:00+02:00"});
    assert_eq!(field(&inputs.render(), &Role::ControlPlane, "/spec/rollout/after"), "2030-01-01T00:00:00Z");
}

#[test]
fn a_generated_name_gets_its_suffix() {
    let mut inputs = Inputs::new();
    inputs.cluster["metadata"] = json!({"generateName": "edge-"});
    let rendering = inputs.render();

    assert!(rendering.problems.is_empty(), "{:#?}", rendering.problems);
    assert_eq!(field(&rendering, &Role::ControlPlane, "/metadata/name"), "edge-xxxxx-xxxxx");
}

#[test]
fn an_empty_kubeadm_template_has_a_spec_to_patch_at_v1beta1() {
    const OLD: &str = "bootstrap.cluster.x-k8s.io/v1beta1";
    let mut inputs = Inputs::new();
    inputs.bootstrap["apiVersion"] = OLD.into();
    inputs.bootstrap["spec"]["template"]["spec"] = json!({});
    inputs.class["spec"]["workers"]["machineDeployments"][0]["bootstrap"]["templateRef"]["apiVersion"] = OLD.into();
    inputs.patch("verbose", "KubeadmConfigTemplate", json!([add("verbosity", json!({"value": 3}))]));

    assert_eq!(field(&inputs.render(), &deployment("md-0", WorkerPart::Bootstrap), "/spec/template/spec/verbosity"), 3);
}

#[test]
fn only_a_released_crd_must_have_its_contract_label() {
    let is_stuck_with = |metadata| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        let versions = json!([{"name": "v1", "served": true, "schema": schema}]);
        let mut crds = capikit_validate::CrdValidator::default();
        crds.add(json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": metadata,
            "spec": {"group": "box.test", "names": {"kind": "BoxClusterTemplate"}, "versions": versions},
        }))
        .unwrap();
        Inputs::new().render_with(&renderer().crds(crds)).has_errors()
    };
    let annotations = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});

    assert!(!is_stuck_with(json!({"annotations": annotations})));
    assert!(is_stuck_with(json!({"annotations": annotations, "labels": {"cluster.x-k8s.io/provider": "box"}})));
    assert!(is_stuck_with(json!({})));
}
