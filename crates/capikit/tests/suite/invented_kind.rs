//! Every feature of the kit, on an invented provider's kind.

mod types;

use capikit::{
    Kind,
    convert::{Spoke, TargetVersion},
    from_json,
    scheme::{
        Family, Scheme,
        crd::{self, Options, Versions},
        testing::check_scheme,
    },
};
use capikit_testenv::TestEnv;
use garde::Validate;
use kube::{
    Api,
    api::{Patch, PatchParams, PostParams},
};
use serde_json::{Value, json};

use self::types::*;

fn scheme() -> Scheme {
    let fleets = Family::<Fleet>::default().spoke::<OldFleet>().spoke::<NextFleet>();
    Scheme::default().with(fleets).with(Family::<Recipe>::default())
}

/// A spec with every field, as the type writes it.
fn full_spec() -> Value {
    json!({
        "size": 0,
        "vpcID": "vpc-00ff",
        "IPv6": {"dad-seconds": 3},
        "say \"ssh-key\"": "admin",
        "nice": -128, "vlan": 65_535, "bytes": 5_000_000_000_u64, "load": 0.25, "cores": 8,
        "zones": {"north": ["a", "b"]},
        "resolvers": [],
        "ports": [{"port-id": 0}, {"port-id": 255}],
        "tolerations": [{"key": "gpu", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {}},
        "resources": {"limits": {"cpu": "500m"}},
        "flavor": "large",
        "overrides": {"unset": null},
        "addon": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "cni"}, "data": {"a": "b"}},
        "vendor": {"name": "acme", "turbo": {"level": 11}},
        "boot": {"rootVolume": {"gigabytes": 20}},
        "disks": [{"type": "Local"}, {"type": "NFS", "path": "/srv"}],
        "backup": {"to": "Bucket", "name": "nightly", "region": "North", "retries": {"put": 3}},
    })
}

fn fleet(spec: &Value) -> Fleet {
    Fleet::new("edge", from_json(&spec.to_string()).unwrap())
}

fn spec_schema() -> Value {
    let crd = crd::to_value(&Fleet::crd());
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"].clone()
}

#[test]
fn every_field_is_read_and_written_under_its_key() {
    let fleet = fleet(&full_spec());
    assert_eq!(fleet.spec.boot, Some(Boot::RootVolume { gigabytes: 20 }));
    assert_eq!(Vec::from_iter(fleet.spec.vendor.as_ref().unwrap().rest.keys()), ["turbo"]);
    assert_eq!(json!(fleet)["spec"], full_spec());
    fleet.validate().unwrap();
}

#[test]
fn generated_objects_survive_every_round_trip() {
    check_scheme(&scheme()).unwrap();
}

#[test]
fn the_annotation_carries_what_the_old_version_lacks() {
    let hub = fleet(&full_spec());
    let old = OldFleet::from_hub(hub.clone(), &TargetVersion).unwrap().object;
    assert_eq!(json!(old.spec), json!({"size": 0, "nice": -128, "DAD": "3s"}));
    assert_eq!(old.into_hub().unwrap().object, hub);
}

