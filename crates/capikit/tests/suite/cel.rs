//! Holds `testdata/cel/rules.txt` to a real API server. The tests of `capikit-openapi` hold capikit to the same file.

use anyhow::{Context, Result, bail, ensure};
use capikit_testenv::{TestEnv, eventually};
use kube::{Client, api::PostParams, core::Request};
use serde_json::{Value, from_value, json};

const TABLE: &str = include_str!("../../../../testdata/cel/rules.txt");
const SAMPLE: &str = include_str!("../../../../testdata/cel/sample.json");

/// The server's limits on the estimated cost of a rule, and on the cost of one run.
const ESTIMATE_LIMIT: u64 = 10_000_000;
const RUN_LIMIT: u64 = 1_000_000;

/// Stands before a rule to use up a known part of the limit, since `startsWith` costs a tenth of its string's length.
const BALLAST: &str = "self.turns.all(x, self.pad.startsWith('')) && self.rest.startsWith('')";
const TURNS: usize = 99;
const PAD_LENGTH: usize = 99_995;
/// The cost of the ballast if `rest` is empty.
const BALLAST_COST: u64 = TURNS as u64 * 10_005 + 5;

/// A line of the table.
struct Case {
    /// The property of the test's kind that has the rule.
    field: String,
    result: &'static str,
    estimate: Option<u64>,
    cost: Option<u64>,
    rule: &'static str,
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn a_real_api_server_has_the_recorded_results_and_costs() -> Result<()> {
    let env = TestEnv::start().await?;
    let mut cases = cases()?;
    for case in &cases {
        check_definition(&env, case).await.context(case.rule)?;
    }

    cases.retain(|case| case.estimate.is_some_and(|estimate| estimate < ESTIMATE_LIMIT / 2));
    let fields = cases.iter().map(|case| (&case.field, object(&format!("{BALLAST} && ({}\n)", case.rule))));
    env.install(&[from_value(crd("Run", &fields.collect()))?]).await?;
    for case in &cases {
        check_run(&env, case).await.context(case.rule)?;
    }
    Ok(())
}

fn cases() -> Result<Vec<Case>> {
    // Kubernetes 1.34 allows the functions of the last section in no new CRD.
    let (table, _) = TABLE.split_once("# Lists since").context("the last section is missing")?;
    let case = |(number, line): (usize, &'static str)| {
        let [result, estimate, cost, rule] = Vec::from_iter(line.splitn(4, ' '))[..] else { bail!("bad line: {line}") };
        Ok(Case {
            field: format!("line{number}"),
            result,
            estimate: estimate.parse().ok(),
            cost: cost.parse().ok(),
            rule,
        })
    };
    table.lines().filter(|line| !line.starts_with('#')).enumerate().map(case).collect()
}

/// The server tells an estimate only as a factor of the limit, so the rule is put on just too many items of a list.
async fn check_definition(env: &TestEnv, case: &Case) -> Result<()> {
    let count = case.estimate.and_then(|estimate| ESTIMATE_LIMIT.checked_div(estimate)).unwrap_or(0) + 1;
    let crd = crd("Trial", &json!({"spec": {"type": "array", "maxItems": count, "items": object(case.rule)}}));
    let said = refusal(env.client(), "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &crd).await?;
    let is_as_recorded = match case.estimate.map(|estimate| estimate as f64 * count as f64 / ESTIMATE_LIMIT as f64) {
        None => said.contains("Invalid value"),
        Some(0.0) => said.is_empty(),
        Some(factor @ ..1.5) => said.contains(&format!("factor of {factor:.6}x")),
        Some(factor @ ..=100.0) => said.contains(&format!("factor of {factor:.1}x")),
        Some(_) => said.contains("more than 100x"),
    };
    ensure!(is_as_recorded, "the server says of the CRD: {said}");
    Ok(())
}

/// The cost of a run is right if the rule fits after a ballast that leaves just so much, and not if it leaves less.
async fn check_run(env: &TestEnv, case: &Case) -> Result<()> {
    let said = eventually(|| create(env, case, 0, 0)).await?;
    let found = match &*said {
        "" => "true",
        said if said.ends_with("is false") && !said.contains("rule:") => "false",
        _ => "error",
    };
    ensure!(found == case.result, "the server says of the object: {said}");
    if let Some(rest) = case.cost.map(|cost| RUN_LIMIT - BALLAST_COST - cost) {
        ensure!(!create(env, case, TURNS, rest).await?.contains("cost limit"), "a run costs more");
        ensure!(create(env, case, TURNS, rest + 1).await?.contains("cost limit"), "a run costs less");
    }
    Ok(())
}

async fn create(env: &TestEnv, case: &Case, turns: usize, rest_cost: u64) -> Result<String> {
    let mut value = sample("value");
    value["turns"] = json!(vec![0; turns]);
    value["pad"] = "a".repeat(PAD_LENGTH).into();
    value["rest"] = "a".repeat((rest_cost as usize * 10).saturating_sub(5)).into();
    let object = json!({"apiVersion": "cel.test/v1", "kind": "Run", "metadata": {"name": "a"}, &case.field: value});
    refusal(env.client(), "/apis/cel.test/v1/runs", &object).await
}

fn sample(part: &str) -> Value {
    serde_json::from_str::<Value>(SAMPLE).unwrap()[part].take()
}

/// The schema of the sample, with a rule and the fields of the ballast.
fn object(rule: &str) -> Value {
    let mut properties = sample("properties");
    properties["turns"] = json!({"type": "array", "maxItems": TURNS, "items": {"type": "integer"}});
    properties["pad"] = json!({"type": "string"});
    properties["rest"] = json!({"type": "string"});
    json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule, "message": "is false"}]})
}

fn crd(kind: &str, properties: &Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": properties}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.cel.test")},
        "spec": {
            "group": "cel.test",
            "scope": "Cluster",
            "names": {"plural": plural, "kind": kind},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

/// Why the server finds an object invalid in a dry run; empty if it does not.
async fn refusal(client: Client, url: &str, object: &Value) -> Result<String> {
    let dry_run = PostParams { dry_run: true, ..PostParams::default() };
    match client.request_text(Request::new(url).create(&dry_run, serde_json::to_vec(object)?)?).await {
        Ok(_) => Ok(String::new()),
        Err(kube::Error::Api(status)) if status.code == 422 => Ok(status.message),
        Err(other) => Err(other.into()),
    }
}
