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

/// An object with a field of every type.
fn sample(rule: &str) -> Value {
    let text = json!({"type": "string", "maxLength": 20});
    let formatted = |format| json!({"type": "string", "format": format});
    let properties = json!({
        "i": {"type": "integer"}, "n": {"type": "number"}, "s": text, "unset": text, "a_b": text, "namespace": text,
        "l": {"type": "array", "maxItems": 5, "items": {"type": "integer"}},
        "m": {"type": "object", "maxProperties": 5, "additionalProperties": text},
        "o": {"type": "object", "properties": {"x": text}},
        "p": {"type": "object", "properties": {"x": text}},
        "either": {"x-kubernetes-int-or-string": true},
        "free": {"x-kubernetes-preserve-unknown-fields": true},
        "bytes": formatted("byte"), "day": formatted("date"), "at": formatted("date-time"), "d": formatted("duration"),
    });
    ruled(json!({"type": "object", "properties": properties}), rule)
}

fn on_sample(rule: &str) -> Vec<String> {
    let value = json!({
        "i": 3, "n": 2, "s": "héllo", "a_b": "c", "namespace": "ns", "l": [3, 0, 2], "m": {"a-b": "x", "c": "y"},
        "o": {}, "either": "50%", "bytes": "aGk=", "day": "2024-02-29", "at": "2024-02-29T01:00:00+02:00", "d": "1h30m",
    });
    run(&sample(rule), &value, None)
}

#[test]
fn expressions_mean_what_they_do_in_kubernetes() {
    for rule in [
        "size(self.s) == 5 && self.s.charAt(1) == 'é' && self.s.substring(1, 3) == 'él' && self.s.indexOf('l') == 2",
        "self.n * 1.5 == 3.0 && self.i > 2.5 && -self.i == -3 && self.i / 2 == 1 && double(self.i) == 3.0",
        "self.a_b == 'c' && self.namespace == self.__namespace__ && self.m['a-b'] == 'x' && self.m.c == 'y'",
        "!has(self.unset) && has(self.m.c) && 'c' in self.m && 0 in self.l && !('z' in self.m)",
        "self.?unset.orValue('z') == 'z' && !self.?o.x.hasValue() && self.m[?'c'].value() == 'y'",
        "self.?s.optMap(s, s.size()).value() == 5 && [?self.?unset, 'a'] == ['a'] && self.l.first() == optional.of(3)",
        "self.unset == 'a' || true",
        "!!true && ! ! !false && --1 == 1 && 2--1 == 3 && 2 - - -1 == 1 && 1e-1 < 1.0 && '!!--'.size() == 4",
        r#"'\"' == '"' && "\'" == "'" && '''a'b''' == 'a\'b' && r'\d\' == '\\d\\' && b'\n' == bytes('\012')"#,
        "'http://a'.size() == 8",
        "self.o != null && duration('0') < duration('.5µs') && duration('-1.5h') < duration('+1h0m1ms')",
        "self.l.exists(x, 2 / x == 1) && !self.l.all(x, 3 / x > 0 && x != 2)",
        "self.l.filter(x, x > 0).map(x, x * 2) == [6, 4] && self.l.map(x, x > 2, 'a') == ['a']",
        "self.l.exists_one(x, x == 0) && self.l.existsOne(i, x, i == x) && self.m.all(k, v, self.m[k] == v)",
        "self.m.transformMap(k, v, v + v).c == 'yy' && self.l.transformList(i, x, x > 0, i) == [0, 2]",
        "self.m.transformMapEntry(k, v, {v: k}).y == 'c' && self.l.sortBy(x, -x) == [3, 2, 0]",
        "type(self.either) == string ? self.either.endsWith('%') : self.either > 0",
        "self.bytes == b'hi' && self.d == duration('90m') && self.at < self.day && self.at.getHours() == 23",
        "string(self.d) == '5400s' && string(true) == 'true' && bool('T') && int('7') == 7 && self.d.getMinutes() == 90",
        "self.l.min() == 0 && self.l.sum() == 5 && self.l.sort().isSorted() && (self.l + [1]).size() == 4",
        "'a1b22'.findAll('[0-9]+') == ['1', '22'] && matches(self.s, '^h') && '%s-%d'.format(['a', 1]) == 'a-1'",
        "cidr('10.0.0.0/8').containsIP(ip('10.1.2.3')) && ip('::1').family() == 6 && ip.isCanonical('::1')",
        "quantity('1Gi').add(1).isGreaterThan(quantity('1G')) && semver('1.2.3').minor() == 2",
        "format.dns1123Label().validate(self.s).hasValue() && url('https://a.test:1/').getPort() == '1'",
        "['a', 'b'].join('-').split('-') == ['a', 'b'] && sets.intersects(self.l, lists.range(1))",
    ] {
        assert_eq!(defined(&sample(rule)), [""; 0], "{rule}");
        assert_eq!(on_sample(rule), [""; 0], "{rule}");
        // A skipped rule would pass too.
        assert!(on_sample(&format!("!({rule})")).concat().contains("must satisfy"), "{rule}");
    }
}

