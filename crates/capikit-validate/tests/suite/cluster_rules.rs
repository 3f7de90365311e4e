//! What the recorded cases do not show of Cluster, ClusterClass and their templates.

use serde_json::{Value, json};

use crate::support::{findings, summary};

const NONE: [&str; 0] = [];

fn object(kind: &str, name: &str, spec: Value) -> Value {
    let metadata = json!({"name": name, "namespace": "demo"});
    json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": kind, "metadata": metadata, "spec": spec})
}

fn template(kind: &str) -> Value {
    json!({"templateRef": {"apiVersion": "acme.test/v1", "kind": kind, "name": "t"}})
}

fn class() -> Value {
    let worker =
        json!({"class": "general", "bootstrap": template("BootTemplate"), "infrastructure": template("BoxTemplate")});
    let spec = json!({
        "infrastructure": template("SiteTemplate"),
        "controlPlane": template("PlaneTemplate"),
        "workers": {"machineDeployments": [worker]},
    });
    object("ClusterClass", "grove", spec)
}

fn cluster(version: &str) -> Value {
    let spec = json!({
        "controlPlaneRef": {"apiGroup": "acme.test", "kind": "Plane", "name": "cp"},
        "topology": {"classRef": {"name": "grove"}, "version": version},
    });
    object("Cluster", "alder", spec)
}

fn plane(status: Value) -> Value {
    let (metadata, spec) = (json!({"name": "cp", "namespace": "demo"}), json!({"version": "v1.33.0"}));
    json!({"apiVersion": "acme.test/v1", "kind": "Plane", "metadata": metadata, "spec": spec, "status": status})
}

fn machine_spec(version: &str) -> Value {
    json!({
        "clusterName": "alder",
        "version": version,
        "bootstrap": {"dataSecretName": "s"},
        "infrastructureRef": {"apiGroup": "acme.test", "kind": "Box", "name": "b"},
    })
}

fn worker(kind: &str, version: &str) -> Value {
    let mut worker = object(kind, "w", json!({"clusterName": "alder", "template": {"spec": machine_spec(version)}}));
    worker["metadata"]["labels"] = json!({"topology.cluster.x-k8s.io/owned": ""});
    worker
}

fn messages(object: &Value, old: Option<&Value>, existing: &[Value]) -> String {
    Vec::from_iter(findings(object, old, existing).into_iter().map(|found| found.message)).join("\n")
}

/// What is said to an upgrade from v1.33.0 to v1.34.0. The control plane is settled unless `others` has another.
fn upgrade(others: &[Value]) -> String {
    let existing = [&[class(), plane(json!({"version": "v1.33.0"}))], others].concat();
    messages(&cluster("v1.34.0"), Some(&cluster("v1.33.0")), &existing)
}

fn patch_template(text: &str) -> String {
    let targets = json!({"infrastructureCluster": true});
    let mut class = class();
    class["spec"]["patches"] = json!([{"name": "p", "definitions": [{
        "selector": {"apiVersion": "acme.test/v1", "kind": "SiteTemplate", "matchResources": targets},
        "jsonPatches": [{"op": "add", "path": "/spec/a", "valueFrom": {"template": text}}],
    }]}]);
    messages(&class, None, &[])
}

fn name_template(text: &str) -> String {
    let mut class = class();
    class["spec"]["controlPlane"]["naming"] = json!({"template": text});
    messages(&class, None, &[])
}

#[track_caller]
fn assert_says(said: String, part: &str) {
    assert!(said.contains(part), "{said:?} lacks {part:?}");
}

#[test]
fn a_missing_class_warns_on_create_and_refuses_an_update() {
    let mut cluster = cluster("v1.33.0");
    cluster["spec"]["topology"]["controlPlane"] = json!({"healthCheck": {"checks": {"nodeStartupTimeoutSeconds": 5}}});
    let finding = "cluster/class-missing spec.topology.classRef.name";

    assert_eq!(summary(&cluster, None, &[]), [format!("warning {finding}")]);
    assert_eq!(summary(&cluster, Some(&cluster), &[]), [format!("error {finding}")]);
    assert_says(messages(&cluster, Some(&cluster), &[]), "ClusterClass demo/grove");
}

#[test]
fn an_update_names_the_object_that_it_misses() {
    let old = cluster("v1.33.0");
    assert_says(messages(&cluster("v1.34.0"), Some(&old), &[class()]), "Plane demo/cp was not found");

    let mut elsewhere = old.clone();
    elsewhere["spec"]["topology"]["classRef"]["namespace"] = json!("former");
    assert_says(messages(&old, Some(&elsewhere), &[class()]), "ClusterClass former/grove");
}

