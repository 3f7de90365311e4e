//! kubectl, whose reader is not ours, gets every string and key back from the YAML that we write.

mod awkward;
mod variations;

use std::{
    fs,
    process::{Command, Output},
};

use capikit_manifest::{Format, Manifest, Migration, Validation};
use capikit_scheme::Scheme;
use capikit_validate::Validator;
use serde_json::{Value, json};

/// `--local` contacts no server. This keeps kubectl from looking for the user's own configuration.
const KUBECONFIG: &str = "
apiVersion: v1
kind: Config
clusters: [{name: none, cluster: {server: 'https://127.0.0.1:1'}}]
contexts: [{name: none, context: {cluster: none}}]
current-context: none
";
const FLAGS: &str = "/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs";

fn json_values(text: &str) -> Vec<Value> {
    serde_json::Deserializer::from_str(text).into_iter().map(Result::unwrap).collect()
}

/// Has kubectl read files in the order of their names. It goes on after one that it refuses.
fn run_kubectl<'a>(files: impl IntoIterator<Item = (String, &'a str)>) -> Output {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("kubeconfig"), KUBECONFIG).unwrap();
    files.into_iter().for_each(|(name, text)| fs::write(directory.path().join(name), text).unwrap());
    Command::new(capikit_testenv::program_path("kubectl").unwrap())
        .args("--kubeconfig kubeconfig patch --local --type merge -p {} -o json -f .".split(' '))
        .env_clear()
        .current_dir(&directory)
        .output()
        .unwrap()
}

fn read_by_kubectl(yaml: &str) -> Vec<Value> {
    let output = run_kubectl([("objects.yaml".into(), yaml)]);
    let objects = json_values(str::from_utf8(&output.stdout).unwrap());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    objects
}

#[track_caller]
fn assert_reads_as(yaml: &str, expected: &[Value]) {
    let read = read_by_kubectl(yaml);
    read.iter().zip(expected).for_each(|(read, expected)| assert_eq!(read, expected));
    assert_eq!(read.len(), expected.len());
}

