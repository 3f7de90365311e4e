//! Filling in clusterctl's placeholders and converting can be done in either order.

use capikit_manifest::{
    Format, Manifest, Migration,
    NoteKind::{Error, Loss, Todo, Warning},
};

use super::{CONTROL_PLANE, assert_notes, migrate, migrate_to, text_of, values};

const TEMPLATE: &str = r#"metadata:
  name: ${ SPACED }-cp
  labels: ${LABELS}
  annotations: {${KEY}: "${EMPTY:-""}", other: $BARE}
spec:
  replicas: ${N:=${M}}
  machineTemplate:
    infrastructureRef: {apiVersion: metal.example.com/v1, kind: Metal, name: ${KEY}}
    readinessGates: [${GATES}]
  rolloutBefore:
    certificatesExpiryDays:
      $DAYS
  kubeadmConfigSpec:
    users:
    - name: core
      sshAuthorizedKeys: [${KEYS}]
    - ${USER}
    clusterConfiguration:
      featureGates: {Fast: ${FAST}}
      apiServer:
        certSANs: ${SANS:=["10.0.0.1", "a: b"]}
        extraArgs:
          a: ${KEY}
          ${FLAG}: '${KEY}'
    preKubeadmCommands:
    - echo $${ESCAPED} $$ALSO
${COMMANDS}
    postKubeadmCommands:
${COMMANDS}
    files:
    - path: /etc/a
      content: |
        ${KEY}
        b
"#;

