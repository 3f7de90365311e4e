//! The search and the comparison, on small invented CRDs.

use std::fs;

use serde_json::{Value, json};

use super::{compare, compare::Report, read};

/// A CRD whose versions all have this schema for `spec`.
fn crd(kind: &str, versions: &[&str], spec: Value) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let versions =
        Value::from_iter(versions.iter().map(|name| json!({"name": name, "served": true, "schema": schema})));
    json!({
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": kind}, "versions": versions},
    })
}

fn report(upstream: &[Value], ours: &[Value]) -> Report {
    let parse = |crds| read::json(&json!({"items": crds}).to_string()).unwrap();
    compare::report(&parse(upstream), &parse(ours))
}

fn differences(upstream: Value, ours: Value) -> Vec<String> {
    Vec::from_iter(report(&[upstream], &[ours]).differences)
}

fn spec_differences(upstream: Value, ours: Value) -> Vec<String> {
    differences(crd("Disk", &["v1"], upstream), crd("Disk", &["v1"], ours))
}

#[test]
fn a_field_of_one_side_is_one_line_whatever_it_holds() {
    let list_of = |properties| json!({"items": {"additionalProperties": {"properties": properties}}});
    let new = json!({"type": "object", "properties": {"size": {"type": "integer"}}});
    assert_eq!(
        spec_differences(list_of(json!({"cache": new})), list_of(json!({"description": {"type": "string"}}))),
        [
            "Disk v1 spec[]{}.cache: only upstream has this field (object)",
            "Disk v1 spec[]{}.description: only capikit has this field (string)",
        ]
    );
}

#[test]
fn each_keyword_is_compared_even_if_its_value_is_zero() {
    let upstream = json!({"maxLength": 9, "minimum": 0, "default": [], "additionalProperties": false, "x-new": 1});
    assert_eq!(
        spec_differences(upstream, json!({"maxLength": 8, "x-kubernetes-list-type": "set"})),
        [
            "Disk v1 spec: additionalProperties is false upstream, and unset in capikit",
            "Disk v1 spec: default is [] upstream, and unset in capikit",
            "Disk v1 spec: maxLength is 9 upstream, and 8 in capikit",
            "Disk v1 spec: minimum is 0 upstream, and unset in capikit",
            r#"Disk v1 spec: x-kubernetes-list-type is unset upstream, and "set" in capikit"#,
            "Disk v1 spec: x-new is 1 upstream, and unset in capikit",
        ]
    );
}

#[test]
fn a_set_is_compared_by_its_members() {
    let upstream = json!({"enum": ["a", "b"], "x-kubernetes-validations": [{"rule": "x"}, {"rule": "y"}]});
    let ours = json!({"enum": ["c", "a"], "x-kubernetes-validations": [{"rule": "x"}]});
    assert_eq!(
        spec_differences(upstream, ours),
        [
            r#"Disk v1 spec: only capikit has "c" in enum"#,
            r#"Disk v1 spec: only upstream has "b" in enum"#,
            r#"Disk v1 spec: only upstream has {"rule":"y"} in x-kubernetes-validations"#,
        ]
    );
}

#[test]
fn wording_order_and_stated_defaults_are_no_difference() {
    let upstream = json!({
        "description": "Theirs.", "required": ["a", "b"], "maximum": 1e6, "minItems": 0, "nullable": false,
        "x-kubernetes-list-type": "atomic", "x-kubernetes-validations": [{"rule": "x", "message": "theirs"}],
    });
    let ours = json!({
        "description": "Ours.", "required": ["b", "a"], "maximum": 1_000_000,
        "x-kubernetes-validations": [{"rule": "x", "messageExpression": "'ours'"}],
    });
    assert_eq!(spec_differences(upstream, ours), [""; 0]);
}

