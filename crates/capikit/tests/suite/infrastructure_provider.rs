//! The example of an infrastructure provider, on a real API server.

#[path = "../../examples/infrastructure_provider/provider.rs"]
mod provider;

use anyhow::{Context, Result, ensure};
use capikit::{
    scheme::{Scheme, crd::Options},
    v1beta2::{
        Cluster,
        conditions::{HasConditions, types},
        contract::{CrdVersions, InfrastructureCluster},
    },
};
use capikit_testenv::{TestEnv, eventually};
use kube::{
    Api, Resource,
    api::{DynamicObject, Patch, PatchParams, PostParams},
};
use serde_json::{from_value, json};

use self::provider::DemoCluster;

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_example_provider_provisions_once_its_cluster_is_not_paused() -> Result<()> {
    let env = TestEnv::start().await?;
    let mut crds = Scheme::cluster_api().crds(&Options::default().kinds(["Cluster"]))?.crds;
    crds.push(provider::crd());
    env.install(&crds).await?;
    tokio::spawn(provider::run(env.client()));

    let (post, clusters) = (PostParams::default(), Api::<Cluster>::default_namespaced(env.client()));
    let demos = Api::<DemoCluster>::default_namespaced(env.client());
    let reference = json!({"apiGroup": DemoCluster::group(&()), "kind": "DemoCluster", "name": "demo"});
    let cluster = json!({"metadata": {"name": "edge"}, "spec": {"paused": true, "infrastructureRef": reference}});
    let cluster = clusters.create(&post, &from_value(cluster)?).await?;
    let metadata = json!({"name": "demo", "ownerReferences": [cluster.owner_ref(&())]});
    demos.create(&post, &from_value(json!({"metadata": metadata, "spec": {"zones": ["a", "b"]}}))?).await?;

    let becomes = async |r#type: &str| {
        eventually(|| async {
            let demo = demos.get("demo").await?;
            ensure!(demo.is_condition_true(r#type) && demo.is_condition_current(r#type), "{demo:?}");
            Ok(demo)
        })
        .await
    };
    let reference = cluster.spec.infrastructure_ref.context("no reference")?;
    let versions = CrdVersions::from_iter(&crds);
    let untyped = Api::<DynamicObject>::default_namespaced_with(env.client(), &reference.api_resource(&versions)?);
    let read = async || -> Result<_> {
        let contract = versions.contract(&reference.api_group, &reference.kind)?;
        Ok(InfrastructureCluster::read(&untyped.get(&reference.name).await?, contract)?)
    };

    becomes(types::PAUSED).await?;
    let paused = read().await?;
    assert_eq!((paused.provisioned, paused.control_plane_endpoint), (false, None));

    clusters.patch("edge", &PatchParams::default(), &Patch::Merge(json!({"spec": {"paused": false}}))).await?;
    assert!(becomes(types::READY).await?.is_condition_false(types::PAUSED));
    let running = read().await?;
    assert!(running.provisioned);
    assert_eq!(json!(running.control_plane_endpoint), json!({"host": "edge.default.example", "port": 6443}));
    assert_eq!(Vec::from_iter(running.failure_domains.iter().map(|domain| &domain.name)), ["a", "b"]);
    Ok(())
}
