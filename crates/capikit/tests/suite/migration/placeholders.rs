//! Filling in clusterctl's placeholders and converting can be done in either order.

use capikit::manifest::{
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
    let as_json = Migration::new(&capikit::scheme::Scheme::cluster_api(), "v1beta2").format(Format::Json).run(&[file]);
    assert_notes(&as_json[0], &[(Todo, 4, "in quotes"), (Error, 5, "${MORE} stands for lines")]);
}

#[test]
fn a_shell_script_in_a_dump_reads_as_plain_yaml() {
    let text = r#"{a: 'echo ${A:-''x''}', b: "echo ${B:-\"y\"}", c: "${C:-", d: 1}"#;
    let expected = serde_json::json!({"a": "echo ${A:-'x'}", "b": "echo ${B:-\"y\"}", "c": "${C:-", "d": 1});
    assert_eq!(values(text), [expected]);
}
