//! The promises of conversion, one at a time.

use capikit_meta::{
    convert::{self, CONVERSION_DATA, Spoke, VersionTable},
    from_json,
};
use capikit_scheme::{ConvertOptions, Error, Scheme};
use capikit_testdata::saved;
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2 as v1beta2;
use serde_json::{Value, json};

use crate::support::{convert, object, try_convert};

fn annotated(mut spoke: Value, annotation: impl ToString) -> Value {
    spoke["metadata"]["annotations"][CONVERSION_DATA] = annotation.to_string().into();
    spoke
}

fn losses(spoke: &Value) -> Vec<(String, Option<Value>)> {
    let report = try_convert(spoke, "v1beta2").unwrap().report;
    report.losses.into_iter().map(|loss| (loss.path.to_string(), loss.value)).collect()
}

#[test]
fn the_annotation_holds_only_what_the_spoke_cannot() {
    let machine = |spec| object("Machine", "v1beta2", json!({"spec": spec}));
    assert_eq!(saved(&convert(&machine(json!({"clusterName": "c"})), "v1beta1")), None);

    let spoke = convert(&machine(json!({"clusterName": "c", "minReadySeconds": 5})), "v1beta1");
    let expected = json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine", "spec": {"minReadySeconds": 5}});
    assert_eq!(saved(&spoke), Some(expected));
    assert_eq!(spoke.get("status"), None);
}

#[test]
fn a_value_that_going_up_would_invent_is_saved_as_null() {
    let hub = object("MachineSet", "v1beta2", json!({"status": {"selector": "a=b"}}));
    let mut spoke = convert(&hub, "v1beta1");
    assert_eq!(saved(&spoke).unwrap()["status"], json!({"replicas": null}));
    assert_eq!(convert(&spoke, "v1beta2"), hub);

    spoke["status"]["replicas"] = json!(2);
    assert_eq!(convert(&spoke, "v1beta2")["status"]["replicas"], 2);
}

#[test]
fn edits_win_and_list_items_are_matched_by_key() {
    let worker = |name, version| json!({"class": "c", "name": name, "version": version});
    let workers =
        json!({"machineDeployments": [worker("a", "v1.31.0"), worker("b", "v1.32.0"), worker("c", "v1.33.0")]});
    let topology = json!({"classRef": {"name": "c"}, "version": "v1.33.0", "workers": workers});
    let mut spoke =
        convert(&object("Cluster", "v1beta2", json!({"spec": {"paused": false, "topology": topology}})), "v1alpha4");

    spoke["spec"]["paused"] = json!(true);
    spoke["spec"]["topology"]["workers"]["machineDeployments"] =
        json!([{"class": "c", "name": "new"}, {"class": "c", "name": "c"}, {"class": "c", "name": "a"}]);
    let hub = convert(&spoke, "v1beta2");
    assert_eq!(hub["spec"]["paused"], true);
    assert_eq!(
        hub["spec"]["topology"]["workers"]["machineDeployments"],
        json!([{"class": "c", "name": "new"}, worker("c", "v1.33.0"), worker("a", "v1.31.0")])
    );

    spoke["spec"].as_object_mut().unwrap().remove("topology");
    assert_eq!(convert(&spoke, "v1beta2")["spec"], json!({"paused": true}));
}

#[test]
fn flags_keep_their_order_through_an_edit() {
    let flags = |pairs: &[(&str, &str)]| {
        Value::from_iter(pairs.iter().map(|(name, value)| json!({"name": name, "value": value})))
    };
    let scheduler = json!({"extraArgs": flags(&[("z", "1"), ("m", "2"), ("a", "3")])});
    let hub = object("KubeadmConfig", "v1beta2", json!({"spec": {"clusterConfiguration": {"scheduler": scheduler}}}));
    let mut spoke = convert(&hub, "v1beta1");

    spoke["spec"]["clusterConfiguration"]["scheduler"]["extraArgs"] = json!({"a": "9", "b": "", "z": "1"});
    let edited = &convert(&spoke, "v1beta2")["spec"]["clusterConfiguration"]["scheduler"]["extraArgs"];
    assert_eq!(*edited, flags(&[("z", "1"), ("a", "9"), ("b", "")]));
}

#[test]
fn switching_to_an_external_etcd_drops_what_was_saved_of_the_local_one() {
    let etcd = json!({"local": {"dataDir": "/data", "extraEnvs": [{"name": "A"}]}});
    let hub = object("KubeadmConfig", "v1beta2", json!({"spec": {"clusterConfiguration": {"etcd": etcd}}}));
    let mut spoke = convert(&hub, "v1alpha4");

    let external = json!({"external": {"endpoints": ["https://etcd"], "caFile": "a", "certFile": "b", "keyFile": "c"}});
    spoke["spec"]["clusterConfiguration"]["etcd"] = external.clone();
    assert_eq!(convert(&spoke, "v1beta2")["spec"]["clusterConfiguration"]["etcd"], external);
}

