//! What the recorded cases do not show about the kinds that have no topology.

use capikit_validate::{Objects, Validator};
use serde_json::{Value, json};

use crate::support::{findings, summary};

const NONE: [&str; 0] = [];
const MIN_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
const MAX_SIZE: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";

fn object(api_version: &str, kind: &str, spec: Value) -> Value {
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "name": "a" }, "spec": spec })
}

fn infrastructure() -> Value {
    json!({ "apiGroup": "infra.example", "kind": "BoxTemplate", "name": "a" })
}

fn workers(kind: &str) -> Value {
    let machine =
        json!({ "clusterName": "a", "bootstrap": { "dataSecretName": "a" }, "infrastructureRef": infrastructure() });
    let spec = json!({ "clusterName": "a", "selector": {}, "template": { "spec": machine } });
    object("cluster.x-k8s.io/v1beta2", kind, spec)
}

fn control_plane(config: Value) -> Value {
    let machines = json!({ "spec": { "infrastructureRef": infrastructure() } });
    let spec = json!({ "version": "v1.33.0", "machineTemplate": machines, "kubeadmConfigSpec": config });
    object("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlane", spec)
}

fn control_plane_template(spec: Value) -> Value {
    let spec = json!({ "template": { "spec": spec } });
    object("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlaneTemplate", spec)
}

fn defaulted(object: &Value, old: Option<&Value>) -> Option<Value> {
    Validator::cluster_api().admit(object, old, &Objects::default()).unwrap().defaulted
}

#[test]
fn an_inverted_autoscaler_range_tries_the_minimum_first() {
    let mut set = workers("MachineSet");
    set["metadata"]["annotations"] = json!({ MIN_SIZE: "5", MAX_SIZE: "2" });
    for (stored, expected) in [(3, 5), (5, 2), (9, 2)] {
        let mut old = set.clone();
        old["spec"]["replicas"] = stored.into();
        assert_eq!(defaulted(&set, Some(&old)).unwrap()["spec"]["replicas"], expected, "from {stored}");
    }
}

#[test]
fn both_unreadable_autoscaler_sizes_are_reported() {
    let mut deployment = workers("MachineDeployment");
    deployment["metadata"]["annotations"] = json!({ MIN_SIZE: "one", MAX_SIZE: "2147483648" });
    let expected = [MIN_SIZE, MAX_SIZE]
        .map(|key| format!("error machinedeployment/autoscaler-annotation-integer metadata.annotations[{key}]"));
    assert_eq!(summary(&deployment, None, &[]), expected);
    assert_eq!(defaulted(&deployment, None), None);
}

#[test]
fn a_selector_that_misses_the_template_names_the_label() {
    let mut set = workers("MachineSet");
    set["spec"]["selector"] = json!({ "matchLabels": { "tier": "gpu" } });
    let [finding] = &findings(&set, None, &[])[..] else { panic!("expected one finding") };
    assert_eq!(finding.rule, "machineset/selector-matches-template");
    assert!(finding.message.ends_with("set `tier: gpu`"), "{finding}");
}

#[test]
fn kubeadm_rules_take_the_id_and_path_of_the_kind_that_embeds_them() {
    let plane = control_plane(json!({ "files": [{ "path": "/a" }, { "path": "/b" }, { "path": "/a" }] }));
    let expected = "error kubeadmcontrolplane/file-path-unique spec.kubeadmConfigSpec.files[2].path";
    assert_eq!(summary(&plane, None, &[]), [expected]);
}

#[test]
fn a_malformed_token_is_not_quoted() {
    let spec = json!({ "initConfiguration": { "bootstrapTokens": [{ "token": "hunter.two" }] } });
    let found = findings(&object("bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", spec), None, &[]);
    assert_eq!(Vec::from_iter(found.iter().map(|finding| &finding.rule)), ["kubeadmconfig/bootstrap-token"]);
    assert!(!format!("{found:?}").contains("hunter"));
}

#[test]
fn an_older_version_needs_a_whole_secret_reference_too() {
    let spec = json!({ "files": [{ "path": "/a", "contentFrom": { "secret": { "name": "a", "key": "" } } }] });
    let config = object("bootstrap.cluster.x-k8s.io/v1alpha4", "KubeadmConfig", spec);
    let expected = "error kubeadmconfig/secret-reference spec.files[0].contentFrom.secret.key";
    assert!(summary(&config, None, &[]).iter().any(|found| found == expected));
}

#[test]
fn a_surge_that_is_text_is_read_as_go_reads_it() {
    for (surge, severity) in [("1", None), ("50%", Some("warning")), ("99999999999999999999", Some("error"))] {
        let mut plane = control_plane(json!({ "verbosity": 1 }));
        plane["spec"]["replicas"] = 3.into();
        plane["spec"]["rollout"] = json!({ "strategy": { "rollingUpdate": { "maxSurge": surge } } });
        let at = "kubeadmcontrolplane/max-surge spec.rollout.strategy.rollingUpdate.maxSurge";
        assert_eq!(summary(&plane, None, &[]), Vec::from_iter(severity.map(|severity| format!("{severity} {at}"))));
    }
}

fn with_coredns(tag: &str) -> Value {
    control_plane(json!({ "clusterConfiguration": { "dns": { "imageTag": tag } } }))
}

