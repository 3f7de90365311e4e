//! Validating a repository: which related object and which old object each object is checked against.

use capikit_manifest::Validation;
use capikit_validate::Validator;

use crate::tree::Tree;

const HEAD: &str = "apiVersion: cluster.x-k8s.io/v1beta2";

/// The class `base`, which offers one version.
fn class(version: &str) -> String {
    format!(
        "{HEAD}\nkind: ClusterClass\nmetadata: {{name: base}}\nspec:
  kubernetesVersions: [{version}]
  infrastructure: {{templateRef: {{apiVersion: a.test/v1, kind: NetTemplate, name: t}}}}
  controlPlane: {{templateRef: {{apiVersion: a.test/v1, kind: PlaneTemplate, name: t}}}}\n"
    )
}

fn cluster(version: &str) -> String {
    format!(
        "{HEAD}\nkind: Cluster\nmetadata: {{name: edge}}\nspec: {{topology: {{classRef: {{name: base}}, version: {version}}}}}\n"
    )
}

fn deployment(metadata: &str, cluster: &str, version: &str) -> String {
    format!(
        "{HEAD}\nkind: MachineDeployment\nmetadata: {{{metadata}}}\nspec:
  clusterName: {cluster}
  selector: {{}}
  template:
    spec:
      clusterName: {cluster}
      version: {version}
      bootstrap: {{dataSecretName: join}}
      infrastructureRef: {{apiGroup: a.test, kind: BoxTemplate, name: t}}\n"
    )
}

/// A control plane Machine of the Cluster `edge`.
fn plane(name: &str) -> String {
    format!(
        "{HEAD}\nkind: Machine\nmetadata: {{name: {name}, labels: {{cluster.x-k8s.io/control-plane: ''}}}}\nspec:
  clusterName: edge
  version: v1.33.0
  bootstrap: {{dataSecretName: join}}
  infrastructureRef: {{apiGroup: a.test, kind: Box, name: t}}\n"
    )
}

/// The file and the rule of each finding, when the files under `new` replace those under `old`.
fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let (tree, validator) = (Tree::of(files), Validator::cluster_api());
    let has_old = files.iter().any(|(name, _)| name.starts_with("old/"));
    let (old, new) = (tree.read(if has_old { &["old"] } else { &[] }), tree.read(&["new"]));
    let report = old.manifests.iter().fold(Validation::new(&validator), Validation::old).report(&new);
    let lines = report.findings.iter().map(|finding| {
        let file = finding.file.as_ref().unwrap().to_string();
        format!("{} {}", tree.name(file.as_ref()), finding.rule.as_ref().unwrap())
    });
    lines.collect()
}

#[test]
fn each_environment_has_its_own_class() {
    let ([old_class, new_class], [old, new]) = (["v1.32.0", "v1.33.0"].map(class), ["v1.32.0", "v1.33.0"].map(cluster));
    let mut files = vec![
        ("new/dev/classes/class.yaml", &*new_class),
        ("new/dev/edge/cluster.yaml", &new),
        ("new/prod/class.yaml", &old_class),
        ("new/prod/cluster.yaml", &old),
    ];
    assert_eq!(findings(&files), [""; 0]);

    files.push(("new/qa/cluster.yaml", &old));
    assert_eq!(findings(&files), ["new/qa/cluster.yaml manifest/ambiguous"]);
    // A directory above comes before those beside it.
    files.push(("new/class.yaml", &new_class));
    assert_eq!(findings(&files), ["new/qa/cluster.yaml cluster/version-not-in-class"]);
}

#[test]
fn files_share_the_members_of_a_large_cluster_only_if_they_see_the_same() {
    let workers = |version| {
        let one = |number| deployment(&format!("name: pool-{number}"), "edge", version);
        Vec::from_iter((0..20).map(one)).join("---\n")
    };
    let (fitting, behind) = (workers("v1.33.0"), workers("v1.28.0"));
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(plane);
    let mut found = findings(&[
        ("new/dev/plane.yaml", &a),
        ("new/dev/workers.yaml", &fitting),
        ("new/prod/all.yaml", &format!("{b}---\n{fitting}")),
        ("new/prod/deep/down/plane.yaml", &c),
        ("new/prod/plane.yaml", &d),
        ("new/prod/workers.yaml", &behind),
        ("new/qa/plane.yaml", &e),
        ("new/workers.yaml", &fitting),
    ]);
    found.retain(|finding| finding.ends_with(" machine/version-skew"));
    assert_eq!(
        found,
        ["new/prod/deep/down/plane.yaml machine/version-skew", "new/prod/plane.yaml machine/version-skew"]
    );
}