#[test]
fn losses_name_path_and_value_but_no_secret() {
    let reference = |namespace| json!({"apiVersion": "a.io/v1", "kind": "A", "name": "a", "namespace": namespace});
    let mut machine = object(
        "Machine",
        "v1alpha3",
        json!({"spec": {
            "bootstrap": {"configRef": reference("fleet"), "data": "hunter2"},
            "infrastructureRef": reference("elsewhere"),
            "nodeDrainTimeout": "1.5s",
            "pasword": "hunter2",
        }}),
    );
    machine["spec"]["infrastructureRef"]["uid"] = json!("1234");
    assert_eq!(
        losses(&machine),
        [
            ("spec.bootstrap.data".into(), None),
            ("spec.infrastructureRef.namespace".into(), Some(json!("elsewhere"))),
            ("spec.infrastructureRef.uid".into(), Some(json!("1234"))),
            ("spec.nodeDrainTimeout".into(), Some(json!("1.5s"))),
            ("spec.pasword".into(), None),
        ]
    );
}

#[test]
fn free_form_numbers_stay_exact_even_inside_the_annotation() {
    let value = r#"{"big":123456789012345678901234567890,"exact":1.10,"huge":1e400,"empty":["",0,false,[],{}]}"#;
    let hub = format!(
        r#"{{"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"Cluster","metadata":{{}},"spec":{{"topology":{{"variables":[{{"name":"a","value":{value}}}]}}}},"status":{{"failureDomains":[{{"name":"a"}}]}}}}"#
    );
    let convert = |json: &str, to| Scheme::cluster_api().convert(json, to, &ConvertOptions::default()).unwrap().object;
    for spoke in ["v1beta1", "v1alpha3"] {
        assert_eq!(convert(&convert(&hub, spoke), "v1beta2"), hub);
    }
}

#[test]
fn references_get_their_version_from_the_resolver_or_a_warning() {
    let reference = |group| json!({"apiGroup": group, "kind": "A", "name": "a"});
    let spec = json!({"controlPlaneRef": reference("known.io"), "infrastructureRef": reference("unknown.io")});
    let hub: v1beta2::Cluster = from_json(&object("Cluster", "v1beta2", json!({"spec": spec})).to_string()).unwrap();
    let mut table = VersionTable::default();
    table.insert("known.io", "A", "v7");

    let converted = v1beta1::Cluster::from_hub(hub, &table).unwrap();
    let spec = converted.object.spec;
    assert_eq!(spec.control_plane_ref.unwrap().api_version.unwrap(), "known.io/v7");
    assert_eq!(spec.infrastructure_ref.unwrap().api_version.unwrap(), "unknown.io/v1beta1");
    assert_eq!(
        Vec::from_iter(converted.report.warnings.iter().map(|warning| warning.path.to_string())),
        ["spec.infrastructureRef"]
    );
}

#[test]
fn a_malformed_annotation_is_an_error_that_names_it() {
    let machine = object("Machine", "v1beta1", json!({}));
    for annotation in [
        "",
        "{",
        "[]",
        "7",
        r#"{"spec": {"minReadySeconds": "5"}}"#,
        r#"{"kind": "Cluster"}"#,
        r#"{"apiVersion": "a/v9"}"#,
    ] {
        let error = try_convert(&annotated(machine.clone(), annotation), "v1beta2").unwrap_err();
        assert!(matches!(error, Error::Object(convert::Error::MalformedAnnotation(_))), "{annotation}: {error}");
        assert!(error.to_string().contains(CONVERSION_DATA));
    }
}

#[test]
fn annotations_from_when_an_older_version_was_the_hub_are_restored() {
    let spoke = object("MachineDeployment", "v1alpha3", json!({"spec": {"clusterName": "edited"}}));
    let saved = |version, spec| json!({"apiVersion": format!("cluster.x-k8s.io/{version}"), "kind": "MachineDeployment", "spec": spec});

    let v1alpha4 =
        saved("v1alpha4", json!({"clusterName": "c", "strategy": {"rollingUpdate": {"deletePolicy": "Oldest"}}}));
    let hub = convert(&annotated(spoke.clone(), v1alpha4), "v1beta2");
    assert_eq!(hub["spec"], json!({"clusterName": "edited", "deletion": {"order": "Oldest"}, "selector": {}}));

    let v1beta1 = annotated(spoke, saved("v1beta1", json!({"template": {"spec": {"nodeDeletionTimeout": "30.5s"}}})));
    assert_eq!(
        convert(&v1beta1, "v1beta2")["spec"]["template"]["spec"]["deletion"],
        json!({"nodeDeletionTimeoutSeconds": 30})
    );
    assert_eq!(losses(&v1beta1)[0].1, Some(json!("30.5s")));
}

