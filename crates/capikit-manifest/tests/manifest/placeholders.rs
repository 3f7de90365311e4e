//! Filling in placeholders, and validating what is left unfilled.

use capikit_manifest::{Format, Manifest, Placeholders, Validation};
use capikit_validate::Validator;

const DEPLOYMENT: &str = r#"apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: "${CLUSTER_NAME}-md-0"}
spec:
  clusterName: ${CLUSTER_NAME}
  replicas: ${WORKER_MACHINE_COUNT:=3}
  selector: {}
  template:
    spec:
      clusterName: ${CLUSTER_NAME}
      version: ${KUBERNETES_VERSION}
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: infra.acme.test, kind: BoxTemplate, name: t}
"#;

const VALUES: [(&str, &str); 2] = [("CLUSTER_NAME", "edge"), ("KUBERNETES_VERSION", "v1.33.1")];

fn parse(template: &str, values: &[(&str, &str)]) -> Manifest {
    Manifest::parse_filled(template.as_bytes(), &values.iter().copied().collect()).unwrap()
}

/// Each finding as `line: finding | excerpt`.
fn report(manifest: Manifest, old: &str) -> Vec<String> {
    let files = [manifest];
    let verdicts = Validation::new(&Validator::cluster_api()).old(&parse(old, &[])).run(&files).concat();
    let lines = verdicts.iter().flat_map(|verdict| {
        verdict.findings().iter().map(|finding| {
            let excerpt = verdict.object.excerpt(finding);
            format!("{}: {finding} | {}", excerpt.position.line, excerpt.field)
        })
    });
    lines.collect()
}

fn errors(template: &str, values: &[(&str, &str)], old: &str) -> Vec<String> {
    report(parse(template, values), old).into_iter().filter(|line| line.contains(": error[")).collect()
}

#[track_caller]
fn assert_starts(lines: &[String], starts: &[&str]) {
    let is_match = lines.len() == starts.len() && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(is_match, "{lines:#?}");
}

#[test]
fn an_unfilled_placeholder_is_named_once_and_fails_nothing() {
    assert_starts(
        &report(parse(&format!("{DEPLOYMENT}---\n{}", DEPLOYMENT.replace("md-0", "md-1")), &[]), ""),
        &[
            "3: warning[manifest/placeholder]: metadata.name: ${CLUSTER_NAME} has no value",
            "11: warning[manifest/placeholder]: spec.template.spec.version: ${KUBERNETES_VERSION} has no value",
        ],
    );
    assert_starts(&report(parse(DEPLOYMENT, &VALUES), ""), &[]);
}

