//! Filling in gives what clusterctl v1.14 gives.

use super::Filled;
use crate::error::Error;

const VALUES: [(&str, &str); 5] =
    [("NAME", "edge"), ("EMPTY", ""), ("VERSION", "v1.33.1+k3s"), ("PATH", "/a/b/c"), ("WIDE", "\u{c9}\u{df}")];

fn fill(template: &str, values: &[(&str, &str)]) -> Result<Filled, Error> {
    Filled::new(template, &values.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
}

#[test]
fn each_form_is_filled_in() {
    for (template, expected) in [
        ("${NAME} ${ NAME } ${NAME\t} $NAME $ ${EMPTY}.", "edge edge edge $NAME $ ."),
        ("$${NAME} $$${NAME} $$$$ $${ NAME }", "${NAME} $edge $$ ${NAME}"),
        ("${A=1} ${B:=2} ${C:-3} ${D:?4} ${E:+5} ${EMPTY:=6} ${NAME:+7}", "1 2 3 4 5 6 edge"),
        ("${A:=x-${NAME^^}-${B:=$$}} ${C:={a: b}} ${D:=a\nb}", "x-EDGE-$$ {a: b} a\nb"),
        ("${#NAME} ${#WIDE} ${NAME^} ${NAME,^} ${WIDE,} ${WIDE^^}", "4 4 Edge edge \u{e9}\u{df} \u{c9}\u{df}"),
        ("${NAME:1} ${NAME:1:2} ${NAME:1:9} [${NAME:9}] ${NAME: -1} ${NAME:${A:=-3}::2}", "dge dg dge [] edge dg"),
        ("${VERSION#v} ${VERSION%.*} ${VERSION%%.*} ${PATH##*/} ${PATH#*}", "1.33.1+k3s v1.33 v1 c a/b/c"),
        ("${NAME#[a-e]?} ${NAME#[^e]} ${NAME#[e} ${NAME%[e]} ${NAME#\\e}", "ge edge edge edge dge"),
        (r"${VERSION/+/_} ${PATH//\//-} ${NAME/e/} ${NAME//e/$$}", "v1.33.1_k3s -a-b-c dge $dg$"),
        ("${NAME/#e/E} ${NAME/%e/E} ${NAME/#e/} ${NAME/*/x}", "Edge edgE edge edge"),
    ] {
        assert_eq!(fill(template, &VALUES).unwrap().text, expected);
    }
}

#[test]
fn the_first_use_of_a_name_decides_whether_it_needs_a_value() {
    let template = "${A} ${A:=1} ${B:=2} [${B}] [${C%x}] [${D:=${E}}] ${F:=${A}} ${G:=} ${NAME:=${A}}";
    let filled = fill(template, &VALUES).unwrap();
    assert_eq!(filled.text, "${A} ${A:=1} 2 [] [] [] ${F:=${A}} ${G:=} edge");
    assert_eq!(filled.unfilled, ["A", "G"].map(String::from).into());

    let text = fill(template, &[]).unwrap().text;
    assert_eq!(text, "${A} ${A:=1} 2 [${B}] [${C%x}] [${D:=${E}}] ${F:=${A}} ${G:=} ${NAME:=${A}}");
}

#[test]
fn what_clusterctl_cannot_read_is_an_error_only_if_there_are_values() {
    let deep = "${A:=".repeat(17);
    for text in ["${}", "${NAME", "${A-b}", "${A[@]}", "${ A:=b }", "${A%}", "${A%x${B}}", "${A/b}", "${#}", &deep] {
        let template = format!("a: 1\nb: {text}");
        assert!(fill(&template, &VALUES).unwrap_err().to_string().starts_with("2:4: clusterctl cannot read"), "{text}");
        assert_eq!(fill(&template, &[]).unwrap().text, template);
    }
    for template in ["${NAME:1:-1}", "${WIDE:1}"] {
        assert!(fill(template, &VALUES).unwrap_err().message.starts_with("this substring"));
    }
}

#[test]
fn a_result_beyond_the_limit_is_refused_before_it_is_built() {
    let error = fill("${A//a/${A}}", &[("A", &"a".repeat(1 << 20))]).unwrap_err();
    assert!(error.message.contains("more than 256 MiB"));
}

#[test]
fn each_byte_leads_back_to_itself_or_to_its_placeholder() {
    let filled = fill("a${NAME}${EMPTY}b$$c", &VALUES).unwrap();
    assert_eq!(filled.text, "aedgeb$c");
    assert_eq!(Vec::from_iter((0..=8).map(|offset| filled.source_map.origin(offset))), [0, 1, 1, 1, 1, 16, 17, 19, 20]);
}