#[test]
fn names_scope_subresources_and_columns_are_compared() {
    let mut ours = crd("Disk", &["v1"], json!({}));
    let mut upstream = ours.clone();
    upstream["spec"]["scope"] = json!("Cluster");
    upstream["spec"]["names"]["shortNames"] = json!(["dk"]);
    let version = &mut upstream["spec"]["versions"][0];
    version["subresources"] = json!({"status": {}});
    version["selectableFields"] = json!([{"jsonPath": ".a"}]);
    version["additionalPrinterColumns"] = json!([{"name": "New"}, {"name": "Size", "priority": 1}, {"name": "Age"}]);
    ours["spec"]["versions"][0]["additionalPrinterColumns"] = json!([{"name": "Age", "priority": 0}, {"name": "Size"}]);
    assert_eq!(
        differences(upstream, ours),
        [
            r#"Disk names: shortNames is ["dk"] upstream, and unset in capikit"#,
            r#"Disk v1 column "New": only upstream has this column"#,
            r#"Disk v1 column "Size": priority is 1 upstream, and unset in capikit"#,
            "Disk v1 subresources: status is {} upstream, and unset in capikit",
            r#"Disk v1: selectableFields is [{"jsonPath":".a"}] upstream, and unset in capikit"#,
            r#"Disk v1: the order of columns is ["Size","Age"] upstream, and ["Age","Size"] in capikit"#,
            r#"Disk: scope is "Cluster" upstream, and "Namespaced" in capikit"#,
        ]
    );
}

#[test]
fn new_kinds_and_versions_are_differences_and_dropped_ones_are_notes() {
    let crd = |kind, versions| crd(kind, versions, json!({}));
    let mut unserved = crd("Tape", &["v1"]);
    unserved["spec"]["versions"][0]["served"] = json!(false);
    let upstream = [crd("Disk", &["v1", "v2"]), unserved, crd("Drum", &["v1"]), crd("Drum", &["v1"])];
    let report = report(&upstream, &[crd("Disk", &["v0", "v1"]), crd("Tape", &["v0", "v1"]), crd("Card", &["v1"])]);
    assert_eq!(
        Vec::from_iter(report.differences),
        ["Disk v2: only upstream has this version", "Drum: only upstream has this kind, in example.com"]
    );
    assert_eq!(
        report.notes,
        ["found no upstream CRD for Card", "only capikit has v0 of Disk, Tape", "upstream does not serve v1 of Tape"]
    );
}

#[test]
fn the_search_finds_crds_at_any_depth_and_skips_the_rest() {
    let crd = |kind| crd(kind, &["v1"], json!({}));
    let patch = "kind: CustomResourceDefinition\nspec:\n  conversion: {strategy: Webhook}\n";
    let schema_patch = "kind: CustomResourceDefinition\nspec:\n  versions:\n  - schema: {openAPIV3Schema: {}}\n";
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("a/b.yaml")).unwrap();
    for (name, text) in [
        ("a/b.yaml/all.yml", format!("---\n{}\n---\n---\nkind: Role\n---\n- 1\n---\n{}\n", crd("Disk"), crd("Tape"))),
        ("list.json", json!({"kind": "List", "items": [crd("Drum")]}).to_string()),
        ("notes.md", crd("Card").to_string()),
        ("patches.yaml", format!("{patch}---\n{schema_patch}")),
        ("template.yaml", "{{ if }}: [".into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let found = read::folder(folder.path()).unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|crd| &crd.names.kind)), ["Disk", "Tape", "Drum"]);
}

#[test]
fn a_folder_without_crds_or_with_a_broken_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let error = || format!("{:#}", read::folder(folder.path()).unwrap_err());
    assert!(error().starts_with("there is no CRD with a schema in "), "{}", error());

    let mut malformed = crd("Disk", &["v1"], json!({}));
    malformed["spec"]["scope"] = json!(1);
    for text in ["kind: CustomResourceDefinition\nspec: [".into(), malformed.to_string()] {
        fs::write(folder.path().join("broken.yaml"), text).unwrap();
        assert!(error().starts_with("cannot read ") && error().contains("broken.yaml"), "{}", error());
    }
}
