//! Pinned workers and the skew policy, each rule on both sides of its boundary.

use capikit_validate::Validator;
use serde_json::{Value, json};

use crate::support::{Sparing, findings};

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "fleet"}, "spec": spec})
}

fn class(versions: &[&str]) -> Value {
    let template = |kind| json!({"templateRef": {"apiVersion": "example.com/v1", "kind": kind, "name": "t"}});
    let worker = json!({"class": "w", "bootstrap": template("KubeadmConfigTemplate"), "infrastructure": template("HostTemplate")});
    let workers = json!({"machineDeployments": [worker], "machinePools": [worker]});
    let mut spec = json!({"infrastructure": template("NetTemplate"), "controlPlane": template("PlaneTemplate"), "workers": workers});
    if !versions.is_empty() {
        spec["kubernetesVersions"] = json!(versions);
    }
    object("cluster.x-k8s.io/v1beta2", "ClusterClass", "k", spec)
}

/// A Cluster whose one MachineDeployment has this pin; none for `""`.
fn cluster(version: &str, pin: &str) -> Value {
    let entry = json!({"class": "w", "name": "w", "version": Some(pin).filter(|pin| !pin.is_empty())});
    let topology = json!({"classRef": {"name": "k"}, "version": version, "workers": {"machineDeployments": [entry]}});
    let plane = json!({"apiGroup": "controlplane.cluster.x-k8s.io", "kind": "KubeadmControlPlane", "name": "plane"});
    object("cluster.x-k8s.io/v1beta2", "Cluster", "c", json!({"controlPlaneRef": plane, "topology": topology}))
}

fn plane(version: &str) -> Value {
    let host = json!({"apiVersion": "example.com/v1", "kind": "HostTemplate", "name": "t"});
    let spec = json!({"version": version, "kubeadmConfigSpec": {}, "machineTemplate": {"infrastructureRef": host}});
    let mut plane = object("controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlPlane", "plane", spec);
    plane["status"] = json!({"version": version});
    plane
}

fn worker(kind: &str, version: &str, bootstrap: &str) -> Value {
    let reference = |kind| json!({"apiVersion": "example.com/v1", "kind": kind, "name": "t"});
    let machine = json!({"clusterName": "c", "version": version, "bootstrap": {"configRef": reference(bootstrap)}, "infrastructureRef": reference("Host")});
    let spec = match kind {
        "Machine" => machine,
        "MachinePool" => json!({"clusterName": "c", "template": {"spec": machine}}),
        _ => json!({"clusterName": "c", "selector": {}, "template": {"spec": machine}}),
    };
    object("cluster.x-k8s.io/v1beta1", kind, "w", spec)
}

fn owned_deployment(version: &str) -> Value {
    let mut deployment = worker("MachineDeployment", version, "Other");
    deployment["metadata"]["labels"] =
        json!({"topology.cluster.x-k8s.io/owned": "", "topology.cluster.x-k8s.io/deployment-name": "w"});
    deployment
}

/// The names of the rules with errors or with warnings, without their kind.
fn broken(errors: bool, new: &Value, old: Option<&Value>, existing: &[Value]) -> String {
    let found = findings(new, old, existing).into_iter().filter(|finding| finding.is_error() == errors);
    Vec::from_iter(found.map(|finding| finding.rule.split('/').nth(1).unwrap().to_owned())).join(" ")
}

#[test]
fn a_pin_on_create() {
    for (version, pin, expected) in [
        ("v1.33.1", "v1.33.1", ""),
        ("v1.33.1", "1.33.1", ""),
        ("v1.33.1", "v1.33", "pin-format"),
        ("v1.33.1", "v1.33.2", "pin-above-topology"),
        ("v1.33.1", "v1.33.1+k0s", ""),
        ("v1.33.1+a.1", "v1.33.1+a.2", "pin-above-topology"),
        ("v1.33.1", "v1.30.0", ""),
        ("v1.33.1", "v1.29.9", "pin-skew"),
        ("v1.26.0", "v1.24.0", ""),
        ("v1.27.0", "v1.24.0", "pin-skew"),
    ] {
        assert_eq!(broken(true, &cluster(version, pin), None, &[class(&[])]), expected, "{version} {pin}");
    }
    let listed = [class(&["v1.32.4", "v1.33.1"])];
    assert_eq!(broken(true, &cluster("v1.33.1", "v1.32.4"), None, &listed), "");
    assert_eq!(broken(true, &cluster("v1.33.1", "v1.32.3"), None, &listed), "pin-not-in-class");
}

