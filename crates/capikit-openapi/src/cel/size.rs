//! Computes from a schema how large its values can be, as Kubernetes does to estimate the cost of a CEL rule.

use capikit_structural::Schema;

use super::type_kind::TypeKind;

/// The API server's limit on a request, which bounds every value that the schema does not.
const REQUEST_BYTES: u64 = 3 << 20;

/// The most bytes, items or entries of a value.
pub(super) fn max_size(schema: &Schema) -> u64 {
    let room = REQUEST_BYTES - 2;
    let fitting = |each: &Option<Box<_>>, between| room / (each.as_deref().map_or(0, min_bytes) + between);
    let longest_choice =
        || schema.r#enum.iter().map(|choice| choice.decode::<String>().map_or(0, |text| text.len() as u64)).max();
    match TypeKind::of(schema) {
        Some(TypeKind::String) => {
            bound(schema.max_length).map(|chars| chars.saturating_mul(4)).or_else(longest_choice).unwrap_or(room)
        }
        Some(TypeKind::Bytes) => bound(schema.max_length).unwrap_or(room),
        Some(TypeKind::List) => bound(schema.max_items).unwrap_or_else(|| fitting(&schema.items, 1)),
        Some(TypeKind::Map) => {
            bound(schema.max_properties).unwrap_or_else(|| fitting(&schema.additional_properties, 6))
        }
        _ => 0,
    }
}

/// A `maxLength`, `maxItems` or `maxProperties` as a size. A negative one counts as 0.
pub(super) fn bound(maximum: Option<i64>) -> Option<u64> {
    maximum.map(|maximum| maximum.try_into().unwrap_or(0))
}

/// How many values of a schema fit in one request. This is the bound when an enclosing list or map has none.
pub(super) fn max_occurrences(schema: &Schema) -> u64 {
    REQUEST_BYTES / (min_bytes(schema) + 1)
}

/// The length of the shortest JSON for a value.
fn min_bytes(schema: &Schema) -> u64 {
    match TypeKind::of(schema) {
        Some(TypeKind::Int | TypeKind::Double | TypeKind::Dyn) => 1,
        Some(TypeKind::Duration) => 3,
        Some(TypeKind::Bool) => 4,
        Some(TypeKind::Timestamp) if schema.format.as_deref() == Some("date") => 12,
        Some(TypeKind::Timestamp) => 21,
        Some(TypeKind::Object) => {
            let fields = schema.properties.iter();
            let needed = fields.filter(|(name, field)| schema.required.contains(name) && field.default.is_none());
            2 + needed.map(|(name, field)| name.len() as u64 + 4 + min_bytes(field)).sum::<u64>()
        }
        _ => 2,
    }
}
