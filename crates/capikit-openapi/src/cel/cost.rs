//! The figures from which `checker` estimates the worst-case cost of a CEL expression, and Kubernetes' limits on it.
//!
//! Each cost here is at most what Kubernetes charges, so an expression that exceeds a limit here also exceeds it on a
//! cluster.

use kube_cel::cel::common::ast::operators;

use super::{syntax::MacroKind, type_kind::TypeKind, types::Type};

/// The highest estimated cost that one expression may have.
pub(super) const EXPRESSION_LIMIT: u64 = 10_000_000;
/// The highest estimated cost that all expressions of one ClusterClass variable may have together.
pub(super) const VARIABLE_LIMIT: u64 = 100_000_000;
pub(super) const LIST_LITERAL: u64 = 10;
pub(super) const MAP_LITERAL: u64 = 30;

/// The cost of one iteration of a macro, on top of the cost of its body.
pub(super) fn per_item(kind: MacroKind) -> u64 {
    match kind {
        MacroKind::All => 3,
        MacroKind::Exists => 4,
        MacroKind::ExistsOne => 2,
        MacroKind::ToList | MacroKind::SortBy => LIST_LITERAL + 2,
        MacroKind::TransformMap | MacroKind::TransformMapEntry | MacroKind::OptMap | MacroKind::OptFlatMap => 0,
    }
}

/// The cost of a call without that of its arguments.
pub(super) fn of_call(name: &str, args: &[Type<'_>]) -> u64 {
    let scan = |bytes: u64| bytes.div_ceil(10);
    let is_text = |arg: &Type<'_>| matches!(arg.kind, TypeKind::String | TypeKind::Bytes);
    match (name, args) {
        (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => scan(left.size.min(right.size)),
        (operators::LESS | operators::LESS_EQUALS | operators::GREATER | operators::GREATER_EQUALS, [left, right])
            if is_text(left) =>
        {
            scan(left.size.min(right.size))
        }
        (operators::ADD, [left, right]) if is_text(left) => scan(left.size.saturating_add(right.size)),
        (operators::IN, [_, list]) if list.kind == TypeKind::List => list.size,
        ("contains", [text, part]) => scan(text.size).saturating_mul(scan(part.size)),
        ("startsWith" | "endsWith", [_, part]) => scan(part.size),
        ("matches" | "find" | "findAll", [text, pattern, ..]) => {
            scan(text.size.saturating_add(1)).saturating_mul(pattern.size.div_ceil(4))
        }
        ("isSorted" | "sum" | "min" | "max" | "indexOf" | "lastIndexOf", [list, ..]) if list.kind == TypeKind::List => {
            list.size
        }
        ("sets.contains" | "sets.equivalent" | "sets.intersects", [left, right]) => {
            left.size.saturating_mul(right.size)
        }
        ("replace" | "split", [text, ..]) => text.size.div_ceil(5),
        (
            "lowerAscii" | "upperAscii" | "trim" | "substring" | "indexOf" | "lastIndexOf" | "url" | "quantity"
            | "isQuantity" | "ip" | "isIP" | "cidr" | "isCIDR" | "semver" | "isSemver",
            [text, ..],
        ) => scan(text.size),
        _ => u64::from(!name.starts_with(char::is_alphabetic) || name == "size"),
    }
}

/// The estimated size of a call's result. For most functions that is the size which the type `result` already has.
pub(super) fn size_after(name: &str, args: &[Type<'_>], result: &Type<'_>) -> u64 {
    match (name, args) {
        (operators::ADD, [left, right]) => left.size.saturating_add(right.size),
        ("split", [text, _]) => text.size,
        ("slice" | "substring" | "orValue" | "value", _) => 0,
        _ => result.size,
    }
}