#[test]
fn a_pin_on_update() {
    for ([stored, stored_pin], [version, pin], expected) in [
        (["v1.33.1", "v1.31.1"], ["v1.33.1", "v1.33.1"], ""),
        (["v1.33.1", "v1.31.1"], ["v1.33.1", "v1.31.0"], "pin-decrease"),
        (["v1.33.1", ""], ["v1.33.1", "v1.33.1"], ""),
        (["v1.33.1", ""], ["v1.33.1", "v1.33.0"], "pin-first"),
        (["v1.33.1", ""], ["v1.34.0", "v1.33.1"], ""),
        (["v1.33.1", "v1.33.1"], ["v1.33.1", ""], ""),
        (["v1.33.1", "v1.33.0"], ["v1.33.1", ""], "pin-removed"),
        (["v1.33.1", "v1.33.1"], ["v1.34.0", ""], "pin-removed"),
        (["v1.33.1", "v1.32.0"], ["v1.34.0", "v1.33.1"], ""),
        (["v1.33.1", "v1.32.0"], ["v1.34.0", "v1.34.0"], "pin-above-topology"),
        (["v1.33.1", "v1.31.0"], ["v1.34.0", "v1.31.0"], ""),
        (["v1.33.1", "v1.30.0"], ["v1.34.0", "v1.30.0"], "pin-skew"),
    ] {
        let found =
            broken(true, &cluster(version, pin), Some(&cluster(stored, stored_pin)), &[class(&[]), plane(stored)]);
        assert_eq!(found, expected, "from {stored} {stored_pin} to {version} {pin}");
    }
}

#[test]
fn a_topology_that_outruns_a_pin_is_the_field_at_fault() {
    let found =
        findings(&cluster("v1.34.0", "v1.30.0"), Some(&cluster("v1.33.1", "v1.30.0")), &[class(&[]), plane("v1.33.1")]);
    let error = found.iter().find(|finding| finding.is_error()).unwrap();
    assert_eq!(error.path.to_string(), "spec.topology.version");
    assert!(error.message.ends_with("MachineDeployment w, which is pinned at v1.30.0; first raise that to v1.31"));
}

#[test]
fn a_raised_topology_is_held_against_the_pin_that_the_workers_still_run() {
    let existing = [
        class(&["v1.30.0", "v1.31.0", "v1.32.0", "v1.33.1", "v1.34.0", "v1.35.0", "v1.36.0", "v1.37.0"]),
        plane("v1.33.1"),
    ];
    for list in ["machineDeployments", "machinePools"] {
        let pinned = |version, pin| {
            let mut cluster = cluster(version, pin);
            let workers = &mut cluster["spec"]["topology"]["workers"];
            *workers = json!({list: workers["machineDeployments"]});
            cluster
        };
        for (stored_pin, [version, pin], expected) in [
            ("v1.30.0", ["v1.34.0", "v1.31.0"], "pin-skew"),
            ("v1.31.0", ["v1.34.0", "v1.32.0"], ""),
            ("v1.30.0", ["v1.33.1", "v1.31.0"], ""),
            ("v1.30.0", ["v1.34.0", ""], "pin-skew pin-removed"),
            ("", ["v1.36.0", "v1.33.1"], ""),
            ("", ["v1.37.0", "v1.33.1"], "pin-skew"),
            ("", ["v1.37.0", "v1.34.0"], "pin-above-topology pin-first"),
        ] {
            let found = broken(true, &pinned(version, pin), Some(&pinned("v1.33.1", stored_pin)), &existing);
            assert_eq!(found, expected, "{list} from {stored_pin} to {version} {pin}");
        }
    }

    let found = findings(&cluster("v1.34.0", "v1.31.0"), Some(&cluster("v1.33.1", "v1.30.0")), &existing);
    let error = found.iter().find(|finding| finding.is_error()).unwrap();
    assert_eq!(error.path.to_string(), "spec.topology.version");
    assert!(error.message.ends_with("still runs v1.30.0; first raise that to v1.31, in an update of its own"));
}

