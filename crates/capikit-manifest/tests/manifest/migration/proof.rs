//! Rendering classes before and after their migration.

use capikit_manifest::{Conversion, NoteKind};

use super::{assert_notes, migrate, text_of};

const COMMANDS: &str = "/spec/template/spec/preKubeadmCommands/-";

/// The line of the first patch.
const PATCH_LINE: usize = 12;

const TEMPLATES: &str = "
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: t}
spec: {template: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [swapoff -a]}}}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: t}
spec: {template: {spec: {preKubeadmCommands: [swapoff -a], joinConfiguration: {nodeRegistration: {name: node}}}}}
";

/// A class with each patch on one line, and without its providers' templates.
fn class_alone(variables: &[(&str, &str)], patches: &[String]) -> String {
    let variable =
        |(name, schema): &(_, _)| format!("{{name: {name}, required: false, schema: {{openAPIV3Schema: {schema}}}}}");
    let variables = Vec::from_iter(variables.iter().map(variable)).join(", ");
    let patches = patches.join("\n  - ");
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {{name: base}}
spec:
  infrastructure: {{ref: {{apiVersion: example.com/v1, kind: NetTemplate, name: t}}}}
  controlPlane: {{ref: {{apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: t}}}}
  workers: {{machineDeployments: [{{class: general, template: {{
    bootstrap: {{ref: {{apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: t}}}},
    infrastructure: {{ref: {{apiVersion: example.com/v1, kind: BoxTemplate, name: t}}}}}}}}]}}
  variables: [{variables}]
  patches:
  - {patches}"
    )
}

fn class(variables: &[(&str, &str)], patches: &[String]) -> String {
    class_alone(variables, patches) + TEMPLATES
}

/// A patch of the workers' bootstrap template.
fn patch(condition: &str, path: &str, value: &str) -> String {
    let selector = "{apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, \
         matchResources: {machineDeploymentClass: {names: [general]}}}";
    let definition = format!("{{selector: {selector}, jsonPatches: [{{op: add, path: {path}, {value}}}]}}");
    format!("{{name: tune, enabledIf: '{condition}', definitions: [{definition}]}}")
}

fn working(condition: &str) -> String {
    patch(condition, COMMANDS, "value: sync")
}

/// A patch that no translation gets right, because a placeholder hides the name by which its flags are sorted.
fn reordering(condition: &str) -> String {
    let flags = "/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs";
    patch(condition, flags, "value: {'${FLAG:=v}': '2', max-pods: '110'}")
}

fn cluster(name: &str, value: &str) -> String {
    format!(
        "---\n{{apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {{name: {name}}}, spec: {{topology: {{\
         class: base, version: v1.33.1, variables: [{{name: text, value: {value}}}], \
         workers: {{machineDeployments: [{{class: general, name: web}}]}}}}}}}}\n"
    )
}

/// Equal, different and unchecked.
fn counts(conversion: &Conversion) -> [usize; 3] {
    [conversion.proofs.equal, conversion.proofs.different, conversion.proofs.unchecked]
}

#[test]
fn an_equal_class_is_counted_once_and_gets_no_note() {
    let first = migrate(&class(&[("fast", "{type: boolean}")], &[working("{{ .fast }}")]));
    assert_notes(&first, &[]);
    assert_eq!((counts(&first), counts(&migrate(text_of(&first)))), ([1, 0, 0], [0, 0, 0]));
}

#[test]
fn placeholders_and_providers_patches_do_not_get_in_the_way() {
    let provider = "{name: net, definitions: [{selector: {apiVersion: example.com/v1, kind: NetTemplate, \
        matchResources: {infrastructureCluster: true}}, jsonPatches: [{op: remove, path: /spec/template/spec/a/b}]}]}";
    let text =
        class(&[("size", "{type: integer, default: '${SIZE:=3}'}")], &[working("{{ gt .size 2.0 }}"), provider.into()]);
    let conversion = migrate(&text.replace("name: t}", "name: '${NAME}-t'}"));
    assert_notes(&conversion, &[]);
    assert_eq!(counts(&conversion), [1, 0, 0]);
}

