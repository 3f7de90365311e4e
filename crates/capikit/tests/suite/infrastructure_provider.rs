//! The example of an infrastructure provider, as a process of its own on a real API server.
//!
//! No Cluster API controller runs, so the test does their part: it sets owners, labels and the Cluster's status.

#[path = "../../examples/infrastructure_provider/provider/mod.rs"]
mod provider;
mod rig;

use std::{
    fs::File,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use capikit::{
    Condition, Time,
    runtime::{Contracts, WriteBack},
    v1beta2::{
        Cluster, Machine,
        cluster::ContractVersionedObjectReference,
        conditions::HasConditions,
        contract::{InfrastructureCluster, InfrastructureMachine},
    },
};
use kube::{
    Resource, ResourceExt,
    api::{Patch, PatchParams},
};
use serde_json::{Value, json};

use self::{
    provider::api::{
        self, v1alpha1,
        v1alpha2::{DemoCluster, DemoClusterTemplate, DemoMachine, DemoMachineTemplate},
    },
    rig::Rig,
};

#[test]
fn nothing_is_lost_between_the_versions() {
    capikit::scheme::testing::check_scheme(&api::scheme()).unwrap();
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_example_provider_runs_a_cluster_from_creation_to_deletion() -> Result<()> {
    if let Some(run) = rig::as_provider() {
        return run.await;
    }
    let mut rig = Rig::start().await?;
    waits_while_paused_and_then_provisions(&rig).await.context("cluster")?;
    waits_for_what_a_machine_needs(&rig).await.context("machine")?;
    shares_the_status_with_a_second_writer(&rig).await.context("two writers")?;
    admits_and_converts(&rig).await.context("webhooks")?;
    goes_on_after_a_kill(&mut rig).await.context("restart")?;
    holds_up_deletion_while_paused(&rig).await.context("deletion")
}

fn reference<K: Resource<DynamicType = ()>>(name: &str) -> Value {
    json!({"apiGroup": K::group(&()), "kind": K::kind(&()), "name": name})
}

async fn add_machine(rig: &Rig, name: &str, bootstrap: Value, boot_seconds: i32) -> Result<()> {
    let spec =
        json!({"clusterName": "edge", "bootstrap": bootstrap, "infrastructureRef": reference::<DemoMachine>(name)});
    let machine: Machine = rig.create(json!({"metadata": {"name": name}, "spec": spec})).await?;
    let labels = json!({"cluster.x-k8s.io/cluster-name": "edge"});
    let metadata = json!({"name": name, "labels": labels, "ownerReferences": [machine.owner_ref(&())]});
    let spec = json!({"image": "debian:13", "bootSeconds": boot_seconds});
    rig.create::<DemoMachine>(json!({"metadata": metadata, "spec": spec})).await.map(drop)
}

async fn waits_while_paused_and_then_provisions(rig: &Rig) -> Result<()> {
    let spec = json!({"paused": true, "infrastructureRef": reference::<DemoCluster>("edge")});
    let cluster: Cluster = rig.create(json!({"metadata": {"name": "edge"}, "spec": spec})).await?;
    for (name, annotations) in [("foreign", json!({"cluster.x-k8s.io/managed-by": ""})), ("edge", json!({}))] {
        let metadata = json!({"name": name, "annotations": annotations, "ownerReferences": [cluster.owner_ref(&())]});
        rig.create::<DemoCluster>(json!({"metadata": metadata, "spec": {"zones": ["a", "b"]}})).await?;
    }
    let paused: DemoCluster = rig.wait_for("edge", "Paused", "Paused").await?;
    assert_eq!((paused.finalizers().len(), rig.in_cloud()?.len()), (0, 0));

    rig.merge::<Cluster>("edge", json!({"spec": {"paused": false}})).await?;
    let ready: DemoCluster = rig.wait_for("edge", "Ready", "Ready").await?;
    assert!(ready.is_condition_false("Paused") && ready.finalizers().len() == 1);
    assert_eq!(ready.status.and_then(|status| status.observed_generation), ready.metadata.generation);
    assert_eq!(rig.in_cloud()?, ["DemoCluster_default_edge"]);
    assert_eq!(rig.api::<DemoCluster>().get("foreign").await?.status, None);

    let contracts = Contracts::watch(rig.client()).await?;
    let found = contracts.get("default", &cluster.spec.infrastructure_ref.context("no reference")?).await?.unwrap();
    let read = InfrastructureCluster::read(&found.object, found.contract)?;
    assert!(read.provisioned);
    assert_eq!(json!(read.control_plane_endpoint), json!({"host": "edge.default.example", "port": 6443}));
    assert_eq!(Vec::from_iter(read.failure_domains.iter().map(|domain| &domain.name)), ["a", "b"]);
    Ok(())
}

async fn waits_for_what_a_machine_needs(rig: &Rig) -> Result<()> {
    let config = json!({"apiGroup": "bootstrap.cluster.x-k8s.io", "kind": "KubeadmConfig", "name": "first"});
    add_machine(rig, "first", json!({"configRef": config}), 1).await?;
    rig.wait_for::<DemoMachine>("first", "ServerRunning", "WaitingForClusterInfrastructureReady").await?;

    let status = Patch::Merge(json!({"status": {"initialization": {"infrastructureProvisioned": true}}}));
    rig.api::<Cluster>().patch_status("edge", &PatchParams::default(), &status).await?;
    let waiting: DemoMachine = rig.wait_for("first", "ServerRunning", "WaitingForBootstrapData").await?;
    assert_eq!(waiting.condition("Ready").unwrap().message, "* ServerRunning: WaitingForBootstrapData");

    rig.merge::<Machine>("first", json!({"spec": {"bootstrap": {"dataSecretName": "join"}}})).await?;
    let ready: DemoMachine = rig.wait_for("first", "Ready", "Ready").await?;
    let to = ContractVersionedObjectReference::to(&ready, &()).unwrap();
    let found = Contracts::watch(rig.client()).await?.get("default", &to).await?.unwrap();
    let read = InfrastructureMachine::read(&found.object, found.contract)?;
    assert_eq!((read.provisioned, read.provider_id.as_deref()), (true, Some("demo://default/first")));
    Ok(())
}

/// The second writer never reads the object again, and each of its writes makes the provider write too.
async fn shares_the_status_with_a_second_writer(rig: &Rig) -> Result<()> {
    let old_view = rig.api::<DemoMachine>().get("first").await?;
    for round in 0..10 {
        let mut changed = old_view.clone();
        changed.set_condition(Condition::new("ServerHealthy", round % 2 == 0, "Probed"), Time::now());
        changed.set_condition(Condition::new(format!("Probe{round}"), true, "Probed"), Time::now());
        WriteBack::new(&old_view, &changed).send(&rig.client()).await?;
    }
    let shared: DemoMachine = rig.wait_for("first", "Ready", "NotReady").await?;
    let probes = (0..10).map(|round| format!("Probe{round}"));
    assert!(probes.chain(["ServerRunning".into()]).all(|r#type| shared.is_condition_true(&r#type)), "{shared:?}");
    assert!(shared.is_condition_false("ServerHealthy") && shared.is_condition_false("Paused"), "{shared:?}");
    Ok(())
}

async fn admits_and_converts(rig: &Rig) -> Result<()> {
    let spec = json!({"image": "debian:13", "bootTime": "1m30s"});
    let old: v1alpha1::DemoMachine = rig.create(json!({"metadata": {"name": "old"}, "spec": spec})).await?;
    assert_eq!(json!(old.spec), spec);
    let new = rig.api::<DemoMachine>().get("old").await?;
    assert_eq!(json!(new.spec), json!({"image": "debian:13", "cores": 2, "bootSeconds": 90}));
    assert_eq!(rig.api::<v1alpha1::DemoCluster>().get("edge").await?.spec.availability_zones, ["a", "b"]);

    let changed = rig.merge::<v1alpha1::DemoMachine>("old", json!({"spec": {"image": "debian:14"}})).await;
    assert_eq!(rig::causes(changed), ["spec.image: cannot be changed [immutable]"]);

    let template = |name: &str, spec: Value| json!({"metadata": {"name": name}, "spec": {"template": {"spec": spec}}});
    rig.create::<DemoClusterTemplate>(template("zones", json!({"zones": ["a"]}))).await?;
    let changed = rig.merge::<DemoClusterTemplate>("zones", template("zones", json!({"zones": ["b"]}))).await;
    assert_eq!(rig::causes(changed).len(), 1);

    rig.create::<DemoMachineTemplate>(template("small", json!({"image": "debian:13"}))).await?;
    let mut change = template("small", json!({"cores": 8}));
    let (templates, dry_run) = (rig.api::<DemoMachineTemplate>(), PatchParams::default().dry_run());
    let refusal = ["spec.template.spec.cores: cannot be changed; create a new template instead [immutable-template]"];
    assert_eq!(rig::causes(templates.patch("small", &dry_run, &Patch::Merge(&change)).await), refusal);
    change["metadata"]["annotations"] = json!({"topology.cluster.x-k8s.io/dry-run": ""});
    assert_eq!(templates.patch("small", &dry_run, &Patch::Merge(&change)).await?.spec.template.spec.cores, Some(8));
    assert_eq!(rig::causes(rig.merge::<DemoMachineTemplate>("small", change).await), refusal);
    Ok(())
}

async fn goes_on_after_a_kill(rig: &mut Rig) -> Result<()> {
    add_machine(rig, "slow", json!({"dataSecretName": "join"}), 3600).await?;
    rig.wait_for::<DemoMachine>("slow", "ServerRunning", "Booting").await?;
    rig.kill_provider()?;

    // While the provider is dead, one server finishes booting and another's object is deleted.
    let booted = SystemTime::now() - Duration::from_hours(2);
    File::options().append(true).open(rig.cloud().join("DemoMachine_default_slow"))?.set_modified(booted)?;
    rig.api::<DemoMachine>().delete("first", &Default::default()).await?;
    assert!(rig.api::<DemoMachine>().get_opt("first").await?.is_some());
    assert_eq!(rig.in_cloud()?.len(), 3);

    // A server that was created anew would boot for another hour.
    rig.start_provider().await?;
    let ready: DemoMachine = rig.wait_for("slow", "Ready", "Ready").await?;
    assert_eq!(ready.spec.provider_id.as_deref(), Some("demo://default/slow"));
    rig.wait_until_gone::<DemoMachine>("first").await?;
    assert_eq!(rig.in_cloud()?, ["DemoCluster_default_edge", "DemoMachine_default_slow"]);
    Ok(())
}

async fn holds_up_deletion_while_paused(rig: &Rig) -> Result<()> {
    let protected =
        |value: Value| json!({"metadata": {"annotations": {"infrastructure.cluster.x-k8s.io/demo-protected": value}}});
    rig.merge::<DemoCluster>("edge", protected(json!(""))).await?;
    assert_eq!(rig::causes(rig.api::<DemoCluster>().delete("edge", &Default::default()).await).len(), 1);
    rig.merge::<DemoCluster>("edge", protected(Value::Null)).await?;

    rig.merge::<Cluster>("edge", json!({"spec": {"paused": true}})).await?;
    rig.wait_for::<DemoMachine>("slow", "Paused", "Paused").await?;
    rig.api::<DemoMachine>().delete("slow", &Default::default()).await?;
    rig.api::<DemoCluster>().delete("edge", &Default::default()).await?;
    // Deletion raises the generation, so these wait until the provider has seen it.
    rig.wait_for::<DemoMachine>("slow", "Paused", "Paused").await?;
    rig.wait_for::<DemoCluster>("edge", "Paused", "Paused").await?;
    assert_eq!(rig.in_cloud()?.len(), 2);

    rig.merge::<Cluster>("edge", json!({"spec": {"paused": false}})).await?;
    rig.wait_until_gone::<DemoMachine>("slow").await?;
    rig.wait_until_gone::<DemoCluster>("edge").await?;
    assert_eq!(rig.in_cloud()?, [""; 0]);
    Ok(())
}