#[test]
fn pins_of_one_release_are_in_the_order_of_the_class() {
    let [first, second, next] = ["v1.32.2+zeta", "v1.32.2+alpha", "v1.33.1"];
    let existing = [class(&[first, second, next])];
    assert_eq!(broken(true, &cluster(second, first), None, &existing), "");
    assert_eq!(broken(true, &cluster(first, second), None, &existing), "pin-above-topology");
    assert_eq!(broken(true, &cluster(next, second), Some(&cluster(next, first)), &existing), "");
    assert_eq!(broken(true, &cluster(next, first), Some(&cluster(next, second)), &existing), "pin-decrease");
}

#[test]
fn a_pin_stays_at_or_above_what_the_worker_runs() {
    let (old, existing) = (cluster("v1.33.1", "v1.31.0"), [class(&[]), owned_deployment("v1.32.1")]);
    assert_eq!(broken(true, &cluster("v1.33.1", "v1.32.1"), Some(&old), &existing), "");
    assert_eq!(broken(true, &cluster("v1.33.1", "v1.32.0"), Some(&old), &existing), "pin-decrease");
}

#[test]
fn a_pin_does_not_change_in_an_upgrade() {
    let (old, new) = (cluster("v1.33.1", "v1.31.0"), cluster("v1.33.1", "v1.32.0"));
    let mut rolling = plane("v1.33.1");
    rolling["status"]["version"] = json!("v1.32.0");
    assert_eq!(broken(true, &new, Some(&old), &[class(&[]), rolling.clone()]), "pin-while-upgrading");
    assert_eq!(broken(true, &old, Some(&old), &[class(&[]), rolling]), "");

    let mut follower = owned_deployment("v1.32.0");
    follower["metadata"]["labels"]["topology.cluster.x-k8s.io/deployment-name"] = json!("other");
    assert_eq!(broken(true, &new, Some(&old), &[class(&[]), follower]), "pin-while-upgrading");

    let mut hooked = new;
    hooked["metadata"]["annotations"] = json!({"runtime.cluster.x-k8s.io/pending-hooks": "AfterClusterUpgrade"});
    assert_eq!(broken(true, &hooked, Some(&old), &[class(&[])]), "pin-while-upgrading");
}

#[test]
fn a_pin_excludes_the_annotations_that_hold_an_upgrade() {
    for key in ["topology.cluster.x-k8s.io/defer-upgrade", "topology.cluster.x-k8s.io/hold-upgrade-sequence"] {
        for (pin, expected) in [("", ""), ("v1.33.1", "pin-with-hold")] {
            let mut held = cluster("v1.33.1", pin);
            held["spec"]["topology"]["workers"]["machineDeployments"][0]["metadata"] =
                json!({"annotations": {key: ""}});
            assert_eq!(broken(true, &held, None, &[class(&[])]), expected);
        }
    }
}

#[test]
fn a_pinned_worker_is_not_still_upgrading() {
    let existing = [class(&[]), plane("v1.33.1"), owned_deployment("v1.32.0")];
    for (pin, expected) in [("v1.32.0", ""), ("", "topology-version-workers-busy")] {
        assert_eq!(broken(true, &cluster("v1.34.0", pin), Some(&cluster("v1.33.1", pin)), &existing), expected);
    }
}

