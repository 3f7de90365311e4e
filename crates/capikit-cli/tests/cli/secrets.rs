//! No command shows a secret, wherever it stands and however the object around it is broken.
//!
//! Results are data, and keep their secrets: the objects that `convert` and `default` print, and the converted objects
//! and the patch in the answer to a review. Everything else that a command prints is searched.

use std::{collections::BTreeSet, fs};

use capikit_manifest::Format;
use capikit_meta::{FieldPath, Segment};
use capikit_scheme::{Scheme, testing::Generator};
use capikit_validate::{Objects, Validator};
use capikit_webhook::{AdmissionHandler, ConversionHandler};
use serde_json::{Value, json};

use crate::capikit;

const SECRET: &str = "hunter2";
const SECRET_NUMBER: &str = "7531975319";

/// The fields that say what an object is or what it refers to, so that a message may repeat their text.
const IDENTIFIERS: &str = "address apiGroup apiVersion cidrBlocks class classNamespace clusterName \
    clusterResourceSetName conditionType dataSecretName definitionFrom dnsDomain effect failureDomain failureDomains \
    fieldPath gateway generateName imageTag key kind kubernetesVersion kubernetesVersions labels matchLabelKeys \
    matchLabels mismatchLabelKeys name names namespace namespaces nodeAffinityPolicy nodeTaintsPolicy operator path \
    podSubnet resourceVersion serviceDomain serviceSubnet topologyKey type uid unhealthyInRange unhealthyRange values \
    variable version whenUnsatisfiable";
/// The code of a class. A message on a rule, a pattern or a naming template has to quote it.
const CODE: &str = "message messageExpression pattern required rule template";

fn keys(path: &FieldPath) -> Vec<&str> {
    path.segments().iter().filter_map(|step| if let Segment::Key(key) = step { Some(&**key) } else { None }).collect()
}

fn may_be_shown(path: &FieldPath) -> bool {
    let is_listed = |key: &str| IDENTIFIERS.split(' ').chain(CODE.split(' ')).any(|listed| listed == key);
    match keys(path)[..] {
        [.., "taints", "value"] | [.., "labels" | "matchLabels", _] => true,
        [.., "valueFrom", "template"] | [.., "service", "path"] => false,
        [.., key] => is_listed(key),
        [] => false,
    }
}

/// Every place in a value, parents first.
fn places(value: &Value, path: &FieldPath) -> Vec<FieldPath> {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (path.join(index), item));
    let entries = value.as_object().into_iter().flatten().map(|(key, entry)| (path.join(&**key), entry));
    items.chain(entries).flat_map(|(path, value)| [vec![path.clone()], places(value, &path)].concat()).collect()
}

fn open<'a>(object: &'a mut Value, path: &FieldPath) -> &'a mut Value {
    path.segments().iter().fold(object, |value, step| match step {
        Segment::Key(key) => &mut value[key],
        Segment::Index(index) => &mut value[index],
    })
}

/// Generated objects of every kind and version, with the secret in each string that is no identifier.
fn planted() -> Vec<Value> {
    let scheme = Scheme::cluster_api();
    let generators = scheme.kinds().iter().flat_map(|kind| kind.versions()).map(Generator::new);
    let mut objects = Vec::from_iter(generators.flat_map(|generator| (0..4).map(move |seed| generator.seeded(seed))));
    for object in &mut objects {
        for path in places(object, &FieldPath::default()).iter().filter(|path| !may_be_shown(path)) {
            if let Value::String(text) = open(object, path) {
                *text = SECRET.to_owned();
            }
        }
    }
    objects
}

/// The object without the blocks that are not on the way to a place, which keeps the test quick.
fn pruned(value: &Value, way: &[Segment]) -> Value {
    match (value, way) {
        (Value::Array(items), [Segment::Index(index), rest @ ..]) => json!([pruned(&items[*index], rest)]),
        (Value::Object(entries), [Segment::Key(next), rest @ ..]) => {
            let kept = entries.iter().filter(|(key, value)| *key == next || !value.is_object() && !value.is_array());
            kept.map(|(key, value)| (key, if key == next { pruned(value, rest) } else { value.clone() })).collect()
        }
        (Value::Object(_), []) => json!({}),
        (Value::Array(_), []) => json!([]),
        _ => value.clone(),
    }
}

