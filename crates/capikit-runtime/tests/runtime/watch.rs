//! Mappers and filters.

use capikit::{
    runtime::watch::{self, Filter},
    v1beta2::{Cluster, KubeadmConfig, KubeadmControlPlane, Machine, MachinePool},
};
use kube::runtime::{
    reflector::{self, ObjectRef},
    watcher::Event,
};
use serde_json::{Value, json};

use crate::support::typed;

#[test]
fn a_reference_maps_only_to_its_own_group_and_kind() {
    let object = |spec: Value| json!({"metadata": {"namespace": "prod"}, "spec": spec});
    let config = json!({"apiGroup": "bootstrap.cluster.x-k8s.io", "kind": "KubeadmConfig", "name": "a"});
    let expected = Some(ObjectRef::<KubeadmConfig>::new("a").within("prod"));
    for spec in [json!({"bootstrap": {"configRef": config}}), json!({"infrastructureRef": config})] {
        assert_eq!(watch::referenced(typed::<Machine>(object(spec.clone()))), expected);
        assert_eq!(watch::referenced(typed::<MachinePool>(object(json!({"template": {"spec": spec}})))), expected);
    }
    for field in ["infrastructureRef", "controlPlaneRef"] {
        let cluster: Cluster = typed(object(json!({field: config})));
        assert_eq!(watch::referenced(cluster.clone()), expected);
        assert_eq!(watch::referenced::<KubeadmControlPlane>(cluster), None);
    }
    let foreign = json!({"infrastructureRef": {"apiGroup": "example.com", "kind": "KubeadmConfig", "name": "a"}});
    assert_eq!(watch::referenced::<KubeadmConfig>(typed::<Cluster>(object(foreign))), None);
}

#[test]
fn a_cluster_maps_to_its_members_in_its_namespace() {
    let (store, mut writer) = reflector::store::<KubeadmConfig>();
    for (namespace, name, cluster) in [("prod", "ours", "edge"), ("prod", "other", "core"), ("test", "far", "edge")] {
        let metadata =
            json!({"namespace": namespace, "name": name, "labels": {"cluster.x-k8s.io/cluster-name": cluster}});
        writer.apply_watcher_event(&Event::Apply(typed(json!({"metadata": metadata}))));
    }
    let members = watch::members(store)(typed(json!({"metadata": {"namespace": "prod", "name": "edge"}})));
    assert_eq!(members, [ObjectRef::new("ours").within("prod")]);
}

/// Shows a filter one Cluster in these states: `p` is paused, `i` has its infrastructure, `b` both and `-` neither.
/// The result has an `x` for each state that passed.
fn passed(filter: Filter<Cluster>, states: &str) -> String {
    let mapper = filter.then(Some);
    let show = |state: char| {
        let status = json!({"initialization": {"infrastructureProvisioned": "ib".contains(state)}});
        let cluster = json!({"metadata": {"name": "a"}, "spec": {"paused": "pb".contains(state)}, "status": status});
        if mapper(typed(cluster)).is_empty() { '.' } else { 'x' }
    };
    states.chars().map(show).collect()
}

#[test]
fn a_transition_passes_once() {
    assert_eq!(passed(Filter::pause_changed(), "--pp-i"), "x.x.x.");
    assert_eq!(passed(Filter::unpaused(), "pp--p-"), "..x..x");
    assert_eq!(passed(Filter::unpaused(), "--"), "x.");
    assert_eq!(passed(Filter::provisioned(), "-piib"), "..x..");
    assert_eq!(passed(Filter::pause_changed().or(Filter::provisioned()), "-bbii"), "xx.x.");
    assert_eq!(passed(Filter::unpaused().and(Filter::provisioned()), "bi"), "..");
}

#[test]
fn each_object_has_its_own_memory_until_it_is_deleted() {
    let filter = Filter::pause_changed();
    let passes = |metadata: Value| filter.passes(&typed(json!({"metadata": metadata})));
    let (a, b) = (json!({"name": "a", "uid": "1"}), json!({"name": "b", "uid": "2"}));
    assert_eq!([&a, &b, &a, &b].map(|metadata| passes(metadata.clone())), [true, true, false, false]);
    assert!(passes(json!({"name": "a", "uid": "3"})));
    assert!(passes(json!({"name": "b", "uid": "2", "deletionTimestamp": "2026-01-01T00:00:00Z"})));
    assert!(passes(b));
}

#[test]
fn annotations_keep_an_object_out() {
    let passes = |key: &str| {
        let machine: Machine = typed(json!({"metadata": {"annotations": {key: ""}}}));
        [Filter::not_paused(), Filter::not_externally_managed()].map(|filter| filter.passes(&machine))
    };
    assert_eq!(passes("cluster.x-k8s.io/paused"), [false, true]);
    assert_eq!(passes("cluster.x-k8s.io/managed-by"), [true, false]);
}

#[test]
fn a_watch_filter_is_one_label_value() {
    assert_eq!(watch::labelled("a").unwrap().label_selector.unwrap(), "cluster.x-k8s.io/watch-filter=a");
    assert_eq!(watch::labelled("").unwrap().label_selector, None);
    assert!(watch::labelled("a,b=c").unwrap_err().to_string().starts_with(r#"cannot filter by "a,b=c": "#));
}
