//! Recognises the serializers and deserializers that serde's derives put between a value and the real format.
//!
//! They support only a part of serde's data model. Their types are private to serde, so we go by their names, and the
//! tests of flattening would fail if those changed.

use std::any::type_name;

/// Whether a deserializer reads a field with `#[serde(flatten)]`.
pub(crate) fn is_flattening<D>() -> bool {
    type_name::<D>().contains("FlatMapDeserializer")
}

/// Whether a serializer adds a value's entries to an outer object: for `#[serde(flatten)]`, or beside an enum's tag.
pub fn merges_entries<S>() -> bool {
    ["FlatMapSerializer", "TaggedSerializer"].iter().any(|name| type_name::<S>().contains(name))
}