#[test]
fn the_list_of_a_control_planes_versions_wins_over_its_one_version() {
    let versions = json!([{"version": "v1.32.4"}, {"version": "v1.33.0"}]);
    assert_says(upgrade(&[plane(json!({"version": "v1.33.0", "versions": versions}))]), "still runs v1.32.4");
    assert_eq!(upgrade(&[plane(json!({"versions": [{"version": "v1.33.0"}]}))]), "");
}

#[test]
fn a_deployment_is_upgrading_while_a_kubelet_of_its_own_lags() {
    let mut deployment = worker("MachineDeployment", "1.33.0");
    deployment["spec"]["selector"] = json!({});
    let mut machine = object("Machine", "m", machine_spec("1.33.0"));
    machine["metadata"]["labels"] = json!({"cluster.x-k8s.io/deployment-name": "w"});
    assert_eq!(upgrade(&[deployment.clone(), machine.clone()]), "");

    machine["status"] = json!({"nodeInfo": {"kubeletVersion": "v1.32.4"}});
    assert_says(upgrade(&[deployment.clone(), machine.clone()]), "Machine m runs kubelet v1.32.4");

    machine["spec"]["clusterName"] = json!("birch");
    assert_eq!(upgrade(&[deployment, machine]), "");
}

#[test]
fn a_pool_is_upgrading_while_its_template_or_a_node_lags() {
    assert_says(upgrade(&[worker("MachinePool", "v1.32.4")]), "MachinePool w");

    let mut pool = worker("MachinePool", "v1.33.0");
    assert_eq!(upgrade(&[pool.clone()]), "");
    pool["status"] = json!({"versions": [{"version": "v1.32.4"}]});
    assert_says(upgrade(&[pool]), "a Node has v1.32.4");
}

#[test]
fn cidrs_are_read_as_go_reads_them() {
    let verdict = |block| {
        let mut cluster = cluster("v1.33.0");
        cluster["spec"]["clusterNetwork"] = json!({"pods": {"cidrBlocks": [block]}});
        summary(&cluster, None, &[class()])
    };
    for block in ["10.0.0.1/008", "::ffff:10.0.0.0/104", "fd00::/0064"] {
        assert_eq!(verdict(block), NONE, "{block}");
    }
    for block in ["10.0.0.0/+8", "10.0.0.0/", "010.0.0.0/8", "10.0.0.0/33", "fe80::%eth0/64"] {
        assert_eq!(verdict(block), ["error cluster/cidr spec.clusterNetwork.pods.cidrBlocks[0]"], "{block}");
    }
}

#[test]
fn a_repeated_worker_name_is_reported_once() {
    let (mut cluster, entry) = (cluster("v1.33.0"), json!({"name": "w", "class": "general"}));
    cluster["spec"]["topology"]["workers"] = json!({"machineDeployments": [entry, entry]});
    let found = summary(&cluster, None, &[class()]);
    assert_eq!(found.len(), 1, "{found:?}");
}

#[test]
fn a_class_keeps_the_versions_of_its_own_clusters_however_they_are_written() {
    let mut class = class();
    class["spec"]["kubernetesVersions"] = json!(["v1.33.0"]);
    let mut foreign = cluster("v1.30.0");
    foreign["metadata"]["namespace"] = json!("other");
    assert_eq!(summary(&class, Some(&class), &[cluster("1.33.0"), foreign.clone()]), NONE);

    foreign["spec"]["topology"]["classRef"]["namespace"] = json!("demo");
    assert_says(messages(&class, Some(&class), &[foreign]), "must list v1.30.0 while Clusters run it: other/alder");
}

#[test]
fn builds_are_ordered_by_number_and_in_any_order_by_word() {
    let in_order = |builds: [&str; 2]| {
        let mut class = class();
        class["spec"]["kubernetesVersions"] = json!(builds.map(|build| format!("v1.33.0{build}")));
        summary(&class, None, &[]).is_empty()
    };
    for builds in [["+a.9", "+a.10"], ["+b", "+a"], ["+a", "+b"], ["+1", "+a"], ["", "+a"], ["+a", "+a.1"]] {
        assert!(in_order(builds), "{builds:?}");
    }
    for builds in [["+a.10", "+a.9"], ["+a", "+1"], ["+a", ""], ["+a.01", "+a.1"]] {
        assert!(!in_order(builds), "{builds:?}");
    }
}