fn filled_in(text: &str) -> String {
    let values = [
        ("$$", "\u{1}"),
        ("${ SPACED }", "edge"),
        ("${LABELS}", "{tier: gold}"),
        ("${KEY}", "key"),
        ("${EMPTY:-\"\"}", ""),
        ("$BARE", "bare"),
        ("${N:=${M}}", "3"),
        ("${GATES}", "{conditionType: A}, {conditionType: B}"),
        ("$DAYS", "21"),
        ("${KEYS}", "one, two"),
        ("${USER}", "{name: guest}"),
        ("${FAST}", "true"),
        (r#"${SANS:=["10.0.0.1", "a: b"]}"#, r#"["10.0.0.1", "a: b"]"#),
        ("${FLAG}", "Zone"),
        ("${COMMANDS}", "    - sync"),
        ("\u{1}", "$"),
    ];
    values.iter().fold(text.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
}

#[test]
fn each_form_survives() {
    let template = format!("{CONTROL_PLANE}{TEMPLATE}");
    let converted = migrate(&template);
    assert_eq!(values(&filled_in(text_of(&converted))), values(text_of(&migrate(&filled_in(&template)))));
    assert_notes(&converted, &[(Todo, 29, "${COMMANDS} stands for lines"), (Todo, 31, "${COMMANDS}")]);
    assert_eq!(text_of(&migrate(text_of(&converted))), text_of(&converted));
}

#[test]
fn a_unit_after_a_placeholder_is_pointed_out() {
    let converted = migrate(&format!("{CONTROL_PLANE}spec:\n  machineTemplate:\n    nodeDrainTimeout: ${{WAIT}}m\n"));
    assert_notes(&converted, &[(Todo, 5, "the text around it must go")]);
}

#[test]
fn what_conversion_would_compute_on_is_left_to_the_user() {
    let body = "\
spec:
  machineTemplate:
    nodeDrainTimeout: ${DRAIN:=secret}
    infrastructureRef: {apiVersion: ${API:=a/v1}, kind: Metal, name: a}
  kubeadmConfigSpec:
    clusterConfiguration:
      clusterName: ${NAME}
      apiServer:
        extraArgs: ${FLAGS}
        timeoutForControlPlane: ${WAIT}
        ${FIELD}: a
    useExperimentalRetryJoin: ${RETRY}
";
    let converted = migrate(&format!("{CONTROL_PLANE}{body}"));
    assert_notes(
        &converted,
        &[
            (Todo, 5, "${DRAIN} must now give whole seconds"),
            (
                Todo,
                6,
                "${API} must now give what v1beta2 takes at spec.machineTemplate.spec.infrastructureRef.apiGroup",
            ),
            (Loss, 9, "${NAME}"),
            (Todo, 11, "${FLAGS} must now give"),
            (Todo, 12, "initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds and"),
            (Todo, 13, "${FIELD} hides which field"),
            (Loss, 14, "${RETRY}: the retry script was removed"),
        ],
    );
    for kept in
        ["nodeDrainTimeoutSeconds: ${DRAIN:=secret}\n", "{apiGroup: ${API:=a/v1}, kind", "extraArgs: ${FLAGS}\n"]
    {
        assert!(text_of(&converted).contains(kept), "{kept}");
    }
}

#[test]
fn no_placeholder_goes_without_a_word() {
    let reference =
        "spec:\n  machineTemplate:\n    infrastructureRef: {apiVersion: a.example.com/${V}, kind: A, name: a}\n";
    assert_notes(&migrate(&format!("{CONTROL_PLANE}{reference}")), &[(Warning, 5, "${V} is no longer used")]);
    assert_notes(&migrate(&CONTROL_PLANE.replace("v1beta1", "${V}")), &[(Todo, 1, "${V} hides what this object is")]);

    let unsaved = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Machine\nspec:\n  minReadySeconds: ${WAIT}\n";
    assert_notes(&migrate_to("v1beta1", unsaved), &[(Error, 4, "fill in ${WAIT} first")]);

    let file = Manifest::parse(format!("{CONTROL_PLANE}spec:\n  replicas: ${{N}}\n${{MORE}}\n").as_bytes()).unwrap();
    let as_json = Migration::new(&capikit_scheme::Scheme::cluster_api(), "v1beta2").format(Format::Json).run(&[file]);
    assert_notes(&as_json[0], &[(Todo, 4, "in quotes"), (Error, 5, "${MORE} stands for lines")]);
}

#[test]
fn only_a_placeholder_that_may_hide_an_own_kind_is_a_to_do() {
    for (api_version, kind, todos) in [
        ("infrastructure.cluster.x-k8s.io/${V}", "MetalCluster", 0),
        ("infrastructure.cluster.x-k8s.io/v1beta1", "${KIND}", 0),
        ("controlplane.cluster.x-k8s.io/${V}", "MetalControlPlane", 0),
        ("${API}", "MetalCluster", 0),
        ("${API:=a.example.com/v1}", "Cluster", 1),
        ("${API}", "${KIND}", 1),
        ("cluster.x-k8s.io/v1beta1", "${KIND}", 1),
    ] {
        let notes = migrate(&format!("apiVersion: {api_version}\nkind: {kind}\n")).notes;
        assert_eq!(Vec::from_iter(notes.iter().map(|note| note.kind)), vec![Todo; todos], "{api_version} {kind}");
    }
}

#[test]
fn a_reference_drops_its_version_and_its_own_namespace_quietly_while_the_file_uses_them() {
    let migrated = |metadata: &str, namespace: &str| {
        migrate(&format!(
            "{CONTROL_PLANE}metadata: {{{metadata}}}
spec: {{machineTemplate: {{infrastructureRef: {{apiVersion: 'a.io/${{V}}', kind: A, name: a, namespace: '{namespace}'}}}}}}
---
{{apiVersion: 'a.io/${{V}}', kind: A, metadata: {{namespace: '${{NAMESPACE}}'}}}}
"
        ))
    };
    assert_notes(&migrated("namespace: '${NS}'", "${NS}"), &[]);
    assert_notes(&migrated("namespace: '${NS}'", "${ NS }"), &[]);
    assert_notes(&migrated("name: a", "${NAMESPACE}"), &[]);
    assert_notes(&migrated("name: a", "${NS}"), &[(Loss, 4, "${NS}")]);
    assert_notes(&migrated("namespace: '${NS}'", "${NS}-b"), &[(Loss, 4, "${NS}-b")]);
    assert_notes(&migrated("namespace: a", "${NAMESPACE}"), &[(Loss, 4, "${NAMESPACE}")]);
}

#[test]
fn a_shell_script_in_a_dump_reads_as_plain_yaml() {
    let text = r#"{a: 'echo ${A:-''x''}', b: "echo ${B:-\"y\"}", c: "${C:-", d: 1}"#;
    let expected = serde_json::json!({"a": "echo ${A:-'x'}", "b": "echo ${B:-\"y\"}", "c": "${C:-", "d": 1});
    assert_eq!(values(text), [expected]);
}

#[test]
fn a_placeholder_does_not_join_two_quoted_strings() {
    assert_eq!(values(r#"a: ["${A:-", "}"]"#), [serde_json::json!({"a": ["${A:-", "}"]})]);
    assert_eq!(values("- '${A:': '}'"), [serde_json::json!([{"${A:": "}"}])]);
}

#[test]
fn only_a_placeholder_that_stood_unquoted_is_written_unquoted() {
    let body = r#"spec:
  kubeadmConfigSpec:
    preKubeadmCommands:
    - &command ${BOTH}
    clusterConfiguration:
      apiServer:
        extraArgs:
          ${BOTH}: a
          ${PLAIN:=a #b}: b
          "${QUOTED:=a #b}": c
          "$BARE": d
      scheduler: {extraArgs: {e: "${BOTH}"}}
"#;
    let converted = migrate(&format!("{CONTROL_PLANE}{body}"));
    for line in [
        "- &command ${BOTH}\n",
        "name: \"${BOTH}\"\n",
        "name: ${PLAIN:=a #b}\n",
        "name: \"${QUOTED:=a #b}\"\n",
        "name: \"$BARE\"\n",
        "value: \"${BOTH}\"}",
    ] {
        assert!(text_of(&converted).contains(line), "{line} in\n{}", text_of(&converted));
    }
    assert_eq!(Format::Yaml.document(&serde_json::json!({"$A": "${B}"})), "\"$A\": \"${B}\"\n");
}

#[test]
fn quotes_stay_as_they_were_where_the_layout_is_lost() {
    // The tag of a key is not copied, so this key would read back as `true`.
    let object = "apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineSet
spec:
  !!str on: a
  clusterName: '${N}'
  unknown: &count ${N}
  replicas: *count
";
    let list = format!("apiVersion: v1\nkind: List\nitems:\n  - {}\n", object.trim_end().replace('\n', "\n    "));
    for text in [object, &list.replace("*count", "${N}")] {
        let converted = migrate(text);
        assert!(converted.notes.iter().any(|note| note.message.contains("layout could not be kept")), "{text}");
        let result = text_of(&converted);
        assert!(result.contains(" replicas: ${N}\n") && result.contains(" clusterName: \"${N}\"\n"), "{result}");
        assert_eq!(values(result)[0]["spec"]["on"], "a");
    }
}

#[test]
fn a_placeholder_cannot_hide_the_length_of_a_combinator_from_the_annotation() {
    let class = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: ClusterClass\nspec:\n  variables:\n  - name: a
    schema:\n      openAPIV3Schema:\n        oneOf: ${LIST}\n";
    assert_notes(&migrate_to("v1beta1", class), &[]);

    let with_annotation = format!("{class}        uniqueItems: false\n");
    assert_notes(&migrate_to("v1beta1", &with_annotation), &[(Error, 8, "needs the length of this list")]);
}
