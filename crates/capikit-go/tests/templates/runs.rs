//! What the recorded cases cannot show: runs that share a template and data, messages, and the fields that are read.

use capikit_go::template::{Data, ErrorKind, Functions, MissingKey, Template, render_name};
use serde_json::json;

use crate::render;

#[test]
fn a_change_to_a_map_is_seen_by_all_who_hold_it_and_not_by_the_next_run() {
    let text = r#"{{ .m }} {{ $held := list .m }}{{ $_ := set .m "b" 2 }}{{ $_ := unset .m "a" }}
        {{- $_ := merge . (dict "m" (dict "c" 3)) }}{{ $held }} {{ .m.c }} {{ len .m }}"#;
    let template = Template::parse(text, Functions::Sprig).unwrap();
    let data = Data::from_json(&json!({"m": {"a": 1}}));
    std::thread::scope(|threads| {
        for _ in 0..2 {
            threads.spawn(|| {
                for _ in 0..2 {
                    assert_eq!(template.render(&data, MissingKey::Default).unwrap(), b"map[a:1] [map[b:2 c:3]] 3 2");
                }
            });
        }
    });
}

#[test]
fn a_run_copies_no_data_and_compiles_no_literal_pattern_again() {
    let text = r#"{{ if regexMatch "^v1\\.[0-9]+" .version }}{{ index .zones 7 }}{{ end }}"#;
    let template = Template::parse(text, Functions::Sprig).unwrap();
    let data = Data::from_json(&json!({"version": "v1.34", "zones": vec!["a"; 1000]}));
    let run = || assert_eq!(template.render(&data, MissingKey::Default).unwrap(), b"a");
    run();
    let allocations = allocation_counter::measure(run).count_total;
    assert!(allocations < 10, "{allocations}");
}

#[test]
fn a_pattern_that_is_no_literal_is_not_kept() {
    let template = Template::parse(r#"{{ regexFind .pattern "ab" }}"#, Functions::Sprig).unwrap();
    for pattern in ["a", "b"] {
        let data = Data::from_entries([
            ("pattern", Data::from_json(&json!("x"))),
            ("pattern", Data::from_json(&json!(pattern))),
        ]);
        assert_eq!(template.render(&data, MissingKey::Default).unwrap(), pattern.as_bytes());
    }
}

#[test]
fn an_error_has_its_kind_its_line_and_no_string() {
    let data = json!({"secret": "hunter2", "count": 3, "none": null});
    for (text, kind, message) in [
        ("a\n{{ if .a }}\nb", ErrorKind::Parse, "is not a Go template: line 2: `if` has no `end`"),
        ("{{ .my-key }}", ErrorKind::Parse, "line 1: a name cannot have `-`; read such a key with `index`"),
        ("{{/*\n*/}}\n{{ .none.a }}", ErrorKind::Run, "line 3: a value that is null or missing has no field `a`"),
        ("{{ repeat .count .secret }}", ErrorKind::Run, "`repeat` needs an int as argument 1, and gets a float64"),
        ("{{ eq .count 3 }}", ErrorKind::Run, "`eq` cannot compare a float64 with an int; each number"),
        ("{{ fail .secret }}", ErrorKind::Run, "`fail` is reached"),
        ("{{ semver .secret }}", ErrorKind::Run, "`semver` gets a string that is not a version"),
        (r#"{{ regexFind (print "\\p{" .secret "}") "" }}"#, ErrorKind::Run, "a regular expression that Go refuses"),
        (
            r#"{{ genCA "a" 1 }}"#,
            ErrorKind::NotRun,
            "by capikit: line 1: `genCA` is not run offline, since it makes keys",
        ),
    ] {
        let error = render(text, &data).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(message) && !error.to_string().contains("hunter2"), "{error}");
        assert!(error.line().is_some(), "{error}");
    }
    assert_eq!(render("{{ if false }}{{ randInt 1 2 }}{{ end }}a", &data).unwrap(), "a");
}

#[test]
fn a_part_of_a_time_must_be_in_range_even_if_a_later_part_replaces_it() {
    for text in [r#"{{ mustToDate "01 Jan" "13 Mar" }}"#, r#"{{ mustToDate "15 03" "24 01" }}"#] {
        assert_eq!(render(text, &json!({})).unwrap_err().kind(), ErrorKind::Run);
    }
}

#[test]
fn a_name_has_the_slice_of_go_and_no_missing_key() {
    let name = |text| render_name(text, json!({"cluster": {"name": "grove"}})).map_err(|error| error.to_string());
    assert_eq!(name("{{ slice .cluster.name 1 3 }}-{{ slice .cluster.name 4 }}").unwrap(), "ro-e");
    assert!(name("{{ slice .cluster.name 0 6 }}").unwrap_err().contains("out of range"));
    assert!(name("{{ .cluster.zone }}").unwrap_err().ends_with("there is no field `zone`, only `name`"));
    assert!(name("{{ upper .cluster.name }}").unwrap_err().ends_with("there is no function `upper`"));
}

#[test]
fn the_fields_that_are_read_are_known_unless_the_data_is_used_as_a_whole() {
    for (text, expected) in [
        ("{{ .a.x | default (len $.b) }}", Some("a b")),
        ("{{ range .a }}{{ .x }}{{ . }}{{ $.b }}{{ else }}{{ .c }}{{ end }}", Some("a b c")),
        ("{{ with .a }}{{ .x }}{{ else with .b }}{{ .y }}{{ end }}{{ if 1 }}{{ .c }}{{ end }}", Some("a b c")),
        (r#"{{ index . "a-b" .c }}{{ hasKey $ "d" }}"#, Some("a-b c d")),
        (r#"{{ define "t" }}{{ $.x }}{{ end }}{{ template "t" .a }}"#, Some("a")),
        ("{{ index . .a }}", None),
        ("{{ with .a }}{{ toJson $ }}{{ end }}", None),
        (r#"{{ template "t" . }}"#, None),
    ] {
        let template = Template::parse(text, Functions::Sprig).unwrap();
        assert_eq!(
            template.top_level_fields().map(|names| Vec::from_iter(names).join(" ")).as_deref(),
            expected,
            "{text}"
        );
    }
}
