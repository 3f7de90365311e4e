//! What survives of a converted document's text.

use capikit_manifest::NoteKind::{Loss, Warning};

use super::{CONTROL_PLANE, assert_notes, migrate, migrate_to, text_of};

type Form = fn(&str) -> String;

/// Asserts what the body of a KubeadmControlPlane becomes, with any line ends, and that it then stays so.
#[track_caller]
pub(super) fn assert_becomes(old: &str, new: &str) {
    let [old, new] = [format!("{CONTROL_PLANE}{old}"), CONTROL_PLANE.replace("v1beta1", "v1beta2") + new];
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(text_of(&migrate(&old.replace('\n', end))), new.replace('\n', end));
    }
    assert_eq!(text_of(&migrate(&new)), new);
}

#[test]
fn comments_and_blank_lines_move_with_their_fields() {
    let old = "
spec:
  version:   'v1.33.0'  # pinned
  machineTemplate: # the machines
    # Volumes are slow.
    nodeVolumeDetachTimeout: 2m # measured

    infrastructureRef: {kind: \"Metal\", name: a, apiVersion: metal.example.com/v1}
    # nodeDrainTimeout: 1m

  # One at a time.
  rolloutStrategy:
    type: RollingUpdate
# The end.";
    let new = "
spec:
  version:   'v1.33.0'  # pinned
  machineTemplate: # the machines
    spec:
      deletion:
        # Volumes are slow.
        nodeVolumeDetachTimeoutSeconds: 120 # measured

      infrastructureRef: {kind: \"Metal\", name: a, apiGroup: metal.example.com}
      # nodeDrainTimeout: 1m

  rollout:
    # One at a time.
    strategy:
      type: RollingUpdate
# The end.";
    assert_becomes(old, new);
}

#[test]
fn flags_become_a_list_in_the_habits_of_the_file() {
    let old = "\
spec:
    kubeadmConfigSpec:
        mounts:
            - [a, b]
        clusterConfiguration:
            apiServer:
                extraArgs: # sorted
                    # Loud.
                    v: '4' # for now
                    config: >-
                      folded
                      text
            scheduler: { extraArgs: { profiling: \"false\" } }
";
    let new = "\
spec:
    kubeadmConfigSpec:
        mounts:
            - [a, b]
        clusterConfiguration:
            apiServer:
                extraArgs: # sorted
                    - name: config
                      value: >-
                        folded
                        text
                    # Loud.
                    - name: v
                      value: '4' # for now
            scheduler: { extraArgs: [ {name: profiling, value: \"false\"} ] }
";
    assert_becomes(old, new);
}

#[test]
fn empty_blocks_go_and_their_comments_stay() {
    let old = "\
spec:
  kubeadmConfigSpec:
    files: [] # patched in
    initConfiguration:
      nodeRegistration:
        taints: []
    clusterConfiguration:
      # The default.
      dns: {}
  replicas: 3
";
    let new = "\
spec:
  kubeadmConfigSpec:
    # patched in
    initConfiguration:
      nodeRegistration:
        taints: []
      # The default.
  replicas: 3
";
    assert_becomes(old, new);
}

#[test]
fn a_missing_value_between_rewritten_brackets_becomes_null() {
    for missing in ["name", "name: "] {
        assert_becomes(
            &format!("spec:\n  machineTemplate: {{infrastructureRef: {{{missing}, apiVersion: a.io/v1}}}} # kept\n"),
            "spec:\n  machineTemplate: {spec: {infrastructureRef: {name: null, apiGroup: a.io}}} # kept\n",
        );
    }
}

#[test]
fn a_string_that_is_only_a_tag_stays_a_string() {
    assert_becomes("metadata:\n  labels:\n    a: !!str # kept\n", "metadata:\n  labels:\n    a: \"\" # kept\n");
}

#[test]
fn text_that_needs_its_brackets_is_written_anew_outside_them() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nspec: # kept\n  topology:\n";
    for (old, new) in [
        ("a\nb", "class: a b"),
        ("\n'a'", "class: 'a'"),
        ("!!str\n1", "class: \"1\""),
        ("# why\na", "# why\n    class: a"),
        ("?", "class: \"?\""),
    ] {
        let converted = migrate_to("v1beta1", &format!("{cluster}    classRef: {{name: {old}, namespace: b}}\n"));
        let expected = format!("{}    {new}\n    classNamespace: b\n", cluster.replace("v1beta2", "v1beta1"));
        assert_eq!(text_of(&converted), expected);
    }
}

#[test]
fn a_reference_without_a_kind_gets_a_whole_warning() {
    let machine = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Machine\nspec: {infrastructureRef: {apiGroup: a.io}}\n";
    assert_notes(&migrate_to("v1beta1", machine), &[(Warning, 3, "assumed that the unnamed kind of a.io is served")]);
}

#[test]
fn anchors_stay_where_they_still_hold() {
    let old = "\
spec:
  kubeadmConfigSpec:
    initConfiguration:
      nodeRegistration: &node
        kubeletExtraArgs: &flags
          v: '2'
    joinConfiguration:
      nodeRegistration:
        <<: *node # the same
        name: joined
    clusterConfiguration:
      apiServer: {extraArgs: *flags}
      scheduler:
        extraArgs:
          <<: *flags
          x: 'y'
";
    let new = old.replace("v: '2'", "- name: v\n            value: '2'").replace(
        "<<: *flags\n          x: 'y'",
        "- name: v\n            value: '2'\n          - name: x\n            value: 'y'",
    );
    assert_becomes(old, &new.replace("          - ", "        - ").replace("            value", "          value"));
}

#[test]
fn free_form_values_and_nulls_stay_as_they_are() {
    let old = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: a, creationTimestamp: null}
spec:
  topology:
    class: metal
    variables:
    - {name: a, value: {dns: {}, mode: 0644, big: 1e3, on: yes}}
    - name: b
      value: |+
        kept

";
    let new = old.replace("v1beta1", "v1beta2").replace("class: metal", "classRef:\n      name: metal");
    assert_eq!(text_of(&migrate(old)), new);
}

#[test]
fn an_unknown_field_is_kept_where_its_parent_survives() {
    let old = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec:
  replicass: {a: 1} # typo
  strategy:
    rollingUpdate: {maxSurge: 1}
    pace: slow
";
    let conversion = migrate(old);
    assert!(text_of(&conversion).contains("\n  replicass: {a: 1} # typo\n"));
    assert_notes(&conversion, &[(Warning, 4, "no such field; it is kept"), (Loss, 7, "spec.strategy.pace")]);
}

#[test]
fn json_stays_json() {
    let old = r#"{
  "apiVersion": "cluster.x-k8s.io/v1beta1",
  "kind": "Machine",
  "spec": {
    "nodeDrainTimeout": "1m",
    "version": "v1.33.0"
  }
}
"#;
    let deletion = "\"deletion\": {\n      \"nodeDrainTimeoutSeconds\": 60\n    }";
    let new = old.replace("v1beta1", "v1beta2").replace(r#""nodeDrainTimeout": "1m""#, deletion);
    let forms: [Form; 3] = [str::to_owned, |text| text.replace("  ", "\t"), |text| text.replace([' ', '\n'], "")];
    for form in forms {
        assert_eq!(text_of(&migrate(&form(old))), form(&new));
    }
}

#[test]
fn comments_follow_their_fields_down_too() {
    let hub = CONTROL_PLANE.replace("v1beta1", "v1beta2")
        + "spec:\n  rollout:\n    # Early.\n    before:\n      certificatesExpiryDays: 21 # three weeks\n";
    let conversion = migrate_to("v1beta1", &hub);
    assert!(
        text_of(&conversion)
            .ends_with("\n  # Early.\n  rolloutBefore:\n    certificatesExpiryDays: 21 # three weeks\n")
    );
}

#[test]
fn yaml_that_becomes_valid_json_keeps_its_layout() {
    let old = r#"{"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Machine", "spec": {"nodeDrainTimeout": 1m}}"#;
    let new = r#""spec": {"deletion": {"nodeDrainTimeoutSeconds": 60}}}"#;
    let conversion = migrate(old);
    assert!(text_of(&conversion).ends_with(new), "{conversion:?}");
    assert_notes(&conversion, &[]);
}

#[test]
fn a_long_block_that_is_commented_out_stays() {
    let comments = "  # a: b\n".repeat(2000);
    let body = format!("spec:\n{comments}  replicas: 1\n");
    assert_becomes(&body, &body);
}

#[test]
fn keys_may_be_explicit_or_aliases() {
    assert_becomes(
        "metadata:\n  labels:\n    &k a: b\n  annotations:\n    *k : c\nspec:\n  ? replicas\n  : 1 # one\n",
        "metadata:\n  labels:\n    a: b\n  annotations:\n    a : c\nspec:\n  replicas: 1 # one\n",
    );
}

#[test]
fn each_document_keeps_its_directives() {
    let old = format!("%YAML 1.1\n---\n{CONTROL_PLANE}... # end\n").repeat(2);
    assert_eq!(text_of(&migrate(&old)), old.replace("v1beta1", "v1beta2"));
}

#[test]
fn the_items_of_a_list_convert_as_they_would_alone() {
    let yaml = format!(
        "{CONTROL_PLANE}spec:\n  # Early.\n  rolloutBefore: {{certificatesExpiryDays: 21}} # days\n  typo: |\n    a\n"
    );
    let json = serde_json::to_string_pretty(&super::values(&yaml)[0]).unwrap();
    let lists: [(&str, Form); 2] = [
        (&yaml, |item| {
            let item = item.trim_end().replace('\n', "\n    ");
            format!("kind: List\nitems:\n  - {item}\n\n  # Two.\n  - kind:   Other\n  - {item}\nmetadata: {{}}\n")
        }),
        (&json, |item| {
            let item = item.replace('\n', "\n    ");
            format!("{{\n  \"kind\": \"List\",\n  \"items\": [\n    {item},\n    {item}\n  ]\n}}\n")
        }),
    ];
    for (item, list) in lists {
        let conversion = migrate(&list(item));
        assert_eq!(text_of(&conversion), list(text_of(&migrate(item))));
        assert_eq!((conversion.objects, conversion.notes.len()), (2, 2));
    }
}
