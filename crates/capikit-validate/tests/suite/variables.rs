//! What the recorded cases do not show about the variables of a ClusterClass.

use capikit_validate::{Objects, Validator};
use serde_json::{Value, json};

use crate::support::{findings, summary};

const VALUE: &str = "spec.topology.variables[0].value";
const SCHEMA: &str = "spec.variables[0].schema.openAPIV3Schema";

/// A class whose only variable is `x`.
fn class(schema: Value) -> Value {
    let template = |group: &str, kind: &str| {
        let api_version = format!("{group}.cluster.x-k8s.io/v1");
        json!({"templateRef": {"apiVersion": api_version, "kind": kind, "name": "edge"}})
    };
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "ClusterClass",
        "metadata": {"name": "edge"},
        "spec": {
            "infrastructure": template("infrastructure", "EdgeClusterTemplate"),
            "controlPlane": template("controlplane", "EdgeControlPlaneTemplate"),
            "variables": [{"name": "x", "required": false, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

fn cluster(name: &str, value: Value) -> Value {
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "Cluster",
        "metadata": {"name": "edge"},
        "spec": {"topology": {
            "classRef": {"name": "edge"},
            "version": "v1.33.0",
            "variables": [{"name": name, "value": value}],
        }},
    })
}

/// The summary without the findings of other rules.
fn on_variables(object: &Value, existing: &[Value]) -> Vec<String> {
    summary(object, None, existing).into_iter().filter(|line| line.contains("variable")).collect()
}

fn on_value(schema: Value, value: Value) -> Vec<String> {
    on_variables(&cluster("x", value), &[class(schema)])
}

fn on_schema(schema: Value) -> Vec<String> {
    on_variables(&class(schema), &[])
}

fn defaulted(cluster: &Value, class: Value) -> Value {
    let admission = Validator::cluster_api().admit(cluster, None, &Objects::from_iter([class])).unwrap();
    admission.defaulted.unwrap()["spec"]["topology"].take()
}

/// Asserts that a string schema with one more keyword accepts the first texts and refuses the second.
fn assert_sorts(keyword: &str, argument: &str, good: &[&str], bad: &[&str]) {
    let schema = json!({"type": "array", "items": {"type": "string", keyword: argument}});
    let refused = (0..bad.len()).map(|index| format!("error cluster/variable-{keyword} {VALUE}[{index}]"));
    assert_eq!(on_value(schema, json!([bad, good].concat())), Vec::from_iter(refused), "{argument}");
}

#[test]
fn formats_are_those_of_kubernetes() {
    let formats: &[(&str, &[&str], &[&str])] = &[
        ("bsonobjectid", &["507f1f77bcf86cd799439011"], &["507f1f77"]),
        ("byte", &["aGk=", "aA=="], &["aGk", "a===", "aGk=\n"]),
        ("cidr", &["010.0.0.1/08", "::/128"], &["10.0.0.0/33", "10.0.0.0", "10.0.0.0/+8"]),
        ("creditcard", &["4111-1111-1111-1111", "378282246310005"], &["4111111111111112", "0000000000000000"]),
        ("date", &["2000-02-29"], &["1900-02-29", "2025-1-01"]),
        ("datetime", &["2025-01-01t23:59:59,5z"], &["2025-01-01T24:00:00Z", "2025-01-01T10:00:00"]),
        ("duration", &["0", "-1.5h", "2 Weeks"], &["5", "3 moons", ""]),
        ("email", &["a@b", "\"a b\"@c (work)", "team: a@[192.0.2.1];"], &["a..b@c", "a@b, c@d", "A a@b"]),
        ("hexcolor", &["#fff", "A0B1C2"], &["#ffff"]),
        ("hostname", &["a-b", "my-host.example", "bücher.example"], &["my-host", "a.b", "192.0.2.1", "a.example."]),
        ("ipv4", &["192.000.002.001"], &["192.0.2.256", "192.0.2.1/24"]),
        ("ipv6", &["::ffff:192.0.2.1"], &["fe80::1%eth0"]),
        ("isbn", &["0-8044-2957-X", "978-0321751041"], &["0321751044", "9780321751042"]),
        ("k8s-long-name", &["a.b-c"], &["a..b", "A"]),
        ("mac", &["0011.2233.4455", "00-11-22-33-44-55-66-77"], &["00:11-22:33:44:55"]),
        ("password", &[""], &[]),
        ("rgbcolor", &["rgb( 0,10 , 255)"], &["rgb(0,0,256)", "rgb(01,0,0)", "rgb(0,0)"]),
        ("ssn", &["123-45 6789"], &["123456789"]),
        ("uri", &["mailto:a", "http://[::1]:80/a b?%"], &["a/b", "http://a b/", "http://a:x", "/%zz"]),
        ("uuid4", &["123E4567E89B42D3A456426614174000"], &["123e4567-e89b-42d3-c456-426614174000"]),
    ];
    formats.iter().for_each(|(format, good, bad)| assert_sorts("format", format, good, bad));
}

#[test]
fn patterns_mean_what_they_mean_to_go() {
    assert_sorts("pattern", r"^\Qa.b\E{,}$", &["a.b{,}"], &["axb{,}", "a.b"]);
    assert_sorts("pattern", "^[a&&b[]$", &["&", "["], &["c"]);
    assert_sorts("pattern", r"^\<\101\s\b", &["<A a"], &["A a", "<A\u{b}a", "<A é"]);
    assert_sorts("pattern", r"^(a(?i)b|c)d\p{^Greek}", &["aBdx", "Cdx"], &["Abdx", "cDx", "cdα"]);
}

#[test]
fn patterns_that_only_other_engines_read_are_refused() {
    for pattern in ["(?x)a", "a**", "(a{40}){40}", r"\u0041", r"\p{Alphabetic}", r"\p{IsLatin}", "[[:x:]]", r"[a-\d]"] {
        let expected = format!("error clusterclass/variable-schema-pattern {SCHEMA}.pattern");
        assert_eq!(on_schema(json!({"type": "string", "pattern": pattern})), [expected], "{pattern}");
    }
}

#[test]
fn a_pattern_too_large_to_compile_is_a_warning() {
    let schema = json!({"type": "string", "pattern": r"\pL{1000}\pL{1000}"});
    assert_eq!(on_schema(schema.clone()), [""; 0]);
    let list = json!({"type": "array", "items": schema});
    assert_eq!(on_value(list, json!(["a"])), [format!("warning cluster/variable-pattern {VALUE}[0]")]);
}

#[test]
fn schemas_that_json_schema_would_refuse_still_judge() {
    let schema = json!({
        "type": "object",
        "required": ["id", "id"],
        "minProperties": -1,
        "properties": {
            "id": {"type": "integer", "exclusiveMinimum": true, "enum": [1, 1.0]},
            "$ref": {"type": "string", "maxLength": -1},
            "$schema": {"type": "string"},
        },
    });
    assert_eq!(on_value(schema.clone(), json!({"id": 1, "$schema": "a"})), [""; 0]);
    assert_eq!(
        on_value(schema, json!({"id": 1, "$ref": ""})),
        [format!("error cluster/variable-length {VALUE}[$ref]")]
    );
}

#[test]
fn all_faults_of_a_value_come_at_once_and_none_quotes_it() {
    let text = json!({"type": "string", "pattern": "^a", "format": "uuid", "maxLength": 2, "enum": ["a"]});
    let schema = json!({"type": "object", "properties": {"region": text, "size": {"type": "integer"}}});
    let value = json!({"region": "hunter2", "size": {"inner": "hunter2"}, "regoin": "hunter2"});
    let found = findings(&cluster("x", value), None, &[class(schema)]);

    let mut rules = Vec::from_iter(found.iter().filter_map(|finding| finding.rule.strip_prefix("cluster/variable-")));
    rules.sort_unstable();
    assert_eq!(rules, ["enum", "format", "length", "pattern", "type", "unknown-field"]);
    assert!(found.iter().any(|finding| finding.message.ends_with("did you mean region?")));
    assert!(!format!("{found:?}").contains("hunter2"));
}

#[test]
fn unknown_fields_are_kept_only_down_to_the_next_declared_level() {
    let items = json!({"type": "object", "properties": {"inner": {"type": "object"}}});
    let schema = json!({"type": "array", "x-kubernetes-preserve-unknown-fields": true, "items": items});
    let expected = format!("error cluster/variable-unknown-field {VALUE}[0].inner.b");
    assert_eq!(on_value(schema, json!([{"a": 1, "inner": {"b": 1}}])), [expected]);
}

#[test]
fn large_integers_are_rounded_with_a_warning() {
    let (schema, rounded) = (json!({"type": "integer"}), format!("warning cluster/default-variables {VALUE}"));
    let given = json!(1_234_567_890_123_456_789_i64);
    let topology = defaulted(&cluster("x", given.clone()), class(schema.clone()));
    assert_eq!(topology["variables"][0]["value"], 1_234_567_890_123_456_800_i64);
    assert_eq!(on_value(schema.clone(), given), [&*rounded]);
    assert_eq!(on_value(schema.clone(), json!(1_i64 << 53)), [""; 0]);
    assert_eq!(on_value(schema, json!(i64::MAX)), [rounded, format!("error cluster/variable-type {VALUE}")]);
}

#[test]
fn defaults_that_multiply_are_cut_off() {
    let nest = |inner, _| json!({"type": "array", "default": [null, null], "items": inner});
    let schema = (0..40).fold(json!({"type": "string", "default": "a".repeat(1000)}), nest);
    let found = on_value(schema, json!([null]));
    assert!(found.contains(&format!("error cluster/default-variables-nested {VALUE}")), "{found:?}");
}

#[test]
fn overrides_are_defaulted_and_checked_in_their_own_place() {
    let class = class(json!({"type": "object", "properties": {"size": {"type": "integer", "default": 3}}}));
    let mut cluster = cluster("x", json!({}));
    let pool = |name, overrides| json!({"class": "pool", "name": name, "variables": {"overrides": overrides}});
    cluster["spec"]["topology"]["workers"] = json!({"machinePools": [
        pool("a", json!([{"name": "x", "value": {"size": null}}])),
        pool("b", json!([{"name": "y", "value": 1}, {"name": "x", "value": {"size": "3"}}])),
    ]});

    let at = "spec.topology.workers.machinePools[1].variables.overrides";
    assert_eq!(
        on_variables(&cluster, std::slice::from_ref(&class)),
        [
            format!("error cluster/variable-overrides {at}[0].name"),
            format!("error cluster/variable-type {at}[1].value.size")
        ]
    );
    let topology = defaulted(&cluster, class);
    assert_eq!(topology["workers"]["machinePools"][0]["variables"]["overrides"][0]["value"], json!({"size": 3}));
}

#[test]
fn variables_of_runtime_extensions_are_judged_once_the_status_has_them() {
    let mut class = class(json!({"type": "string"}));
    class["spec"]["patches"] = json!([{"name": "more", "external": {"discoverVariablesExtension": "discover.more"}}]);
    let on = |class: &Value, name| on_variables(&cluster(name, json!("a")), std::slice::from_ref(class));
    assert_eq!(on(&class, "y"), ["warning cluster/variable-undefined spec.topology.variables[0].name"]);

    let definition = json!({"from": "more", "required": false, "schema": {"openAPIV3Schema": {"type": "integer"}}});
    let reported = ["x", "y"].map(|name| json!({"name": name, "definitions": [definition]}));
    class["status"] = json!({"variables": reported});
    assert_eq!(on(&class, "x"), [""; 0]);
    assert_eq!(on(&class, "y"), [format!("error cluster/variable-type {VALUE}")]);
    assert_eq!(on(&class, "z"), ["error cluster/variable-undefined spec.topology.variables[0].name"]);

    class["status"]["variables"][0]["definitionsConflict"] = true.into();
    assert_eq!(on(&class, "z"), ["warning cluster/variable-conflict spec.topology.variables"]);
}

#[test]
fn branches_have_types_only_to_spell_out_int_or_string() {
    let both = json!({"anyOf": [{"type": "integer", "description": "A count."}, {"type": "string"}]});
    let with = |all_of| on_schema(json!({"x-kubernetes-int-or-string": true, "allOf": all_of}));
    let refused = |at: &str| format!("error clusterclass/variable-schema-structural {SCHEMA}.allOf{at}");
    assert_eq!(with(json!([both, {"minimum": 1}])), [""; 0]);
    assert_eq!(with(json!([{"minimum": 1}, both])), [refused("[1].anyOf[0].type"), refused("[1].anyOf[1].type")]);
    assert_eq!(with(json!([{"not": {"items": {"default": 1}}}])), [refused("[0].not.items.default")]);
}

#[test]
fn a_default_that_the_cluster_does_not_look_at_is_a_warning() {
    let schema = json!({"type": "object", "additionalProperties": {"type": "string", "default": 1}});
    let expected = format!("warning clusterclass/variable-default {SCHEMA}.additionalProperties.default");
    assert_eq!(on_schema(schema), [expected]);
}

#[test]
fn a_list_that_the_cluster_takes_for_a_formatted_string_is_a_warning() {
    let with = |format| on_value(json!({"type": "string", "format": format}), json!(["192.0.2.0/24"]));
    assert_eq!(with("cidr"), [format!("warning cluster/variable-type {VALUE}")]);
    assert_eq!(with("made-up"), [format!("error cluster/variable-type {VALUE}")]);
}

#[test]
fn a_nested_keyword_of_the_wrong_shape_is_undecodable() {
    let nested = |inner: &Value| on_schema(json!({"type": "object", "properties": {"a": inner}}));
    for inner in [
        json!("string"),
        json!({"type": "array", "items": [{"type": "string"}]}),
        json!({"type": "object", "additionalProperties": false}),
        json!({"type": "object", "required": true}),
        json!({"type": ["string", "null"]}),
        json!({"type": "integer", "exclusiveMinimum": 1}),
    ] {
        let found = nested(&inner);
        assert!(found.iter().any(|line| line.starts_with("error clusterclass/undecodable")), "{inner}: {found:?}");
    }
    assert_eq!(nested(&json!({"type": "string", "enum": ["a", null], "pattern": "", "default": null})), [""; 0]);
}
