//! Objects on their way between versions.

use anyhow::{Context, Result, ensure};
use capikit_scheme::{
    ConvertOptions, KindInfo, Scheme, VersionInfo,
    testing::{self, Generator},
};
use serde_json::{Value, json};

use super::{
    admission::{HUB, fleet},
    rig::Rig,
};

const V1BETA1: &str = "cluster.x-k8s.io/v1beta1";
const OBJECTS_PER_VERSION: usize = 2;

/// Creates generated objects. The generator ignores CEL rules, so the schema may refuse some.
async fn create_generated(rig: &Rig, version: &VersionInfo) -> Result<Vec<Value>> {
    let (generator, definition, mut created) = (Generator::new(version), version.definition(), Vec::new());
    for seed in 0..200 {
        let mut object = generator.seeded(seed);
        object["metadata"] = json!({"name": format!("{}-{seed}", definition.version())});
        if definition.namespaced {
            object["metadata"]["namespace"] = "default".into();
        }
        object.as_object_mut().unwrap().remove("status");
        if object["spec"].as_object().is_none_or(|spec| spec.is_empty()) {
            continue;
        }
        match rig.create(&object).await {
            Err(error) if matches!(error.downcast_ref(), Some(kube::Error::Api(status)) if status.code == 422) => {}
            outcome => created.push(outcome.map(|_| object).with_context(|| format!("seed {seed}"))?),
        }
        if created.len() == OBJECTS_PER_VERSION {
            return Ok(created);
        }
    }
    anyhow::bail!("only {} were created", created.len())
}

/// The place of a value that `found` lacks. The versions of references are the cluster's to say.
fn missing(expected: &Value, found: &Value) -> Option<String> {
    let within = |step: String, expected, found| missing(expected, found).map(|place| format!("/{step}{place}"));
    match expected {
        Value::Object(entries) => entries
            .iter()
            .filter(|(key, _)| *key != "apiVersion")
            .find_map(|(key, value)| within(key.clone(), value, &found[key])),
        Value::Array(items) => items.iter().enumerate().find_map(|(at, item)| within(at.to_string(), item, &found[at])),
        _ => (expected != found).then(|| format!(" is {found}, not {expected}")),
    }
}

async fn read_at_every_version(rig: &Rig, scheme: &Scheme, kind: &KindInfo, object: &Value) -> Result<()> {
    let convert = |object: &Value, version| scheme.convert_value(object, version, &ConvertOptions::default());
    let stored = convert(object, kind.hub().version())?.object;
    for other in kind.versions().map(VersionInfo::definition) {
        let read = rig.read(object, other.api_version).await?;
        let missing = missing(&convert(&stored, other.version())?.object["spec"], &read["spec"]);
        ensure!(read["apiVersion"] == other.api_version && missing.is_none(), "at {}: {missing:?}", other.version());
    }
    Ok(())
}

pub(super) async fn every_version_is_read_at_every_other(rig: &Rig) -> Result<()> {
    let scheme = Scheme::cluster_api();
    for kind in scheme.kinds() {
        for version in kind.versions() {
            let place = format!("{} {}", kind.name(), version.definition().version());
            for object in create_generated(rig, version).await.context(place.clone())? {
                let place = format!("{place} {}", object["metadata"]["name"]);
                read_at_every_version(rig, &scheme, kind, &object).await.context(place.clone())?;

                let Some(oldest) = kind.version("v1alpha3").ok().filter(|_| version.definition() == kind.hub()) else {
                    continue;
                };
                // As in Go, writing an object leaves out its empty maps and lists.
                let before = testing::written(kind, version, &rig.read(&object, kind.hub().api_version).await?)?;
                let mut edited = rig.read(&object, oldest.definition().api_version).await?;
                edited["metadata"]["labels"] = json!({"edited": "yes"});
                rig.replace(&edited).await.context(place.clone())?;
                let after = rig.read(&object, kind.hub().api_version).await?;
                assert_eq!(after["metadata"]["labels"]["edited"], "yes", "{place}");
                assert_eq!(after["spec"], before["spec"], "{place}");
            }
        }
    }
    Ok(())
}

