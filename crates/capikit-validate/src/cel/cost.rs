//! Kubernetes' estimate of what an expression costs at worst.
//!
//! Each figure here is that of Kubernetes or lower, so whatever exceeds a limit here exceeds it there.

use capikit_v1beta2::cluster::JSONSchemaProps;
use kube_cel::cel::common::ast::operators;

use super::{
    syntax::MacroKind,
    types::{Kind, Type},
};

pub(super) const EXPRESSION_LIMIT: u64 = 10_000_000;
pub(super) const VARIABLE_LIMIT: u64 = 100_000_000;
pub(super) const LIST_LITERAL: u64 = 10;
pub(super) const MAP_LITERAL: u64 = 30;

/// The largest request, which bounds whatever a schema does not.
const REQUEST_BYTES: u64 = 3 << 20;

/// The most bytes, items or entries of a value.
pub(super) fn max_size(schema: &JSONSchemaProps) -> u64 {
    let room = REQUEST_BYTES - 2;
    let fitting = |each: &Option<Box<_>>, between| room / (each.as_deref().map_or(0, min_bytes) + between);
    let longest_choice =
        || schema.r#enum.iter().map(|choice| choice.decode::<String>().map_or(0, |text| text.len() as u64)).max();
    match Kind::of(schema) {
        Some(Kind::String) => {
            bound(schema.max_length).map(|chars| chars.saturating_mul(4)).or_else(longest_choice).unwrap_or(room)
        }
        Some(Kind::Bytes) => bound(schema.max_length).unwrap_or(room),
        Some(Kind::List) => bound(schema.max_items).unwrap_or_else(|| fitting(&schema.items, 1)),
        Some(Kind::Map) => bound(schema.max_properties).unwrap_or_else(|| fitting(&schema.additional_properties, 6)),
        _ => 0,
    }
}

pub(super) fn bound(maximum: Option<i64>) -> Option<u64> {
    maximum.map(|maximum| maximum.try_into().unwrap_or(0))
}

/// How often a value can occur in a request, if nothing above it is bounded.
pub(super) fn max_occurrences(schema: &JSONSchemaProps) -> u64 {
    REQUEST_BYTES / (min_bytes(schema) + 1)
}

/// The length of the shortest JSON for a value.
fn min_bytes(schema: &JSONSchemaProps) -> u64 {
    match Kind::of(schema) {
        Some(Kind::Int | Kind::Double | Kind::Dyn) => 1,
        Some(Kind::Duration) => 3,
        Some(Kind::Bool) => 4,
        Some(Kind::Timestamp) if schema.format.as_deref() == Some("date") => 12,
        Some(Kind::Timestamp) => 21,
        Some(Kind::Object) => {
            let fields = schema.properties.iter();
            let needed = fields.filter(|(name, field)| schema.required.contains(name) && field.default.is_none());
            2 + needed.map(|(name, field)| name.len() as u64 + 4 + min_bytes(field)).sum::<u64>()
        }
        _ => 2,
    }
}

/// What a macro adds to its body for each item.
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
    let is_text = |arg: &Type<'_>| matches!(arg.kind, Kind::String | Kind::Bytes);
    match (name, args) {
        (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => scan(left.size.min(right.size)),
        (operators::LESS | operators::LESS_EQUALS | operators::GREATER | operators::GREATER_EQUALS, [left, right])
            if is_text(left) =>
        {
            scan(left.size.min(right.size))
        }
        (operators::ADD, [left, right]) if is_text(left) => scan(left.size.saturating_add(right.size)),
        (operators::IN, [_, list]) if list.kind == Kind::List => list.size,
        ("contains", [text, part]) => scan(text.size).saturating_mul(scan(part.size)),
        ("startsWith" | "endsWith", [_, part]) => scan(part.size),
        ("matches" | "find" | "findAll", [text, pattern, ..]) => {
            scan(text.size.saturating_add(1)).saturating_mul(pattern.size.div_ceil(4))
        }
        ("isSorted" | "sum" | "min" | "max" | "indexOf" | "lastIndexOf", [list, ..]) if list.kind == Kind::List => {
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

/// The size of what a call gives, where it is not that of `result`.
pub(super) fn size_after(name: &str, args: &[Type<'_>], result: &Type<'_>) -> u64 {
    match (name, args) {
        (operators::ADD, [left, right]) => left.size.saturating_add(right.size),
        ("split", [text, _]) => text.size,
        ("slice" | "substring" | "orValue" | "value", _) => 0,
        _ => result.size,
    }
}
