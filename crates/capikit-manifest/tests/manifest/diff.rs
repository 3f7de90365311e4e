//! Comparing two sets of files: each kind of edit to the sample fleet gets the right effect and the right line.

use std::{fs, path::Path};

use capikit_manifest::{Diff, DiffFormat, DiffReport, FileChange, Manifest, Migration};
use capikit_render::diff::Effect;
use capikit_validate::Validator;

use crate::tree::Tree;

const FLEET: [&str; 4] = ["class.yaml", "clusters.yaml", "crds.yaml", "templates.yaml"];

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/samples").join(name)).unwrap()
}

/// In a file, the last place with the first text gets the second.
type Edit<'a> = (&'a str, &'a str, &'a str);

/// The folders `old` and `new` in a tree, and their diff.
struct Compared {
    tree: Tree,
    report: DiffReport,
}

impl Compared {
    fn files(files: &[(&str, &str)]) -> Self {
        let (tree, validator) = (Tree::of(files), Validator::cluster_api());
        let with = if tree.at("with").exists() { tree.read(&["with"]).manifests } else { Vec::new() };
        let report =
            with.iter().fold(Diff::new(&validator), Diff::related).run(&tree.read(&["old"]), &tree.read(&["new"]));
        Self { tree, report }
    }

    /// The sample fleet with the edits `both` on either side, and `edits` on the new one.
    fn fleet_with(both: &[Edit<'_>], edits: &[Edit<'_>]) -> Self {
        let edited = |name: &str, text: String, edits: &[Edit<'_>]| {
            edits.iter().filter(|(file, ..)| *file == name).fold(text, |text, (_, from, to)| {
                let (before, after) = text.rsplit_once(from).unwrap_or_else(|| panic!("{name} has no {from}"));
                [before, to, after].concat()
            })
        };
        let files = Vec::from_iter(FLEET.into_iter().flat_map(|name| {
            let old = edited(name, sample(&format!("fleet/{name}")), both);
            [(format!("new/{name}"), edited(name, old.clone(), edits)), (format!("old/{name}"), old)]
        }));
        Self::files(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))))
    }

    fn fleet(edits: &[Edit<'_>]) -> Self {
        Self::fleet_with(&[], edits)
    }

    /// Each distinct cause of an effect, as its file and the text of its line.
    fn causes(&self, effect: Effect) -> Vec<String> {
        let describe = |one: &FileChange| {
            let file = one.file.to_string();
            let (name, line) = (self.tree.name(Path::new(&file)), one.position.unwrap().line);
            format!("{name}: {}", self.tree.text(name).lines().nth(line - 1).unwrap().trim())
        };
        let mut causes =
            Vec::from_iter(self.report.changes.iter().filter(|one| one.change.effect == effect).map(describe));
        causes.sort();
        causes.dedup();
        causes
    }

    #[track_caller]
    fn assert(&self, headline: &str, effect: Effect, causes: &[&str]) {
        let text = DiffFormat::Text.render(&self.report);
        assert_eq!(self.report.to_string(), headline, "{text}");
        assert_eq!(self.causes(effect), causes, "{text}");
    }
}