#[test]
fn rules_whose_types_do_not_fit_are_refused() {
    for rule in [
        "true || self.nope == 1",
        "has(self.free)",
        "has(self.i.x)",
        "other > 1",
        "self.s.shout()",
        "math.abs(self.i) > 1",
        "self.i == '1'",
        "self.i == 1.0",
        "self.n * 2 > 1",
        "self.o == self.p",
        "self.o['x'] == ''",
        "self.l['a'] == 1",
        "'a' in self.l",
        "self.i in [1, 'a']",
        "self.s.all(c, true)",
        "self.l.all(x, x)",
        "(true ? 1 : 'a') == 1",
        "self.?i.orValue('a') == 1",
        "self.s.matches('(')",
        "self.d < '1h'",
        "self.d < duration('1d')",
        "self.at < timestamp('today')",
        "self.s != null",
        "self.s",
        "self.l.all(1, true)",
        "self.s == 'a",
        "self.",
    ] {
        let problems = defined(&sample(rule));
        assert!(matches!(&*problems, [one] if one.starts_with("CelCompile")), "{rule}: {problems:?}");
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
fn what_we_cannot_run_is_not_refused() {
    for rule in [
        "self.at.getHours('Asia/Tokyo') == 8",
        "type(self.d) == google.protobuf.Duration",
        "quantity('1e99').isGreaterThan(quantity('1m'))",
    ] {
        assert_eq!([defined(&sample(rule)), on_sample(rule)].concat(), [""; 0], "{rule}");
    }
    let schema = ruled(json!({"type": "string", "format": "duration"}), "self > duration('2h')");
    assert_eq!(run(&schema, &json!("1h 3 days"), None), [""; 0]);
}

#[test]
fn the_deepest_rules_fit_the_stack() {
    let nested = |open: &str, close: &str, depth| format!("{}1{} == 0", open.repeat(depth), close.repeat(depth));
    assert_eq!(on_sample(&nested("(", ")", 200)).len(), 1);
    assert_eq!(on_sample(&nested("", "+1", 98)).len(), 1);
    assert_eq!(on_sample(&format!("{}false{}", "[1].all(x,".repeat(97), ")".repeat(97))).len(), 1);
    assert_eq!(on_sample(&nested("--(", ")", 200)).len(), 1);
    assert_eq!(on_sample("1 // it's ((\n == 0").len(), 1);
    for rule in [nested("1?1:", "", 1020), nested("", "+1", 2040)] {
        assert!(matches!(&*defined(&sample(&rule)), [one] if one.contains("is not checked")));
    }
    for rule in [nested("(", ")", 2040), nested("[", "]", 2040), "(".repeat(4096)] {
        assert_eq!(defined(&sample(&rule)).len(), 1);
    }
}

#[test]
fn runaway_rules_are_stopped() {
    let doubling = format!("['ab']{}.size() > 0", ".map(s, s + s)".repeat(60));
    let deepening = format!("[1]{}.size() > 0", ".map(x, [[[[[[[[[[x]]]]]]]]]])".repeat(60));
    let nested = "lists.range(2000).all(a, lists.range(2000).all(b, a >= 0))";
    for rule in [&doubling, &deepening, nested, "lists.range(9000000000).size() > 0"] {
        assert!(on_sample(rule).concat().contains("too costly"), "{rule}");
    }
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
    assert!(on_sample("self.kind == 'a'").concat().contains("`kind` is not set"));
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
