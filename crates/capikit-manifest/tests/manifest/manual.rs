//! docs/rules.md is generated from the lists of rules. `BLESS=1` rewrites it.

use std::{collections::HashSet, fmt::Write, fs};

use capikit_manifest::Validation;
use capikit_validate::{RuleInfo, Stage, Validator};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");

const INTRODUCTION: &str = "\
# Rules

A finding's `rule` is the kind in lower case, a slash and a name from this page. In `capikit-validate`, the name with
`_` for `-` leads to the code. Rules run in the order listed, on creates and updates unless they say otherwise.

This page is generated: `BLESS=1 cargo test -p capikit-manifest manual`.
";

fn table<'a>(page: &mut String, heading: &str, rules: impl Iterator<Item = (&'a str, &'a RuleInfo)>) {
    write!(page, "\n## {heading}\n\n| Rule | What it does |\n| --- | --- |\n").unwrap();
    for (id, rule) in rules {
        writeln!(page, "| `{id}` | {} |", rule.summary).unwrap();
    }
}

#[test]
fn the_page_lists_every_rule() {
    let validator = Validator::cluster_api();
    let (rules, all) = (validator.rules(), Validation::new(&validator).rules());
    assert_eq!(HashSet::<&String>::from_iter(all.iter().map(|rule| &rule.id)).len(), all.len(), "an id is there twice");

    let kind = |rule: &RuleInfo| rule.id.split('/').next().unwrap().to_owned();
    let by_kind: Vec<_> = rules.chunk_by(|a, b| kind(a) == kind(b)).collect();
    let mut page = INTRODUCTION.to_owned();
    let common = by_kind[0].iter().filter(|rule| rule.stage == Stage::Schema);
    table(&mut page, "Every kind", common.map(|rule| (rule.id.rsplit('/').next().unwrap(), rule)));
    table(&mut page, "Kinds from CRDs", all.iter().filter_map(|rule| Some((rule.id.strip_prefix("*/")?, rule))));
    table(&mut page, "Files", all.iter().filter(|rule| kind(rule) == "manifest").map(|rule| (&*rule.id, rule)));
    table(&mut page, "Rendering", all.iter().filter(|rule| kind(rule) == "render").map(|rule| (&*rule.id, rule)));
    for (rules, info) in by_kind.iter().zip(capikit_scheme::Scheme::cluster_api().kinds()) {
        assert_eq!(kind(&rules[0]), info.name().to_lowercase());
        table(
            &mut page,
            info.name(),
            rules.iter().filter(|rule| rule.stage != Stage::Schema).map(|rule| (&*rule.id, rule)),
        );
    }

    if std::env::var_os("BLESS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap() == page, "docs/rules.md is out of date; run this test with BLESS=1");
}
