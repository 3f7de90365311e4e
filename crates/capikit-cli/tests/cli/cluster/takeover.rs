//! The way over from an installation of upstream's and the way back, by the commands in docs/deploying.md.

mod management;
mod manual;
mod upstream;
mod webhook_server;

use anyhow::{Context, Result, ensure};
use capikit_testenv::eventually;
use serde_json::{Value, json};

use self::management::{CRDS, ManagementCluster, WEBHOOKS};
use super::admission::{fleet, machine};

const PINNED_WORKER: &str = "/spec/topology/workers/machineDeployments/0";

#[tokio::test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
async fn stored_objects_survive_the_way_over_and_the_way_back() -> Result<()> {
    let mut cluster = ManagementCluster::start().await?;
    let mut objects = install_upstream_with_objects(&mut cluster).await.context("upstream")?;
    let (installed, stored) = (installation(&cluster)?, read(&cluster, &objects).await?);

    let plain = cluster.shell("kubectl apply --server-side --dry-run=server -f target/manifests/5-crds.yaml");
    assert_fails(plain, r#"conflicts with "clusterctl""#);

    go_over(&mut cluster).await.context("the way over")?;
    assert_eq!(read(&cluster, &objects).await?, stored);
    let for_move = cluster.shell("kubectl get crds -l clusterctl.cluster.x-k8s.io -o name")?;
    assert_eq!(for_move.lines().count(), 17);

    objects.extend(write_what_only_capikit_takes(&cluster).await?);
    let stored = read(&cluster, &objects).await?;

    let printed = go_back(&mut cluster).await.context("the way back")?;
    assert!(printed.lines().any(|line| line.split_whitespace().eq(["fleet", "pinned", "v1.29.14"])), "{printed}");
    let mut without_pins = stored.clone();
    for pinned in without_pins.iter_mut().filter(|object| object["metadata"]["name"] == "pinned") {
        pinned.pointer_mut(PINNED_WORKER).and_then(Value::as_object_mut).unwrap().remove("version").unwrap();
    }
    assert_eq!(read(&cluster, &objects).await?, without_pins);
    assert!(installation(&cluster)? == installed, "the CRDs or the webhook configurations are not as they were");
    upstream_takes_writes(&cluster).await?;

    go_over_from_a_url(&mut cluster).await.context("from a URL")?;
    // The pin is back, because its Cluster has not been written since upstream's CRD began to hide it.
    assert_eq!(read(&cluster, &objects).await?, stored);
    Ok(())
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T>, message: &str) {
    let error = format!("{:#}", outcome.map(drop).unwrap_err());
    assert!(error.contains(message), "{error}");
}

fn named(mut object: Value, name: &str) -> Value {
    object["metadata"]["name"] = name.into();
    object
}

fn at_version(object: &Value, version: &str) -> Value {
    let (group, _) = object["apiVersion"].as_str().unwrap().split_once('/').unwrap();
    let metadata = json!({"name": object["metadata"]["name"], "namespace": object["metadata"]["namespace"]});
    json!({"apiVersion": format!("{group}/{version}"), "kind": object["kind"], "metadata": metadata})
}

/// Installs the stand-in, and stores objects of all three providers. One Machine is from the time when v1beta1 was
/// stored, so even reading it at v1beta2 needs the conversion webhook.
async fn install_upstream_with_objects(cluster: &mut ManagementCluster) -> Result<Vec<Value>> {
    cluster.upstream.start()?;
    upstream::install(cluster).await?;
    let old_machine = named(machine("v1.29.14"), "stored-at-v1beta1");
    eventually(|| cluster.apply(&old_machine)).await?;
    upstream::store_machines_at(cluster, "v1beta2")?;

    let config = json!({
        "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta1",
        "kind": "KubeadmConfig",
        "metadata": {"name": "edge-0", "namespace": "fleet"},
        "spec": {"joinConfiguration": {"nodeRegistration": {"kubeletExtraArgs": {"v": "2"}}}},
    });
    let control_plane = json!({
        "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
        "kind": "KubeadmControlPlane",
        "metadata": {"name": "edge", "namespace": "fleet"},
        "spec": {
            "version": "v1.29.14",
            "machineTemplate": {"spec": {"infrastructureRef": {"apiGroup": "example.com", "kind": "Vm", "name": "a"}}},
            // v1beta1 has a map here, so it needs the conversion annotation to keep this order.
            "kubeadmConfigSpec": {"clusterConfiguration": {"apiServer": {"extraArgs": [
                {"name": "v", "value": "2"},
                {"name": "profiling", "value": "false"},
            ]}}},
        },
    });
    let mut objects = Vec::from(fleet("edge")?);
    objects.extend([machine("v1.29.14"), config, control_plane]);
    for object in &objects {
        eventually(|| cluster.apply(object)).await?;
    }
    objects.push(old_machine);
    Ok(objects)
}

/// The objects at both versions that upstream serves, with all their metadata.
async fn read(cluster: &ManagementCluster, objects: &[Value]) -> Result<Vec<Value>> {
    let mut found = Vec::new();
    for object in objects {
        for key in ["v1beta1", "v1beta2"].map(|version| at_version(object, version)) {
            found.push(eventually(|| cluster.get(&key)).await.context(key.to_string())?);
        }
    }
    Ok(found)
}

/// What the CRDs and all webhook configurations say, apart from Topology, whose CRD stays after the way back.
fn installation(cluster: &ManagementCluster) -> Result<Vec<Value>> {
    let content = |item: &Value| {
        let metadata = ["name", "labels", "annotations"].map(|key| &item["metadata"][key]);
        json!([metadata, item["spec"], item["webhooks"], item["status"]["storedVersions"]])
    };
    let items = cluster.list(&format!("{CRDS},{WEBHOOKS}"))?;
    Ok(items.iter().filter(|item| item["spec"]["names"]["kind"] != "Topology").map(content).collect())
}

/// Waits until an invalid Machine is refused by a rule, which shows that the one running server is called.
async fn await_admission(cluster: &ManagementCluster) -> Result<()> {
    let invalid = named(machine("latest"), "invalid").to_string();
    eventually(|| async {
        let outcome = cluster.shell(&format!("echo '{invalid}' | kubectl create --dry-run=server -f -"));
        let error = outcome.err().context("it was admitted")?.to_string();
        ensure!(error.contains("machine/version-format"), "{error}");
        Ok(())
    })
    .await
}

async fn go_over(cluster: &mut ManagementCluster) -> Result<()> {
    cluster.capikit.start()?;
    let printed = manual::follow(cluster, "The way over").await?;
    let machines = ["machines.cluster.x-k8s.io", "[v1beta2", "v1beta1]"];
    assert!(printed.lines().any(|line| line.split_whitespace().eq(machines)), "{printed}");
    cluster.upstream.stop();
    await_admission(cluster).await
}

async fn go_back(cluster: &mut ManagementCluster) -> Result<String> {
    cluster.upstream.start()?;
    let printed = manual::follow(cluster, "The way back").await?;
    cluster.capikit.stop();
    await_admission(cluster).await?;
    Ok(printed)
}

/// Stores a Cluster with a pinned worker, and a Machine whose `managedFields` name v1alpha3.
async fn write_what_only_capikit_takes(cluster: &ManagementCluster) -> Result<[Value; 2]> {
    let [_, edge] = fleet("edge")?;
    let mut pinned = named(edge, "pinned");
    pinned.pointer_mut(PINNED_WORKER).unwrap()["version"] = "v1.29.14".into();
    cluster.apply(&pinned).await?;

    let edited = named(machine("v1.29.14"), "edited-at-v1alpha3");
    cluster.apply(&edited).await?;
    cluster.shell("kubectl label -n fleet machines.v1alpha3.cluster.x-k8s.io edited-at-v1alpha3 edited=yes")?;
    Ok([pinned, edited])
}

/// Checks the two refusals that the manual announces, and that other objects can be applied as before.
async fn upstream_takes_writes(cluster: &ManagementCluster) -> Result<()> {
    let [_, mut edge] = fleet("edge")?;
    cluster.apply(&edge).await?;
    edge.pointer_mut(PINNED_WORKER).unwrap()["version"] = "v1.29.14".into();
    assert_fails(cluster.apply(&edge).await, "field not declared in schema");
    assert_fails(cluster.apply(&named(machine("v1.29.14"), "edited-at-v1alpha3")).await, "v1alpha3");
    Ok(())
}

async fn go_over_from_a_url(cluster: &mut ManagementCluster) -> Result<()> {
    let client = json!({"service": null, "url": format!("https://127.0.0.1:{}/convert", cluster.upstream.port)});
    let patch = json!({"spec": {"conversion": {"webhook": {"clientConfig": client}}}});
    cluster.shell(&format!("kubectl patch crd machines.cluster.x-k8s.io --type merge -p '{patch}'"))?;

    cluster.capikit.start()?;
    assert_fails(manual::follow(cluster, "The way over").await, "exactly one of url or service is required");
    manual::follow(cluster, "If a CRD's conversion webhook has a URL").await?;
    cluster.upstream.stop();
    Ok(())
}