fn parse(text: &str) -> Manifest {
    Manifest::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn object(group_version: &str, kind: &str, spec: Value) -> Value {
    let api_version = group_version.replace('/', "cluster.x-k8s.io/");
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

/// Checks a command on an object for each awkward string, given as JSON and as YAML in several styles. Its YAML must
/// hold the same data as its JSON, which is returned.
fn check(object: impl Fn(&str) -> Value, command: impl Fn(Manifest, Format) -> String) -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(2);
    let objects = Vec::from_iter(strings().iter().map(|string| object(string)));
    let run = |write: &mut dyn FnMut(&Value) -> String, format: Format| {
        // Each object is a file of its own, because a whole file is read either as a template or as plain YAML.
        let mut stream = String::new();
        objects.iter().for_each(|object| format.append(&mut stream, &command(parse(&write(object)), format)));
        stream
    };
    let expected = json_values(&run(&mut Value::to_string, Format::Json));
    assert_reads_as(&run(&mut Value::to_string, Format::Yaml), &expected);
    assert_reads_as(&run(&mut |object| Format::Yaml.document(object), Format::Yaml), &expected);
    assert_reads_as(&run(&mut |object| awkward::in_mixed_styles(object, &mut random), Format::Yaml), &expected);
    expected
}

/// Conversion takes an empty string for an unset field, so that one is left out.
fn strings() -> Vec<String> {
    awkward::strings(80).into_iter().filter(|string| !string.is_empty()).collect()
}

fn convert_to(version: &str) -> impl Fn(Manifest, Format) -> String {
    let scheme = Scheme::cluster_api();
    move |file, format| {
        let conversion = Migration::new(&scheme, version).format(format).run(&[file]).remove(0);
        conversion.text.unwrap_or_else(|| panic!("{:#?}", conversion.notes))
    }
}

/// CRDs and the webhook's manifests are written this way.
#[test]
#[ignore = "needs kubectl"]
fn strings_survive_being_written_from_data() {
    let place = |string: &String| json!({string: [string, [string], {string: string}, {string: {string: [string]}}]});
    let objects = Vec::from_iter(awkward::strings(1000).iter().map(|string| object("/v1", "A", place(string))));
    let mut yaml = String::new();
    for object in &objects {
        let document = Format::Yaml.document(object);
        assert_eq!(parse(&document).objects().next().unwrap().to_value(), *object, "{document}");
        Format::Yaml.append(&mut yaml, &document);
    }
    assert_reads_as(&yaml, &objects);
}

#[test]
#[ignore = "needs kubectl"]
fn strings_survive_conversion_up() {
    let control_plane = |string: &str| {
        let reference = json!({"apiVersion": "a.example.com/v1", "kind": "A", "name": string});
        let configuration = json!({
            "clusterConfiguration": {"apiServer": {"extraArgs": {string: string}}},
            "files": [{"path": string, "content": string}],
            "preKubeadmCommands": [string, string],
        });
        let machines = json!({"infrastructureRef": reference, "metadata": {"labels": {string: string}}});
        let spec = json!({"kubeadmConfigSpec": configuration, "machineTemplate": machines, "version": string});
        object("controlplane./v1beta1", "KubeadmControlPlane", spec)
    };
    for (converted, string) in check(control_plane, convert_to("v1beta2")).iter().zip(strings()) {
        let flags = &converted["spec"]["kubeadmConfigSpec"]["clusterConfiguration"]["apiServer"]["extraArgs"];
        assert_eq!(*flags, json!([{"name": string, "value": string}]));
    }
}

#[test]
#[ignore = "needs kubectl"]
fn strings_survive_conversion_down() {
    let configuration = |string: &str| {
        // The older version has no place for a flag's second value, so the annotation holds the string too.
        let flags = json!([{"name": string, "value": "first"}, {"name": string, "value": string}]);
        let spec = json!({"clusterConfiguration": {"scheduler": {"extraArgs": flags}}});
        object("bootstrap./v1beta2", "KubeadmConfig", spec)
    };
    for (converted, string) in check(configuration, convert_to("v1beta1")).iter().zip(strings()) {
        assert_eq!(converted["spec"]["clusterConfiguration"]["scheduler"]["extraArgs"], json!({&string: string}));
    }
}

#[test]
#[ignore = "needs kubectl"]
fn strings_survive_the_translation_of_patches() {
    let class = |string: &str| {
        let flag = format!("{FLAGS}/{}", string.replace('~', "~0").replace('/', "~1"));
        let selector = json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta1",
            "kind": "KubeadmConfigTemplate",
            "matchResources": {"machineDeploymentClass": {"names": ["a"]}},
        });
        let operations = json!([
            {"op": "add", "path": FLAGS, "value": {string: string}},
            {"op": "add", "path": flag, "value": string},
            {"op": "add", "path": flag, "valueFrom": {"template": "given"}},
        ]);
        let patch = json!({"name": "a", "definitions": [{"selector": selector, "jsonPatches": operations}]});
        object("/v1beta1", "ClusterClass", json!({"patches": [patch]}))
    };
    // The template of a flag gives YAML of its own, with the flag's name in it.
    let (mut rendered, mut expected) = (String::new(), Vec::new());
    for (converted, string) in check(class, convert_to("v1beta2")).iter().zip(strings()) {
        // A path that ends in one of these is taken for that of a list, which needs no translation.
        if string == "0" || string == "-" {
            continue;
        }
        let operations = &converted["spec"]["patches"][0]["definitions"][0]["jsonPatches"];
        assert_eq!(operations[1]["value"], json!({"name": string, "value": string}));
        let template = operations[2]["valueFrom"]["template"].as_str().unwrap();
        let flag = crate::migration::render_template(template, &Value::Null);
        rendered += &format!("---\napiVersion: v1\nkind: A\n{flag}");
        expected.push(json!({"apiVersion": "v1", "kind": "A", "name": string, "value": "given"}));
    }
    assert_reads_as(&rendered, &expected);
}

#[test]
#[ignore = "needs kubectl"]
fn strings_survive_defaulting() {
    let deployment = |string: &str| {
        let selector = json!({"matchLabels": {string: string}});
        let template = json!({"metadata": {"labels": {string: string}}, "spec": {"clusterName": string}});
        object(
            "/v1beta2",
            "MachineDeployment",
            json!({"clusterName": string, "selector": selector, "template": template}),
        )
    };
    let validator = Validator::cluster_api();
    let default = |file: Manifest, format| {
        let files = [file];
        files[0].with_defaults(&Validation::new(&validator).run(&files)[0], format).unwrap()
    };
    for (defaulted, string) in check(deployment, default).iter().zip(strings()) {
        assert_eq!(defaulted["metadata"]["labels"]["cluster.x-k8s.io/cluster-name"], string);
    }
}

#[test]
#[ignore = "needs kubectl"]
fn text_keeps_its_meaning_where_it_moves() {
    let head = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta1\nkind: KubeadmConfig\nmetadata:\n  name: a\n";
    // A block that an alias brings into brackets, and a block scalar that ends the file without a line end.
    let body = "  labels: &flags
    a?b: c,d
spec:
  joinConfiguration: {nodeRegistration: {kubeletExtraArgs: *flags}}
  clusterConfiguration:
    scheduler:
      extraArgs:
        z: first
        a: |
          last";
    let text = format!("{head}{body}");
    let original = read_by_kubectl(&text).remove(0).to_string();
    let convert = convert_to("v1beta2");
    assert_reads_as(&convert(parse(&text), Format::Yaml), &json_values(&convert(parse(&original), Format::Json)));
}