#[test]
fn coredns_moves_forward_between_known_releases() {
    let rule = "kubeadmcontrolplane/coredns-migration spec.kubeadmConfigSpec.clusterConfiguration.dns.imageTag";
    for (from, to, severity) in [
        ("v1.9.4", "v1.14.4", None),
        ("v1.14.1", "v1.14.6", None),
        ("v9.9.9", "v9.9.9_vendor.2", None),
        ("v1.11.1", "v1.11.2", Some("error")),
        ("v1.8.1", "v1.9.0", Some("error")),
        ("v1.10.0", "v1.9.4", Some("error")),
        ("latest", "v1.9.4", Some("error")),
        // Past the end of the table, only what no later table could allow is an error.
        ("v1.14.6", "v1.14.7", Some("warning")),
        ("v1.14.7", "v1.15.0", Some("warning")),
        ("v1.14.6", "v2.0.0", Some("warning")),
        ("v1.8.1", "v1.15.0", Some("error")),
        ("v1.15.0", "v1.14.6", Some("error")),
        ("v1.15.1", "v1.15.0", Some("error")),
    ] {
        let expected = Vec::from_iter(severity.map(|severity| format!("{severity} {rule}")));
        assert_eq!(summary(&with_coredns(to), Some(&with_coredns(from)), &[]), expected, "{from} to {to}");
    }
}

#[test]
fn a_coredns_release_past_the_table_is_named_as_such() {
    let found = findings(&with_coredns("v1.15.0"), Some(&with_coredns("v1.14.1")), &[]);
    assert!(found[0].message.starts_with("CoreDNS 1.15.0 is newer than 1.14.6"), "{found:?}");
}

#[test]
fn the_largest_stored_version_does_not_overflow() {
    let plane = control_plane(json!({ "verbosity": 1 }));
    let mut old = plane.clone();
    old["spec"]["version"] = format!("v1.{}.0", u64::MAX).into();
    assert_eq!(summary(&plane, Some(&old), &[]), ["warning kubeadmcontrolplane/version-skew spec.version"]);
}

#[test]
fn a_template_without_a_strategy_is_warned_of_its_certificates() {
    let cluster = json!({ "certificateValidityPeriodDays": 400, "caCertificateValidityPeriodDays": 300 });
    let template = control_plane_template(json!({ "kubeadmConfigSpec": { "clusterConfiguration": cluster } }));
    let at = "spec.template.spec.kubeadmConfigSpec.clusterConfiguration.certificateValidityPeriodDays";
    assert_eq!(
        summary(&template, None, &[]),
        [format!("warning kubeadmcontrolplanetemplate/certificate-validity {at}")]
    );
}

#[test]
fn an_update_of_a_template_names_what_changed_and_checks_nothing_else() {
    let with_verbosity = |verbosity: i32| {
        let config = json!({ "verbosity": verbosity, "files": [{ "path": "/a" }, { "path": "/a" }] });
        control_plane_template(json!({ "kubeadmConfigSpec": config }))
    };
    let expected = "error kubeadmcontrolplanetemplate/spec-immutable spec.template.spec.kubeadmConfigSpec.verbosity";
    assert_eq!(summary(&with_verbosity(2), Some(&with_verbosity(1)), &[]), [expected]);
}

#[test]
fn a_missing_claim_is_a_warning_on_create() {
    let spec =
        json!({ "claimRef": { "name": "a" }, "poolRef": infrastructure(), "address": "fe80::1%eth0", "prefix": 64 });
    let ip = object("ipam.cluster.x-k8s.io/v1beta2", "IPAddress", spec);
    let claim = object("ipam.cluster.x-k8s.io/v1beta2", "IPAddressClaim", json!({ "poolRef": infrastructure() }));
    assert_eq!(summary(&ip, None, &[]), ["warning ipaddress/pool-matches-claim spec.claimRef.name"]);
    assert_eq!(summary(&ip, None, &[claim]), NONE);
    assert_eq!(summary(&ip, Some(&ip), &[]), NONE);
}

#[test]
fn urls_are_read_as_go_reads_them() {
    let check = |urls: &[&str], expected: &[&str]| {
        for url in urls {
            let spec = json!({ "clientConfig": { "url": url } });
            let config = object("runtime.cluster.x-k8s.io/v1beta2", "ExtensionConfig", spec);
            assert_eq!(summary(&config, None, &[]), expected, "{url}");
        }
    };
    check(&["https://[::1]:8443/a b", "https://[fe80::1%25eth0]", "https://a:/?%", "https://u%40:p@é%C3%A9"], &[]);
    check(&["https://", "https:%", "https:/a"], &["warning extensionconfig/url spec.clientConfig.url"]);
    check(
        &["https://a:b", "https://[::1", "https://[192.0.2.1]", "https://a#b", "https://%41", "https://u u@a", "/a"],
        &["error extensionconfig/url spec.clientConfig.url"],
    );
}

#[test]
fn defaulting_an_older_version_writes_what_its_schema_requires() {
    let reference = json!({ "apiVersion": "infra.example/v1", "kind": "BoxTemplate", "name": "a" });
    let plane = json!({ "version": "v1.33.0", "machineTemplate": { "infrastructureRef": reference } });
    let machine = json!({ "clusterName": "a", "bootstrap": { "dataSecretName": "a" } });
    let pool = json!({ "clusterName": "a", "template": { "spec": machine } });
    let conditions = json!([{ "type": "Ready", "status": "False" }]);
    let health =
        json!({ "clusterName": "a", "selector": { "matchLabels": { "a": "b" } }, "unhealthyConditions": conditions });
    for older in [
        object("controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlPlane", plane),
        object("cluster.x-k8s.io/v1beta1", "MachinePool", pool),
        object("cluster.x-k8s.io/v1beta1", "MachineHealthCheck", health),
    ] {
        assert_eq!(summary(&older, None, &[]), NONE);
    }
}