/// Each way of breaking the object at one place.
fn broken(object: &Value, path: &FieldPath) -> Vec<Value> {
    let mut whole = pruned(object, path.segments());
    whole["metadata"]["name"] = "broken".into();
    let path = FieldPath::from_iter(path.segments().iter().map(|step| match step {
        Segment::Index(_) => Segment::Index(0),
        key => key.clone(),
    }));
    let with = |path: &FieldPath, value| {
        let mut changed = whole.clone();
        *open(&mut changed, path) = value;
        changed
    };
    let (old, number) = (path.find(&whole).unwrap(), SECRET_NUMBER.parse::<Value>().unwrap());
    let takes_a_number = old.is_number() || keys(&path).last().unwrap().starts_with("max");
    let takes_a_number =
        takes_a_number || keys(&path).ends_with(&["unhealthyLessThanOrEqualTo"]) || keys(&path).ends_with(&["divisor"]);

    let mut values = vec![json!({"password": SECRET})];
    values.extend((!old.is_array() || !may_be_shown(&path)).then(|| json!([SECRET])));
    values.extend((!takes_a_number).then(|| number.clone()));
    values.extend((!old.is_string()).then(|| json!(SECRET)));
    values.extend((old == SECRET).then(|| json!(SECRET.repeat(1500))));
    // In a map of labels, any key is a label.
    let is_labels = |path: &FieldPath| keys(path).last().is_some_and(|key| key.to_lowercase().ends_with("labels"));
    let mut all = Vec::from_iter(values.into_iter().skip(is_labels(&path).into()).map(|value| with(&path, value)));

    let parent = path.parent().unwrap();
    let is_map =
        is_labels(&parent) || keys(&parent).ends_with(&["annotations"]) || keys(&parent).ends_with(&["properties"]);
    if let (Some(Segment::Key(key)), false) = (path.segments().last(), is_map) {
        all.push(with(&parent.join(format!("{key}z")), json!(SECRET)));
        all.push(with(&parent.join(format!("{key}z")), number));
        all.push(with(&parent.join(format!("{key}:{SECRET}")), Value::Null));
    }
    all
}

/// The planted objects, and each of their fields broken in each way. A field counts once, whatever kind has it.
fn objects() -> Vec<Value> {
    let (planted, mut seen, mut all) = (planted(), BTreeSet::new(), Vec::new());
    for object in &planted {
        for path in places(object, &FieldPath::default()) {
            let (keys, value) = (keys(&path), path.find(object).unwrap());
            let field = (keys[keys.len().saturating_sub(2)..].join("."), value.is_array(), value.is_object());
            if !["apiVersion", "kind", "metadata"].contains(&keys.join(".").as_str())
                && keys != ["metadata", "name"]
                && seen.insert(field)
            {
                all.extend(broken(object, &path));
            }
        }
    }
    assert!(all.len() > 3000, "only {} broken objects", all.len());
    all.extend(planted);
    all
}

#[track_caller]
fn assert_no_secret(what: &str, output: &str) {
    let leaks = Vec::from_iter(output.lines().filter(|line| line.contains(SECRET) || line.contains(SECRET_NUMBER)));
    let first = Vec::from_iter(leaks.iter().take(20).map(|line| format!("{line:.400}")));
    assert!(leaks.is_empty(), "{what} shows a secret in {} lines:\n{}", leaks.len(), first.join("\n"));
}

#[test]
fn no_command_shows_a_secret_of_a_broken_object() {
    let (objects, directory) = (objects(), tempfile::tempdir().unwrap());
    // Commands that only print the same findings in another form get a sample.
    let files = [(Format::Yaml, "all.yaml", 1), (Format::Json, "all.json", 1), (Format::Json, "few.json", 11)];
    let [yaml, json, few] = files.map(|(format, name, step)| {
        let (mut text, path) = (String::new(), directory.path().join(name));
        objects.iter().step_by(step).for_each(|object| format.append(&mut text, &format.document(object)));
        if format == Format::Yaml {
            text = text.replace(": a\n", &format!(": a # {SECRET}\n"));
        }
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });

    for (arguments, prints_objects) in [
        (&["validate", &yaml][..], false),
        (&["validate", "-o", "json", "--old", &few, &json], false),
        (&["validate", &few], false),
        (&["default", &few], true),
        (&["convert", &yaml], true),
        (&["convert", "--to", "v1beta1", &few], true),
        (&["plan", "--to", "v1.34.1", &yaml], false),
        (&["pivot", &yaml], false),
        (&["crd-size", &yaml], false),
    ] {
        let run = capikit(arguments, "");
        assert_eq!(run.status, 1, "{arguments:?}: {}", run.stderr);
        assert_no_secret(arguments[0], &if prints_objects { run.stderr } else { run.stderr + &run.stdout });
    }
}

#[test]
fn diff_shows_no_secret_that_is_added_changed_or_removed() {
    let (mut objects, directory) = (objects(), tempfile::tempdir().unwrap());
    objects = Vec::from_iter(objects.into_iter().step_by(23).chain(planted().into_iter().step_by(4)));
    objects.push(json!({"apiVersion": "v1", "kind": "Secret", "stringData": {"name": SECRET, "version": SECRET}}));
    for (index, object) in objects.iter_mut().enumerate().filter(|(_, object)| !object["metadata"].is_string()) {
        object["metadata"] = json!({"name": format!("object-{index}")});
    }
    let bare = |one: &Value| json!({"apiVersion": one["apiVersion"], "kind": one["kind"], "metadata": one["metadata"]});
    let whole = String::from_iter(objects.iter().map(|object| format!("{object}\n")));
    let bare = String::from_iter(objects.iter().map(|object| format!("{}\n", bare(object))));
    let other = whole.replace(SECRET, &format!("{SECRET}b"));
    let [whole, bare, other] = [("whole", whole), ("bare", bare), ("other", other)].map(|(name, text)| {
        let path = directory.path().join(name).with_extension("json");
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });

    for (format, old, new) in [("json", &whole, &other), ("text", &whole, &bare), ("json", &bare, &whole)] {
        let run = capikit(&["diff", "-o", format, old, new], "");
        assert!(run.status == 0 && run.stdout.contains("stringData.name"), "{}", run.stderr);
        assert_no_secret("diff", &(run.stdout + &run.stderr));
    }
}

