//! Kinds that are known by their CRDs: the recorded verdicts of kube-apiserver, and what those do not show.

use capikit_meta::{Finding, Kind, Segment};
use capikit_testdata::recorded_cases;
use capikit_v1beta2::IPAddressClaim;
use capikit_validate::{CrdValidator, InvalidCrdError};
use serde_json::{Value, json};

use crate::{
    recorded::{is_near, matching},
    support::summarize,
};

/// The CRD of the kind Box, whose only version has this schema for its `spec`.
pub(crate) fn crd(spec: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "boxes.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Box", "plural": "boxes"},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

pub(crate) fn validator(crds: impl IntoIterator<Item = Value>) -> CrdValidator {
    let mut validator = CrdValidator::default();
    crds.into_iter().for_each(|crd| validator.add(crd).unwrap());
    validator
}

pub(crate) fn object(spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Box", "metadata": {"name": "a"}, "spec": spec})
}

/// An object without the parts that the server manages.
pub(crate) fn content(object: &Value) -> Value {
    let fields = object.as_object().unwrap().iter().filter(|(key, _)| !["metadata", "status"].contains(&key.as_str()));
    let mut content = fields.map(|(key, value)| (key.clone(), value.clone())).collect();
    capikit_machinery::numbers::whole_numbers(&mut content);
    content
}

fn findings(crd: Value, object: &Value, old: Option<&Value>) -> Vec<Finding> {
    validator([crd]).admit(object, old).unwrap().findings
}

fn check(validator: &CrdValidator, case: &Value) -> Result<(), String> {
    let admission = validator.admit(&case["object"], case.get("old")).unwrap();
    let errors = Vec::from_iter(admission.findings.iter().filter(|finding| finding.is_error()));
    let without_indexes = |field: &str| String::from_iter(field.split(['[', ']']).step_by(2));
    let fields = case["fields"].as_array().unwrap().iter().filter_map(Value::as_str).filter(|field| *field != "<nil>");
    let fields = Vec::from_iter(fields.map(|field| without_indexes(field.trim_start_matches('.'))));
    // The server's paths do not set off a key that has a dot in it.
    let split_at_dots = |step: &Segment| match step {
        Segment::Key(key) => key.split('.').map(Segment::from).collect(),
        Segment::Index(_) => Vec::new(),
    };
    let mut places = errors.iter().map(|error| Vec::from_iter(error.path.segments().iter().flat_map(split_at_dots)));
    let has_near = places.any(|ours| fields.iter().any(|theirs| is_near(&ours, theirs)));
    if admission.is_allowed() != case["allowed"] || !(has_near || fields.is_empty()) {
        let said = Vec::from_iter(errors.iter().map(ToString::to_string));
        return Err(format!("the server refused {}, and we say {said:?}", case["fields"]));
    }
    match (case.get("defaulted").map(content), admission.defaulted.as_ref().map(content)) {
        (Some(expected), ours) if ours.as_ref() != Some(&expected) => {
            Err(format!("defaults to {}, not {expected}", json!(ours)))
        }
        _ => Ok(()),
    }
}