#[test]
fn each_of_many_files_that_define_the_same_member_sees_its_own() {
    let file = |number: usize| {
        let worker = match number {
            3 => deployment("name: pool", "edge", "v1.28.0"),
            5 => deployment("name: pool", "core", "v1.28.0"),
            _ => deployment("name: pool", "edge", "v1.33.0"),
        };
        (format!("new/{number}.yaml"), format!("{}---\n{worker}", plane(&format!("plane-{number}"))))
    };
    let files = Vec::from_iter((0..20).map(file));
    let mut found = findings(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))));
    found.retain(|finding| finding.ends_with(" machine/version-skew"));
    assert_eq!(found, ["new/3.yaml machine/version-skew"]);
}

#[test]
fn equal_copies_are_no_ambiguity() {
    let (class, cluster) = (class("v1.33.0"), cluster("v1.33.0"));
    assert_eq!(findings(&[("new/a/c.yaml", &class), ("new/b/c.yaml", &class), ("new/c/e.yaml", &cluster)]), [""; 0]);
}

#[test]
fn the_update_of_a_class_sees_only_the_clusters_of_its_environment() {
    let ([old_class, new_class], [old, new]) = (["v1.32.0", "v1.33.0"].map(class), ["v1.32.0", "v1.33.0"].map(cluster));
    let other = old.replace("edge", "core");
    let files = [
        ("old/dev/class.yaml", &*old_class),
        ("new/dev/class.yaml", &new_class),
        ("new/dev/cluster.yaml", &new),
        ("new/prod/class.yaml", &old_class),
        ("new/prod/cluster.yaml", &other),
    ];
    assert_eq!(findings(&files), [""; 0]);
}

#[test]
fn an_old_object_is_matched_in_the_same_directory_of_its_own_tree() {
    let [edge, core] = ["edge", "core"].map(|cluster| deployment("name: web", cluster, "v1.33.0"));
    let mut files = vec![
        ("old/dev/web.yaml", &*edge),
        ("old/prod/web.yaml", &core),
        ("new/dev/renamed.yaml", &edge),
        ("new/prod/web.yaml", &core),
        // A new environment replaces nothing.
        ("new/qa/web.yaml", &core),
    ];
    assert_eq!(findings(&files), [""; 0]);

    files[3].1 = &edge;
    assert!(findings(&files).iter().all(|line| line.starts_with("new/prod/web.yaml machinedeployment/")));
    assert!(!findings(&files).is_empty());
}

#[test]
fn a_missing_namespace_matches_any_and_two_namespaces_must_agree() {
    let old = |metadata| deployment(metadata, "edge", "v1.33.0");
    let new = |metadata| deployment(metadata, "core", "v1.33.0");
    let [bare, fleet, other] = ["name: web", "name: web, namespace: fleet", "name: web, namespace: other"];
    let check = |old: &str, new: &str| findings(&[("old/a.yaml", old), ("new/b.yaml", new)]);

    for (before, after) in [(bare, fleet), (fleet, bare), (bare, bare), (fleet, fleet)] {
        assert!(check(&old(before), &new(after))[0].contains("machinedeployment/"), "{before} to {after}");
    }
    assert_eq!(check(&old(other), &new(fleet)), ["old/a.yaml manifest/old-unmatched"]);
    let both = format!("{}---\n{}", new(fleet), new(other));
    assert_eq!(check(&both, &new(bare)), ["new/b.yaml manifest/ambiguous"]);
}

#[test]
fn an_old_object_is_compared_with_the_defaults_that_a_cluster_gave_it() {
    let variable = "  variables:
  - name: net
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties: {id: {type: integer}, ipv6: {type: boolean, default: false}}
        x-kubernetes-validations: [{rule: self == oldSelf}]\n";
    let class = class("v1.33.0") + variable;
    let with_id = |id| cluster(&format!("v1.33.0, variables: [{{name: net, value: {{id: {id}}}}}]"));
    let check = |new: &str| findings(&[("old/e.yaml", &with_id(1)), ("new/c.yaml", &class), ("new/e.yaml", new)]);

    assert_eq!(check(&with_id(1)), [""; 0]);
    assert_eq!(check(&with_id(1).replace("name: edge", "name: edge, labels: {a: b}")), [""; 0]);
    assert_eq!(check(&with_id(2)).len(), 1);
}

#[test]
fn an_unchanged_object_keeps_only_its_own_faults() {
    let valid = cluster("v1.33.0");
    assert_eq!(findings(&[("old/e.yaml", &valid), ("new/e.yaml", &valid)]), ["new/e.yaml cluster/class-missing"]);
    let invalid = deployment("name: web", "edge", "latest");
    assert_eq!(findings(&[("old/a.yaml", &invalid), ("new/a.yaml", &invalid)]), findings(&[("new/a.yaml", &invalid)]));
}
