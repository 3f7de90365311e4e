//! Each way of translating a patch, rendered under every combination of its conditions.

use serde_json::{Value, json};

use super::{SAMPLE, assert_commutes, migrate, text_of, values};
use crate::migration::render_template;

const A: &str = "{{ .a }}";
const B: &str = "{{ if .b }}true{{ end }}";
const ALWAYS: &str = "";

/// The sample's class with other patches of its control plane. In their paths, `~` is the API server and `^` the
/// kubeadm settings.
fn class(patches: &[(&str, &str)]) -> String {
    let mut text = SAMPLE.split("  variables:\n").next().unwrap().to_owned();
    text += "  variables:\n";
    for (name, schema) in [
        ("a", "type: boolean"),
        ("b", "type: boolean"),
        ("text", "type: string"),
        ("list", "type: array, items: {type: string}"),
        ("flags", "type: object, additionalProperties: {type: string}"),
    ] {
        text += &format!("  - {{name: {name}, required: false, schema: {{openAPIV3Schema: {{{schema}}}}}}}\n");
    }
    text += "  patches:\n";
    for (index, (enabled_if, operations)) in patches.iter().enumerate() {
        text += &format!("  - name: patch-{index}\n");
        text.extend((*enabled_if != ALWAYS).then(|| format!("    enabledIf: '{enabled_if}'\n")));
        text += "    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:\n";
        let operations = operations.replace('~', "^/clusterConfiguration/apiServer");
        let operations = operations.replace('^', "/spec/template/spec/kubeadmConfigSpec");
        text.extend(operations.lines().map(|line| format!("      {line}\n")));
    }
    let workers = SAMPLE.splitn(3, "---\n").last().unwrap();
    format!(
        "{text}---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {{name: metal}}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {{extraArgs: {{m: one, t: two}}}}
---
{workers}"
    )
}

/// Asserts the law for each value of the variables that the patches use, and gives the converted text.
#[track_caller]
fn check(patches: &[(&str, &str)]) -> String {
    let variables: [(&str, [Value; 2]); 5] = [
        ("a", [json!(false), json!(true)]),
        ("b", [json!(false), json!(true)]),
        ("text", [json!(""), json!("word")]),
        ("list", [json!([]), json!(["x", "y"])]),
        ("flags", [json!({}), json!({"c": "1", "p": "true", "z": "a: b"})]),
    ];
    let is_used = |name: &str| {
        let all = format!("{patches:?}");
        all.contains(&format!(".{name} ")) || all.contains(&format!("variable: {name}"))
    };
    assert_commutes(&class(patches), &Vec::from_iter(variables.into_iter().filter(|(name, _)| is_used(name))))
}

#[test]
fn a_flag_that_sorts_first_or_last_is_added_there() {
    let converted = check(&[
        (A, "- {op: add, path: ~/extraArgs/x, valueFrom: {template: '{{ if .b }}x{{ else }}z{{ end }}'}}"),
        (B, "- {op: add, path: ~/extraArgs/c, value: x}"),
    ]);
    assert!(converted.contains("extraArgs/-") && converted.contains("extraArgs/0"), "{converted}");
}

#[test]
fn a_patch_that_alone_changes_a_list_writes_all_of_it() {
    for operations in [
        "- {op: replace, path: ~/extraArgs/t, value: x}\n- {op: add, path: ~/extraArgs/m, value: z}",
        "- {op: remove, path: ~/extraArgs/m}",
        "- {op: remove, path: ~/extraArgs/m}\n- {op: remove, path: ~/extraArgs/t}",
    ] {
        let converted = check(&[(A, operations)]);
        assert!(!converted.contains("sorted-flags") && !converted.contains("valueFrom"), "{converted}");
    }
}

#[test]
fn several_patches_of_one_list_become_one_template() {
    let converted = check(&[
        (A, "# Why c.\n- {op: add, path: ~/extraArgs/c, value: x}\n- {op: remove, path: ~/extraArgs/m}"),
        (B, "# Why p.\n- {op: add, path: ~/extraArgs/p, value: z}\n- {op: add, path: ~/extraArgs/c, value: 'y'}"),
        ("{{ ne .text \"\" }}", "- {op: remove, path: ~/extraArgs/t}"),
    ]);
    for expected in ["sorted-flags-1", "# Why c.", "# Why p."] {
        assert!(converted.contains(expected), "{converted}");
    }
}