/// `review` and `serve` pass on what these handlers answer.
#[test]
fn no_review_shows_a_secret_of_a_broken_object() {
    let (scheme, conversion) = (Scheme::cluster_api(), ConversionHandler::new(Scheme::cluster_api()));
    let (admission, mut said) = (AdmissionHandler::new(Validator::cluster_api()), String::new());
    for object in objects().into_iter().step_by(5) {
        let request = json!({"uid": "7", "operation": "CREATE", "object": object});
        let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
        said +=
            str::from_utf8(&admission.validate(review.to_string().as_bytes(), &Objects::default()).unwrap()).unwrap();

        let kind = scheme.kind(object["apiVersion"].as_str().unwrap(), object["kind"].as_str().unwrap()).unwrap();
        let request = json!({"uid": "7", "desiredAPIVersion": kind.hub().api_version, "objects": [object]});
        let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
        let answer: Value = serde_json::from_slice(&conversion.handle(review.to_string().as_bytes()).unwrap()).unwrap();
        said += &format!("\n{}\n", answer["response"]["result"]);

        if let Ok(converted) = scheme.convert_value(&object, kind.hub().version(), &Default::default()) {
            said += &format!("{}\n", json!(converted.report));
        }
    }
    assert_no_secret("a review", &said);
}

#[test]
fn a_secret_beside_a_typo_is_hidden_and_the_key_is_shown() {
    let config = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: a}
spec:
  users:
  - {name: ops, password: hunter2}
  files:
  - contents: hunter2
    path: /etc/key
  joinConfiguration:
    discovery:
      bootstrapToken: hunter2
  verbosity: 7 # hunter2
  format: yaml # hunter2
";
    let run = capikit(&["validate", "-"], config);
    assert_no_secret("validate", &run.stdout);
    for shown in ["| … password: …\n", "|   - contents: …\n", "|       bootstrapToken: …\n", "|   format: yaml …\n"]
    {
        assert!(run.stdout.contains(shown), "{shown}: {}", run.stdout);
    }
    assert!(run.stdout.ends_with("4 errors and 0 warnings in 1 object\n"), "{}", run.stdout);
}

#[test]
fn a_syntax_error_quotes_no_value() {
    for text in [
        "a: *hunter2",
        "a: !hunter2 b",
        "a: !hunter2!b c",
        "a: \"hunter2",
        "a: @hunter2",
        "a: hunter2: b",
        "a: 7531975319e999",
        "{a:hunter2, a:hunter2}",
        "%hunter2\n",
        "hunter2",
        r#"{"a": hunter2]"#,
        r#"{"a": "\hunter2"}"#,
    ] {
        for command in ["validate", "convert", "pivot"] {
            assert_no_secret(text, &capikit(&[command, "-"], text).stderr);
        }
    }
}

#[cfg(unix)]
#[test]
fn serve_shows_no_credential_of_a_broken_kubeconfig() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("kubeconfig").display().to_string();
    let plugin = "exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, args: [-c, 'echo hunter2;";
    for (cluster, user, cause) in [
        ("", "token: \"hunter2".to_owned(), "not valid YAML"),
        ("", "token: [hunter2]".to_owned(), "4:26: users[0].user.token is not what a kubeconfig has there"),
        ("", "token: hunter2, token: hunter2".to_owned(), "is there twice"),
        ("", "token: \"hunter2\\n\"".to_owned(), "token has a line break"),
        ("", "tokenFile: hunter2".to_owned(), "the token file cannot be read"),
        ("", format!("{plugin} exit 3']}}"), "the credential plugin failed"),
        ("", format!("{plugin}']}}"), "credentials are malformed"),
        ("certificate-authority: hunter2", String::new(), "certificate authority cannot be loaded"),
        ("proxy-url: 'ftp://me:hunter2@127.0.0.1:1'", String::new(), "proxy's protocol"),
    ] {
        let kubeconfig = format!(
            "current-context: a\ncontexts: [{{name: a, context: {{cluster: a, user: a}}}}]\n\
             clusters: [{{name: a, cluster: {{server: 'https://127.0.0.1:1', {cluster}}}}}]\n\
             users: [{{name: a, user: {{{user}}}}}]\n"
        );
        fs::write(&path, &kubeconfig).unwrap();
        let run = capikit(&["serve", "--tls-cert", "none", "--tls-key", "none", "--kubeconfig", &path], "");
        assert_no_secret(&kubeconfig, &run.stderr);
        assert!(run.status == 2 && run.stderr.contains(cause), "{kubeconfig}{}", run.stderr);
    }
}
