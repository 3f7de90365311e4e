//! Rendering from files, and the warnings that it gives a validation.

use std::{fs, ops::ControlFlow};

use capikit_manifest::{
    Crds, Diagnostic, Render, RenderReport, Validation,
    files::{Input, ReadOptions},
};
use capikit_render::{Extension, ExtensionError, Patch, TemplatePatch, TopologyRequest};
use capikit_testdata::recorded_cases;
use capikit_validate::Validator;
use serde_json::{Value, json};

use crate::tree::Tree;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/samples/fleet");

/// The class, the templates, the Clusters and the CRDs of the sample fleet.
fn sample() -> [String; 4] {
    ["class", "templates", "clusters", "crds"].map(|name| fs::read_to_string(format!("{SAMPLE}/{name}.yaml")).unwrap())
}

/// The objects of one kind that some files give, and the report.
fn rendered(render: Render<'_>, files: &[(&str, &str)], kind: &str) -> (Vec<Value>, RenderReport) {
    let mut all = Vec::new();
    let report = render.run(
        &Tree::of(files).read(&["."]),
        |cluster| Vec::from_iter(cluster.rendering.objects.iter().map(|object| object.json.clone())),
        |objects| {
            all.extend(objects.into_iter().filter(|object| object["kind"] == kind));
            ControlFlow::Continue(())
        },
    );
    (all, report.unwrap())
}

fn rules(findings: &[Diagnostic]) -> Vec<&str> {
    findings.iter().filter_map(|finding| finding.rule.as_deref()).collect()
}

#[test]
fn each_cluster_gets_the_templates_of_its_own_environment() {
    let [class, templates, clusters, crds] = sample();
    let changed = templates.replace("loadBalancer: true", "loadBalancer: false");
    let files = [
        ("base/class.yaml", &*class),
        ("base/crds.yaml", &crds),
        ("prod/clusters.yaml", &clusters),
        ("prod/templates.yaml", &templates),
        ("test/clusters.yaml", &clusters),
        ("test/templates.yaml", &changed),
    ];
    let (objects, report) = rendered(Render::new(&Validator::cluster_api()), &files, "MetalCluster");

    assert_eq!(
        Vec::from_iter(objects.iter().map(|object| &object["spec"]["loadBalancer"])),
        [true, true, false, false]
    );
    assert_eq!(report.findings, []);
}

#[test]
fn the_crd_of_a_kind_that_is_only_produced_is_loaded() {
    let [class, templates, clusters, _] = sample();
    let crds = Crds::read(&[Input::Path(SAMPLE.into())], &ReadOptions::default()).unwrap();
    let all = [class, templates, clusters.replace("north", "west")].join("---\n");
    let (_, report) = rendered(Render::new(&Validator::cluster_api()).crds(crds), &[("all.yaml", &all)], "");

    assert_eq!(rules(&report.findings), ["metalcluster/schema-enum"]);
}

#[test]
fn a_crd_without_a_schema_gives_the_contract() {
    let [class, templates, clusters, crds] = sample();
    let all = [class, templates, clusters, crds].join("---\n");
    let all = all.replace("controlplane.cluster.x-k8s.io/v1beta2", "a.test/v1").replace("KubeadmControlPlane", "Plane");
    let validator = Validator::cluster_api();
    for (contract, pointer) in [("v1beta1", "/infrastructureRef"), ("v1beta2", "/spec/infrastructureRef")] {
        let crd = format!(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
             metadata: {{name: planes.a.test, labels: {{cluster.x-k8s.io/{contract}: v1}}}}\n\
             spec: {{group: a.test, names: {{kind: Plane}}, versions: [{{name: v1}}]}}\n"
        );
        let (planes, report) = rendered(Render::new(&validator), &[("all.yaml", &all), ("crd.yaml", &crd)], "Plane");
        assert!(!report.is_refused, "{:?}", report.findings);
        assert!(planes[0]["spec"]["machineTemplate"].pointer(pointer).is_some(), "{}", planes[0]);
    }
}

#[test]
fn an_extension_completes_the_result() {
    struct NoLoadBalancer;

    impl Extension for NoLoadBalancer {
        fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
            let patch = Patch::Merge(json!({"spec": {"template": {"spec": {"loadBalancer": false}}}}));
            let items = request.items.iter().filter(|item| item.object["kind"] == "MetalClusterTemplate");
            Ok(items.map(|item| TemplatePatch::new(&item.uid, patch.clone())).collect())
        }
    }

    let [class, templates, clusters, crds] = sample();
    let class = class + "  - {name: external, external: {generatePatchesExtension: balancer.ours}}\n";
    let (all, validator) = ([class, templates, clusters, crds].join("---\n"), Validator::cluster_api());
    let run = |render: Render<'_>| {
        let (objects, report) = rendered(render.strict(true), &[("all.yaml", &all)], "MetalCluster");
        (objects[0]["spec"]["loadBalancer"].clone(), report.summary.incomplete, report.is_refused)
    };

    assert_eq!(run(Render::new(&validator)), (json!(true), 2, true));
    assert_eq!(run(Render::new(&validator).extension("balancer.ours", NoLoadBalancer)), (json!(false), 0, false));
}

#[test]
fn a_placeholder_anywhere_gives_one_warning_and_no_false_one() {
    let (all, validator) = (sample().join("---\n"), Validator::cluster_api());
    for written in ["north", "v1.34.1", "debian-13", "32", "/spec/template/spec/cores", "registry.example.com"] {
        let files = Tree::of(&[("all.yaml", &all.replacen(written, "${UNKNOWN}", 1))]).read(&["."]);
        assert_eq!(rules(&Validation::new(&validator).report(&files).findings), ["manifest/placeholder"], "{written}");
    }
}

#[test]
fn validation_warns_exactly_where_the_real_controller_stalls() {
    let validator = Validator::cluster_api();
    // The cases without a fault are many, and the renderer's own tests cover them.
    let stalls = |case: &Value| case.get("error").or(case.get("create_refused")).is_some();
    let cases = recorded_cases("render").into_iter().enumerate();
    for (_, case) in cases.filter(|(index, case)| stalls(case) || index % 4 == 0) {
        let text: String = case["objects"].as_array().unwrap().iter().map(|object| format!("{object}\n")).collect();
        let files = Tree::of(&[("all.json", &text)]).read(&["."]);
        let report = Validation::new(&validator).report(&files);
        let dangles = rules(&report.findings).contains(&"manifest/dangling-reference");

        assert_eq!(report.summary.errors, 0, "{}: {:?}", case["id"], report.findings);
        assert_eq!(report.summary.stalls > 0 || dangles, stalls(&case), "{}: {:?}", case["id"], report.findings);
    }
}