#[test]
fn maps_of_flags_become_sorted_lists() {
    for source in [
        "{variable: flags}",
        "{template: '{{ toJson .flags }}'}",
        r#"{template: "{{ range $k, $v := .flags }}\n{{ $k }}: {{ quote $v }}\n{{ end }}"}"#,
        r#"{template: "z: {{ .builtin.cluster.name }}\n{{- if .b }}\nc: x\n{{- end }}"}"#,
    ] {
        let whole = format!("- {{op: add, path: ~/extraArgs, valueFrom: {source}}}");
        // A loop over an empty map prints nothing, which no version accepts.
        let enabled_if = if source.contains("range") { "{{ if .flags }}true{{ end }}" } else { A };
        check(&[(enabled_if, &whole)]);
        check(&[(enabled_if, &whole), (B, "- {op: add, path: ~/extraArgs/p, value: x}")]);
    }
}

#[test]
fn blocks_and_durations_from_templates_change_shape() {
    let etcd = r#"{template: "local:\n  extraArgs:\n    z: \"{{ .a }}\"\n    c: x\n"}"#;
    check(&[(B, &format!("- {{op: add, path: ^/clusterConfiguration/etcd, valueFrom: {etcd}}}"))]);
    check(&[(A, "- {op: add, path: ~/timeoutForControlPlane, valueFrom: {template: '1.5h{{ len .list }}m3s'}}")]);
    let files = r#"{template: "- path: /a\n  append: false\n  content: |\n    a: {{ .a }}\n"}"#;
    check(&[(B, &format!("- {{op: add, path: ^/files, valueFrom: {files}}}"))]);
}

#[test]
fn empty_values_and_their_parents_do_not_reach_the_object() {
    check(&[
        (A, "- {op: add, path: ~/extraArgs, value: {}}\n- {op: add, path: ^/files, value: []}"),
        (B, "- {op: add, path: ~/certSANs, valueFrom: {variable: list}}"),
    ]);
    check(&[
        (ALWAYS, "- {op: add, path: ^/preKubeadmCommands, valueFrom: {template: '{{ toJson .list }}'}}"),
        (A, "- {op: add, path: ^/preKubeadmCommands/-, value: x}"),
        (B, "- {op: remove, path: ^/clusterConfiguration/dns}"),
    ]);
}

/// Only older releases of v1beta1 accept such a string, so there is no rendering to compare with.
#[test]
fn a_string_that_may_be_empty_is_removed_when_it_is() {
    let operation = "- {op: add, path: ^/clusterConfiguration/imageRepository, valueFrom: {variable: text}}";
    let converted = values(text_of(&migrate(&class(&[(ALWAYS, operation)])))).remove(0);
    let last = &converted["spec"]["patches"][1];
    let path = "/spec/template/spec/kubeadmConfigSpec/clusterConfiguration/imageRepository";
    assert_eq!(last["definitions"][0]["jsonPatches"], json!([{"op": "remove", "path": path}]));
    let is_enabled = |text| render_template(last["enabledIf"].as_str().unwrap(), &json!({"text": text})) == "true";
    assert_eq!(["", "example.com"].map(is_enabled), [true, false]);
}

#[test]
fn parents_exist_when_needed_and_overwrite_nothing() {
    check(&[
        (ALWAYS, "- {op: add, path: ^/diskSetup, value: {partitions: [], filesystems: []}}"),
        (A, "- {op: add, path: ^/diskSetup/partitions/-, value: {device: /dev/a, layout: true}}"),
        ("{{ ne .text \"\" }}", "- {op: add, path: ^/diskSetup, value: {partitions: []}}"),
        (B, "- {op: add, path: ^/diskSetup/partitions/-, value: {device: /dev/b, layout: true}}"),
    ]);
    check(&[
        (A, "- {op: add, path: ^/clusterConfiguration/dns, value: {imageRepository: example.com}}"),
        (B, "- {op: add, path: ^/clusterConfiguration/dns/imageTag, value: v1.0.0}"),
    ]);
}

#[test]
fn a_flag_that_cannot_be_found_is_left_on_every_run() {
    let text = class(&[(A, "- {op: remove, path: ~/extraArgs/m}")]);
    let first = migrate(text.split("---").next().unwrap());
    let second = migrate(text_of(&first));
    assert_eq!([first.patches_translated, first.patches_left, second.patches_left], [0, 1, 1]);
}
