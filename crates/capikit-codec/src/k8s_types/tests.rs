//! Holds the k8s-openapi types to the schemas that controller-gen writes, and to Go's tolerance in reading.

use k8s_openapi::{
    ByteString,
    api::core::v1::{
        Affinity, ConfigMapKeySelector, LocalObjectReference, NodeAddress, ResourceRequirements, SecretKeySelector,
        SecretReference, Taint, Toleration, TopologySpreadConstraint, TypedLocalObjectReference, TypedObjectReference,
    },
    apiextensions_apiserver::pkg::apis::apiextensions::v1::JSON,
    apimachinery::pkg::{
        apis::meta::v1::{Condition, LabelSelector, Time},
        runtime::RawExtension,
    },
};
use serde_json::{Value, json};

use crate::{field::Field, json::Reader, patterns::QUANTITY, read};

fn schema<T: Field>() -> Value {
    T::schema().published().undescribed().into()
}

/// What is written after reading, which must be the same with serde_json's reader and with ours.
fn rewritten<T: Field>(input: &Value) -> Value {
    let read: T = read::owned(input).unwrap();
    assert!(read == read::owned(&mut Reader::new(&input.to_string())).unwrap(), "{input}");
    json!(read)
}

/// A value with every property that the schema has.
fn filled(schema: &Value) -> Value {
    match (schema["type"].as_str(), schema["format"].as_str(), schema["properties"].as_object()) {
        (_, _, Some(properties)) => properties.iter().map(|(key, child)| (key.clone(), filled(child))).collect(),
        (Some("object"), ..) => json!({"key": filled(&schema["additionalProperties"])}),
        (Some("array"), ..) => json!([filled(&schema["items"])]),
        (Some("integer"), ..) => json!(7),
        (Some("boolean"), ..) => json!(true),
        (_, Some("date-time"), _) => json!("2026-03-01T10:00:00Z"),
        _ => json!("1234"),
    }
}

/// The value with `null` at one place, for each place in it.
fn with_a_null(value: &Value) -> Vec<Value> {
    let mut variants = vec![Value::Null];
    for (key, child) in value.as_object().into_iter().flatten() {
        variants.extend(with_a_null(child).into_iter().map(|child| json!({key: child})));
    }
    for item in value.as_array().into_iter().flatten() {
        variants.extend(with_a_null(item).into_iter().map(|item| json!([item])));
    }
    variants
}

#[test]
fn every_field_is_kept_and_may_be_null_or_missing() {
    fn check<T: Field>() {
        let full = filled(&schema::<T>());
        assert_eq!(rewritten::<T>(&full), full);
        for partial in with_a_null(&full) {
            let written = rewritten::<T>(&partial);
            assert_eq!(rewritten::<T>(&written), written, "{partial}");
        }
    }
    check::<Affinity>();
    check::<ByteString>();
    check::<ConfigMapKeySelector>();
    check::<JSON>();
    check::<LocalObjectReference>();
    check::<NodeAddress>();
    check::<RawExtension>();
    check::<ResourceRequirements>();
    check::<SecretKeySelector>();
    check::<SecretReference>();
    check::<Taint>();
    check::<Toleration>();
    check::<TopologySpreadConstraint>();
    check::<TypedLocalObjectReference>();
    check::<TypedObjectReference>();
    check::<Vec<Condition>>();
}

#[test]
fn a_time_is_read_as_one_that_can_be_written() {
    for (text, written) in [
        ("2026-03-01T12:00:00.9+02:00", "2026-03-01T10:00:00Z"),
        ("1969-12-31T23:59:59.5Z", "1969-12-31T23:59:59Z"),
        ("9999-12-31T23:59:59Z", "9999-12-30T22:00:00Z"),
    ] {
        let time: Option<Time> = read::owned(json!(text)).unwrap();
        assert_eq!(time, Some(Time(written.parse().unwrap())));
    }
    for text in ["", "tomorrow", "9999-12-32T00:00:00Z"] {
        assert!(read::owned::<Option<Time>, _>(json!(text)).is_err(), "{text}");
    }
    assert_eq!(rewritten::<Vec<Condition>>(&json!([{}]))[0]["lastTransitionTime"], "0001-01-01T00:00:00Z");
}

#[test]
fn only_null_is_left_out() {
    assert!(JSON::default().is_omitted() && RawExtension::default().is_omitted() && None::<Time>.is_omitted());
    assert!(!JSON(json!(false)).is_omitted() && !RawExtension(json!({})).is_omitted());
}

#[test]
fn references_have_the_schemas_of_controller_gen() {
    let (text, name) = (json!({"type": "string"}), json!({"type": "string", "default": ""}));
    let atomic = |mut schema: Value| {
        schema["type"] = json!("object");
        schema["x-kubernetes-map-type"] = json!("atomic");
        schema
    };
    let key = json!({"properties": {"key": text, "name": name, "optional": {"type": "boolean"}}, "required": ["key"]});

    assert_eq!(schema::<LocalObjectReference>(), atomic(json!({"properties": {"name": name}})));
    assert_eq!(schema::<SecretReference>(), atomic(json!({"properties": {"name": text, "namespace": text}})));
    assert_eq!(schema::<SecretKeySelector>(), atomic(key.clone()));
    assert_eq!(schema::<ConfigMapKeySelector>(), atomic(key));
    assert_eq!(
        schema::<TypedLocalObjectReference>(),
        atomic(json!({"properties": {"apiGroup": text, "kind": text, "name": text}, "required": ["kind", "name"]}))
    );
    assert_eq!(schema::<TypedObjectReference>().get("x-kubernetes-map-type"), None);
}

#[test]
fn resources_have_the_schema_of_controller_gen() {
    let amounts = json!({"type": "object", "additionalProperties": {
        "anyOf": [{"type": "integer"}, {"type": "string"}],
        "pattern": QUANTITY.source(),
        "x-kubernetes-int-or-string": true,
    }});
    let claims = json!({
        "type": "array",
        "items": {
            "type": "object",
            "properties": {"name": {"type": "string"}, "request": {"type": "string"}},
            "required": ["name"],
        },
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["name"],
    });
    assert_eq!(
        schema::<ResourceRequirements>(),
        json!({"type": "object", "properties": {"claims": claims, "limits": amounts, "requests": amounts}})
    );
}

#[test]
fn free_form_values_have_the_schemas_of_controller_gen() {
    assert_eq!(schema::<JSON>(), json!({"x-kubernetes-preserve-unknown-fields": true}));
    assert_eq!(schema::<RawExtension>(), json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}));
}

#[test]
fn every_list_of_selectors_and_affinities_is_atomic() {
    for schema in [schema::<LabelSelector>(), schema::<Affinity>(), schema::<TopologySpreadConstraint>()] {
        let count = |text| schema.to_string().matches(text).count();
        assert_eq!(count(r#""x-kubernetes-list-type":"atomic""#), count(r#""type":"array""#));
    }
}
