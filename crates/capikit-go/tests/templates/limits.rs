//! Templates and output that would take all time, memory or stack are refused, and large honest ones are not.

use capikit_go::template::ErrorKind;
use capikit_yaml::yaml_to_json;
use serde_json::{Value, json};

use crate::render;

const MAX_MEMORY: u64 = 100 << 20;

fn assert_small_and_freed(what: &str, work: impl FnOnce()) {
    let memory = allocation_counter::measure(work);
    assert!(memory.bytes_max < MAX_MEMORY && memory.bytes_current < 1 << 20, "{what:.200}: {memory:?}");
}

fn assert_refused(texts: &[&str]) {
    for text in texts {
        assert_small_and_freed(text, || {
            assert_eq!(
                render(text, &Value::Null).map(drop).map_err(|error| error.kind()),
                Err(ErrorKind::Limit),
                "{text:.200}"
            );
        });
    }
}

#[test]
fn loops_and_sequences_are_bounded() {
    assert_refused(&[
        "{{ range 9223372036854775807 }}{{ end }}",
        "{{ range 99999 }}aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa{{ end }}",
        "{{ until 9999999999 }}",
        "{{ until 9999999 }}",
        "{{ untilStep 0 -9223372036854775807 -1 }}",
        "{{ seq 9999999999 }}",
        "{{ until 9999 | uniq }}",
        "{{ $l := list 1 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}",
    ]);
}

#[test]
fn texts_are_bounded() {
    assert_refused(&[
        r#"{{ repeat 9223372036854775807 "ab" }}"#,
        r#"{{ indent 9999999999 "a" }}"#,
        r#"{{ repeat 99999 "\n" | nindent 99999 }}"#,
        r#"{{ $s := repeat 99999 "a" }}{{ replace "" $s $s }}"#,
        r#"{{ $s := repeat 99999 "a" }}{{ wrapWith 1 $s $s }}"#,
        r#"{{ until 9999 | join (repeat 99999 "a") }}"#,
        r#"{{ $s := "a" }}{{ range 99 }}{{ $s = cat $s $s }}{{ end }}"#,
        r#"{{ $s := repeat 999999 "a" }}{{ range 99999 }}{{ hasPrefix $s $s }}{{ end }}"#,
        r#"{{ printf "%999999d" (until 9999) }}"#,
        r#"{{ printf "%.999999f" 1.5 }}"#,
        r#"{{ repeat 999999 "a" | split "" }}"#,
        r#"{{ print "[" (repeat 99999 `{"":0},`) "0]" | fromJson }}"#,
        &format!("{{{{ mulf {} }}}}", "1e-300 ".repeat(9000)),
    ]);
}

#[test]
fn regular_expressions_are_bounded() {
    assert_refused(&[
        r#"{{ regexMatch `\pL{1000}` "a" }}"#,
        r#"{{ regexMatch (repeat 9999 `\pL`) "a" }}"#,
        r#"{{ regexFind (repeat 999 "(a?)") "a" }}"#,
        r#"{{ range 99999 }}{{ regexMatch (print .) "a" }}{{ end }}"#,
        r#"{{ regexMatch "[ab]*a[ab]{999}c" (repeat 999999 "a") }}"#,
        r#"{{ regexFindAll ".*[^A]|A" (repeat 99999 "A") -1 }}"#,
        r#"{{ regexReplaceAll ".+" (repeat 9999 "a") (repeat 9999 "$0") }}"#,
    ]);
}

#[test]
fn depth_is_bounded() {
    let parentheses = format!("{}1{}", "(print ".repeat(98), ")".repeat(98));
    assert_refused(&[
        r#"{{ template "tpl" }}"#,
        r#"{{ range 1 }}{{ template "tpl" }}{{ end }}"#,
        &format!(r#"{{{{ {parentheses} }}}}{{{{ template "tpl" }}}}"#),
        "{{ $l := list }}{{ range 99999 }}{{ $l = list $l }}{{ end }}",
        "{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ $l }}",
    ]);
}

#[test]
fn a_map_that_holds_itself_is_refused_and_freed() {
    let cycles =
        r#"{{ $a := dict "z" (until 99999) }}{{ $b := dict "z" 1 }}{{ $_ := set $a "a" $a }}{{ $_ := set $b "a" $b }}"#;
    for action in ["$a", "toJson $a", "toPrettyJson $a", "deepCopy $a", "deepEqual $a $b", "merge $a $b"] {
        assert_refused(&[&format!("{cycles}{{{{ {action} }}}}")]);
    }
}

#[test]
fn large_honest_templates_run() {
    let zones = json!({"zones": Vec::from_iter((0..1000).map(|number| format!("zone-{number}")))});
    let collect =
        r#"{{ $l := list }}{{ range .zones }}{{ $l = append $l (regexReplaceAll "^zone-(\\d+)$" . "$1") }}{{ end }}"#;
    assert_eq!(render(&format!("{collect}{{{{ uniq $l | last }}}}"), &zones).unwrap(), "999");
    let countdown = r#"{{ define "t" }}{{ if . }}{{ template "t" (sub . 1) }}{{ else }}done{{ end }}{{ end }}"#;
    assert_eq!(render(&format!(r#"{countdown}{{{{ template "t" 100 }}}}"#), &Value::Null).unwrap(), "done");
}

#[test]
fn output_that_nests_or_expands_too_far_is_refused() {
    let doubling = String::from_iter((1..60).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)));
    let deepening = String::from_iter((1..200).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)));
    for text in [
        "[".repeat(999_999),
        "- ".repeat(999_999),
        format!("a0: &a0 x\n{doubling}"),
        format!("a0: &a0 x\n{deepening}"),
        format!("- &a {}\n{}", "a".repeat(99_999), "- *a\n".repeat(9999)),
        "a: &a [*a]".into(),
    ] {
        assert_small_and_freed(&text, || assert!(yaml_to_json(text.as_bytes()).is_err(), "{text:.200}"));
    }
}
