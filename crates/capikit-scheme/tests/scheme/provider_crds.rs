//! What the definitions of a provider's kinds put into their CRDs, and what an API server makes of it.

use anyhow::Result;
use capikit_meta::Kind;
use capikit_scheme::{
    Family, Scheme,
    crd::{self, Options, Versions},
    testing::check_scheme,
};
use capikit_testenv::TestEnv;
use kube::{
    Api,
    api::{DynamicObject, ListParams, PostParams},
};
use serde_json::{Value, json};

use crate::provider_kinds::{Fleet, KubeadmProbe, Leak, Preview, StoredNew, StoredOld, Unserved, scheme};

fn all_versions() -> Options {
    Options::default().versions(Versions::All)
}

fn generate(scheme: &Scheme, options: &Options) -> Vec<Value> {
    scheme.crds(options).unwrap().crds.iter().map(crd::to_value).collect()
}

/// For each version of a CRD, the values of some of its fields.
fn of_versions(crd: &Value, fields: &[&str]) -> Value {
    let versions = crd["spec"]["versions"].as_array().unwrap().iter();
    versions.map(|version| Value::from_iter(fields.iter().map(|field| version[field].clone()))).collect()
}

#[test]
fn each_version_plays_the_part_that_its_definition_gives_it() {
    let crds = generate(&scheme(), &all_versions());
    let fields = ["name", "served", "storage", "deprecated", "deprecationWarning", "selectableFields"];
    let expected = json!([
        ["v1alpha1", false, false, true, null, null],
        ["v1alpha2", true, false, true, "use v1", null],
        ["v1beta1", true, false, null, null, null],
        ["v1", true, true, null, null, [{"jsonPath": ".spec.zone"}]],
        ["v2alpha1", true, false, null, null, null],
    ]);
    assert_eq!(of_versions(&crds[0], &fields), expected);
    assert_eq!(of_versions(&crds[1], &fields), json!([["v1alpha1", true, true, true, null, null]]));
}

#[test]
fn names_columns_and_subresources_reach_the_crd() {
    let crds = generate(&scheme(), &Options::default());
    assert_eq!(crds[0]["spec"]["names"]["singular"], "serverfleet");
    assert_eq!(crds[0]["metadata"]["annotations"], json!({"example.com/owner": "platform"}));

    let columns = json!([
        {"name": "Size", "type": "number", "jsonPath": ".spec.size", "format": "double",
            "description": "How many servers it has"},
        {"name": "Deleted", "type": "date", "jsonPath": ".metadata.deletionTimestamp"},
    ]);
    let scale = json!({"specReplicasPath": ".spec.size", "statusReplicasPath": ".status.size"});
    assert_eq!(
        of_versions(&crds[0], &["additionalPrinterColumns", "subresources"]),
        json!([[columns, {"scale": scale, "status": {}}]])
    );
    assert_eq!(of_versions(&crds[1], &["subresources"]), json!([[null]]));
}

#[test]
fn each_contract_lists_the_served_versions_that_meet_it() {
    let labels =
        |options| Vec::from_iter(generate(&scheme(), &options).iter().map(|crd| crd["metadata"]["labels"].clone()));
    let mut fleet = json!({
        "clusterctl.cluster.x-k8s.io/move": "",
        "cluster.x-k8s.io/v1beta1": "v1alpha2_v1beta1",
        "cluster.x-k8s.io/v1beta2": "v1beta1_v1",
    });
    assert_eq!(labels(all_versions()), [fleet.clone(), Value::Null]);

    fleet["cluster.x-k8s.io/v1beta2"] = json!("v1alpha2_v1beta1_v1_v2alpha1");
    assert_eq!(labels(all_versions().contract("v1beta2")), [fleet, json!({"cluster.x-k8s.io/v1beta2": "v1alpha1"})]);
}

