//! Comparing two forms of one object: the recorded answers of the controllers, and what those do not cover.

use std::sync::Arc;

use capikit_render::{
    Renderer,
    diff::{Change, Differ, Effect, WhichMachines},
};
use capikit_testdata::{object, recorded_cases};
use capikit_validate::{Objects, Related, Validator};
use serde_json::{Value, json};

fn changes(validator: &Validator, old: &Value, new: &Value) -> Vec<Change> {
    let [old, new] = [old, new].map(|object| Arc::new(Related::new(object.clone())));
    Differ::new(&Renderer::new(validator)).objects(&old, &new, &Objects::default())
}

/// Each change as its effect, its difference and its field.
fn described(old: &Value, new: &Value) -> Vec<String> {
    let describe = |change: &Change| {
        format!("{} {} {}", change.effect, change.difference.map_or("-", |one| one.as_str()), change.path)
    };
    changes(&Validator::cluster_api(), old, new).iter().map(describe).collect()
}

fn control_plane(mut spec: Value) -> Value {
    let template = json!({"apiGroup": "infra.example.com", "kind": "MetalMachineTemplate", "name": "small"});
    spec["machineTemplate"]["spec"]["infrastructureRef"] = template;
    spec["version"] = "v1.34.1".into();
    object("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlane", json!({"spec": spec}))
}

fn with_flags(flags: &[(&str, &str)]) -> Value {
    let flags = Vec::from_iter(flags.iter().map(|(name, value)| json!({"name": name, "value": value})));
    control_plane(json!({"kubeadmConfigSpec": {"clusterConfiguration": {"scheduler": {"extraArgs": flags}}}}))
}

#[test]
fn the_same_machines_are_replaced_as_upstream_recorded() {
    let (validator, cases) = (Validator::cluster_api(), recorded_cases("rollout"));
    let is_wrong = |case: &&Value| {
        let changes = changes(&validator, &case["old"], &case["new"]);
        let replaced = Vec::from_iter(changes.iter().filter_map(|change| Some(change.machines.as_ref()?.which)));
        let has_other_than = |which| replaced.iter().any(|&found| found != which);
        let found = [
            ("rolls", changes.iter().any(|change| change.effect == Effect::Rollout)),
            ("init", has_other_than(WhichMachines::Joined)),
            ("join", has_other_than(WhichMachines::First)),
        ];
        found.iter().any(|(key, found)| case[key].as_bool().is_some_and(|wanted| wanted != *found))
    };
    assert!(cases.len() > 600);
    assert_eq!(Vec::from_iter(cases.iter().filter(is_wrong).map(|case| &case["id"])), [&Value::Null; 0]);
}

#[test]
fn a_faithful_conversion_or_a_written_default_is_no_change_at_all() {
    let validator = Validator::cluster_api();
    for case in recorded_cases("rollout") {
        let id = case["id"].as_str().unwrap();
        if id.contains("-faithful-") || id.contains("default-written/") && !id.contains("kubeadm-default") {
            let mut changes = changes(&validator, &case["old"], &case["new"]);
            changes.retain(|change| change.effect != Effect::Refused);
            assert!(changes.is_empty(), "{id}: {changes:?}");
        }
    }
}

#[test]
fn flags_are_matched_by_name_and_their_order_counts() {
    const FLAGS: &str = "spec.kubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs";
    let old = with_flags(&[("a", "1"), ("b", "2")]);
    assert_eq!(described(&old, &with_flags(&[("b", "2"), ("a", "1")])), [format!("rollout reordered {FLAGS}")]);
    assert_eq!(
        described(&old, &with_flags(&[("b", "3")])),
        [format!("rollout changed {FLAGS}[0].value"), format!("rollout removed {FLAGS}[0]")]
    );
}

#[test]
fn a_command_that_is_inserted_is_one_change() {
    let with = |commands: &[&str]| control_plane(json!({"kubeadmConfigSpec": {"preKubeadmCommands": commands}}));
    assert_eq!(
        described(&with(&["a", "b", "c"]), &with(&["x", "a", "y", "c"])),
        ["added spec.kubeadmConfigSpec.preKubeadmCommands[0]", "changed spec.kubeadmConfigSpec.preKubeadmCommands[2]"]
            .map(|change| format!("rollout {change}"))
    );
}