#[test]
fn findings_are_at_the_lines_of_the_template_and_show_its_text() {
    let found = errors(DEPLOYMENT, &[VALUES[1], ("CLUSTER_NAME", "Edge")], "");
    assert!(found[0].starts_with("3: ") && found[0].ends_with(r#"| name: "${CLUSTER_NAME}-md-0" …"#), "{found:#?}");

    let template = DEPLOYMENT.replace("  selector: {}", "  ${MORE:=secret}\n  paused: 1");
    let found = errors(&template, &[VALUES[0], VALUES[1], ("MORE", "selector: {}\n\n  extra: hunter2")], "");
    assert_starts(
        &found,
        &["7: error[machinedeployment/schema-unknown-field]", "8: error[machinedeployment/schema-type]"],
    );
    assert!(found[0].ends_with("| ${MORE …") && found[1].ends_with("| paused: …"), "{found:#?}");
}

#[test]
fn comparisons_with_an_unfilled_field_are_skipped_and_other_faults_are_not() {
    let labelled = |selector: &str, labels: &str| {
        let blocks =
            format!("  selector: {{matchLabels: {selector}}}\n  template:\n    metadata: {{labels: {labels}}}\n");
        DEPLOYMENT.replace("  selector: {}\n  template:\n", &blocks)
    };
    for template in [
        labelled("{pool: a}", "{pool: ${POOL}}"),
        labelled("{pool: ${POOL}}", "{pool: a}"),
        labelled("{pool: a}", "{${KEY}: a}"),
        labelled("{pool: a}", "${LABELS}"),
        DEPLOYMENT.replacen("clusterName: ${CLUSTER_NAME}", "clusterName: edge", 1),
        DEPLOYMENT.replace("      clusterName: ${CLUSTER_NAME}", "      clusterName: edge"),
        DEPLOYMENT.replace(":=3", ""),
        DEPLOYMENT.replace("{dataSecretName: join}", "${BOOTSTRAP}"),
        DEPLOYMENT.replace("bootstrap: {dataSecretName: join}", "${BOOTSTRAP}"),
    ] {
        assert_eq!(errors(&template, &[], ""), [""; 0], "{template}");
        let found = errors(&template.replace("  replicas:", "  paused: 1\n  replicas:"), &[], "");
        assert_starts(&found, &["6: error[machinedeployment/schema-type]"]);
    }
    assert_starts(&errors(&DEPLOYMENT.replace("v1beta2", "${VERSION}"), &[], ""), &[]);
    assert_eq!(errors(&labelled("{pool: a}", "{pool: b}"), &[], "").len(), 1);
    assert_eq!(errors(&DEPLOYMENT.replace(":=3", ":=-1"), &[], "").len(), 1);
}

#[test]
fn whole_lines_excuse_only_the_item_of_a_list_that_has_them() {
    let item = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    let [open, lacking] =
        ["${MORE}", ""].map(|line| item(&DEPLOYMENT.replace("bootstrap: {dataSecretName: join}", line)));
    let found = errors(&format!("apiVersion: v1\nkind: List\nitems:\n{lacking}{open}{lacking}"), &[], "");
    assert_starts(&found, &["12: error", "38: error"]);
}

#[test]
fn an_unfilled_field_counts_as_unchanged() {
    let set = |value: &str| {
        let head = "apiVersion: addons.cluster.x-k8s.io/v1beta2\nkind: ClusterResourceSet\nmetadata: {name: cni}";
        format!(
            "{head}\nspec: {{resources: [{{kind: Secret, name: a}}], clusterSelector: {{matchLabels: {{cni: {value}}}}}}}"
        )
    };
    assert_starts(&errors(&set("${CNI}"), &[], &set("calico")), &[]);
    assert_starts(&errors(&set("calico"), &[], &set("${CNI}")), &[]);
    assert_eq!(errors(&set("calico"), &[], &set("cilium")).len(), 1);
}

#[test]
fn a_placeholder_in_a_class_fails_no_cluster() {
    let template = "apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  infrastructure: {templateRef: {apiVersion: a.test/v1, kind: ATemplate, name: a}}
  controlPlane: {templateRef: {apiVersion: a.test/v1, kind: BTemplate, name: b}}
  variables:
  - {name: zone, required: true, schema: {openAPIV3Schema: {type: string, enum: ['${ZONE}']}}}
  - {name: disks, required: true, schema: {openAPIV3Schema: {type: integer}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: ${NAME}}
spec:
  topology:
    classRef: {name: small}
    version: v1.33.1
    variables: [{name: zone, value: north}, {name: disks, value: ${DISKS}}]
";
    assert_starts(&errors(template, &[], ""), &[]);
    assert_starts(&errors(&template.replace("${DISKS}", "many"), &[], ""), &["18: error"]);
}

#[test]
fn a_name_without_braces_is_explained() {
    let found = errors(&DEPLOYMENT.replace("${KUBERNETES_VERSION}", "$KUBERNETES_VERSION"), &VALUES, "");
    assert!(found[0].starts_with("11: ") && found[0].contains("clusterctl does not fill in $NAME"), "{found:#?}");
}

#[test]
fn a_script_does_not_make_a_file_a_template() {
    let script = "echo ${HOME} $$ ${x%%y} ${a[@]} ${b:-c: d}";
    let head = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}";
    let text = format!("{head}\nspec:\n  preKubeadmCommands: ['{script}']\n");
    let manifest = parse(&text, &[]);
    assert_eq!(manifest.objects().next().unwrap().to_value()["spec"]["preKubeadmCommands"][0], script);
    assert_starts(&report(manifest, ""), &[]);

    let error = Manifest::parse_filled(text.as_bytes(), &Placeholders::from_iter(VALUES)).unwrap_err();
    assert!(error.to_string().starts_with("5:49: clusterctl cannot read this placeholder"), "{error}");
}

#[test]
fn defaulting_leaves_placeholders_as_they_are_written() {
    let files = [Manifest::parse(DEPLOYMENT.as_bytes()).unwrap()];
    let verdicts = Validation::new(&Validator::cluster_api()).run(&files);
    let text = files[0].with_defaults(&verdicts[0], Format::Yaml).unwrap();
    for line in ["replicas: ${WORKER_MACHINE_COUNT:=3}\n", "version: ${KUBERNETES_VERSION}\n", "RollingUpdate"] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_syntax_error_names_the_placeholder_and_not_its_value() {
    for value in ["hunter2: b: c", "'hunter2", "[hunter2", "{hunter2: 1, hunter2: 2}", "*hunter2"] {
        let values = Placeholders::from_iter([("A", "\n  - 1\n  - 2"), ("B", value), ("C", "c")]);
        let error = Manifest::parse_filled(b"a: ${A}\nb: ${B}\nc: ${C}\n", &values).unwrap_err();
        assert!(error.message.contains("${B}") && !error.message.contains("hunter2"), "{error}");
        assert!((2..=4).contains(&error.position.line), "{error}");
    }
    let (broken, values) = (b"a: ${A}\nb: c: d\n", Placeholders::from_iter([("A", "\n  - 1")]));
    assert_eq!(Manifest::parse_filled(broken, &values).unwrap_err(), Manifest::parse(broken).unwrap_err());
}

#[test]
fn an_env_file_is_read_and_never_expanded() {
    let text = "\u{feff}# values\r\nexport A=1 # one\r\n\r\n B = a#b $HOME\nC='x\r\n \"y\"' # c\nD=\"\\\"\\n\\d\"\nE=\rexport=[\"z\"]";
    let pairs =
        [("A", "1"), ("B", "a#b $HOME"), ("C", "x\n \"y\""), ("D", "\"\n\\d"), ("E", ""), ("export", "[\"z\"]")];
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(Placeholders::from_env_file(&bytes).unwrap(), Placeholders::from_iter(pairs));
    }
    assert_eq!(format!("{:?}", Placeholders::from_iter([("A", "hunter2")])), r#"Placeholders(["A"])"#);

    for line in ["hunter2", "=hunter2", "B='hunter2", "B=\"a\"hunter2", "B C=hunter2"] {
        let error = Placeholders::from_env_file(format!("A='\n'\n{line}\n").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("3:1: ") && !error.contains("hunter2"), "{error}");
    }
}