#[test]
fn each_version_of_the_kubeadm_kinds_meets_the_contract_of_its_name() {
    let scheme = Scheme::cluster_api();
    for (kind, crd) in scheme.kinds().iter().zip(generate(&scheme, &all_versions().descriptions(false))) {
        let versions = kind.versions().map(|info| info.definition().version());
        let expected = versions.filter(|_| kind.name().starts_with("Kubeadm"));
        let expected = Value::from_iter(expected.map(|version| (format!("cluster.x-k8s.io/{version}"), version)));
        let mut labels = crd["metadata"]["labels"].as_object().cloned().unwrap_or_default();
        labels.retain(|key, _| key.starts_with("cluster.x-k8s.io/v"));
        assert_eq!(Value::Object(labels), expected);
    }
}

#[test]
fn one_version_can_be_stored_in_place_of_the_hub() {
    let family = || Family::<Fleet>::default().spoke::<StoredOld>();
    let crds = generate(&Scheme::default().with(family()), &all_versions());
    assert_eq!(
        of_versions(&crds[0], &["name", "storage", "deprecated"]),
        json!([["v1beta2", true, null], ["v1", false, null]])
    );

    let error = Scheme::default().with(family().spoke::<StoredNew>()).crds(&all_versions()).unwrap_err();
    assert!(matches!(error, crd::Error::SeveralStored("Fleet")), "{error}");
}

#[test]
fn the_layout_of_controller_gen_sorts_versions_and_writes_empty_subresources() {
    let crds = generate(&scheme(), &all_versions().controller_gen_layout(true));
    assert_eq!(
        of_versions(&crds[0], &["name"]),
        json!([["v1"], ["v1alpha1"], ["v1alpha2"], ["v1beta1"], ["v2alpha1"]])
    );
    assert_eq!(of_versions(&crds[1], &["subresources"]), json!([[{}]]));
}

#[test]
fn a_kind_gives_the_crd_and_the_resource_of_its_own_version() {
    assert_eq!(scheme().crds(&Options::default()).unwrap().crds, [Fleet::crd(), KubeadmProbe::crd()]);
    assert_eq!(
        of_versions(&crd::to_value(&Unserved::crd()), &["name", "served", "storage", "deprecated"]),
        json!([["v1alpha1", true, true, null]])
    );
    assert_eq!(Preview::api_resource(), kube::api::ApiResource::erase::<Preview>(&()));
}

#[test]
fn a_newer_spoke_and_a_single_version_pass_the_round_trip_checks() {
    check_scheme(&scheme()).unwrap();
}

#[test]
fn a_single_version_that_loses_a_field_fails_the_checks() {
    let failure = check_scheme(&Scheme::default().with(Family::<Leak>::default())).unwrap_err().to_string();
    assert!(failure.starts_with("Leak v1, seed ") && failure.contains("writing alone: spec.lost was"), "{failure}");
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_server_does_what_the_definitions_say() -> Result<()> {
    let env = TestEnv::start().await?;
    env.install(&scheme().crds(&all_versions())?.crds).await?;
    let object = |name: &str, zone: &str| {
        let spec = json!({"size": 3, "zone": zone});
        json!({"metadata": {"name": name}, "spec": spec, "status": {"size": 1}})
    };

    let fleets = Api::<Fleet>::default_namespaced(env.client());
    for (name, zone) in [("a", "north"), ("b", "south")] {
        let created = fleets.create(&PostParams::default(), &serde_json::from_value(object(name, zone))?).await?;
        assert_eq!(created.status, None);
    }
    let southern = fleets.list(&ListParams::default().fields("spec.zone=south")).await?.items;
    assert_eq!(Vec::from_iter(southern.iter().map(|fleet| fleet.metadata.name.as_deref())), [Some("b")]);
    assert_eq!(fleets.get_scale("a").await?.spec.and_then(|spec| spec.replicas), Some(3));

    let at = |resource| Api::<DynamicObject>::default_namespaced_with(env.client(), &resource);
    assert_eq!(at(Preview::api_resource()).get("a").await?.data["spec"]["zone"], "north");
    assert!(at(Unserved::api_resource()).get("a").await.is_err());

    let probes = Api::<KubeadmProbe>::default_namespaced(env.client());
    let probe = probes.create(&PostParams::default(), &serde_json::from_value(object("a", "north"))?).await?;
    assert_eq!(probe.status.and_then(|status| status.size), Some(1));
    Ok(())
}