fn large_class() -> Value {
    let schema = json!({"type": "string", "description": "d".repeat(3000), "uniqueItems": false});
    let variable =
        |index| json!({"name": format!("v{index}"), "required": true, "schema": {"openAPIV3Schema": schema}});
    object("ClusterClass", "v1beta2", json!({"spec": {"variables": Value::from_iter((0..100).map(variable))}}))
}

#[test]
fn a_300_kb_class_fits_v1beta1() {
    let hub = large_class();
    assert!(hub.to_string().len() > 300_000);
    assert_eq!(convert(&convert(&hub, "v1beta1"), "v1beta2"), hub);
}

#[test]
fn annotations_over_the_limit_are_an_error() {
    let error = try_convert(&large_class(), "v1alpha4").unwrap_err();
    assert!(matches!(error, Error::Object(convert::Error::AnnotationsTooLarge { bytes: 300_000.., .. })), "{error}");
}

#[test]
fn a_missing_version_is_an_error_that_lists_the_others() {
    let error = try_convert(&large_class(), "v1alpha3").unwrap_err();
    assert_eq!(error.to_string(), "ClusterClass has no version v1alpha3; it has v1alpha4, v1beta1, v1beta2");
}

#[test]
fn one_spoke_converts_to_another_in_one_call() {
    let beta = object("Machine", "v1beta1", json!({"spec": {"clusterName": "c", "nodeDeletionTimeout": "5s"}}));
    let alpha = convert(&beta, "v1alpha3");
    assert_eq!(alpha["spec"].get("nodeDeletionTimeout"), None);
    assert_eq!(convert(&alpha, "v1beta1")["spec"]["nodeDeletionTimeout"], "5s");
}

#[test]
fn the_initialized_condition_takes_its_time_from_the_object() {
    let body =
        json!({"metadata": {"creationTimestamp": "2020-05-06T07:08:09Z"}, "status": {"controlPlaneInitialized": true}});
    assert_eq!(
        convert(&object("Cluster", "v1alpha3", body), "v1beta2")["status"]["deprecated"]["v1beta1"]["conditions"],
        json!([{"type": "ControlPlaneInitialized", "status": "True", "lastTransitionTime": "2020-05-06T07:08:09Z"}])
    );
}

#[test]
fn a_true_initialized_condition_survives_v1alpha3_with_its_reason_and_place() {
    let condition =
        |name| json!({"type": name, "status": "True", "reason": "Up", "lastTransitionTime": "2020-05-06T07:08:09Z"});
    let conditions = json!([condition("ControlPlaneInitialized"), condition("Ready")]);
    let hub = object("Cluster", "v1beta2", json!({"status": {"deprecated": {"v1beta1": {"conditions": conditions}}}}));
    let spoke = convert(&hub, "v1alpha3");
    assert_eq!(spoke["status"]["controlPlaneInitialized"], true);
    assert_eq!(convert(&spoke, "v1beta2"), hub);
}

/// No recorded case has the fields that v1.14 added, or the worker's version.
#[test]
fn the_newest_fields_have_their_places_in_v1beta1() {
    let (versions, time) = (json!([{"version": "v1.34.1", "replicas": 2}]), "2026-01-01T00:00:00Z");
    let workers = json!({"versions": versions, "upgradePlan": [{"version": "v1.35.0"}]});
    let hooks = json!({"waitForPreDrainHookStartTime": time, "waitForPreTerminateHookStartTime": time});
    let files = json!([{"path": "/a", "contentFormat": "Template"}]);
    let pools = json!({"machinePools": [{"class": "c", "name": "a", "version": "v1.33.0"}]});
    for (kind, body, pointer, expected) in [
        ("Cluster", json!({"status": {"workers": workers}}), "/status/v1beta2/workers", &workers),
        ("Cluster", json!({"spec": {"topology": {"workers": pools}}}), "/spec/topology/workers", &pools),
        ("MachineSet", json!({"status": {"replicas": 2, "versions": versions}}), "/status/versions", &versions),
        ("Machine", json!({"status": {"deletion": hooks}}), "/status/deletion", &hooks),
        ("KubeadmConfig", json!({"spec": {"files": files}}), "/spec/files", &files),
    ] {
        let spoke = convert(&object(kind, "v1beta2", body), "v1beta1");
        assert_eq!((spoke.pointer(pointer), saved(&spoke)), (Some(expected), None), "{kind}");
    }
}

#[test]
fn a_reference_without_a_group_makes_the_round_trip_and_is_reported() {
    let spec = json!({"controlPlaneRef": {"kind": "Box", "name": "a"}});
    let old = json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster", "spec": spec});
    let hub = try_convert(&old, "v1beta2").unwrap().object;
    let back = try_convert(&try_convert(&hub, "v1beta1").unwrap().object, "v1beta2").unwrap();
    assert_eq!(back.object, hub);
    assert!(back.report.losses[0].reason.contains("names no API group"));
}
