//! What is particular to the rules of a custom resource.

use capikit_structural::Schema;
use serde_json::{Value, json};

use super::ruled;
use crate::{
    Problem,
    cel::{Program, resource_definition_problems},
};

fn resource(spec: &Value) -> Value {
    json!({"type": "object", "properties": {"spec": spec}})
}

fn places<K>(problems: &[Problem<K>]) -> Vec<String> {
    problems
        .iter()
        .map(|problem| format!("{} {}", if problem.is_error() { "error" } else { "warning" }, problem.path))
        .collect()
}

fn defined(schema: &Value) -> Vec<String> {
    places(&resource_definition_problems(&Schema::of_resource(schema).unwrap()))
}

fn check(schema: &Value, spec: Value, old: Option<Value>) -> Vec<String> {
    let object = |spec| json!({"apiVersion": "a.test/v1", "kind": "Box", "metadata": {"name": "n"}, "spec": spec});
    places(&Program::for_resource(&Schema::of_resource(schema).unwrap()).check(&object(spec), old.map(object).as_ref()))
}

fn list(list_type: &str, rule: &str) -> Value {
    let properties = json!({"name": {"type": "string"}, "size": ruled(json!({"type": "integer"}), rule)});
    let keys = if list_type == "map" { json!(["name"]) } else { json!([]) };
    resource(&json!({
        "type": "array", "maxItems": 9, "items": {"type": "object", "properties": properties},
        "x-kubernetes-list-type": list_type, "x-kubernetes-list-map-keys": keys,
    }))
}

fn items(sizes: &[(&str, i64)]) -> Value {
    sizes.iter().map(|(name, size)| json!({"name": name, "size": size})).collect()
}

#[test]
fn the_root_shows_its_type_and_its_name() {
    let schema = |rule| ruled(resource(&json!({"type": "integer"})), rule);
    let named = schema("self.kind == 'Box' && self.metadata.name == 'n' && !has(self.metadata.generateName)");
    assert_eq!([defined(&named), check(&named, json!(1), None)].concat(), [""; 0]);
    assert_eq!(defined(&schema("has(self.metadata.labels)")), ["error x-kubernetes-validations[0].rule"]);
}

#[test]
fn a_rule_that_does_not_compile_gives_a_warning_for_a_value() {
    assert_eq!(check(&resource(&ruled(json!({"type": "integer"}), "self.nope")), json!(1), None), ["warning spec"]);
}

#[test]
fn a_rule_inside_a_part_without_a_type_is_refused_if_there_is_one_further_out() {
    let inner = ruled(json!({"type": "integer"}), "false");
    let schema = resource(&json!({"x-kubernetes-preserve-unknown-fields": true, "properties": {"a": inner}}));
    assert_eq!([defined(&schema), check(&schema, json!({"a": 1}), None)].concat(), [""; 0]);
    assert_eq!(defined(&ruled(schema, "true")), ["error properties.spec.properties.a.x-kubernetes-validations"]);
}

#[test]
fn items_have_an_old_self_only_in_a_map_list() {
    let growing = list("map", "self >= oldSelf");
    assert_eq!(defined(&growing), [""; 0]);
    let (new, old) = (items(&[("c", 0), ("b", 2), ("a", 4)]), items(&[("a", 5), ("b", 1)]));
    assert_eq!(check(&growing, new, Some(old)), ["error spec[2].size"]);
    assert_eq!(defined(&list("atomic", "self >= oldSelf")).len(), 1);
}

#[test]
fn an_optional_old_self_runs_on_creation_too() {
    let schema = |rule| {
        resource(&json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule, "optionalOldSelf": true}]}))
    };
    let growing = schema("self > oldSelf.orValue(5)");
    assert_eq!(defined(&growing), [""; 0]);
    assert_eq!(check(&growing, json!(3), None), ["error spec"]);
    assert_eq!(check(&growing, json!(3), Some(json!(2))), [""; 0]);
    assert_eq!(check(&growing, json!(3), Some(json!(3))), ["error spec"]);
    assert_eq!(defined(&schema("self > 0")), ["error properties.spec.x-kubernetes-validations[0].optionalOldSelf"]);
}

#[test]
fn a_false_rule_is_overlooked_where_the_value_is_unchanged() {
    let (old, new) = (items(&[("a", 0), ("b", 1)]), items(&[("b", 0), ("a", 0)]));
    let keyed = check(&list("map", "self > 0"), new.clone(), Some(old.clone()));
    assert_eq!(keyed, ["error spec[0].size", "warning spec[1].size"]);

    let atomic = list("atomic", "self > 0");
    assert_eq!(check(&atomic, new, Some(old.clone())), ["error spec[0].size", "error spec[1].size"]);
    assert_eq!(check(&atomic, old.clone(), Some(old.clone())), ["warning spec[0].size"]);

    assert_eq!(check(&list("map", "1 / self > 0"), old.clone(), Some(old)), ["error spec[0].size"]);
    let at_root = ruled(resource(&json!({"type": "integer"})), "self.spec > 0");
    assert_eq!(check(&at_root, json!(0), Some(json!(0))), ["error "]);
}

#[test]
fn a_function_that_is_too_new_for_a_crd_gets_a_warning() {
    let schema =
        resource(&ruled(json!({"type": "array", "maxItems": 3, "items": {"type": "integer"}}), "self.sort() == self"));
    assert_eq!(defined(&schema), ["warning properties.spec.x-kubernetes-validations[0].rule"]);
    assert_eq!(check(&schema, json!([2, 1]), None), ["error spec"]);
}
