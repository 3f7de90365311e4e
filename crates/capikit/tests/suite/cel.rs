//! Holds `testdata/cel/rules.txt` to a real API server. The tests of `capikit-openapi` hold capikit to the same file.

use anyhow::{Context, Result, bail, ensure};
use capikit_testenv::{TestEnv, eventually};
use kube::{
    Client,
    api::PostParams,
    core::{Request, Status},
};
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

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn a_real_api_server_has_the_recorded_results_and_costs() -> Result<()> {
    let env = TestEnv::start().await?;
    let sample: Value = serde_json::from_str(SAMPLE)?;
    // Kubernetes 1.34 allows the functions of the last section in no new CRD.
    let (table, _) = TABLE.split_once("# Lists since").context("the last section is missing")?;
    for (number, line) in table.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
        let [result, estimate, cost, rule] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            bail!("bad line: {line}")
        };
        let case = Case { env: &env, sample: &sample, plural: format!("rules{number}"), rule };
        let estimate = estimate.parse().ok();
        case.check_definition(estimate).await.context(line)?;
        if estimate.is_some_and(|estimate| estimate < ESTIMATE_LIMIT / 2) {
            case.check_run(result, cost.parse().ok()).await.context(line)?;
        }
    }
    Ok(())
}

struct Case<'a> {
    env: &'a TestEnv,
    sample: &'a Value,
    plural: String,
    rule: &'a str,
}

impl Case<'_> {
    /// The server tells an estimate only as a factor of the limit, so the rule is put on just too many items of a list.
    async fn check_definition(&self, estimate: Option<u64>) -> Result<()> {
        let count = estimate.and_then(|estimate| ESTIMATE_LIMIT.checked_div(estimate)).unwrap_or(0) + 1;
        let crd = self.crd(&json!({"type": "array", "maxItems": count, "items": self.object(self.rule)}));
        let said = refusal(self.env.client(), "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &crd).await?;
        let is_as_recorded = match estimate.map(|estimate| estimate as f64 * count as f64 / ESTIMATE_LIMIT as f64) {
            None => said.contains("Invalid value"),
            Some(0.0) => said.is_empty(),
            Some(factor @ ..1.5) => said.contains(&format!("factor of {factor:.6}x")),
            Some(factor @ ..=100.0) => said.contains(&format!("factor of {factor:.1}x")),
            Some(_) => said.contains("more than 100x"),
        };
        ensure!(is_as_recorded, "the server says of the CRD: {said}");
        Ok(())
    }

    /// The cost of a run is right if the rule fits beside a ballast that leaves just so much, and not if it leaves less.
    async fn check_run(&self, result: &str, cost: Option<u64>) -> Result<()> {
        self.env.install(&[from_value(self.crd(&self.object(&format!("{BALLAST} && ({}\n)", self.rule))))?]).await?;
        let said = eventually(|| self.create(0, 0)).await?;
        let found = match &*said {
            "" => "true",
            said if said.ends_with("is false") && !said.contains("rule:") => "false",
            _ => "error",
        };
        ensure!(found == result, "the server says of the object: {said}");
        if let Some(rest) = cost.map(|cost| RUN_LIMIT - BALLAST_COST - cost) {
            ensure!(!self.create(TURNS, rest).await?.contains("cost limit"), "a run costs more");
            ensure!(self.create(TURNS, rest + 1).await?.contains("cost limit"), "a run costs less");
        }
        Ok(())
    }

    async fn create(&self, turns: usize, rest_cost: u64) -> Result<String> {
        let mut spec = self.sample["value"].clone();
        spec["turns"] = json!(vec![0; turns]);
        spec["pad"] = "a".repeat(PAD_LENGTH).into();
        spec["rest"] = "a".repeat((rest_cost as usize * 10).saturating_sub(5)).into();
        let object = json!({"apiVersion": "cel.test/v1", "kind": self.kind(), "metadata": {"name": "a"}, "spec": spec});
        refusal(self.env.client(), &format!("/apis/cel.test/v1/{}", self.plural), &object).await
    }

    fn object(&self, rule: &str) -> Value {
        let mut properties = self.sample["properties"].clone();
        properties["turns"] = json!({"type": "array", "maxItems": TURNS, "items": {"type": "integer"}});
        properties["pad"] = json!({"type": "string"});
        properties["rest"] = json!({"type": "string"});
        json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule, "message": "is false"}]})
    }

    fn kind(&self) -> String {
        self.plural.replace("rules", "Rule")
    }

    fn crd(&self, spec: &Value) -> Value {
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{}.cel.test", self.plural)},
            "spec": {
                "group": "cel.test",
                "scope": "Cluster",
                "names": {"plural": self.plural, "kind": self.kind()},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
            },
        })
    }
}

/// Why the server finds an object invalid in a dry run; empty if it does not.
async fn refusal(client: Client, url: &str, object: &Value) -> Result<String> {
    let dry_run = PostParams { dry_run: true, ..PostParams::default() };
    match client.request_text(Request::new(url).create(&dry_run, serde_json::to_vec(object)?)?).await {
        Ok(_) => Ok(String::new()),
        Err(kube::Error::Api(status)) if matches!(*status, Status { code: 422, .. }) => Ok(status.message),
        Err(other) => Err(other.into()),
    }
}
