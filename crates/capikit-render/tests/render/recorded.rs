//! Holds the renderer to what Cluster API's own code made of generated Clusters and classes.

use std::{collections::BTreeMap, sync::Arc};

use capikit_render::{Renderer, Rendering};
use capikit_testdata::{leaves, recorded_cases};
use capikit_validate::{CrdValidator, Objects, Related, Validator};
use serde_json::Value;

fn render(validator: &Validator, inputs: &[Value]) -> Rendering {
    let mut crds = CrdValidator::default();
    for crd in inputs.iter().filter(|input| input["kind"] == "CustomResourceDefinition") {
        crds.add(crd.clone()).unwrap();
    }
    let cluster = inputs.iter().find(|input| input["kind"] == "Cluster").unwrap();
    let lookup = Objects::from_iter(inputs.iter().cloned());
    Renderer::new(validator).crds(crds).render(&Arc::new(Related::new(cluster.clone())), &lookup)
}

/// Each single value of each object, by the object's kind, name and worker, and by its JSON pointer.
fn comparable<'a>(objects: impl Iterator<Item = &'a Value>) -> BTreeMap<String, Value> {
    let mut all = BTreeMap::new();
    for object in objects {
        let metadata = &object["metadata"];
        let worker = |kind| &metadata["labels"][format!("topology.cluster.x-k8s.io/{kind}-name")];
        let selected = &object["spec"]["selector"]["matchLabels"];
        let key =
            format!("{} {} {} {} {selected}", object["kind"], metadata["name"], worker("deployment"), worker("pool"));
        for (pointer, value) in leaves(object) {
            let is_unknown_uid = pointer.ends_with("/uid") && value == "";
            if !is_unknown_uid {
                all.insert(format!("{key} {pointer}"), value.clone());
            }
        }
    }
    all
}

fn disagreement(validator: &Validator, case: &Value) -> Option<String> {
    let rendering = render(validator, case["objects"].as_array().unwrap());
    let expected_error = case.get("error").or(case.get("create_refused"));
    if rendering.has_errors() != expected_error.is_some() {
        let problems = Vec::from_iter(rendering.problems.iter().map(|problem| &problem.finding.message));
        return Some(format!("got {problems:?}, wanted {expected_error:?}"));
    }
    let wanted = comparable(case.get("rendered")?.as_array().unwrap().iter());
    let got = comparable(rendering.objects.iter().map(|object| &object.json));
    let differing = wanted.keys().chain(got.keys()).find(|key| wanted.get(*key) != got.get(*key))?;
    Some(format!("{differing}: wanted {:?}, got {:?}", wanted.get(differing), got.get(differing)))
}

#[test]
fn recorded_cases_agree() {
    let (validator, cases) = (Validator::cluster_api(), recorded_cases("render"));
    let failures = cases.iter().filter_map(|case| Some(format!("{}: {}", case["id"], disagreement(&validator, case)?)));
    let failures = Vec::from_iter(failures);

    assert_eq!(cases.len(), 513);
    assert!(failures.is_empty(), "{} cases differ:\n{}", failures.len(), failures.join("\n"));
}