#[test]
fn what_is_not_covered_is_named() {
    let conversion = migrate(&class(&[], &[working("{{ false }}")]));
    assert_notes(&conversion, &[(NoteKind::Warning, PATCH_LINE, "ran for no Cluster")]);
    assert_eq!(counts(&conversion), [0, 0, 1]);

    let conversion = migrate(&class(&[], &[working("{{ fail \"no\" }}")]));
    assert_notes(&conversion, &[(NoteKind::Warning, 4, "worked before either")]);
    assert_eq!(counts(&conversion), [0, 0, 1]);

    let conversion = migrate(&class_alone(&[], &[working("true")]));
    assert!(conversion.notes.iter().any(|note| note.message.contains("not among the inputs")));
    assert_eq!(counts(&conversion), [0, 0, 1]);
}

#[test]
fn an_extension_is_reported_once_and_a_gone_builtin_on_every_run() {
    let family = working("{{ with .builtin.cluster.network }}{{ ne .ipFamily \"IPv6\" }}{{ end }}");
    let first = migrate(&class(&[], &[family, "{name: site, external: {generateExtension: generate.site}}".into()]));
    let gone = (NoteKind::Todo, PATCH_LINE, "ipFamily");
    assert_notes(&first, &[gone, (NoteKind::Todo, PATCH_LINE + 1, "sent kubeadm's templates as v1beta2")]);
    assert_eq!(counts(&first), [0, 1, 0]);

    let second = migrate(text_of(&first));
    assert!(matches!(&*second.notes, [note] if note.message.contains("ipFamily")), "{:?}", second.notes);
}

#[test]
fn a_variable_of_the_class_may_be_called_ip_family() {
    let condition = "{{ and .builtin.cluster.name (eq .ipFamily \"six\") }}";
    assert_notes(&migrate(&class(&[("ipFamily", "{type: string}")], &[working(condition)])), &[]);
}

#[test]
fn a_difference_names_the_values_that_matter() {
    let variables = [
        ("fast", "{type: boolean}"),
        ("size", "{type: string, enum: [small, large]}"),
        ("text", "{type: string}"),
        ("disk", "{type: object, default: {}, properties: {count: {type: integer}}}"),
    ];
    for (condition, words) in [
        ("{{ and .fast (eq .size \"large\") (or .text true) true }}", "with fast = true and size = \"large\", the"),
        ("{{ eq (toString .disk.count) \"0\" }}", "with disk.count = 0, the"),
        ("{{ eq .text \"hunter2\" }}", "with text equal to a literal of the patch, the"),
        ("{{ semverCompare \"< 1.30\" .builtin.machineDeployment.version }}", "version = \"v1.29.0\", the"),
    ] {
        let conversion = migrate(&class(&variables, &[reordering(condition)]));
        assert_notes(&conversion, &[(NoteKind::Todo, PATCH_LINE, "can replace machines")]);
        let message = conversion.notes[0].message.replace("the override ", "");
        assert!(message.contains(words) && !message.contains("hunter2"), "{message}");
        assert_eq!(counts(&conversion), [0, 1, 0]);
    }
}

#[test]
fn the_clusters_at_hand_are_tried_and_like_ones_only_once() {
    let mut text = class(&[("text", "{type: string, default: a}")], &[reordering("{{ eq (len .text) 11 }}")]);
    text.extend((0..1001).map(|index| cluster(&format!("plain-{index}"), "short")));
    let conversion = migrate(&(text + &cluster("edge", "eleven-long")));
    assert_notes(&conversion, &[(NoteKind::Todo, PATCH_LINE, "for Cluster edge, the order")]);
}

#[test]
fn a_class_that_stops_working_is_a_to_do() {
    let hidden =
        working("true").replace("bootstrap.cluster.x-k8s.io/v1beta1", "'${API:=bootstrap.cluster.x-k8s.io/v1beta1}'");
    let conversion = migrate(&class(&[], &[hidden]));
    assert!(conversion.notes.iter().any(|note| (note.kind, note.position.line) == (NoteKind::Todo, PATCH_LINE)));
    assert_eq!(counts(&conversion), [0, 1, 0]);
}

#[test]
fn rollout_settings_that_lose_their_default_strategy_get_a_to_do() {
    let with = |settings: &str| {
        let text = class(&[], &[working("true")]);
        migrate(&text.replace("{kubeadmConfigSpec:", &format!("{{{settings}, kubeadmConfigSpec:")))
    };
    let before = "rolloutBefore: {certificatesExpiryDays: 21}";
    assert_notes(&with(before), &[(NoteKind::Todo, 6, "no longer a strategy")]);
    assert_notes(&with(&format!("{before}, rolloutStrategy: {{rollingUpdate: {{maxSurge: 1}}}}")), &[]);
}