fn deployment(name: &str, api_version: &str, machine: Value) -> Value {
    let mut spec = json!({"clusterName": "plain", "bootstrap": {"dataSecretName": "join"}, "version": "v1.33.4"});
    json_patch::merge(&mut spec, &machine);
    json!({
        "apiVersion": api_version,
        "kind": "MachineDeployment",
        "metadata": {"name": name, "namespace": "fleet"},
        "spec": {"clusterName": "plain", "selector": {"matchLabels": {"a": "b"}}, "template": {
            "metadata": {"labels": {"a": "b"}},
            "spec": spec,
        }},
    })
}

pub(super) async fn an_edit_through_v1alpha3_loses_nothing(rig: &Rig) -> Result<()> {
    let machine = json!({
        "infrastructureRef": {"apiGroup": "example.com", "kind": "VmTemplate", "name": "a"},
        "readinessGates": [{"conditionType": "Joined", "polarity": "Positive"}],
        "deletion": {"nodeVolumeDetachTimeoutSeconds": 30, "nodeDeletionTimeoutSeconds": 0},
    });
    let mut object = deployment("edited", HUB, machine);
    object["spec"]["remediation"] = json!({"maxInFlight": 2});
    let mut expected = rig.create(&object).await?;

    let mut old = rig.read(&object, "cluster.x-k8s.io/v1alpha3").await?;
    assert_eq!(old["spec"]["template"]["spec"].get("readinessGates"), None);
    for object in [&mut old, &mut expected] {
        object["spec"]["replicas"] = 5.into();
    }
    rig.replace(&old).await?;
    assert_eq!(rig.read(&object, HUB).await?["spec"], expected["spec"]);

    // That version has no topology at all.
    let [class, cluster] = fleet("paused")?;
    rig.create(&class).await?;
    let mut expected = rig.create(&cluster).await?;
    let mut old = rig.read(&cluster, "cluster.x-k8s.io/v1alpha3").await?;
    for object in [&mut old, &mut expected] {
        object["spec"]["paused"] = true.into();
    }
    rig.replace(&old).await?;
    assert_eq!(rig.read(&cluster, HUB).await?["spec"], expected["spec"]);
    Ok(())
}

pub(super) async fn one_manager_applies_at_two_versions(rig: &Rig) -> Result<()> {
    let old = |drain: &str| {
        let reference = json!({"apiVersion": "example.com/v1", "kind": "VmTemplate", "name": "a"});
        deployment("applied", V1BETA1, json!({"infrastructureRef": reference, "nodeDrainTimeout": drain}))
    };
    let mut first = old("1m");
    first["spec"]["template"]["spec"]["failureDomain"] = "east".into();
    let reference = json!({"apiGroup": "example.com", "kind": "VmTemplate", "name": "a"});
    let deletion = json!({"nodeDrainTimeoutSeconds": 120});
    let second = deployment("applied", HUB, json!({"infrastructureRef": reference, "deletion": deletion}));

    for (object, seconds, domain) in
        [(first, 60, json!("east")), (second, 120, json!(null)), (old("3m"), 180, json!(null))]
    {
        rig.apply(&object).await?;
        let machine = &rig.read(&object, HUB).await?["spec"]["template"]["spec"];
        assert_eq!(machine["deletion"]["nodeDrainTimeoutSeconds"], seconds);
        assert_eq!(machine["failureDomain"], domain);
    }
    Ok(())
}

pub(super) async fn a_large_class_lists_as_v1beta1(rig: &Rig) -> Result<()> {
    let [mut class, _] = fleet("large")?;
    let schema = json!({"openAPIV3Schema": {"type": "string", "description": "word ".repeat(200)}});
    let variable = |number| json!({"name": format!("v{number}"), "required": false, "schema": schema});
    class["spec"]["variables"] = (0..300).map(variable).collect();
    ensure!(class.to_string().len() > 300 * 1024);
    rig.create(&class).await?;

    class["apiVersion"] = V1BETA1.into();
    let listed = rig.api(&class).list(&Default::default()).await?.items;
    let listed = json!(listed.iter().find(|listed| listed.metadata.name.as_deref() == Some("large")));
    assert_eq!(listed["apiVersion"], V1BETA1);
    assert_eq!(missing(&class["spec"]["variables"], &listed["spec"]["variables"]), None);
    Ok(())
}
