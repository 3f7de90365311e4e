//! The example that moves a MachinePool out of the experimental group, on a real API server.

#[path = "../../examples/migrate_machine_pool/mover.rs"]
mod mover;

use anyhow::{Result, ensure};
use capikit::{
    scheme::{Scheme, crd::Options},
    v1alpha3::exp::{self, migration::Step},
    v1beta2,
};
use capikit_testdata::{PAUSED, old_pool};
use capikit_testenv::{TestEnv, eventually};
use k8s_openapi::{api::core::v1::ConfigMap, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use kube::{Api, Resource, ResourceExt, api::PostParams};
use serde_json::{Value, json};

fn typed(pool: Value) -> exp::MachinePool {
    serde_json::from_value(pool).unwrap()
}

#[tokio::test]
#[ignore = "needs etcd, kube-apiserver and kube-controller-manager"]
async fn a_live_pool_moves_although_it_is_interrupted_after_each_step() -> Result<()> {
    const STEPS: usize = 5;
    let mut env = TestEnv::start().await?;
    let crds = Scheme::cluster_api().crds(&Options::default().kinds(["MachinePool"]).retired(true))?.crds;
    let mut as_it_was = crds.clone();
    let schema = as_it_was[1].spec.versions[0].schema.as_mut().and_then(|schema| schema.open_api_v3_schema.as_mut());
    schema.unwrap().x_kubernetes_validations = None;
    env.install(&as_it_was).await?;
    env.collect_garbage()?;

    let post = PostParams::default();
    let old = Api::<exp::MachinePool>::default_namespaced(env.client());
    let new = Api::<v1beta2::MachinePool>::default_namespaced(env.client());
    // The garbage collector treats every kind alike, so a ConfigMap can stand for the provider's object.
    let infrastructure = Api::<ConfigMap>::default_namespaced(env.client());
    let create = async |name: &str, paused| -> Result<_> {
        let pool = old.create(&post, &typed(old_pool(name, paused))).await?;
        let owner_references = pool.controller_owner_ref(&()).map(|owner| vec![owner]);
        let metadata = ObjectMeta { name: Some(name.into()), owner_references, ..ObjectMeta::default() };
        Ok(infrastructure.create(&post, &ConfigMap { metadata, ..ConfigMap::default() }).await?.uid())
    };
    let mut pools = Vec::new();
    for (stop, paused) in (0..=STEPS).map(|stop| (stop, false)).chain([(1, true), (4, true)]) {
        let name = format!("stop-{stop}-{paused}");
        pools.push((create(&name, paused).await?, name, stop, paused));
    }
    create("doomed", false).await?;

    env.install(&crds).await?;
    let dry_run = PostParams { dry_run: true, ..PostParams::default() };
    let refusal = eventually(|| async {
        old.create(&dry_run, &typed(old_pool("late", false))).await.err().ok_or(anyhow::anyhow!("it was accepted"))
    });
    assert!(refusal.await?.to_string().contains("MachinePool has moved to cluster.x-k8s.io/v1beta2"));

    let mover = mover::Mover::new(env.client(), "default").await?;
    for (_, name, stop, paused) in &pools {
        let carry_out = async |steps: &[Step]| -> Result<()> {
            for step in steps {
                mover.carry_out(name, step).await?;
                let pools = [
                    old.get_metadata_opt(name).await?.map(|pool| pool.metadata),
                    new.get_opt(name).await?.map(|pool| pool.metadata),
                ];
                let is_running =
                    |pool: &&ObjectMeta| !pool.annotations.as_ref().is_some_and(|all| all.contains_key(PAUSED));
                ensure!(
                    pools.iter().flatten().filter(is_running).count() <= usize::from(!paused),
                    "{name} after {step:?}"
                );
            }
            Ok(())
        };
        let whole = mover.plan(name).await?.steps;
        assert_eq!(whole.len(), STEPS - usize::from(*paused));
        carry_out(&whole[..*stop]).await?;

        let rest = mover.plan(name).await?.steps;
        assert_eq!(rest, whole[*stop..]);
        carry_out(&rest).await?;
        assert_eq!(mover.plan(name).await?.steps, []);
    }

    // A plain delete does take the dependent along, which shows that the collector is at work.
    old.patch("doomed", &Default::default(), &kube::api::Patch::Merge(json!({"metadata": {"finalizers": null}})))
        .await?;
    old.delete("doomed", &Default::default()).await?;
    eventually(|| async {
        infrastructure.get_opt("doomed").await?.map_or(Ok(()), |_| Err(anyhow::anyhow!("it is still there")))
    })
    .await?;

    for (uid, name, _, paused) in pools {
        let (pool, owned) = (new.get(&name).await?, infrastructure.get(&name).await?);
        assert_eq!((owned.uid(), owned.owner_references()), (uid, pool.controller_owner_ref(&()).as_slice()));
        assert_eq!(pool.annotations().get(PAUSED).map(String::as_str), paused.then_some("by its owner"));
    }
    Ok(())
}
