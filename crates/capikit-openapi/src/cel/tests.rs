mod resources;
mod table;

use serde_json::{Value, json};

use super::{Program, definition_problems};
use crate::{Constraint, Problem};

fn summary<K>(problems: Vec<Problem<K>>, name: impl Fn(&K) -> String) -> Vec<String> {
    problems.iter().map(|problem| format!("{} {}: {}", name(&problem.kind), problem.path, problem.message)).collect()
}

fn defined(schema: &Value) -> Vec<String> {
    summary(definition_problems(&serde_json::from_value(schema.clone()).unwrap()), |fault| format!("{fault:?}"))
}

fn run(schema: &Value, value: &Value, old: Option<&Value>) -> Vec<String> {
    let name = |broken: &Constraint| match broken {
        Constraint::Cel { is_transition: true, .. } => "transition".to_owned(),
        _ => "rule".to_owned(),
    };
    summary(Program::new(&serde_json::from_value(schema.clone()).unwrap()).check(value, old), name)
}

fn ruled(mut schema: Value, rule: &str) -> Value {
    schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
    schema
}

/// The `properties` of an object with a field of every type, or a `value` for it.
fn sample_part(part: &str) -> Value {
    let text = std::fs::read_to_string(format!("{}/sample.json", table::FOLDER)).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()[part].take()
}

fn sample(rule: &str) -> Value {
    ruled(json!({"type": "object", "properties": sample_part("properties")}), rule)
}

fn on_sample(rule: &str) -> Vec<String> {
    run(&sample(rule), &sample_part("value"), None)
}

#[test]
fn faults_are_named_with_their_place() {
    for (rule, said) in [
        ("self.s == 'é' &&", "expected a value, and found the end (at character 17)"),
        ("self.s == 'a", "the string has no closing quote (at character 11)"),
        ("self.nope == 1", "the schema declares no field `nope` with a type there (at character 6)"),
        ("self.i == '1'", "`==` does not take (int, string) (at character 8)"),
        ("self.l.contains(1)", "list(int) has no method contains(int) (at character 8)"),
        ("self.l.all(x, x)", "expected bool, and found int (at character 15)"),
        ("self.?d", "it must give a bool, and gives optional(duration)"),
    ] {
        assert_eq!(
            defined(&sample(rule)),
            [format!("CelCompile x-kubernetes-validations[0].rule: does not compile: {said}")]
        );
    }
}

#[test]
fn errors_quote_no_value() {
    for rule in [
        "[9223372036854775807, 1].sum() > 0",
        "int(self.s) > 0",
        "self.m[self.s] == ''",
        "quantity(self.s).isInteger()",
        "self.unset == self.s",
    ] {
        let said = on_sample(rule).concat();
        assert!(said.contains("end in an error") && !said.contains("héllo"), "{said}");
    }
}

#[test]
fn what_cannot_be_judged_gets_a_warning() {
    let widening = format!("[1]{}.size() > 0", ".map(x, {x: x})".repeat(20));
    let copying = format!("self.?i{}.hasValue()", ".optMap(x, x)".repeat(25));
    let doubling = format!("[dyn([1])]{}.size() > 0", ".map(l, l + l)".repeat(30));
    let deepening = format!("[1]{}.size() > 0", ".map(x, dyn([[[[[[[[[[x]]]]]]]]]]))".repeat(30));
    for rule in [
        "self.at.getHours('Local') == 8 || self.unset == ''",
        "google.protobuf.Duration{seconds: 1} < self.d",
        "quantity('1e99').add(1).isInteger()",
        &widening,
        &copying,
        &doubling,
        &deepening,
    ] {
        let problems = Program::new(&serde_json::from_value(sample(rule)).unwrap()).check(&sample_part("value"), None);
        assert!(
            matches!(&*problems, [one] if !one.is_error() && one.message.starts_with("is not checked")),
            "{problems:?}"
        );
    }
}

