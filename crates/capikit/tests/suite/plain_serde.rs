//! capikit's types inside types that use serde's, schemars' and kube's derives.

use std::{collections::BTreeMap, fmt::Debug};

use capikit::{Json, v1beta2::cluster::*};
use capikit_testenv::TestEnv;
use kube::{Api, CustomResource, CustomResourceExt, api::PostParams};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// Reads the JSON as text, as a `Value` and as YAML, and checks that each result is written as it came.
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(json: &Value) -> T {
    let read: T = serde_json::from_str(&json.to_string()).unwrap();
    assert_eq!(serde_json::from_value::<T>(json.clone()).unwrap(), read);
    assert_eq!(serde_saphyr::from_str::<T>(&json.to_string()).unwrap(), read);
    assert_eq!(json!(read), *json);
    // As text, a doubled key would show in the length.
    assert_eq!(serde_json::to_string(&read).unwrap().len(), json.to_string().len());
    read
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    zone: String,
    #[serde(flatten)]
    ours: T,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

fn variable() -> Value {
    json!({"name": "limits", "value": {"cpu": [1, 2.5, null]}})
}

fn with(mut object: Value, key: &str, value: &str) -> Value {
    object[key] = value.into();
    object
}

#[test]
fn a_flattened_struct_takes_its_own_keys_and_leaves_the_rest() {
    let json = with(with(variable(), "zone", "north"), "colour", "red");
    let read = assert_round_trips::<Flattened<ClusterVariable>>(&json);
    assert_eq!((&*read.ours.name, json!(read.rest)), ("limits", json!({"colour": "red"})));
    assert!(assert_round_trips::<Flattened<Option<ClusterVariable>>>(&json).ours.is_some());
}

#[test]
fn a_kind_can_be_flattened() {
    let spec = json!({"clusterName": "edge"});
    let json = json!({"zone": "north", "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine", "spec": spec});
    assert_eq!(assert_round_trips::<Flattened<Machine>>(&json).ours.spec.cluster_name, "edge");
}

#[test]
fn a_free_form_value_can_be_flattened() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Open {
        name: String,
        #[serde(flatten)]
        rest: Json,
    }
    assert_eq!(assert_round_trips::<Open>(&variable()).rest.as_str(), r#"{"value":{"cpu":[1,2.5,null]}}"#);
}

#[test]
fn our_types_work_in_tagged_and_untagged_enums() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Variable(ClusterVariable),
        Other(Json),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Timeout(capikit::Duration),
        Variable(ClusterVariable),
    }
    assert!(matches!(assert_round_trips(&with(variable(), "type", "Variable")), Tagged::Variable(_)));
    assert!(matches!(assert_round_trips(&with(variable(), "type", "Other")), Tagged::Other(_)));
    assert!(matches!(assert_round_trips(&variable()), Untagged::Variable(_)));
    assert!(matches!(assert_round_trips(&json!("1m30s")), Untagged::Timeout(_)));
}

#[test]
fn null_is_still_the_default_value_in_a_plain_struct() {
    assert_eq!(serde_json::from_str::<Vec<ClusterVariable>>("[null]").unwrap(), [ClusterVariable::default()]);
}

#[derive(Clone, Debug, PartialEq, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(group = "example.com", version = "v1", kind = "Gateway", namespaced)]
struct GatewaySpec {
    #[serde(flatten)]
    endpoint: APIEndpoint,
    template: Option<MachineSpec>,
    variables: Vec<ClusterVariable>,
    settings: Option<Json>,
    timeout: Option<capikit::Duration>,
    rollout: Option<MachineDeploymentRolloutSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<capikit::ConditionStatus>,
    conditions: Vec<capikit::Condition>,
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn our_types_work_in_a_custom_resource_of_kube() -> anyhow::Result<()> {
    let env = TestEnv::start().await?;
    env.install(&[Gateway::crd()]).await?;
    let rollout = json!({"strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%"}}});
    let mut spec = json!({"host": "example.com", "port": 443, "variables": [variable()], "conditions": []});
    for (name, more) in
        [("sparse", json!({})), ("full", json!({"settings": {"a": [1]}, "rollout": rollout, "health": "True"}))]
    {
        spec.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap());
        let sent = Gateway::new(name, serde_json::from_value(spec.clone())?);
        assert_eq!(Api::default_namespaced(env.client()).create(&PostParams::default(), &sent).await?.spec, sent.spec);
    }
    Ok(())
}