#[test]
fn losses_are_reported_at_renamed_keys() {
    let old: OldFleet = from_json(r#"{"spec": {"DAD": "1.5s", "old-region": "South"}}"#).unwrap();
    let losses = old.into_hub().unwrap().report.losses;
    let found = Vec::from_iter(losses.iter().map(|loss| (loss.path.to_string(), loss.value.clone())));
    assert_eq!(found, [("spec.DAD".into(), Some(json!("1.5s"))), ("spec.old-region".into(), Some(json!("South")))]);
}

#[test]
fn a_variant_from_a_newer_release_is_kept_and_fails_validation() {
    let spec = json!({"size": 1, "boot": {"usb": {"port": 1}}, "disks": [{"type": "Optical", "speed": 52}]});
    let fleet = fleet(&spec);
    assert_eq!(json!(fleet.spec), spec);
    let expected = "spec.boot: is not one of image, rootVolume, network\nspec.disks[0]: is not one of Local, NFS\n";
    assert_eq!(fleet.validate().unwrap_err().to_string(), expected);
}

#[test]
fn a_read_error_names_the_field_and_hides_the_value() {
    for (spec, message) in [
        (json!({"boot": {"image": 7}, "size": 1}), "boot: in `image`: expected a string, found an integer"),
        (json!({"backup": {"to": "hunter2"}, "size": 1}), "backup: to: expected `Bucket` or `Tape`"),
        (json!({"vlan": 65_536}), "vlan: expected u16, found one out of range"),
    ] {
        assert_eq!(from_json::<FleetSpec>(&spec.to_string()).unwrap_err().to_string(), message);
    }
}

#[test]
fn garde_rules_reach_both_the_check_and_the_schema() {
    let items = json!({"type": "array", "minItems": 1, "items": {"type": "string", "maxLength": 8}});
    assert_eq!(spec_schema()["zones"], json!({"type": "object", "maxProperties": 3, "additionalProperties": items}));
    assert_eq!(
        spec_schema()["bytes"],
        json!({"type": "integer", "format": "int64", "minimum": 0, "maximum": 5e9 as u64})
    );
    assert_eq!(spec_schema()["ports"]["x-kubernetes-list-map-keys"], json!(["port-id"]));

    let spec =
        json!({"vpcID": "x", "load": 2, "zones": {"a": ["much too long"]}, "boot": {"rootVolume": {"gigabytes": -1}}});
    let report = fleet(&spec).validate().unwrap_err();
    let paths = Vec::from_iter(report.iter().map(|(path, _)| path.to_string()));
    assert_eq!(paths, ["spec.boot.gigabytes", "spec.load", "spec.vpc_id", "spec.zones.a[0]"]);
}

#[test]
fn the_crd_stores_the_hub_and_labels_each_contract() {
    let crd = crd::to_value(&scheme().crds(&Options::default().versions(Versions::All)).unwrap().crds[0]);
    let labels = json!({"cluster.x-k8s.io/v1beta1": "v1alpha1", "cluster.x-k8s.io/v1beta2": "v1_v2alpha1"});
    assert_eq!(crd["metadata"]["labels"], labels);
    let versions = crd["spec"]["versions"].as_array().unwrap().iter();
    let found = Value::from_iter(versions.map(|at| json!([at["name"], at["storage"], at["deprecationWarning"]])));
    assert_eq!(found, json!([["v1alpha1", false, "use v1"], ["v1", true, null], ["v2alpha1", false, null]]));
    assert_eq!(Recipe::api_resource().plural, "recipes");
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn a_real_api_server_stores_every_field_and_enforces_the_schema() -> anyhow::Result<()> {
    let env = TestEnv::start().await?;
    env.install(&scheme().crds(&Options::default().versions(Versions::All))?.crds).await?;
    let (api, create, patch) = (Api::<Fleet>::all(env.client()), PostParams::default(), PatchParams::default());

    let sent = Fleet { note: Some("first".into()), ..fleet(&full_spec()) };
    api.create(&create, &sent).await?;
    let zeros = Fleet { status: Some(FleetStatus::default()), ..Fleet::default() };
    api.patch_status("edge", &patch, &Patch::Merge(&zeros)).await?;
    let stored = api.get("edge").await?;
    assert_eq!((stored.spec, stored.note, stored.status), (sent.spec, sent.note, zeros.status));
    assert_eq!(api.get_scale("edge").await?.status.map(|status| status.replicas), Some(0));

    for (change, refusal) in [
        (json!({"vpcID": "vpc-0000"}), "Forbidden: cannot change"),
        (json!({"vlan": 65_536}), "spec.vlan"),
        (json!({"load": 1.5}), "spec.load"),
        (json!({"resolvers": ["192.0.2.1", "192.0.2.1"]}), "Duplicate value"),
        (json!({"boot": {"image": "second variant"}}), "one and only one"),
        (json!({"disks": [{"type": "NFS"}]}), "spec.disks[0]"),
        (json!({"disks": [{"type": "NFS", "path": "x".repeat(100)}]}), "needs a shorter path"),
        (json!({"backup": {"region": "West"}}), "spec.backup.region"),
    ] {
        let error = api.patch("edge", &patch, &Patch::Merge(json!({"spec": change}))).await.unwrap_err();
        assert!(error.to_string().contains(refusal), "{change}: {error}");
    }

    let of_size = |name, size| Fleet::new(name, FleetSpec { size, ..FleetSpec::default() });
    assert!(api.create(&create, &of_size("huge", 2000)).await.unwrap_err().to_string().contains("a fleet of 2000"));
    assert_eq!(api.create(&create, &of_size("empty", 0)).await?.spec.flavor.as_deref(), Some("small"));

    let recipe = Recipe { steps: vec!["boot".into()], ..Recipe::new("basic", ()) };
    assert_eq!(Api::default_namespaced(env.client()).create(&create, &recipe).await?.steps, recipe.steps);
    Ok(())
}
