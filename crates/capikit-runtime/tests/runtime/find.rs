//! Fetching related objects, on a real API server.

use anyhow::{Context, Result, ensure};
use capikit::{
    runtime::{Contracts, find},
    v1beta2::{
        Cluster, Machine, MachinePool,
        contract::{Contract, InfrastructureMachine},
    },
};
use capikit_testenv::{TestEnv, eventually};
use k8s_openapi::api::core::v1::{ConfigMap, Secret};
use kube::{
    Api, Client, Resource,
    api::{ApiResource, DynamicObject, GroupVersionKind},
};
use serde_json::{Value, json};

use crate::support::{client_without_a_server, create, machine, typed};

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn related_objects_are_found() -> Result<()> {
    let env = TestEnv::cluster_api().await?;
    owners_and_clusters(&env.client()).await.context("owners")?;
    references_follow_the_crd(&env).await.context("references")?;
    workload_clients(&env).await.context("workload clients")
}

async fn owners_and_clusters(client: &Client) -> Result<()> {
    let cluster: Cluster = create(client, json!({"metadata": {"name": "edge"}, "spec": {"paused": true}})).await?;
    let machine: Machine = create(client, machine("a")).await?;
    let object = |cluster: &str, owner: Value| {
        let labels = json!({"cluster.x-k8s.io/cluster-name": cluster});
        typed::<ConfigMap>(json!({"metadata": {"namespace": "default", "labels": labels, "ownerReferences": [owner]}}))
    };

    let owned = object("edge", json!(machine.owner_ref(&())));
    assert_eq!(find::owner::<Machine>(client, &owned).await?, Some(machine));
    assert_eq!(find::owner::<MachinePool>(client, &owned).await?, None);
    assert_eq!(find::cluster(client, &owned).await?, Some(cluster));

    let orphan = object("gone", json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Machine", "name": "gone"}));
    assert_eq!(find::owner::<Machine>(client, &orphan).await?, None);
    assert_eq!(find::cluster(client, &orphan).await?, None);
    Ok(())
}

async fn references_follow_the_crd(env: &TestEnv) -> Result<()> {
    let crd = |labels: Value| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        let versions =
            ["v1", "v2"].map(|name| json!({"name": name, "served": true, "storage": name == "v1", "schema": schema}));
        let names = json!({"kind": "Box", "plural": "boxes"});
        let spec = json!({"group": "example.com", "names": names, "scope": "Namespaced", "versions": versions});
        typed(json!({"metadata": {"name": "boxes.example.com", "labels": labels}, "spec": spec}))
    };
    let contracts = Contracts::watch(env.client()).await?;
    let reference = typed::<Machine>(machine("a")).spec.infrastructure_ref;
    let get = || contracts.get("default", &reference);
    assert_eq!(get().await.unwrap_err().to_string(), r#"no CRD is known for the kind Box in the group "example.com""#);

    env.install(&[crd(json!({"cluster.x-k8s.io/v1beta1": "v1"}))]).await?;
    assert!(eventually(|| async { Ok(get().await?) }).await?.is_none());
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("example.com", "v1", "Box"));
    let object = DynamicObject::new("box", &resource).data(json!({"status": {"ready": true}}));
    Api::default_namespaced_with(env.client(), &resource).create(&Default::default(), &object).await?;
    let found = get().await?.unwrap();
    assert_eq!((&*found.resource.version, found.contract), ("v1", Contract::V1Beta1));
    assert!(InfrastructureMachine::read(&found.object, found.contract)?.provisioned);

    env.install(&[crd(json!({"cluster.x-k8s.io/v1beta2": "v1_v2"}))]).await?;
    eventually(|| async {
        let found = get().await?.context("it is gone")?;
        ensure!(found.contract == Contract::V1Beta2 && found.object.types.unwrap().api_version == "example.com/v2");
        Ok(())
    })
    .await
}

async fn workload_clients(env: &TestEnv) -> Result<()> {
    let client = env.client();
    let cluster = |name: &str| typed::<Cluster>(json!({"metadata": {"namespace": "default", "name": name}}));
    let connect = async |name: &str, data: Value| {
        let secret = json!({"metadata": {"name": format!("{name}-kubeconfig")}, "stringData": data});
        create::<Secret>(&client, secret).await.unwrap();
        find::workload_client(&client, &cluster(name)).await
    };
    assert!(find::workload_client(&client, &cluster("none")).await?.is_none());

    // The test's own API server stands for the workload cluster.
    let kubeconfig: Value = std::fs::read_to_string(env.kubeconfig())?.parse()?;
    let workload = connect("good", json!({"value": kubeconfig.to_string()})).await?.unwrap();
    assert_eq!(Api::<Cluster>::default_namespaced(workload).get("edge").await?.spec.paused, Some(true));

    let refusal = async |name: &str, data| connect(name, data).await.err().unwrap().to_string();
    for (entry, field, value) in [
        ("user", "exec", json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "true"})),
        ("user", "auth-provider", json!({"name": "gcp", "config": {"cmd-path": "true"}})),
        ("user", "tokenFile", json!("token")),
        ("user", "client-certificate", json!("tls.crt")),
        ("user", "client-key", json!("tls.key")),
        ("cluster", "certificate-authority", json!("ca.crt")),
    ] {
        let (mut kubeconfig, name) = (kubeconfig.clone(), field.to_lowercase());
        kubeconfig[format!("{entry}s")][0][entry][field] = value;
        let cause = format!("it has `{field}`, and may neither run a program nor name a file");
        let expected = format!("cannot use the kubeconfig in Secret default/{name}-kubeconfig: {cause}");
        assert_eq!(refusal(&name, json!({"value": kubeconfig.to_string()})).await, expected);
    }
    assert!(refusal("other", json!({"other": ""})).await.ends_with(r#": it has no entry "value""#));
    assert!(refusal("broken", json!({"value": "users: [{token: hunter2"})).await.ends_with(": it is not a kubeconfig"));
    Ok(())
}

#[tokio::test]
async fn a_watch_that_cannot_start_is_an_error() -> Result<()> {
    let error = Contracts::watch(client_without_a_server()?).await.unwrap_err();
    assert!(error.to_string().starts_with("cannot list the CRDs: the connection failed"), "{error}");
    Ok(())
}