#[test]
fn a_class_cannot_drop_a_pinned_version() {
    let (old, users) = (class(&["v1.31.0", "v1.32.0", "v1.33.1"]), [cluster("v1.33.1", "v1.32.0")]);
    assert_eq!(broken(true, &class(&["v1.32.0", "v1.33.1"]), Some(&old), &users), "");
    assert_eq!(broken(true, &class(&["v1.33.1"]), Some(&old), &users), "update-version-in-use");
}

#[test]
fn a_pin_warns_of_upstream_and_of_kubeadm() {
    for (pin, expected) in [("", ""), ("v1.33.0", "pin-unsupported"), ("v1.32.0", "pin-kubeadm-skew pin-unsupported")] {
        assert_eq!(broken(false, &cluster("v1.33.1", pin), None, &[class(&[])]), expected);
    }
}

fn unmanaged() -> Value {
    let mut cluster = cluster("", "");
    cluster["spec"]["topology"] = Value::Null;
    cluster
}

#[test]
fn workers_of_every_kind_are_held_against_the_control_plane_or_the_topology() {
    for existing in [vec![unmanaged(), plane("v1.33.1")], vec![cluster("v1.33.1", "")]] {
        for kind in ["MachineDeployment", "MachineSet", "MachinePool", "Machine"] {
            for (version, expected) in
                [("v1.34.0", "version-skew"), ("v1.33.9", ""), ("v1.30.0", ""), ("v1.29.9", "version-skew")]
            {
                let worker = worker(kind, version, "Other");
                assert_eq!(
                    [false, true].map(|errors| broken(errors, &worker, None, &existing)),
                    [expected, ""],
                    "{kind} {version}"
                );
            }
        }
    }
}

#[test]
fn a_skew_warning_names_both_objects_and_the_range_from_either_side() {
    let (deployment, plane) = (worker("MachineDeployment", "v1.34.0", "Other"), plane("v1.33.1"));
    let all = [unmanaged(), deployment.clone(), plane.clone()];
    for object in [deployment, plane] {
        let message = &findings(&object, None, &all)[0].message;
        assert!(
            ["MachineDeployment w", "KubeadmControlPlane plane", "v1.30 to v1.33"]
                .iter()
                .all(|part| message.contains(part)),
            "{message}"
        );
    }
}

#[test]
fn other_clusters_and_emptied_sets_do_not_count() {
    let existing = [unmanaged(), plane("v1.33.1")];
    for (pointer, value) in [
        ("/metadata/namespace", json!("elsewhere")),
        ("/spec/clusterName", json!("other")),
        ("/spec/replicas", json!(0)),
    ] {
        let mut set = worker("MachineSet", "v1.20.0", "Other");
        set["spec"]["replicas"] = json!(1);
        *set.pointer_mut(pointer).unwrap() = value;
        assert_eq!(broken(false, &set, None, &existing), "", "{pointer}");
    }
}

#[test]
fn api_servers_stay_within_one_minor() {
    for (version, expected) in [("v1.32.0", ""), ("v1.31.9", "version-skew")] {
        let mut machine = worker("Machine", version, "KubeadmConfig");
        machine["metadata"]["labels"] = json!({"cluster.x-k8s.io/control-plane": ""});
        assert_eq!(broken(false, &machine, None, &[unmanaged(), plane("v1.33.1")]), expected);
        assert_eq!(broken(false, &plane(version), Some(&plane("v1.33.1")), &[]), expected);
        assert_eq!(broken(false, &cluster("v1.33.1", ""), None, &[class(&[]), plane(version)]), expected);
    }
    let route = class(&["v1.31.9", "v1.32.0", "v1.33.1"]);
    assert_eq!(broken(false, &cluster("v1.33.1", ""), None, &[route, plane("v1.31.9")]), "");
}

