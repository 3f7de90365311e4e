//! The rules of `testdata/cel/rules.txt`. Each line has a result, the estimated cost, the cost of a run, and the rule.
//!
//! `BLESS=1` rewrites the first three. A test of the crate `capikit` holds them to a real API server.

use std::{env, fs};

use capikit_structural::{Schema, ValidationRule};
use serde_json::json;

use super::sample_part;
use crate::cel::{
    compile, eval,
    from_json::{Strings, from_json},
    meter::{Fault, Meter},
    shape::Shape,
    syntax::CompileError,
};

pub(super) const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/cel");

#[test]
fn results_and_costs_are_those_of_the_api_server() {
    let schema: Schema =
        serde_json::from_value(json!({"type": "object", "properties": sample_part("properties")})).unwrap();
    let shape = Shape::of(&schema);
    let variables = [("self", from_json(&sample_part("value"), &shape, Strings::Kept))];
    let judge = |rule: &str| {
        let compiled = match compile::condition(&ValidationRule { rule: rule.to_owned(), ..Default::default() }, &shape)
        {
            Ok(compiled) => compiled,
            Err(CompileError::Invalid(_)) => return "invalid - -".to_owned(),
            Err(CompileError::Unsupported(_)) => return "unknown - -".to_owned(),
        };
        let mut meter = Meter::default();
        match eval::run(&compiled.expr, &variables, &mut meter).and_then(eval::as_bool) {
            Ok(result) => format!("{result} {} {}", compiled.cost, meter.total()),
            Err(Fault::Failed(_) | Fault::Exhausted) => format!("error {} -", compiled.cost),
            Err(_) => format!("unknown {} -", compiled.cost),
        }
    };

    let path = format!("{FOLDER}/rules.txt");
    let table = fs::read_to_string(&path).unwrap();
    let ours = Vec::from_iter(table.lines().map(|line| match line.splitn(4, ' ').nth(3) {
        Some(rule) if !line.starts_with('#') => format!("{} {rule}", judge(rule)),
        _ => line.to_owned(),
    }));
    if env::var_os("BLESS").is_some() {
        return fs::write(path, ours.join("\n") + "\n").unwrap();
    }
    let differing = Vec::from_iter(ours.iter().zip(table.lines()).filter(|(ours, recorded)| ours != recorded));
    assert!(ours.len() > 200 && differing.is_empty(), "{differing:#?}");
}
