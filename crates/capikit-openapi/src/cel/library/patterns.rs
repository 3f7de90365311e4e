//! The functions that search a string with a regular expression.

use std::borrow::Cow;

use capikit_go::regexp;
use regex::Regex;

use super::{Args, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    types::{
        Type::{Bool, Int, String},
        list,
    },
    value::Value,
};

/// The work of compiling one character of a pattern, and how many times more it can be with a count such as `{63}`.
const WORK_PER_CHARACTER: u64 = 200;
const COUNT_FACTOR: u64 = 25;

pub(super) fn declare(library: &mut Library) {
    // Kubernetes prices only the method by the size of its arguments.
    library.function("matches", ([String, String], Bool), Cost::Unit, matches).takes_pattern = true;
    library.method("matches", ([String, String], Bool), Cost::Matches, matches).takes_pattern = true;
    library.method("find", ([String, String], String), Cost::Find, find).takes_pattern = true;
    library.method("findAll", ([String, String], list(String)), Cost::Find, find_all).takes_pattern = true;
    library.method("findAll", ([String, String, Int], list(String)), Cost::Find, find_all).takes_pattern = true;
}

fn matches(args: &mut Args<'_>) -> Outcome {
    ok(regex(args)?.is_match(args.text(0)?))
}

fn find(args: &mut Args<'_>) -> Outcome {
    ok(regex(args)?.find(args.text(0)?).map_or("", |found| found.as_str()))
}

fn find_all(args: &mut Args<'_>) -> Outcome {
    Ok(regex(args)?.find_iter(args.text(0)?).take(args.limit(2)).map(|found| Value::from(found.as_str())).collect())
}

/// The second argument, compiled. A constant is compiled only once.
fn regex<'a>(args: &mut Args<'a>) -> Outcome<Cow<'a, Regex>> {
    if let Some(compiled) = args.regex.and_then(|kept| kept.get()) {
        return Ok(Cow::Borrowed(compiled));
    }
    if args.regex.is_none() {
        let factor = if args.text(1)?.contains('{') { COUNT_FACTOR } else { 1 };
        args.meter.work(args.value(1)?.size().saturating_mul(WORK_PER_CHARACTER * factor))?;
    }
    let pattern = args.text(1)?;
    regexp::check(pattern).map_err(|_| Fault::failed("a pattern is malformed"))?;
    // The attempt takes long, so the run does not go on to make another.
    let compiled = regexp::compile(pattern).map_err(|_| Fault::Overworked)?;
    Ok(match args.regex {
        Some(kept) => Cow::Borrowed(kept.get_or_init(|| compiled)),
        None => Cow::Owned(compiled),
    })
}
