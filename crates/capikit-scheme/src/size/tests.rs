use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;

use super::*;

fn crd(schemas: &[Value]) -> Value {
    let version = |(number, schema)| json!({"name": format!("v{number}"), "schema": {"openAPIV3Schema": schema}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": {"versions": Vec::from_iter((1..).zip(schemas).map(version))},
    })
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

#[test]
fn counts_as_go_writes() {
    let value = json!({"a<b": ["&é\n\u{1}\u{2028}", 7.0, 0.5, 1e21, 1e-7, -3, null, false, {}, []]});
    let go = r#"{"a\u003cb":["\u0026é\n\u0001\u2028",7,0.5,1e+21,1e-7,-3,null,false,{},[]]}"#;
    assert_eq!(json::len(&value), go.len());
}

#[test]
fn structure_is_the_size_without_descriptions() {
    let schema = |field, items| object(json!({"description": field, "list": {"items": items}}));
    let bare = crd(&[schema(json!({"type": "string"}), json!({}))]);
    let described = crd(&[schema(json!({"type": "string", "description": "<a>"}), json!({"description": "b"}))]);
    assert_eq!(CrdSize::of(&described).unwrap().total.structure, bare.to_string().len());
}

#[test]
fn a_dump_measures_like_its_source() {
    let source = crd(&[object(json!({}))]);
    let mut dump = source.clone();
    dump["status"] = json!({"storedVersions": ["v1"]});
    dump["metadata"]["managedFields"] = json!([{"manager": "kubectl"}]);
    dump["metadata"]["annotations"] = json!({LAST_APPLIED: source.to_string()});
    assert_eq!(CrdSize::of(&dump), CrdSize::of(&source));
}

#[test]
fn a_repeat_is_listed_without_its_parts_and_its_versions() {
    let part = json!({"type": "string", "pattern": "a".repeat(500)});
    let whole = object(json!({"a": part, "b": part}));
    let mut described = whole.clone();
    described["description"] = json!("Another use of the type.");
    let schema = object(json!({"spec": object(json!({"x": whole, "y": {"items": described}, "z": part}))}));

    let size = CrdSize::of(&crd(&[schema.clone(), schema])).unwrap();
    let [repeat] = size.repeats.as_slice() else { panic!("{:?}", size.repeats) };
    let bytes = whole.to_string().len();
    assert_eq!((repeat.count, repeat.bytes, repeat.saving), (4, bytes, 4 * (bytes - 77)));
    assert_eq!(
        Vec::from_iter(repeat.examples.iter().map(Place::to_string)),
        ["v1 spec.x", "v1 spec.y[*]", "v2 spec.x"]
    );

    let largest = size.largest.iter().filter(|subtree| subtree.place.version == "v1").take(3);
    assert_eq!(Vec::from_iter(largest.map(|subtree| subtree.place.path.to_string())), ["spec", "spec.y[*]", "spec.x"]);
}

#[test]
fn refuses_what_is_no_crd() {
    assert_eq!(CrdSize::of(&json!([])), Err(Error::OtherKind));
    let mut crd = crd(&[]);
    crd["spec"]["versions"] = json!([7]);
    assert_eq!(CrdSize::of(&crd).unwrap_err().to_string(), "spec.versions[0].name: expected a string");
}

#[test]
fn a_recursive_type_cannot_be_embedded() {
    struct Chain;
    impl JsonSchema for Chain {
        fn schema_name() -> Cow<'static, str> {
            "Chain".into()
        }
        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            json_schema!({"properties": {"next": generator.subschema_for::<Self>()}})
        }
    }
    assert!(embedding::<Vec<Chain>>().is_err());
    let list = r#"{"items":{"type":"boolean"},"nullable":true,"type":"array"}"#;
    assert_eq!(embedding::<Option<Vec<bool>>>().unwrap().bytes, list.len());
}