#[test]
fn an_edited_patch_rolls_the_clusters_that_it_is_enabled_for() {
    Compared::fleet(&[("class.yaml", "}}/kubernetes", "}}/mirror")]).assert(
        "Replaces 3 machines in 1 cluster",
        Effect::Rollout,
        &[r#"new/class.yaml: template: "{{ .registry }}/mirror""#],
    );
}

#[test]
fn an_edited_condition_is_the_cause_of_what_its_patch_no_longer_does() {
    Compared::fleet(&[("class.yaml", "if .registry", "if false")]).assert(
        "Replaces 3 machines in 1 cluster",
        Effect::Rollout,
        &[r#"new/class.yaml: enabledIf: "{{ if false }}true{{ end }}""#],
    );
}

#[test]
fn a_variable_is_the_cause_wherever_it_is_written() {
    let (region, cores) = ("    - {name: region, value: north}\n", "    - {name: workerCores, value: 8}\n");
    let registry = "    - {name: registry, value: registry.example.com}\n";
    let with_cores = [region, cores].concat();
    for (edit, machines, cause) in [
        (
            ("clusters.yaml", "value: 32", "value: 48"),
            "10 machines in 1 cluster",
            "new/clusters.yaml: - {name: workerCores, value: 48}",
        ),
        (
            ("clusters.yaml", region, &*with_cores),
            "2 machines in 1 cluster",
            "new/clusters.yaml: - {name: workerCores, value: 8}",
        ),
        (
            ("clusters.yaml", registry, ""),
            "3 machines in 1 cluster",
            "old/clusters.yaml: - {name: registry, value: registry.example.com}",
        ),
        (
            ("class.yaml", "default: 4", "default: 6"),
            "7 machines in 2 clusters",
            "new/class.yaml: openAPIV3Schema: {type: integer, default: 6}",
        ),
    ] {
        Compared::fleet(&[edit]).assert(&format!("Replaces {machines}"), Effect::Rollout, &[cause]);
    }
}

#[test]
fn a_new_variable_is_the_cause_of_a_patch_that_it_switches_off() {
    let region = "    - {name: region, value: north}\n";
    let edit = ("clusters.yaml", region, &*[region, "    - {name: registry, value: a}\n"].concat());
    let both =
        [("class.yaml", "if .registry", "if not .registry"), ("class.yaml", "{{ .registry }}/", "a.example.com/")];
    let causes = ["new/clusters.yaml: - {name: registry, value: a}"];
    Compared::fleet_with(&both, &[edit]).assert("Replaces 1 machine in 1 cluster", Effect::Rollout, &causes);
}

#[test]
fn writing_out_the_default_of_a_variable_is_no_change() {
    let edit = (
        "clusters.yaml",
        "    - {name: region, value: north}",
        "    - {name: workerCores, value: 4}\n    - {name: region, value: north}",
    );
    assert_eq!(Compared::fleet(&[edit]).report.to_string(), "No change");
}

#[test]
fn a_machine_template_rolls_its_machines_whether_it_is_edited_or_replaced() {
    let image = ("templates.yaml", "debian-13", "debian-14");
    let (headline, causes) = ("Replaces 17 machines in 2 clusters", ["new/templates.yaml: image: debian-14"]);
    Compared::fleet(&[image]).assert(headline, Effect::Rollout, &causes);

    let renames = ["templates.yaml", "class.yaml"].map(|file| (file, "name: general", "name: general-2"));
    let headline = format!("{headline}; 1 object is deleted");
    Compared::fleet(&[image, renames[0], renames[1]]).assert(&headline, Effect::Rollout, &causes);
    Compared::fleet(&renames).assert("Replaces no machine; 1 object is deleted", Effect::Rollout, &[]);
}

#[test]
fn a_field_of_a_template_that_a_patch_overwrites_rolls_nothing() {
    let compared = Compared::fleet(&[("templates.yaml", "cores: 2", "cores: 3")]);
    compared.assert("Replaces no machine", Effect::InPlace, &["new/templates.yaml: cores: 3"]);
}

#[test]
fn a_label_is_passed_on_in_place() {
    let compared = Compared::fleet(&[(
        "clusters.yaml",
        "replicas: 10\n",
        "replicas: 10\n        metadata: {labels: {tier: low}}\n",
    )]);
    compared.assert("Replaces no machine", Effect::InPlace, &["new/clusters.yaml: metadata: {labels: {tier: low}}"]);
    assert!(compared.report.changes.iter().any(|one| one.change.object.kind == "MachineDeployment"));
}

#[test]
fn a_label_in_the_spec_of_a_template_rotates_it() {
    let edit = (
        "templates.yaml",
        "    spec:\n      preKubeadm",
        "    metadata: {labels: {a: b}}\n    spec:\n      preKubeadm",
    );
    let causes = ["new/templates.yaml: metadata: {labels: {a: b}}"];
    Compared::fleet(&[edit]).assert("Replaces 17 machines in 2 clusters", Effect::Rollout, &causes);
}

#[test]
fn workers_are_scaled_created_and_deleted() {
    let scaled = Compared::fleet(&[("clusters.yaml", "replicas: 10", "replicas: 12")]);
    scaled.assert("Replaces no machine", Effect::Scale, &["new/clusters.yaml: replicas: 12"]);

    let renamed = Compared::fleet(&[("clusters.yaml", "name: web, replicas: 5", "name: front, replicas: 5")]);
    assert_eq!(renamed.causes(Effect::Created), ["new/clusters.yaml: - {class: general, name: front, replicas: 5}"]);
    assert_eq!(renamed.causes(Effect::Deleted), ["old/clusters.yaml: - {class: general, name: web, replicas: 5}"]);
}

#[test]
fn an_upgrade_rolls_all_but_the_workers_that_are_pinned_or_held() {
    let (upgrade, causes) =
        (("clusters.yaml", "v1.34.1\n    c", "v1.34.2\n    c"), ["new/clusters.yaml: version: v1.34.2"]);
    let [pin, defer, hold] = [
        "version: v1.34.1",
        "metadata: {annotations: {topology.cluster.x-k8s.io/defer-upgrade: ''}}",
        "metadata: {annotations: {topology.cluster.x-k8s.io/hold-upgrade-sequence: ''}}",
    ]
    .map(|field| format!("replicas: 5, {field}"));
    for (web, machines) in [("replicas: 5", 18), (&pin, 13), (&defer, 13), (&hold, 3)] {
        let compared = Compared::fleet_with(&[("clusters.yaml", "replicas: 5", web)], &[upgrade]);
        compared.assert(&format!("Replaces {machines} machines in 1 cluster"), Effect::Rollout, &causes);
    }

    let released =
        Compared::fleet_with(&[("clusters.yaml", "replicas: 5", &defer)], &[("clusters.yaml", &defer, "replicas: 5")]);
    assert_eq!(
        released.causes(Effect::Unknown),
        [format!("old/clusters.yaml: - {{class: general, name: web, {defer}}}")]
    );
}

#[test]
fn a_whole_number_of_machines_may_have_a_decimal_point() {
    let old = sample("cluster-v1beta1.yaml").replace("replicas: 3", "replicas: 3.0");
    let compared = Compared::files(&[("old/c.yaml", &old), ("new/c.yaml", &old.replace("\"30\"", "\"60\""))]);
    assert_eq!(compared.report.to_string(), "Replaces 3 machines in 1 cluster");
}

#[test]
fn machines_without_a_written_count_are_not_counted() {
    let compared = Compared::fleet_with(
        &[("clusters.yaml", ", replicas: 5", "")],
        &[("templates.yaml", "debian-13", "debian-14")],
    );
    assert_eq!(compared.report.to_string(), "Replaces 12 machines and an unknown number more in 2 clusters");
}

#[test]
fn another_naming_template_renames_nothing() {
    let edit =
        ("class.yaml", "  controlPlane:\n", "  controlPlane:\n    naming: {template: 'cp-{{ .cluster.name }}'}\n");
    let compared = Compared::fleet(&[edit]);
    assert_eq!(Vec::from_iter(compared.report.changes.iter().map(|one| &one.change.object.kind)), ["ClusterClass"]);
}

#[test]
fn a_cluster_that_gets_stuck_is_refused_and_loses_no_object() {
    for edit in
        [("class.yaml", "/spec/cores", "/spec/cpu/cores"), ("templates.yaml", "name: control-plane", "name: other")]
    {
        let report = Compared::fleet(&[edit]).report;
        let of_clusters = Vec::from_iter(report.changes.iter().filter(|one| one.cluster.is_some()));
        assert!(
            !of_clusters.is_empty() && of_clusters.iter().all(|one| one.change.effect == Effect::Refused),
            "{report:?}"
        );
    }
}

#[test]
fn an_incomplete_rendering_never_reads_as_no_change() {
    let external =
        [("class.yaml", "  patches:\n", "  patches:\n  - {name: more, external: {generatePatchesExtension: a.b}}\n")];
    let compared = Compared::fleet_with(&external, &[("clusters.yaml", "replicas: 10", "replicas: 12")]);
    assert_eq!(
        compared.report.to_string(),
        "Cannot tell whether machines are replaced; 1 change has an unknown effect"
    );
    assert_eq!(Compared::fleet_with(&external, &[]).report.to_string(), "No change in what could be compared");
}

#[test]
fn related_objects_serve_both_sides() {
    let [class, clusters, crds, templates] = FLEET.map(|name| sample(&format!("fleet/{name}")));
    let rest = [&*crds, &templates].join("---\n");
    let (larger, other_default) =
        (clusters.replace("value: 32", "value: 48"), class.replace("default: 4", "default: 6"));
    let compare = |with: &str, old: &str, new: &str| {
        Compared::files(&[("with/a.yaml", &rest), ("with/b.yaml", with), ("old/c.yaml", old), ("new/c.yaml", new)])
            .report
    };
    assert_eq!(compare(&class, &clusters, &larger).to_string(), "Replaces 10 machines in 1 cluster");
    assert_eq!(compare(&clusters, &class, &other_default).to_string(), "Replaces 7 machines in 2 clusters");
    // Without any Cluster, the effect of a class cannot be told.
    assert!(compare("", &class, &other_default).has(Effect::Unknown));
}

#[test]
fn converting_a_plain_cluster_is_no_change() {
    let (validator, old) = (Validator::cluster_api(), sample("cluster-v1beta1.yaml"));
    let files = [Manifest::parse(old.as_bytes()).unwrap()];
    let new = Migration::new(validator.scheme(), "v1beta2").run(&files).remove(0).text.unwrap();
    assert!(new.contains("v1beta2"));
    for (old, new) in [(&old, &new), (&new, &old)] {
        assert_eq!(Compared::files(&[("old/a.yaml", old), ("new/a.yaml", new)]).report.to_string(), "No change");
    }
}

#[test]
fn each_environment_is_compared_with_itself_at_the_version_that_it_is_written_in() {
    let plain = sample("cluster-v1beta1.yaml");
    let (larger, edited) = (plain.replace("replicas: 3", "replicas: 5"), plain.replace("\"30\"", "\"60\""));
    let files =
        [("old/a/c.yaml", &*larger), ("old/b/c.yaml", &plain), ("new/a/c.yaml", &larger), ("new/b/c.yaml", &edited)];
    let compared = Compared::files(&files);
    compared.assert("Replaces 3 machines in 1 cluster", Effect::Rollout, &["new/b/c.yaml: audit-log-maxage: \"60\""]);
    assert_eq!(compared.report.changes.len(), 1);

    // A script that selects by `cluster` must find it, however many others have that name.
    let line: serde_json::Value = DiffFormat::Json.render(&compared.report).parse().unwrap();
    assert_eq!((&line["cluster"], &line["clusterFile"]), (&"fleet/edge".into(), &line["file"]));
}

#[test]
fn a_kustomize_patch_is_named_whether_it_changes_or_not() {
    let kustomization = "kind: Kustomization\npatches: [{path: patch.yaml}]\n";
    let patch =
        "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: a}\nspec: {replicas: 1}\n";
    let compare = |new: &str| {
        let kustomizations = ["old/kustomization.yaml", "new/kustomization.yaml"].map(|name| (name, kustomization));
        Compared::files(&[kustomizations[0], kustomizations[1], ("old/patch.yaml", patch), ("new/patch.yaml", new)])
    };
    compare(patch).assert("No change in what could be compared", Effect::Unknown, &[]);
    compare(&patch.replace("replicas: 1", "replicas: 2")).assert(
        "Cannot tell whether machines are replaced; 1 change has an unknown effect",
        Effect::Unknown,
        &["new/patch.yaml: apiVersion: cluster.x-k8s.io/v1beta2"],
    );
}

#[test]
fn markdown_keeps_text_as_text_and_stays_short() {
    let maps = |value: &str| {
        let map = |index| {
            format!(
                "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: \"{index}`` @all\\n# [a](b)\"}}\ndata: {{a: {value}}}\n"
            )
        };
        (0..2000).map(map).collect::<String>()
    };
    let report = Compared::files(&[("old/a.yaml", &maps("x")), ("new/a.yaml", &maps("z"))]).report;
    let markdown = DiffFormat::Markdown.render(&report);
    assert_eq!(report.changes.len(), 2000);
    assert!(markdown.len() < 8000 && markdown.ends_with(" more\n"), "{markdown}");
    assert!(markdown.contains(": ``` ConfigMap 0`` @all\\n# [a](b): data.a changed ```\n"), "{markdown}");
}