#[test]
fn kubeadm_joins_only_at_the_minor_of_the_control_plane() {
    let existing = [unmanaged(), plane("v1.33.1")];
    for (version, expected) in [("v1.33.0", ""), ("v1.32.9", "kubeadm-skew")] {
        assert_eq!(
            broken(false, &worker("MachineDeployment", version, "KubeadmConfigTemplate"), None, &existing),
            expected
        );
    }
    let mut joined = worker("Machine", "v1.32.9", "KubeadmConfig");
    joined["spec"]["providerID"] = json!("example://1");
    assert_eq!(broken(false, &joined, None, &existing), "");
}

/// A control plane whose spec is at v1.33.1, with these values of `status.version` and `status.versions`.
fn running_plane(version: &str, versions: &[&str]) -> Value {
    let mut plane = plane("v1.33.1");
    let versions = Vec::from_iter(versions.iter().map(|version| json!({"version": version})));
    plane["status"] = json!({"version": version, "versions": versions});
    plane
}

#[test]
fn skew_counts_every_version_that_the_control_plane_runs() {
    for (version, versions, kubelet, expected) in [
        ("v1.32.0", &[][..], "v1.33.1", "version-skew"),
        ("", &["v1.32.0", "v1.33.1"], "v1.33.1", "version-skew"),
        ("v1.33.1", &["v1.32.0", "v1.33.1"], "v1.33.1", "version-skew"),
        ("v1.32.0", &["v1.33.1"], "v1.33.1", ""),
        ("v1.33.1", &["v1.33.1", "v1.34.0"], "v1.30.0", "version-skew"),
    ] {
        let existing = [unmanaged(), running_plane(version, versions)];
        let found = broken(false, &worker("MachineDeployment", kubelet, "Other"), None, &existing);
        assert_eq!(found, expected, "{version} {versions:?}");
    }
}

#[test]
fn an_upgrade_waits_for_every_version_that_the_control_plane_runs() {
    let old = cluster("v1.33.1", "v1.31.0");
    for (version, versions, is_busy) in [
        ("v1.33.1", &[][..], false),
        ("", &["v1.33.1"], false),
        ("v1.32.0", &["v1.33.1"], false),
        ("", &[], true),
        ("v1.33.1", &["v1.32.0", "v1.33.1"], true),
        ("v1.33.1", &["v1.33.2", "v1.33.1"], true),
        ("v1.33.1", &["latest"], true),
    ] {
        let existing = [class(&[]), running_plane(version, versions)];
        for (new, rule) in [
            (cluster("v1.34.0", "v1.31.0"), "topology-version-control-plane-busy"),
            (cluster("v1.33.1", "v1.32.0"), "pin-while-upgrading"),
        ] {
            let expected = if is_busy { rule } else { "" };
            assert_eq!(broken(true, &new, Some(&old), &existing), expected, "{version} {versions:?}");
        }
    }
}

#[test]
fn a_watch_that_lags_denies_nothing() {
    let (old, new) = (cluster("v1.32.0", ""), cluster("v1.33.0", ""));
    let with_machine = |version: Option<&str>| {
        let mut objects = vec![class(&[]), plane("v1.32.0"), owned_deployment("v1.32.0")];
        objects.extend(version.map(|version| {
            let mut machine = worker("Machine", version, "Other");
            machine["metadata"]["labels"] = json!({"cluster.x-k8s.io/deployment-name": "w"});
            machine
        }));
        objects
    };
    // The Machine as it is stored and as it is watched; whether the upgrade is allowed, and needs an exact list.
    for (stored, watched, expected) in [
        (Some("v1.32.0"), Some("v1.32.0"), (true, false)),
        (Some("v1.31.0"), Some("v1.31.0"), (false, false)),
        (Some("v1.32.0"), Some("v1.31.0"), (true, true)),
        (None, Some("v1.31.0"), (true, true)),
    ] {
        let lookup = Sparing::new(&with_machine(stored), &with_machine(watched));
        let is_allowed = Validator::cluster_api().admit(&new, Some(&old), &lookup).unwrap().is_allowed();
        assert_eq!((is_allowed, lookup.exact_lists.get() > 0), expected, "{stored:?} {watched:?}");
    }
}
