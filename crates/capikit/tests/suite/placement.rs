//! The Topology kind.

mod generate;
mod helpers;
mod warnings;

use std::collections::BTreeSet;

use anyhow::Result;
use capikit::{
    Finding,
    placement::TopologySpec,
    validate::{Objects, Stage, Validator},
};
use capikit_testenv::TestEnv;
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::PostParams, core::Request};
use serde_json::{Value, json};

use crate::support::{object, recorded_cases};

fn spec(spec: &Value) -> TopologySpec {
    serde_json::from_value(spec.clone()).unwrap()
}

fn admit(validator: &Validator, spec: &Value) -> Vec<Finding> {
    let topology = object("Topology", "v1beta1", json!({"spec": spec}));
    validator.admit(&topology, None, &Objects::default()).unwrap().findings
}

/// Whether our path is the server's, or the exact place where the server's is vague or does not exist.
fn is_at(ours: &str, theirs: &str) -> bool {
    let theirs = theirs.trim_end_matches(".{topologyKey, whenUnsatisfiable}");
    let is_keys_of = |(parent, _)| ours.starts_with(&format!("{parent}.matchLabelKeys["));
    ours == theirs
        || (theirs.ends_with(".namespace") || theirs.ends_with(".matchLabels")) && ours.starts_with(theirs)
        || theirs.ends_with(']') && theirs.rsplit_once('[').is_some_and(is_keys_of)
}

fn assert_errors_at(written: &Value, theirs: &[&str]) {
    let errors = spec(written).check().into_iter().filter(Finding::is_error);
    let ours = Vec::from_iter(errors.map(|error| error.path.to_string()));
    let agree = ours.iter().all(|ours| theirs.iter().any(|theirs| is_at(ours, theirs)))
        && theirs.iter().all(|theirs| ours.iter().any(|ours| is_at(ours, theirs)));
    assert!(agree, "{written}\nwe refuse {ours:#?}, and the server {theirs:#?}");
}

#[test]
fn verdicts_and_paths_agree_with_the_recorded_ones() {
    let (cases, validator) = (recorded_cases("placement"), Validator::cluster_api());
    assert_eq!(cases.len(), 217);
    for case in cases {
        let fields = Vec::from_iter(case["fields"].as_array().unwrap().iter().filter_map(Value::as_str));
        assert_errors_at(&case["spec"], &fields);
        assert_eq!(!admit(&validator, &case["spec"]).iter().any(Finding::is_error), case["allowed"], "{}", case["id"]);
    }
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn verdicts_and_paths_agree_with_a_real_server() -> Result<()> {
    let (env, validator) = (TestEnv::start().await?, Validator::cluster_api());
    let pods = Request::new(Api::<Pod>::default_namespaced(env.client()).resource_url());
    let dry_run = PostParams { dry_run: true, ..Default::default() };
    let mut tally = [0, 0];
    for seed in generate::SEEDS {
        let placement = generate::placement(seed);
        let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": placement});
        pod["spec"]["containers"] = json!([{"name": "a", "image": "a"}]);
        let causes = match env.client().request_text(pods.create(&dry_run, serde_json::to_vec(&pod)?)?).await {
            Err(kube::Error::Api(refusal)) if refusal.code == 422 => refusal.details.unwrap().causes,
            outcome => outcome.map(|_| Vec::new())?,
        };
        assert_errors_at(&placement, &Vec::from_iter(causes.iter().map(|cause| &*cause.field)));
        assert_eq!(admit(&validator, &placement).iter().any(Finding::is_error), !causes.is_empty(), "seed {seed}");
        tally[usize::from(causes.is_empty())] += 1;
    }
    println!("refused and accepted: {tally:?}");
    assert!(tally.iter().all(|&count| count >= 500), "too one-sided: {tally:?}");
    Ok(())
}

#[test]
fn the_generated_placements_break_exactly_the_listed_rules() {
    let listed = Validator::cluster_api().rules().into_iter().filter(|rule| rule.stage == Stage::Check);
    let listed = BTreeSet::from_iter(listed.map(|rule| rule.id).filter(|id| id.starts_with("topology/")));
    let broken = generate::SEEDS.flat_map(|seed| spec(&generate::placement(seed)).check());
    assert_eq!(BTreeSet::from_iter(broken.map(|finding| finding.rule)), listed);
}
