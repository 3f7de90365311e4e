//! What a client hears of the rules.

use anyhow::{Context, Result, bail, ensure};
use capikit_testenv::eventually;
use kube::api::{DeleteParams, Patch, PatchParams};
use serde_json::{Value, json};

use super::rig::{Rig, objects_in};

pub(super) const HUB: &str = "cluster.x-k8s.io/v1beta2";

/// A class and a Cluster of it at v1.29, both with the given name.
pub(super) fn fleet(name: &str) -> Result<[Value; 2]> {
    let sample = objects_in(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/samples/managed-cluster.yaml"))?;
    let [mut class, mut cluster] = sample.try_into().ok().context("expected a class and a Cluster")?;
    class["metadata"]["name"] = name.into();
    cluster["metadata"]["name"] = name.into();
    cluster["spec"]["topology"]["classRef"]["name"] = name.into();
    Ok([class, cluster])
}

pub(super) fn machine(version: &str) -> Value {
    json!({
        "apiVersion": HUB,
        "kind": "Machine",
        "metadata": {"name": "edge-0", "namespace": "fleet"},
        "spec": {
            "clusterName": "edge",
            "version": version,
            "bootstrap": {"dataSecretName": "join"},
            "infrastructureRef": {"apiGroup": "example.com", "kind": "Vm", "name": "a"},
        },
    })
}

/// Succeeds if our webhook refused the request for this field and by this rule.
fn refused<T>(outcome: Result<T, impl Into<anyhow::Error>>, field: &str, rule: &str) -> Result<()> {
    let error: anyhow::Error = outcome.err().with_context(|| format!("{rule} let it pass"))?.into();
    let Some(kube::Error::Api(status)) = error.downcast_ref() else { bail!(error) };
    let mut causes = status.details.iter().flat_map(|details| &details.causes);
    let has_cause = causes.any(|cause| cause.field == field && cause.message.ends_with(&format!("[{rule}]")));
    ensure!(status.code == 422 && has_cause && status.message.contains(rule), "{status:?}");
    Ok(())
}

pub(super) async fn invalid_objects_are_refused_with_our_message(rig: &Rig) -> Result<()> {
    let [class, cluster] = fleet("edge")?;
    rig.create(&class).await?;

    let mut invalid = cluster.clone();
    invalid["spec"]["clusterNetwork"] = json!({"pods": {"cidrBlocks": ["10.0.0.0/33"]}});
    refused(rig.create(&invalid).await, "spec.clusterNetwork.pods.cidrBlocks[0]", "cluster/cidr")?;

    let mut pinned = cluster.clone();
    pinned["spec"]["topology"]["workers"]["machineDeployments"][0]["version"] = "v1.31.9".into();
    let pin = "spec.topology.workers.machineDeployments[0].version";
    refused(rig.create(&pinned).await, pin, "cluster/pin-above-topology")?;

    let topology = json!({
        "apiVersion": "topology.openstack.org/v1beta1",
        "kind": "Topology",
        "metadata": {"name": "zones", "namespace": "fleet"},
        "spec": {"topologySpreadConstraints": [{"maxSkew": 0, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}]},
    });
    refused(rig.create(&topology).await, "spec.topologySpreadConstraints[0].maxSkew", "topology/max-skew")?;
    rig.create(&cluster).await.map(drop)
}

pub(super) async fn a_skew_warning_reaches_the_client(rig: &Rig) -> Result<()> {
    let params = PatchParams::apply("test").dry_run();
    // The Cluster reaches the server through a watch.
    eventually(|| async {
        let warnings = rig.warnings(&machine("v1.33.4"), &params).await?;
        ensure!(warnings.iter().any(|warning| warning.contains("[machine/version-skew]")), "{warnings:?}");
        Ok(())
    })
    .await?;
    assert_eq!(rig.warnings(&machine("v1.29.14"), &params).await?, [""; 0]);

    // Each pinned worker gets a warning. The client hears of all, or of how many it has missed.
    let [_, mut pinned] = fleet("edge")?;
    pinned["metadata"]["name"] = "pinned".into();
    let worker = |number| json!({"class": "general", "name": format!("w{number}"), "version": "v1.29.14"});
    pinned["spec"]["topology"]["workers"]["machineDeployments"] = (0..100).map(worker).collect();
    let warnings = rig.warnings(&pinned, &params).await?;
    let (last, shown) = warnings.split_last().context("there is no warning")?;
    ensure!(last.contains(&format!("{} more warnings are left out", 100 - shown.len())), "{warnings:?}");
    ensure!(shown.iter().all(|warning| warning.contains("[cluster/pin-unsupported]")), "{warnings:?}");
    Ok(())
}

pub(super) async fn scaling_and_deleting_are_checked(rig: &Rig) -> Result<()> {
    let reference = json!({"apiGroup": "example.com", "kind": "VmTemplate", "name": "a"});
    let plane = json!({
        "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
        "kind": "KubeadmControlPlane",
        "metadata": {"name": "plain", "namespace": "fleet"},
        "spec": {"version": "v1.33.4", "machineTemplate": {"spec": {"infrastructureRef": reference}}},
    });
    let planes = rig.api(&rig.create(&plane).await?);
    let scale = async |replicas: u32| {
        let patch = Patch::Merge(json!({"spec": {"replicas": replicas}}));
        planes.patch_scale("plain", &PatchParams::default().dry_run(), &patch).await
    };
    refused(scale(2).await, "spec.replicas", "kubeadmcontrolplane/replicas-odd")?;
    refused(scale(0).await, "spec.replicas", "kubeadmcontrolplane/replicas-positive")?;
    scale(3).await?;

    let [classes, clusters] = fleet("edge")?.map(|object| rig.api(&object));
    let params = DeleteParams::default();
    refused(classes.delete("edge", &params).await, "metadata.name", "clusterclass/delete-in-use")?;
    clusters.delete("edge", &params).await?;
    Ok(classes.delete("edge", &params).await.map(drop)?)
}
