//! Kubernetes' functions on semantic versions.

use std::cmp::Ordering;

use semver::Version;

use super::{Args, Function, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    types::Type::{Bool, Int, Semver, String as Text},
    value::Value,
};

pub(super) fn declare(library: &mut Library) {
    let read: Function = |args| parse(args).map(|version| Value::Semver(version.into()));
    let test: Function = |args| ok(parse(args).is_ok());
    library.function("semver", ([Text], Semver), Cost::Scan(1), read);
    library.function("semver", ([Text, Bool], Semver), Cost::Scan(1), read);
    library.function("isSemver", ([Text], Bool), Cost::Scan(1), test);
    library.function("isSemver", ([Text, Bool], Bool), Cost::Scan(1), test);

    library.method("major", ([Semver], Int), Cost::Unit, |args| ok(args.semver(0)?.major.cast_signed()));
    library.method("minor", ([Semver], Int), Cost::Unit, |args| ok(args.semver(0)?.minor.cast_signed()));
    library.method("patch", ([Semver], Int), Cost::Unit, |args| ok(args.semver(0)?.patch.cast_signed()));
    library.method("isLessThan", ([Semver, Semver], Bool), Cost::Unit, |args| ok(order(args)?.is_lt()));
    library.method("isGreaterThan", ([Semver, Semver], Bool), Cost::Unit, |args| ok(order(args)?.is_gt()));
    library.method("compareTo", ([Semver, Semver], Int), Cost::Unit, |args| ok(order(args)? as i64));
}

fn order(args: &Args<'_>) -> Outcome<Ordering> {
    Ok(args.semver(0)?.cmp_precedence(args.semver(1)?))
}

/// Reads the first argument, and normalizes it first if a second one is true.
fn parse(args: &Args<'_>) -> Outcome<Version> {
    let text = args.text(0)?;
    let parsed = if args.bool(1) == Ok(true) { Version::parse(&normalized(text)) } else { Version::parse(text) };
    let is_too_large = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()) && part.parse::<u64>().is_err();
    let parsed = parsed.ok().filter(|version| !version.pre.split_terminator('.').any(is_too_large));
    parsed.ok_or(Fault::failed("semver() gets a text that is no semantic version"))
}

/// The version without a `v` and leading zeros, and with 0 for a missing minor or patch number.
fn normalized(text: &str) -> String {
    let trim = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() <= 1 => part.to_owned(),
        digits if digits.starts_with(|c: char| c.is_ascii_digit()) => digits.to_owned(),
        rest => format!("0{rest}"),
    };
    let mut parts = Vec::from_iter(text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(trim));
    parts.resize(3, "0".to_owned());
    parts.join(".")
}
