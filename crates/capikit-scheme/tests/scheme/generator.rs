//! The generator, on schemas of shapes that providers have and Cluster API's own kinds do not.

use std::collections::HashSet;

use capikit_openapi::KeywordChecker;
use capikit_scheme::testing::{SEEDS, seeded_value};
use serde_json::{Value, json};

/// The different values that the usual seeds give, after checking each as the API server would.
fn checked_values(schema: &Value) -> HashSet<Value> {
    let checker = KeywordChecker::new(serde_json::from_value(schema.clone()).unwrap());
    let values: HashSet<_> = SEEDS.map(|seed| seeded_value(schema, seed)).collect();
    for value in &values {
        let problems = checker.check(value);
        assert!(problems.is_empty(), "{value} does not fit {schema}: {problems:?}");
    }
    values
}

fn set<const N: usize>(values: [impl Into<Value>; N]) -> HashSet<Value> {
    values.into_iter().map(Into::into).collect()
}

/// The keys of each generated object, joined by commas.
fn key_sets(schema: &Value) -> HashSet<Value> {
    let keys = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned()).join(",").into();
    checked_values(schema).iter().map(keys).collect()
}

#[test]
fn strings_match_any_pattern_within_their_lengths() {
    for (pattern, min, max) in [
        (r"^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{12}$", 0, 99),
        (r"^((25[0-5]|(2[0-4]|1\d|[1-9]|)\d)\.?\b){4}$", 7, 15),
        (r"^arn:aws(-\w+)*:iam::\d{12}:role/.+$", 0, 2048),
        (r"^$|^v\d+\.\d+$", 0, 5),
        (r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", 63, 63),
        (r"^(ab){2,}x?$", 41, 41),
        (r"(?i)^\Q[x]\E[[:upper:]]\p{Greek}[^\x00-\x7f]$", 0, 9),
        (r"^https://", 40, 50),
        (r"\.qcow2$", 40, 50),
        (r"^\S+\s\S+$", 0, 3),
        ("", 300, 310),
    ] {
        let values = checked_values(&json!({"type": "string", "pattern": pattern, "minLength": min, "maxLength": max}));
        assert!(values.iter().any(|value| value != ""), "{pattern}");
    }
}

#[test]
fn strings_have_every_format_that_kubernetes_checks() {
    let formats = "bsonobjectid byte cidr creditcard date date-time duration email hexcolor hostname ipv4 ipv6 isbn \
        isbn10 isbn13 k8s-long-name k8s-short-name mac password rgbcolor ssn uri uuid uuid3 uuid4 uuid5";
    for format in formats.split(' ') {
        assert!(capikit_openapi::formats::is_known(format), "{format}");
        checked_values(&json!({"type": "string", "format": format}));
    }
    checked_values(&json!({"type": "string", "format": "cidr", "pattern": ":"}));
}

#[test]
fn integers_reach_the_limits_of_their_format_and_schema() {
    for (mut schema, expected) in [
        (json!({"format": "int8"}), set([-1, 0, 1, 30, 127])),
        (json!({"format": "uint16"}), set([0, 1, 30, 65_535])),
        (json!({"format": "uint64", "maximum": u64::MAX}), set([0, 1, 30, i64::MAX])),
        (json!({"minimum": 1_i64 << 40}), set([1_i64 << 40, (1 << 40) + 30])),
        (json!({"maximum": -5}), set([-35, -5])),
        (json!({"minimum": 0.0, "maximum": 9, "exclusiveMinimum": true, "exclusiveMaximum": true}), set([1, 8])),
        (json!({"minimum": 1, "maximum": 100, "multipleOf": 8}), set([8, 24, 96])),
        (json!({"enum": [2, 4]}), set([2, 4])),
    ] {
        schema["type"] = json!("integer");
        assert_eq!(checked_values(&schema), expected, "{schema}");
    }
}

#[test]
fn floats_keep_to_their_limits_and_are_exact_in_f32() {
    for mut schema in [
        json!({}),
        json!({"minimum": 0.1, "maximum": 0.2}),
        json!({"minimum": 0, "maximum": 1, "exclusiveMinimum": true, "exclusiveMaximum": true}),
        json!({"minimum": -7.3, "maximum": 99.9, "multipleOf": 0.1}),
    ] {
        schema["type"] = json!("number");
        let numbers = Vec::from_iter(checked_values(&schema).iter().filter_map(Value::as_f64));
        assert!(numbers.iter().any(|number| number.fract() != 0.0), "{schema}");
        assert!(numbers.iter().all(|&number| f64::from(number as f32) == number), "{numbers:?}");
    }
    let schema = json!({"type": "number", "minimum": 1, "maximum": 8, "multipleOf": 2.5});
    assert_eq!(checked_values(&schema), set([2.5, 7.5]));
}

#[test]
fn collections_keep_to_their_counts() {
    let text = json!({"type": "string"});
    checked_values(&json!({"type": "array", "items": text, "minItems": 5, "maxItems": 5}));
    checked_values(&json!({"type": "array", "items": text, "maxItems": 1}));
    checked_values(&json!({"type": "object", "additionalProperties": text, "minProperties": 6}));
    checked_values(&json!({"type": "object", "additionalProperties": text, "maxProperties": 1}));

    let flags = json!({"type": "array", "items": {"type": "boolean"}, "minItems": 2, "x-kubernetes-list-type": "set"});
    assert!(checked_values(&flags).iter().all(|list| list[0] != list[1] && list.get(2).is_none()));

    let properties = json!({"a": text, "b": text, "c": text});
    let pairs = json!({"type": "object", "properties": properties, "minProperties": 2, "maxProperties": 2});
    assert_eq!(key_sets(&pairs), set(["a,b", "a,c", "b,c"]));
}

#[test]
fn nullable_values_are_sometimes_null() {
    let values = checked_values(&json!({"type": "boolean", "nullable": true}));
    assert_eq!(values, set([Value::Null, false.into(), true.into()]));
}

#[test]
fn objects_that_preserve_unknown_fields_get_some() {
    let mut schema = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    assert!(key_sets(&schema).len() > 4);

    schema["x-kubernetes-embedded-resource"] = json!(true);
    assert!(
        checked_values(&schema).iter().all(|object| object["apiVersion"].is_string() && object["kind"].is_string())
    );
}

#[test]
fn a_field_called_api_version_keeps_to_its_own_schema() {
    let date = json!({"type": "string", "pattern": r"^\d{4}-\d\d-\d\d$"});
    assert!(checked_values(&json!({"type": "object", "properties": {"apiVersion": date}})).len() > 2);
}

#[test]
fn a_union_has_the_properties_of_exactly_one_branch() {
    let text = json!({"type": "string"});
    let mut keyed = json!({"type": "object", "properties": {"a": text, "b": text, "shared": text}});
    let mut untagged = keyed.clone();
    keyed["oneOf"] = json!([{"required": ["a"]}, {"required": ["b"]}]);
    assert_eq!(key_sets(&keyed), set(["a", "a,shared", "b", "b,shared"]));
    untagged["anyOf"] = keyed["oneOf"].clone();
    assert_eq!(key_sets(&untagged), set(["a", "b"]));

    let tagged = json!({
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"type": "string", "enum": ["A", "B", "C"]}, "a": text, "b": text, "note": text},
        "oneOf": [
            {"properties": {"type": {"enum": ["A"]}, "a": {}, "note": {}}, "required": ["a"]},
            {"properties": {"type": {"enum": ["B"]}, "b": {}}, "required": ["b"]},
            {"properties": {"type": {"enum": ["C"]}}},
        ],
    });
    assert_eq!(key_sets(&tagged), set(["a,type", "a,note,type", "b,type", "type"]));

    let merged = json!({"type": "string", "allOf": [{"minLength": 20}, {"pattern": "^x+$"}]});
    assert!(checked_values(&merged).len() > 1);
}
