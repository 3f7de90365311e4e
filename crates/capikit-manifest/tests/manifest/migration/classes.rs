//! ClusterClasses: patching a template and then converting it equals converting it and then patching it.

mod engine;

use std::{fs, path::Path};

use capikit_manifest::{
    Manifest,
    NoteKind::{Todo, Warning},
    Validation,
};
use capikit_validate::Validator;
use serde_json::{Value, json};

use self::engine::{apply, items, operations, parts};
use super::{assert_notes, migrate, migrate_to, text_of, values};
use crate::support::convert;

const SAMPLE: &str = include_str!("../../../../../testdata/samples/class-v1beta1.yaml");

fn errors(text: &str) -> Vec<String> {
    let files = [Manifest::parse(text.as_bytes()).unwrap()];
    let verdicts = Validation::new(&Validator::cluster_api()).run(&files).remove(0);
    let findings = verdicts.iter().flat_map(|verdict| verdict.findings());
    findings.filter(|finding| finding.is_error()).map(ToString::to_string).collect()
}

/// A value for each variable. Those whose bit is not set are false or empty, which turns their patches off.
fn variables(class: &Value, bits: u64) -> Value {
    fn value(schema: &Value, is_on: bool) -> Value {
        match schema["type"].as_str() {
            Some("boolean") => is_on.into(),
            Some("object") => schema["properties"]
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, inner)| (key, value(inner, is_on)))
                .collect(),
            _ if is_on => schema.get("example").cloned().unwrap_or("1".into()),
            _ => "".into(),
        }
    }

    let builtin = json!({"cluster": {"name": "edge"}, "controlPlane": {"version": "v1.33.0"}});
    let own = items(&class["spec"]["variables"]).iter().enumerate().map(|(index, variable)| {
        (variable["name"].as_str().unwrap(), value(&variable["schema"]["openAPIV3Schema"], bits >> index & 1 == 1))
    });
    own.chain([("builtin", builtin)]).collect()
}

/// Appended flags come last and converted ones are sorted, which makes no difference to kubeadm.
fn normalize(value: &mut Value) {
    for (key, child) in value.as_object_mut().into_iter().flatten() {
        normalize(child);
        if key.ends_with("xtraArgs") {
            child.as_array_mut().unwrap().sort_by_key(Value::to_string);
        }
    }
    if let Some(entries) = value.as_object_mut() {
        entries.retain(|_, child| !child.is_null() && *child != json!({}));
    }
}

/// Asserts the law for each part of the class in a file, and gives the number of patches translated and left.
fn assert_commutes(text: &str, switches: impl Iterator<Item = u64>) -> (usize, usize) {
    let conversion = migrate(text);
    assert_eq!(errors(text_of(&conversion)), [""; 0]);
    let [old, new] = [text, text_of(&conversion)].map(values);
    let [old_class, new_class] =
        [&old, &new].map(|objects| objects.iter().find(|object| object["kind"] == "ClusterClass").unwrap());
    let todos = conversion.notes.iter().filter(|note| note.kind == Todo && note.message.contains("left as it is"));
    let left: Vec<_> = todos.filter_map(|note| note.path.find(old_class)).collect();
    let template = |objects: &[Value], reference: &Value| {
        objects
            .iter()
            .find(|object| object["kind"] == reference["kind"] && object["metadata"]["name"] == reference["name"])
            .cloned()
    };

    for (bits, (old_part, new_part)) in
        switches.flat_map(|bits| std::iter::repeat(bits).zip(parts(old_class).into_iter().zip(parts(new_class))))
    {
        let (Some(mut before), Some(mut after)) = (template(&old, old_part.2), template(&new, new_part.2)) else {
            continue;
        };
        assert_eq!(after["apiVersion"], new_part.2["apiVersion"]);
        let variables = variables(old_class, bits);
        let translated = |class, part| operations(class, part, &variables, &left);
        for operation in translated(old_class, old_part) {
            // Upstream's webhook gave old templates the empty blocks that their files leave out.
            let path = operation["path"].as_str().unwrap();
            for (end, _) in
                path.match_indices('/').filter(|(end, _)| before.pointer(&path[..*end]).is_none()).collect::<Vec<_>>()
            {
                apply(&json!({"op": "add", "path": path[..end], "value": {}}), &mut before).unwrap();
            }
            apply(&operation, &mut before).unwrap();
        }
        for operation in translated(new_class, new_part) {
            apply(&operation, &mut after).unwrap_or_else(|error| panic!("{error}: {operation} with {variables}"));
        }
        let empty_lists = crate::support::leaves(&after)
            .into_iter()
            .filter(|(path, leaf)| **leaf == json!([]) && !path.ends_with("taints"));
        assert_eq!(Vec::from_iter(empty_lists), [], "{variables}");

        let mut converted = convert(&before, "v1beta2");
        // Through the old version and back, so that both sides leave out the same zeros.
        let mut patched = convert(&convert(&after, "v1beta1"), "v1beta2");
        [&mut converted, &mut patched].into_iter().for_each(normalize);
        assert_eq!(patched["spec"], converted["spec"], "{} with {variables}", old_part.1);
    }
    assert_eq!(text_of(&migrate(text_of(&conversion))), text_of(&conversion));
    (conversion.patches_translated, conversion.patches_left)
}

