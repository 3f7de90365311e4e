//! The errors of `TopologySpec::check`, compared with what kube-apiserver refuses in a Pod.

use anyhow::Result;
use capikit_meta::Finding;
use capikit_testdata::{
    placements::{self, spread_without_selector},
    recorded_cases,
};
use capikit_testenv::TestEnv;
use k8s_openapi::api::core::v1::{Pod, PodTemplateSpec};
use kube::{Api, api::PostParams, core::Request};
use serde_json::{Value, json};

use crate::support::spec;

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
    let cases = recorded_cases("placement");
    assert_eq!(cases.len(), 214);
    for case in cases {
        let fields = Vec::from_iter(case["fields"].as_array().unwrap().iter().filter_map(Value::as_str));
        assert_errors_at(&case["spec"], &fields);
        assert_eq!(!spec(&case["spec"]).check().iter().any(Finding::is_error), case["allowed"], "{}", case["id"]);
    }
}

/// The spread constraints that a spec gives the pods of a service.
///
/// The service's selector tests `app`, `tier` and `canary`, and the pods have the first two.
fn applied_constraints(written: &Value) -> Value {
    let own_pods = json!({"matchLabels": {"app": "db"}, "matchExpressions": [
        {"key": "tier", "operator": "Exists"},
        {"key": "canary", "operator": "DoesNotExist"},
    ]});
    let mut template: PodTemplateSpec = serde_json::from_value(json!({"metadata": {"labels": pod_labels()}})).unwrap();
    spec(written).apply_to(&mut template, &serde_json::from_value(own_pods).unwrap());
    json!(template)["spec"]["topologySpreadConstraints"].take()
}

fn pod_labels() -> Value {
    json!({"app": "db", "tier": "hot", "pod-template-hash": "a1"})
}

#[test]
fn the_label_keys_of_a_spread_constraint_need_no_selector() {
    assert_eq!(spec(&spread_without_selector(&["pod-template-hash"])).check(), []);
    assert_errors_at(&spread_without_selector(&["a b"]), &["spec.topologySpreadConstraints[0].matchLabelKeys[0]"]);
}

#[test]
fn a_supplied_selector_shares_no_label_with_the_keys() {
    let applied = applied_constraints(&spread_without_selector(&["app", "tier", "canary", "pod-template-hash"]));
    assert_eq!(applied[0]["matchLabelKeys"], json!(["tier", "pod-template-hash"]));
    assert_eq!(
        applied[0]["labelSelector"],
        json!({"matchLabels": {"app": "db"}, "matchExpressions": [{"key": "canary", "operator": "DoesNotExist"}]})
    );
}

/// The fields that the server refuses in a Pod with this placement and these labels.
async fn refused_fields(env: &TestEnv, placement: Value, labels: Value) -> Result<Vec<String>> {
    let pods = Request::new(Api::<Pod>::default_namespaced(env.client()).resource_url());
    let dry_run = PostParams { dry_run: true, ..Default::default() };
    let metadata = json!({"name": "a", "labels": labels});
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": placement});
    pod["spec"]["containers"] = json!([{"name": "a", "image": "a"}]);
    let causes = match env.client().request_text(pods.create(&dry_run, serde_json::to_vec(&pod)?)?).await {
        Err(kube::Error::Api(refusal)) if refusal.code == 422 => refusal.details.unwrap().causes,
        outcome => outcome.map(|_| Vec::new())?,
    };
    Ok(causes.into_iter().map(|cause| cause.field).collect())
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn a_real_server_takes_label_keys_with_a_supplied_selector() -> Result<()> {
    let env = TestEnv::start().await?;
    for key in ["app", "tier", "canary", "pod-template-hash"] {
        let placement = json!({"topologySpreadConstraints": applied_constraints(&spread_without_selector(&[key]))});
        assert_eq!(refused_fields(&env, placement, pod_labels()).await?, [""; 0], "{key}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn verdicts_and_paths_agree_with_a_real_server() -> Result<()> {
    let env = TestEnv::start().await?;
    let mut tally = [0, 0];
    for seed in placements::SEEDS {
        let placement = placements::placement(seed);
        let applied =
            json!({"affinity": placement["affinity"], "topologySpreadConstraints": applied_constraints(&placement)});
        let causes = refused_fields(&env, applied, Value::Null).await?;
        assert_errors_at(&placement, &Vec::from_iter(causes.iter().map(String::as_str)));
        assert_eq!(spec(&placement).check().iter().any(Finding::is_error), !causes.is_empty(), "seed {seed}");
        tally[usize::from(causes.is_empty())] += 1;
    }
    println!("refused and accepted: {tally:?}");
    assert!(tally.iter().all(|&count| count >= 500), "too one-sided: {tally:?}");
    Ok(())
}