#[test]
fn the_deepest_rules_fit_the_stack() {
    let nested = |open: &str, close: &str, depth| format!("{}1{} == 0", open.repeat(depth), close.repeat(depth));
    let loops = format!("{}false{}", "[1].all(x,".repeat(48), ")".repeat(48));
    for rule in [nested("(", ")", 99), nested("", "+1", 98), nested("int(", ")", 98), nested("[", "][0]", 49), loops] {
        assert!(on_sample(&rule).concat().contains("must satisfy"), "{rule}");
    }
    assert_eq!(on_sample(&format!("{}true", "false || ".repeat(5000))), [""; 0]);
    for rule in
        [nested("1?1:", "", 1020), nested("", "+1", 2040), nested("(", ")", 200), nested("[1].all(x,", ")", 200)]
    {
        assert!(matches!(&*defined(&sample(&rule)), [one] if one.contains("is not checked")));
    }
    for rule in [nested("(", ")", 2040), nested("[", "]", 2040), "(".repeat(4096)] {
        assert!(matches!(&*defined(&sample(&rule)), [one] if one.contains("nest too deeply")));
    }
}

#[test]
fn runaway_rules_are_stopped() {
    let doubling = format!("['ab']{}.size() > 0", ".map(s, s + s)".repeat(60));
    let nested = "lists.range(2000).all(a, lists.range(2000).all(b, a >= 0))";
    for rule in [&doubling, nested, "lists.range(9000000000).size() > 0"] {
        assert!(on_sample(rule).concat().contains("too costly"), "{rule}");
    }
}

#[test]
fn the_rules_of_a_value_share_a_budget() {
    // Each run costs 900 × 900, and 2 for the two names.
    let schema = json!({"type": "array", "items": ruled(json!({"type": "string"}), "self.contains(self)")});
    let items = |count| json!(vec!["a".repeat(9000); count]);
    assert_eq!(run(&schema, &items(12), None), [""; 0]);
    assert!(matches!(&*run(&schema, &items(20), None), [one] if one.starts_with("rule [12]: is too costly")));
}

#[test]
fn cost_counts_every_place_that_a_rule_runs() {
    let list = |mut bounds: Value| {
        bounds["type"] = "array".into();
        bounds["items"] = ruled(json!({"type": "string"}), "self.contains('a')");
        defined(&bounds)
    };
    // An unbounded string costs 314,574.
    assert_eq!(list(json!({"maxItems": 31})), [""; 0]);
    for problems in [list(json!({"maxItems": 32})), list(json!({}))] {
        assert!(matches!(&*problems, [one] if one.starts_with("CelCost items.")), "{problems:?}");
    }
}

#[test]
fn messages_fall_back_and_paths_extend() {
    let schema = json!({"type": "object", "additionalProperties": {"type": "integer"}, "x-kubernetes-validations": [
        {"rule": "false", "messageExpression": "'has ' + string(self.a)", "fieldPath": "['it\\'s']"},
        {"rule": "1 == 2", "messageExpression": "string(self.b)", "message": "plain"},
        {"rule": "self.a >= oldSelf.a"},
    ]});
    let on_create = ["rule [it's]: has 1", "rule : plain"];
    assert_eq!(run(&schema, &json!({"a": 1}), None), on_create);
    assert_eq!(
        run(&schema, &json!({"a": 1}), Some(&json!({"a": 2})))[2],
        "transition : must satisfy the rule `self.a >= oldSelf.a`"
    );
}

#[test]
fn the_top_of_a_variable_passes_for_a_resource() {
    let array = ruled(json!({"type": "array", "items": {"type": "integer"}}), "true");
    assert!(defined(&array).concat().starts_with("CelOnRootList"));
    assert_eq!(defined(&sample("self.kind == 'a'")), [""; 0]);
    assert!(on_sample("self.kind == 'a'").concat().contains("no field `kind`"));
}

#[test]
fn a_computed_message_hides_the_strings_of_the_value() {
    for (expression, message) in [
        ("'the key ' + self + ' is weak'", "the key \u{2026} is weak"),
        ("'try ' + self.upperAscii()", "try \u{2026}"),
        ("'has %d letters'.format([self.size()])", "has 7 letters"),
        ("self.startsWith('h') ? 'starts with h' : 'starts otherwise'", "plain"),
    ] {
        let rule = json!({"rule": "false", "messageExpression": expression, "message": "plain"});
        let schema = json!({"type": "string", "x-kubernetes-validations": [rule]});
        assert_eq!(run(&schema, &json!("hunter2"), None), [format!("rule : {message}")]);
    }
}
