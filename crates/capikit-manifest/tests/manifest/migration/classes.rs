//! ClusterClasses: rendering a class and then converting the objects equals converting it and then rendering it.

mod constructions;

use std::sync::Arc;

use capikit_manifest::{
    Manifest, Migration,
    NoteKind::{Todo, Warning},
    Validation,
};
use capikit_render::Renderer;
use capikit_scheme::Scheme;
use capikit_testdata::recorded_cases;
use capikit_validate::{Objects, Related, Validator};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{assert_notes, migrate, migrate_to, text_of, values};
use crate::support::convert;

const SAMPLE: &str = include_str!("../../../../../testdata/samples/class-v1beta1.yaml");

fn errors(text: &str) -> Vec<String> {
    let files = [Manifest::parse(text.as_bytes()).unwrap()];
    let verdicts = Validation::new(&Validator::cluster_api()).run(&files).remove(0);
    let findings = verdicts.iter().flat_map(|verdict| verdict.findings());
    findings.filter(|finding| finding.is_error()).map(ToString::to_string).collect()
}

/// The specs of the kubeadm objects among these, at v1beta2.
fn kubeadm_specs<'a>(objects: impl Iterator<Item = &'a Value>) -> Vec<Value> {
    let mut kubeadm = Vec::from_iter(objects.filter(|object| object["kind"].as_str().unwrap().starts_with("Kubeadm")));
    kubeadm.sort_by_key(|object| (object["kind"].as_str(), object["metadata"]["name"].as_str()));
    let spec = |object| {
        let mut spec = convert(object, "v1beta2")["spec"].take();
        // The schema of v1beta1 fills this in at once, and the webhook of v1beta2 later.
        if spec["rollout"]["strategy"] == json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1}}) {
            spec["rollout"]["strategy"].take();
        }
        let mut object = json!({"spec": spec});
        drop_blanks(&mut object);
        object
    };
    kubeadm.into_iter().map(spec).collect()
}

fn drop_blanks(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.values_mut().for_each(drop_blanks);
        fields.retain(|_, field| !field.is_null() && *field != json!({}));
    }
}

/// The kubeadm specs that the Cluster among some objects gets. They must be valid, so nothing in them is empty.
fn render(validator: &Validator, objects: &[Value]) -> Result<Vec<Value>, String> {
    let cluster = objects.iter().find(|object| object["kind"] == "Cluster").unwrap();
    let lookup = Objects::from_iter(objects.iter().cloned());
    let rendering = Renderer::new(validator).render(&Arc::new(Related::new(cluster.clone())), &lookup);
    if rendering.has_errors() {
        return Err(format!("{:?}", Vec::from_iter(rendering.problems.iter().map(|problem| &problem.finding.message))));
    }
    Ok(kubeadm_specs(rendering.objects.iter().map(|object| &object.json)))
}

/// A Cluster with these variables, two classes of workers, and the providers' templates that the sample refers to.
fn surroundings(variables: &[Value]) -> Vec<Value> {
    let workers = ["small-worker", "large-worker"].map(|class| json!({"class": class, "name": class}));
    let topology = json!({
        "classRef": {"name": "metal"}, "version": "v1.33.0", "workers": {"machineDeployments": workers},
        "controlPlane": {"replicas": 3}, "variables": variables,
    });
    let object = |api_version, kind, name, spec| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec});
    let spec = json!({"template": {"spec": {"extraArgs": {}}}});
    let templates =
        [("MetalClusterTemplate", "metal"), ("MetalMachineTemplate", "small"), ("MetalMachineTemplate", "large")]
            .map(|(kind, name)| object("infrastructure.cluster.x-k8s.io/v1beta1", kind, name, spec.clone()));
    let cluster = object("cluster.x-k8s.io/v1beta2", "Cluster", "edge", json!({"topology": topology}));
    templates.into_iter().chain([cluster]).collect()
}

/// Asserts the law for every combination of two values for each variable, and gives the converted text.
#[track_caller]
fn assert_commutes(text: &str, variables: &[(&str, [Value; 2])]) -> String {
    let machines = "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalMachineTemplate, name: small}";
    let text =
        &text.replacen("  workers:\n", &format!("    machineInfrastructure: {{ref: {machines}}}\n  workers:\n"), 1);
    let (conversion, validator) = (migrate(text), Validator::cluster_api());
    let converted = text_of(&conversion);
    assert_eq!(conversion.patches_left, 0, "{:#?}", conversion.notes);
    assert_eq!(errors(converted), [""; 0], "{converted}");
    for bits in 0..1 << variables.len() {
        let chosen = variables.iter().enumerate();
        let chosen =
            Vec::from_iter(chosen.map(|(bit, (name, two))| json!({"name": name, "value": two[bits >> bit & 1]})));
        let [before, after] =
            [text, converted].map(|text| render(&validator, &[values(text), surroundings(&chosen)].concat()));
        assert_eq!(after, Ok(before.unwrap()), "with {chosen:?} in\n{converted}");
    }
    let again = migrate(converted);
    assert_eq!((text_of(&again), again.patches_left), (converted, 0));
    converted.to_owned()
}

