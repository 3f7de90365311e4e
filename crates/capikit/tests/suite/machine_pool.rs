//! MachinePool's move out of the experimental group.

#[path = "../../examples/migrate_machine_pool/mover.rs"]
mod mover;

use anyhow::{Result, ensure};
use capikit::{
    scheme::{Scheme, crd::Options},
    v1alpha3::exp::{
        self,
        migration::{self, Error, Step},
    },
    v1beta2,
};
use capikit_testenv::{TestEnv, eventually};
use k8s_openapi::{api::core::v1::ConfigMap, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use kube::{Api, Resource, ResourceExt, api::PostParams};
use serde_json::{Value, json};

use crate::support::try_convert;

const PAUSED: &str = "cluster.x-k8s.io/paused";

fn old_pool(name: &str, paused: bool) -> Value {
    let infrastructure =
        json!({"apiVersion": "exp.infrastructure.cluster.x-k8s.io/v1alpha3", "kind": "Pool", "name": name});
    let machine =
        json!({"clusterName": "c", "bootstrap": {"dataSecretName": "s"}, "infrastructureRef": infrastructure});
    let annotations = if paused { json!({PAUSED: "by its owner"}) } else { json!({}) };
    json!({
        "apiVersion": "exp.cluster.x-k8s.io/v1alpha3",
        "kind": "MachinePool",
        "metadata": {"name": name, "annotations": annotations, "finalizers": ["machinepool.exp.cluster.x-k8s.io"]},
        "spec": {"clusterName": "c", "template": {"spec": machine}},
    })
}

fn typed(pool: Value) -> exp::MachinePool {
    serde_json::from_value(pool).unwrap()
}

#[test]
fn the_old_kind_converts_to_every_version_of_the_new_group() {
    let mut old = old_pool("a", false);
    let owner = |api_version| json!({"apiVersion": api_version, "kind": "MachinePool", "name": "b", "uid": "1"});
    old["metadata"]["ownerReferences"] =
        json!([owner("exp.cluster.x-k8s.io/v1alpha3".into()), owner("example.com/v1".into())]);

    for version in ["v1alpha3", "v1alpha4", "v1beta1", "v1beta2"] {
        let (new, api_version) = (try_convert(&old, version).unwrap(), format!("cluster.x-k8s.io/{version}"));
        assert_eq!(new.object["apiVersion"], api_version);
        assert_eq!(new.object["metadata"]["finalizers"], json!(["machinepool.cluster.x-k8s.io"]));
        assert_eq!(
            new.object["metadata"]["ownerReferences"],
            json!([owner(api_version), owner("example.com/v1".into())])
        );
        let paths = Vec::from_iter(new.report.warnings.iter().map(|warning| warning.path.to_string()));
        assert_eq!(paths[..2], ["apiVersion", "spec.template.spec.infrastructureRef.apiVersion"]);
    }
}

#[test]
fn a_new_pool_that_someone_else_made_is_paused_first() {
    let old = typed(old_pool("a", false));
    let mut new = old.clone().into_hub().unwrap().object;
    let steps = migration::plan(Some(&old), Some(&new), &[]).unwrap().steps;
    assert!(
        matches!(steps[..], [Step::PatchNew(_), Step::PatchOld(_), Step::DeleteOld, Step::PatchNew(_)]),
        "{steps:?}"
    );

    new.spec.cluster_name = "other".into();
    assert_eq!(migration::plan(Some(&old), Some(&new), &[]), Err(Error::NameTaken("other".into())));
}

#[test]
fn a_pause_by_the_owner_in_mid_move_is_carried_over() {
    let steps = migration::plan(Some(&typed(old_pool("a", false))), None, &[]).unwrap().steps;
    let Step::CreateNew(new) = &steps[0] else { panic!("{steps:?}") };

    let steps = migration::plan(Some(&typed(old_pool("a", true))), Some(new), &[]).unwrap().steps;
    assert_eq!(steps[0], Step::PatchNew(json!({"metadata": {"annotations": {PAUSED: "by its owner"}}})));
    assert_eq!(steps.last(), Some(&Step::DeleteOld));
}

#[test]
fn a_pool_that_is_gone_or_going_is_not_brought_back() {
    let mut going = old_pool("a", false);
    going["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
    assert_eq!(migration::plan(Some(&typed(going)), None, &[]), Err(Error::BeingDeleted));
    assert_eq!(migration::plan(None, None, &[]), Err(Error::NoPool));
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