#[test]
fn verdicts_and_defaults_agree_with_the_api_server() {
    let (validator, cases) = (validator(recorded_cases("custom-crds")), recorded_cases("custom"));
    assert_eq!(cases.len(), 1023);
    let chosen = matching(&cases, &std::env::var("CASES").unwrap_or_default());
    let failure = |(id, case)| check(&validator, case).err().map(|why| format!("{id}: {why}"));
    let failures = Vec::from_iter(chosen.into_iter().filter_map(failure));
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn only_a_whole_crd_is_added() {
    let mut validator = CrdValidator::default();
    assert!(matches!(validator.add(json!(7)), Err(InvalidCrdError::NotACrd)));
    for (pointer, field) in [
        ("/spec", "spec.group"),
        ("/spec/names", "spec.names.kind"),
        ("/spec/versions", "spec.versions"),
        ("/spec/versions/0", "spec.versions[0].name"),
    ] {
        let mut partial = crd(json!({}));
        *partial.pointer_mut(pointer).unwrap() = json!(7);
        assert_eq!(validator.add(partial).unwrap_err().to_string(), format!("the CRD has no {field}"));
    }
    assert!(validator.admit(&object(json!({})), None).is_err());
}

#[test]
fn a_crd_that_the_server_would_refuse_passes_no_object() {
    let keyed = json!({"type": "array", "items": {"type": "object"}, "x-kubernetes-list-type": "map"});
    for (schema, cause) in [
        (json!({}), "properties.spec.type is required"),
        (json!({"type": "array", "items": [{}]}), "properties.spec.items: expected one schema"),
        (json!({"anyOf": [{}, {"$ref": "#/a"}]}), "properties.spec.anyOf[1]: a CRD cannot use $ref"),
        (json!({"type": "string", "pattern": "("}), "pattern is not a regular expression"),
        (json!({"type": "integer", "maximum": "many"}), "openAPIV3Schema.properties.spec.maximum: expected"),
        (json!({"type": "integer", "default": "one"}), "default must be an integer"),
        (json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self +"}]}), "does not compile"),
        (keyed, "x-kubernetes-list-map-keys"),
    ] {
        let found = findings(crd(schema), &object(Value::Null), None);
        assert_eq!(summarize(&found), ["error box/crd-invalid apiVersion"]);
        assert!(found[0].message.contains(cause), "{found:?}");
    }
}

#[test]
fn an_unknown_field_is_pruned_and_gets_advice_but_shows_no_value() {
    let text = json!({"type": "string", "maxLength": 1});
    let schema = json!({"type": "object", "properties": {"password": text, "name": text}});
    let written = object(json!({"pasword": "hunter2", "password": "hunter2", "name": "ab"}));
    let admission = validator([crd(schema)]).admit(&written, None).unwrap();

    let said = Vec::from_iter(admission.findings.iter().map(|finding| (&*finding.message, finding.value.clone())));
    let too_long = "can have at most 1 character";
    let unknown = "v1 has no such field; did you mean password?";
    assert_eq!(said, [(unknown, None), (too_long, Some(json!("ab"))), (too_long, None)]);
    assert_eq!(admission.defaulted.unwrap()["spec"], json!({"password": "hunter2", "name": "ab"}));
}

#[test]
fn a_stored_object_of_another_version_counts_unless_a_webhook_converts_it() {
    let mut two = crd(json!({"type": "integer", "maximum": 1}));
    let mut older = two["spec"]["versions"][0].clone();
    (older["name"], older["deprecated"]) = (json!("v1beta1"), json!(true));
    two["spec"]["versions"].as_array_mut().unwrap().push(older);
    let (new, mut old) = (object(json!(5)), object(json!(5)));
    old["apiVersion"] = json!("example.com/v1beta1");

    assert_eq!(findings(two.clone(), &new, Some(&old)), []);
    assert_eq!(summarize(&findings(two.clone(), &old, Some(&new))), ["warning box/api-version apiVersion"]);
    two["spec"]["conversion"] = json!({"strategy": "Webhook"});
    let found = summarize(&findings(two, &new, Some(&old)));
    assert_eq!(found, ["warning box/stored-version apiVersion", "error box/schema-range spec"]);
}

#[test]
fn a_kind_without_namespaces_ignores_one() {
    let (mut crd, mut written) = (crd(json!({"type": "integer"})), object(json!(1)));
    written["metadata"]["namespace"] = json!("Not valid");
    assert_eq!(
        summarize(&findings(crd.clone(), &written, None)),
        ["error box/schema-object-metadata metadata.namespace"]
    );
    crd["spec"]["scope"] = json!("Cluster");
    let admission = validator([crd]).admit(&written, None).unwrap();
    assert_eq!((admission.findings, admission.defaulted), (vec![], Some(object(json!(1)))));
}

#[test]
fn a_long_keyed_list_is_ratcheted_in_any_order() {
    let fields = json!({"id": {"type": "integer"}, "size": {"type": "integer", "maximum": 1}});
    let item = json!({"type": "object", "properties": fields, "required": ["id"]});
    let list =
        json!({"type": "array", "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"]});
    let item = |id| json!({"id": id, "size": 2});
    let [old, new] = [object((0..30_000).map(item).collect()), object((0..=30_000).rev().map(item).collect())];
    assert_eq!(summarize(&findings(crd(list), &new, Some(&old))), ["error box/schema-range spec[0].size"]);
}

#[test]
fn typed_crds_and_objects_need_no_json() {
    let mut validator = CrdValidator::default();
    validator.add_typed(&IPAddressClaim::crd()).unwrap();
    let mut claim = IPAddressClaim::default();
    claim.metadata.name = Some("Upper".into());
    let found = summarize(&validator.admit_typed(&claim, None).unwrap().findings);
    assert!(found.contains(&"error ipaddressclaim/schema-object-metadata metadata.name".to_owned()), "{found:?}");
}