#[test]
fn a_later_time_for_a_rollout_replaces_machines() {
    let after = |time: &str| control_plane(json!({"rollout": {"after": time}}));
    let (never, early, late) = (control_plane(json!({})), after("2026-01-01T00:00:00Z"), after("2026-06-01T00:00:00Z"));
    assert_eq!(described(&never, &early), ["rollout added spec.rollout.after"]);
    assert_eq!(described(&early, &late), ["rollout changed spec.rollout.after"]);
    assert_eq!(described(&late, &early), ["unknown changed spec.rollout.after"]);
    assert_eq!(described(&late, &never), ["in-place removed spec.rollout.after"]);
    assert_eq!(described(&early, &after("2026-01-01T02:00:00+02:00")), [""; 0]);
}

#[test]
fn quantities_are_compared_by_their_size() {
    let with = |divisor: &str| {
        let source = json!({"resourceFieldRef": {"resource": "limits.memory", "divisor": divisor}});
        let scheduler = json!({"extraEnvs": [{"name": "MEMORY", "valueFrom": source}]});
        control_plane(json!({"kubeadmConfigSpec": {"clusterConfiguration": {"scheduler": scheduler}}}))
    };
    for (old, new, changes) in [("1Mi", "1024Ki", 0), ("1", "1000m", 0), ("1k", "1e3", 0), ("1M", "1Mi", 1)] {
        assert_eq!(described(&with(old), &with(new)).len(), changes, "{old} {new}");
    }
}

#[test]
fn what_a_cluster_adds_to_an_object_is_no_change() {
    let written = control_plane(json!({}));
    let mut dump = control_plane(json!({"replicas": 1}));
    dump["status"] = json!({"replicas": 1});
    dump["metadata"] = json!({
        "name": "a",
        "uid": "7",
        "resourceVersion": "12",
        "finalizers": ["kubeadm.controlplane.cluster.x-k8s.io"],
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "{}"},
    });
    assert_eq!(described(&dump, &written), [""; 0]);
}

#[test]
fn an_unreadable_value_hides_no_change_beside_it() {
    let [old, mut new] = [(); 2].map(|()| control_plane(json!({"replicas": "${COUNT}"})));
    new["spec"]["version"] = "1.34.2".into();
    let changes = changes(&Validator::cluster_api(), &old, &new);
    assert_eq!((changes[0].effect, &changes[0].after), (Effect::Rollout, &Some("v1.34.2".into())));
    assert_eq!(changes[0].machines.as_ref().unwrap().count, None);
}

#[test]
fn an_unreadable_value_is_not_shown_although_the_hub_could_read_it() {
    let with = |timeout| object("cluster.x-k8s.io/v1beta1", "Machine", json!({"spec": {"nodeDrainTimeout": timeout}}));
    let changes = changes(&Validator::cluster_api(), &with(json!(1234)), &with(json!("1m")));
    assert_eq!((&changes[0].before, &changes[0].after), (&None, &Some(60.into())));
}

#[test]
fn an_immutable_field_is_refused() {
    let with =
        |path: &str| control_plane(json!({"kubeadmConfigSpec": {"clusterConfiguration": {"certificatesDir": path}}}));
    let refusal = "refused - spec.kubeadmConfigSpec.clusterConfiguration.certificatesDir".to_owned();
    assert!(described(&with("/a"), &with("/b")).contains(&refusal));
}

#[test]
fn providers_decide_about_their_objects_beyond_the_contract() {
    let of = |version: &str, kind: &str, spec: Value| {
        object(&format!("x.example.com/{version}"), kind, json!({"spec": spec}))
    };
    let plane = |spec| of("v1", "MetalControlPlane", spec);
    let referring = |api_version: &str, name: &str| {
        plane(json!({"machineTemplate": {"infrastructureRef": {"apiVersion": api_version, "kind": "T", "name": name}}}))
    };
    for (old, new, wanted) in [
        (plane(json!({"version": "v1.33.0"})), plane(json!({"version": "v1.34.0"})), "rollout changed spec.version"),
        (plane(json!({"replicas": 1})), plane(json!({"replicas": 3})), "scale changed spec.replicas"),
        (plane(json!({})), plane(json!({"spot": {}})), "unknown added spec.spot"),
        (referring("x/v1", "a"), referring("x/v2", "b"), "rollout changed spec.machineTemplate.infrastructureRef.name"),
        (referring("x/v1", "a"), referring("x/v2", "a"), ""),
        (of("v1", "MetalCluster", json!({"a": 1})), of("v2", "MetalCluster", json!({"a": 1})), ""),
        (
            of("v1", "MetalCluster", json!({"a": 1})),
            of("v2", "MetalCluster", json!({"a": 2})),
            "unknown changed spec.a",
        ),
        (
            of("v1", "MetalTemplate", json!({"a": 1})),
            of("v1", "MetalTemplate", json!({"a": 2})),
            "unknown changed spec.a",
        ),
    ] {
        assert_eq!(described(&old, &new).join(", "), wanted);
    }
}