#[test]
fn patches_do_the_same_whichever_are_enabled() {
    let switches = ["external", "audit"].map(|name| (name, [json!(false), json!(true)]));
    let texts = ["logLevel", "etcdTag"].map(|name| (name, [json!(""), json!("v4")]));
    // A stored template has no empty lists or maps, and a file needs content, so the sample is filled in.
    let sample = SAMPLE.replace("{extraArgs: {}}", "{extraArgs: {v: \"1\"}}");
    let sample = sample.replace("kubeletExtraArgs: {}", "kubeletExtraArgs: {x: a}");
    let sample = sample.replace("files: []", "files: [{path: /a}]").replace("Commands: []", "Commands: [a]");
    let sample = sample.replace("rollingUpdate: {}", "type: RollingUpdate, rollingUpdate: {maxSurge: 1}");
    let sample = sample.replace("content: \"\"", "content: a");
    assert_commutes(&sample, &[switches, texts].concat());
}

#[test]
fn recorded_classes_render_what_cluster_api_rendered_before() {
    let (scheme, validator, cases) = (Scheme::cluster_api(), Validator::cluster_api(), recorded_cases("classes"));
    let differs = |case: &Value| {
        let objects = case["objects"].as_array().unwrap().iter();
        let text = Vec::from_iter(objects.map(Value::to_string)).join("\n");
        let converted = Migration::new(&scheme, "v1beta2").run(&[Manifest::parse(text.as_bytes()).unwrap()]).remove(0);
        let got = render(&validator, &values(text_of(&converted)));
        let wanted = kubeadm_specs(case["rendered"].as_array().unwrap().iter());
        (got.as_ref() != Ok(&wanted)).then(|| format!("{}: wanted {wanted:?}, got {got:?}", case["id"]))
    };
    assert_eq!(cases.len(), 185);
    assert_eq!(cases.par_iter().filter_map(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_translated_patch_reads_like_the_old_one() {
    let conversion = migrate(SAMPLE);
    let expected = "
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/controllerManager
        value:
          extraArgs: []
      # The cloud's own controller takes over.
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/controllerManager/extraArgs/-
        value:
          name: cloud-provider
          value: external
";
    assert!(text_of(&conversion).contains(expected), "{}", text_of(&conversion));
    for providers in ["infrastructure.cluster.x-k8s.io/v1beta1", "/spec/template/spec/extraArgs/site"] {
        assert_eq!(text_of(&conversion).matches(providers).count(), SAMPLE.matches(providers).count());
    }
}

#[test]
fn what_has_no_safe_translation_is_left_and_counted() {
    let config = "/spec/template/spec/kubeadmConfigSpec";
    for (operation, advice) in [
        (
            "{op: add, path: ~/clusterConfiguration/scheduler/extraArgs, valueFrom: {template: '{{ .a }}: b'}}",
            "must change shape",
        ),
        ("{op: add, path: ~/joinConfiguration, valueFrom: {template: '{{ toYaml .a }}'}}", "must change shape"),
        ("{op: add, path: ~/clusterConfiguration/clusterName, value: a}", "its field is gone"),
        ("{op: add, path: ~/initConfiguration, value: {skipPhases: [a]}}", "holds other settings"),
        ("{op: add, path: ~/typo, value: a}", "mend or remove it"),
    ] {
        let line = format!("      - {}\n", operation.replace('~', config));
        let text = SAMPLE.replace("        value: swapoff -a\n", &format!("        value: swapoff -a\n{line}"));
        let conversion = migrate(&text);
        let unproven = (Warning, 5, "not checked by rendering");
        assert_notes(&conversion, &[unproven, (Todo, 112, advice), (Warning, 144, "gets empty labels")]);
        assert!(text_of(&conversion).contains(&line));
        assert_eq!((conversion.patches_translated, conversion.patches_left), (13, 1));

        // The other paths exist in both versions.
        let again = migrate(text_of(&conversion));
        let has_no_path = ["clusterName", "typo"].iter().any(|key| operation.contains(key));
        assert_eq!(again.patches_left, usize::from(has_no_path), "{operation}");
        assert_eq!(again.notes.iter().any(|note| note.message.contains("does not exist")), has_no_path);
    }
}

#[test]
fn a_class_without_its_templates_is_translated_with_a_warning() {
    let conversion = migrate(SAMPLE.split("---").next().unwrap());
    assert_notes(&conversion, &[9, 15, 21].map(|line| (Warning, line, "not among the inputs")));
    assert!(!text_of(&conversion).contains("bootstrap.cluster.x-k8s.io/v1beta1"));
}

#[test]
fn appends_go_down_as_names() {
    let conversion = migrate_to("v1beta1", text_of(&migrate(SAMPLE)));
    let flag = "/clusterConfiguration/controllerManager/extraArgs/cloud-provider\n        value: external\n";
    assert!(text_of(&conversion).contains(flag), "{}", text_of(&conversion));
}
