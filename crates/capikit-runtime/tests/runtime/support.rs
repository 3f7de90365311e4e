//! Objects for the tests.

use std::fmt::Debug;

use anyhow::Result;
use k8s_openapi::NamespaceResourceScope;
use kube::{Api, Client, Config, Resource};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub(crate) fn typed<K: DeserializeOwned>(object: Value) -> K {
    serde_json::from_value(object).unwrap()
}

/// Creates an object in the namespace `default`.
pub(crate) async fn create<K>(client: &Client, object: Value) -> Result<K>
where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + Serialize + DeserializeOwned,
{
    Ok(Api::default_namespaced(client.clone()).create(&Default::default(), &typed(object)).await?)
}

pub(crate) fn machine_spec() -> Value {
    let infrastructure = json!({"apiGroup": "example.com", "kind": "Box", "name": "box"});
    json!({"clusterName": "edge", "bootstrap": {"dataSecretName": "join"}, "infrastructureRef": infrastructure})
}

pub(crate) fn machine(name: &str) -> Value {
    json!({"metadata": {"name": name}, "spec": machine_spec()})
}

/// Any request of this client fails, because nothing listens at its port.
pub(crate) fn client_without_a_server() -> Result<Client> {
    let [port] = capikit_testenv::free_ports()?;
    Ok(Config::new(format!("http://127.0.0.1:{port}").parse()?).try_into()?)
}
