//! The CRDs and the types on a real API server.

use anyhow::{Context, Result, ensure};
use capikit_meta::Kind;
use capikit_placement::Topology;
use capikit_scheme::{
    Scheme,
    crd::{Options, Versions},
    testing::Generator,
};
use capikit_testdata::leaves;
use capikit_testenv::TestEnv;
use capikit_v1beta2::*;
use kube::{Api, Resource, api::PostParams};
use serde_json::{Value, json};

/// Creates generated objects and reads them back. The generator ignores CEL rules, so only those may refuse one.
async fn create_and_read<K: Kind + Resource<DynamicType = ()>>(scheme: &Scheme, api: Api<K>) -> Result<&'static str> {
    let version = scheme.kind(K::API_VERSION, K::KIND).context("not in the scheme")?.version(K::VERSION)?;
    let (generator, schema) = (Generator::new(version), version.schema().to_string());
    let mut created = 0;
    for seed in 0..40 {
        let mut object = generator.seeded(seed);
        object["metadata"] = json!({"name": format!("seed-{seed}")});
        object["status"] = Value::Null;
        if let Some(replicas) = object.pointer_mut("/spec/replicas") {
            // The scale subresource refuses a negative number, which the schema allows.
            *replicas = json!(seed);
        }
        let object: K = serde_json::from_value(object)?;
        // Writing drops blank blocks, which may leave a required one missing.
        let sent = serde_json::to_value(&object)?;
        if serde_json::from_value::<K>(sent.clone())?.validate().is_err() {
            continue;
        }
        match api.create(&PostParams::default(), &object).await {
            Err(kube::Error::Api(refusal)) => {
                let causes = refusal.details.iter().flat_map(|details| &details.causes);
                let is_cel =
                    |message: &str| message.rsplit(": ").next().is_some_and(|message| schema.contains(message));
                ensure!(
                    refusal.code == 422 && causes.into_iter().all(|cause| is_cel(&cause.message)),
                    "seed {seed}: {refusal}"
                );
            }
            outcome => {
                outcome?;
                let read = serde_json::to_value(api.get(&format!("seed-{seed}")).await?)?;
                for (pointer, leaf) in leaves(&sent["spec"]) {
                    let found = read["spec"].pointer(&pointer);
                    ensure!(found == Some(leaf) || *leaf == json!({}), "seed {seed}: spec{pointer} is {found:?}");
                }
                created += 1;
            }
        }
    }
    ensure!(created >= 5, "only {created} were created");
    ensure!(api.list(&Default::default()).await?.items.len() == created);
    Ok(K::KIND)
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_crds_are_established_and_every_kind_works_with_kube() -> Result<()> {
    let (env, scheme) = (TestEnv::start().await?, Scheme::cluster_api());
    env.install(&scheme.crds(&Options::default().versions(Versions::All).retired(true))?.crds).await?;

    let mut tested = Vec::new();
    macro_rules! test {
        ($api:ident: $($kind:ident)*) => {$(
            tested.push(create_and_read::<$kind>(&scheme, Api::$api(env.client())).await.context(stringify!($kind))?);
        )*};
    }
    test!(default_namespaced: Cluster ClusterClass Machine MachineSet MachineDeployment MachinePool MachineHealthCheck
        MachineDrainRule ClusterResourceSet ClusterResourceSetBinding KubeadmConfig KubeadmConfigTemplate
        KubeadmControlPlane KubeadmControlPlaneTemplate IPAddress IPAddressClaim);
    test!(all: ExtensionConfig);
    test!(default_namespaced: Topology);
    assert_eq!(tested, Vec::from_iter(scheme.kinds().iter().map(|kind| kind.name())));
    Ok(())
}
