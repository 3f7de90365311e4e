//! Reading and writing files.

use capikit_manifest::{Format, Manifest, Migration};
use capikit_scheme::Scheme;
use serde_json::{Value, json};

const MACHINE: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nspec:\n  nodeDrainTimeout: 1m\n";
const CONVERTED: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
spec:
  deletion:
    nodeDrainTimeoutSeconds: 60
";

fn values(text: impl AsRef<[u8]>) -> Vec<Value> {
    Manifest::parse(text.as_ref()).unwrap().objects().map(|object| object.to_json().parse().unwrap()).collect()
}

fn convert(text: impl AsRef<[u8]>) -> Result<String, Vec<String>> {
    let manifest = Manifest::parse(text.as_ref()).map_err(|error| vec![error.to_string()])?;
    let conversion = Migration::new(&Scheme::cluster_api(), "v1beta2").format(Format::Yaml).run(&[manifest]).remove(0);
    conversion.text.ok_or_else(|| conversion.notes.iter().map(ToString::to_string).collect())
}

#[test]
fn yaml_is_read_as_kubernetes_reads_it() {
    let text = "base: &base {mode: 0644, on: yes}\nmerged: {<<: *base, mode: '0644'}\ntagged: !!str 1\n";
    let expected =
        json!({"base": {"mode": 420, "true": true}, "merged": {"mode": "0644", "true": true}, "tagged": "1"});
    assert_eq!(values(text), [expected]);
}

#[test]
fn lists_and_json_streams_yield_their_objects() {
    let expected = [json!({"a": 1}), json!({"b": 2})];
    assert_eq!(values("{\"a\": 1}\n{\"b\": 2}"), expected);
    assert_eq!(values("---\n---\n{a: 1}\n---\n# nothing\n---\nb: 2\n"), expected);
    assert_eq!(values("kind: MachineList\nitems: [{a: 1}, {b: 2}]"), expected);
}

#[test]
fn awkward_strings_read_back_unchanged() {
    let strings = [
        "",
        " a",
        "a ",
        "no",
        "~",
        "1.30",
        "0644",
        "1:30",
        "a: b",
        "a #b",
        "- a",
        "*a",
        "<<",
        "a:",
        "'",
        "\"",
        "\\",
        "\t",
        "a\n",
        "a\nb",
        "a\n\n",
        "\na",
        " a\nb",
        "a\n b\n\n#c\n",
        "a\n \nb",
        "a\r\nb",
        "\u{1b}[0m",
        "\u{85}\u{2028}",
        "a\n---\nb",
        "\u{1f600}",
        &"k".repeat(2000),
    ];
    for string in strings {
        let value = json!({string: [string, [string], {"a": string}], "last": string});
        assert_eq!(values(Format::Yaml.document(&value)), [value], "{string:?}");
    }
}

#[test]
fn other_documents_keep_their_text() {
    let other = "--- # a secret\napiVersion: v1\nkind:   Secret\ndata: {a: 'b'}\n";
    assert_eq!(
        convert(format!("{MACHINE}{other}---\n{MACHINE}")).unwrap(),
        format!("{CONVERTED}{other}---\n{CONVERTED}")
    );
    assert_eq!(convert(format!("# current\n{CONVERTED}")).unwrap(), format!("# current\n{CONVERTED}"));
}

#[test]
fn a_misspelled_kind_does_not_pass_through_in_silence() {
    let manifest = Manifest::parse(MACHINE.replace("Machine", "machine").as_bytes()).unwrap();
    let notes = Migration::new(&Scheme::cluster_api(), "v1beta2").format(Format::Yaml).run(&[manifest]).remove(0).notes;
    assert!(notes[0].to_string().starts_with("2:1: warning: machine: kind: cluster.x-k8s.io has no such kind"));
}

#[test]
fn the_items_of_a_list_are_converted() {
    let item = values(MACHINE).remove(0);
    let list = json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "MachineList", "items": [item]});
    let converted = convert(list.to_string()).unwrap();
    assert!(converted.starts_with("apiVersion: cluster.x-k8s.io/v1beta2\n"));
    assert_eq!(values(converted), values(CONVERTED));

    let bare = json!({"apiVersion": item["apiVersion"], "kind": "MachineList", "items": [{"spec": item["spec"]}]});
    assert_eq!(values(convert(bare.to_string()).unwrap()), values(CONVERTED));
}

#[test]
fn an_unquoted_flag_value_is_taken_for_a_string() {
    let config = "{apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, \
        spec: {clusterConfiguration: {scheduler: {extraArgs: {profiling: false}}}}}";
    let flags = &values(convert(config).unwrap())[0]["spec"]["clusterConfiguration"]["scheduler"]["extraArgs"];
    assert_eq!(*flags, json!([{"name": "profiling", "value": "false"}]));
}

#[test]
fn files_from_windows_give_the_same_result() {
    let windows = format!("\u{feff}{}", MACHINE.replace('\n', "\r\n"));
    let converted = CONVERTED.replace('\n', "\r\n");
    assert_eq!(convert(&windows).unwrap(), converted);
    assert_eq!(convert(Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))).unwrap(), converted);
}

#[test]
fn errors_name_line_field_and_cause() {
    let bomb: String = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    for (text, expected) in [
        (MACHINE.replace("1m", "soon"), "4:3: error: Machine: spec.nodeDrainTimeout: not a duration; write numbers"),
        (
            format!("{MACHINE}  version: 1.30\n"),
            "5:3: error: Machine: spec.version: expected a string, found a decimal",
        ),
        (MACHINE.replace("v1beta1", "v1"), "1:1: error: Machine: Machine has no version cluster.x-k8s.io/v1;"),
        (MACHINE.replace("kind", "Kind"), "1:1: error: document: kind: is missing"),
        (format!("{MACHINE}spec: {{}}\n"), "5:1: the key \"spec\" is there twice"),
        (format!("{MACHINE}   a: b\n"), "5:5: not valid YAML"),
        ("{\"a\": 1}\n{\"a\": }".into(), "2:7: not valid JSON"),
        ("[".repeat(200) + &"]".repeat(200), "1:129: lists and maps nest more than 127 deep"),
        (format!("a0: &a0 x\n{bomb}"), "aliases expand to far more than the file itself"),
    ] {
        let errors = convert(&text).unwrap_err();
        assert!(errors[0].contains(expected), "{errors:?}");
    }
}

#[test]
fn debugging_shows_the_objects_of_a_manifest_and_not_their_content() {
    let manifest = Manifest::parse(b"kind: Secret\nmetadata: {name: join}\nstringData: {token: hunter2}\n").unwrap();
    assert_eq!(format!("{manifest:?}"), "Manifest { path: None, objects: [Object(Secret join)], .. }");
}