#[test]
fn patches_do_the_same_whichever_are_enabled() {
    assert_eq!(assert_commutes(SAMPLE, 0..16), (13, 0));
}

/// Real classes cannot be kept in this repository, so this only has work where they lie beside it.
#[test]
fn so_do_those_of_real_classes() {
    let pairs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/pairs");
    for before in fs::read_dir(pairs)
        .into_iter()
        .flatten()
        .filter_map(|pair| fs::read_to_string(pair.ok()?.path().join("before.yaml")).ok())
    {
        let mut parts = before.split("${");
        let mut text = parts.next().unwrap().to_owned();
        for (placeholder, rest) in parts.map(|part| part.split_once('}').unwrap()) {
            text.extend([placeholder.split_once(':').map_or("filled", |(_, default)| &default[1..]), rest]);
        }
        assert_commutes(&text, (0..24).map(|seed| fastrand::Rng::with_seed(seed).u64(..)).chain([0, u64::MAX]));
    }
}

#[test]
fn a_translated_patch_reads_like_the_old_one() {
    let conversion = migrate(SAMPLE);
    let expected = "
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/controllerManager
        value:
          extraArgs: []
      # The cloud's own controller takes over.
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/controllerManager/extraArgs/-
        value:
          name: cloud-provider
          value: external
";
    assert!(text_of(&conversion).contains(expected), "{}", text_of(&conversion));
    for providers in ["infrastructure.cluster.x-k8s.io/v1beta1", "/spec/template/spec/extraArgs/site"] {
        assert_eq!(text_of(&conversion).matches(providers).count(), SAMPLE.matches(providers).count());
    }
}

#[test]
fn what_has_no_safe_translation_is_left_and_counted() {
    let config = "/spec/template/spec/kubeadmConfigSpec";
    for (operation, advice) in [
        ("{op: remove, path: ~/clusterConfiguration/scheduler/extraArgs/profiling}", "cannot pick an item"),
        ("{op: replace, path: ~/clusterConfiguration/scheduler/extraArgs/profiling, value: a}", "cannot pick an item"),
        ("{op: add, path: ~/clusterConfiguration/scheduler/extraArgs/profiling, value: a}", "would repeat it"),
        ("{op: add, path: ~/clusterConfiguration/apiServer/extraArgs/audit-log-path, value: a}", "would repeat it"),
        (
            "{op: add, path: ~/clusterConfiguration/scheduler/extraArgs, valueFrom: {template: 'v: {{ .a }}'}}",
            "must change shape",
        ),
        ("{op: add, path: ~/joinConfiguration, valueFrom: {template: '{{ toYaml .a }}'}}", "must change shape"),
        ("{op: add, path: ~/joinConfiguration/discovery/timeout, valueFrom: {variable: a}}", "tlsBootstrapSeconds"),
        ("{op: add, path: ~/clusterConfiguration/clusterName, value: a}", "its field is gone"),
        ("{op: add, path: ~/initConfiguration, value: {skipPhases: [a]}}", "holds other settings"),
        ("{op: remove, path: ~/clusterConfiguration/controllerManager}", "gone from the converted template"),
        ("{op: add, path: ~/typo, value: a}", "mend or remove it"),
    ] {
        let line = format!("      - {}\n", operation.replace('~', config));
        let text = SAMPLE.replace("        value: swapoff -a\n", &format!("        value: swapoff -a\n{line}"));
        let conversion = migrate(&text);
        assert_notes(
            &conversion,
            &[(Warning, 5, "worked before either"), (Todo, 112, advice), (Warning, 144, "gets empty labels")],
        );
        assert!(text_of(&conversion).contains(&line));
        assert_eq!((conversion.patches_translated, conversion.patches_left), (13, 1));
    }
}

#[test]
fn a_class_without_its_templates_is_translated_with_a_warning() {
    let conversion = migrate(SAMPLE.split("---").next().unwrap());
    assert_notes(&conversion, &[9, 15, 21].map(|line| (Warning, line, "not among the inputs")));
    assert!(!text_of(&conversion).contains("bootstrap.cluster.x-k8s.io/v1beta1"));
}

#[test]
fn appends_go_down_as_names() {
    let conversion = migrate_to("v1beta1", text_of(&migrate(SAMPLE)));
    let flag = "/clusterConfiguration/controllerManager/extraArgs/cloud-provider\n        value: external\n";
    assert!(text_of(&conversion).contains(flag), "{}", text_of(&conversion));
}