#[test]
fn else_with_follows_with_only() {
    assert_eq!(patch_template("{{ with .a }}a{{ else with .b }}b{{- else with .c -}}c{{ else }}d{{- end -}}"), "");
    assert_says(name_template(r#"{{with ""}}a{{else with "B"}}{{.}}{{else}}c{{end}}d"#), r#"names like "Bd""#);
    assert_says(patch_template("{{ if .a }}{{ else with .b }}{{ end }}"), "is not a Go template");
    assert_says(patch_template("{{ with .a }}{{ else with .b }}{{ end }}{{ end }}"), "is not a Go template");
}

#[test]
fn literals_have_the_escapes_of_go() {
    assert_eq!(patch_template(r#"{{ regexMatch `^\d+\.` "\\" }}{{ print "\a\101\u00e9\"" '\\' '\'' '"' }}"#), "");
    assert_eq!(name_template(r#"{{ "\x61\055\u0062" }}"#), "");
    for text in [r#"{{ "\d" }}"#, r#"{{ "\xé" }}"#, r#"{{ "\'" }}"#] {
        assert_says(patch_template(text), "unknown escape");
    }
    assert_says(patch_template(r#"{{ "\"#), "is never closed");
}

#[test]
fn a_syntax_error_has_its_line_and_no_string() {
    let said = patch_template("a\n{{ end \"hunter2\" }}");
    assert_eq!(said, "is not a Go template: line 2: a string is out of place");
}

#[test]
fn nesting_is_bounded_and_what_is_within_the_bound_fits_the_stack() {
    let parentheses = |depth| format!("{{{{{}1{}}}}}", "(".repeat(depth), ")".repeat(depth));
    let arms = |count| format!("{{{{if 0}}}}{}{{{{end}}}}", "{{else if 0}}".repeat(count));
    let blocks = |depth, inner: &str| format!("{}{inner}{}", "{{if 1}}".repeat(depth), "{{end}}".repeat(depth));

    for text in [parentheses(100), arms(700), blocks(63, &parentheses(37))] {
        assert_eq!(patch_template(&text), "");
    }
    for text in [parentheses(101), parentheses(5000), blocks(64, &parentheses(37)), blocks(101, "")] {
        assert_says(patch_template(&text), "levels deep");
    }
    let quoted = "(".repeat(200);
    assert_eq!(patch_template(&format!("{quoted}{{{{/* {quoted} */}}}}{{{{ \"}}}}{quoted}\" }}}}")), "");
}

#[test]
fn a_name_template_cannot_run_away() {
    let deep = format!("{}1{}", "(".repeat(99), ")".repeat(99));
    for text in [
        "{{range 999}}{{range 999}}{{range 999}}{{end}}{{end}}{{end}}",
        &format!(r#"{{{{define "a"}}}}{{{{$x := {deep}}}}}{{{{template "a"}}}}{{{{end}}}}{{{{template "a"}}}}"#),
        r#"{{$x := "a"}}{{range 99}}{{$x = print $x $x}}{{end}}"#,
        r#"{{range 999}}aaaaaaaaaaaaaaaa{{end}}"#,
    ] {
        assert_says(name_template(text), "cannot be run");
    }
}

#[test]
fn a_name_template_may_index_a_missing_key_and_not_access_one() {
    assert_eq!(name_template(r#"{{ or (index . "cluster" "zone") .cluster.name }}"#), "");
    assert_says(name_template("{{ or .cluster.zone .cluster.name }}"), "zone");
}

fn patched_class(patch: Value) -> Value {
    let template = |kind| json!({"templateRef": {"apiVersion": "example.com/v1", "kind": kind, "name": "t"}});
    let spec = json!({"infrastructure": template("NetTemplate"), "controlPlane": template("PlaneTemplate"), "patches": [patch]});
    object("ClusterClass", "k", spec)
}

#[test]
fn references_and_selectors_that_lag_behind_their_template_warn() {
    let selector =
        json!({"apiVersion": "example.com/v1", "kind": "PlaneTemplate", "matchResources": {"controlPlane": true}});
    let definition = json!({"selector": selector, "jsonPatches": [{"op": "remove", "path": "/spec/a"}]});
    let class = patched_class(json!({"name": "p", "definitions": [definition]}));
    let template = |version| [json!({"apiVersion": version, "kind": "PlaneTemplate", "metadata": {"name": "t"}})];
    assert_eq!(summary(&class, None, &template("example.com/v1")), NONE);
    assert_eq!(
        summary(&class, None, &template("example.com/v2")),
        [
            "warning clusterclass/template-version spec.controlPlane.templateRef.apiVersion",
            "warning clusterclass/template-version spec.patches[0].definitions[0].selector.apiVersion",
        ]
    );
}

#[test]
fn an_empty_list_of_definitions_counts_as_present() {
    let mut patch = json!({"name": "p", "definitions": []});
    assert_eq!(summary(&patched_class(patch.clone()), None, &[]), NONE);
    patch["external"] = json!({"generatePatchesExtension": "a"});
    assert!(
        summary(&patched_class(patch), None, &[])[0].starts_with("error clusterclass/patch-definitions-or-external")
    );
}
