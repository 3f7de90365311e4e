//! Reads, writes and describes a field marked `#[api(foreign)]`, through serde and schemars.
//!
//! Each function stands in for the one of the same name in the trait `Field`. Values pass through [`Json`], because the
//! reader and the writer of conversion support only a part of serde's data model.

use capikit_codec::schema::Node;
use schemars::JsonSchema;
use serde::{
    Serialize, Serializer,
    de::{self, DeserializeOwned, MapAccess},
    ser,
};

use crate::{read_error::ReadError, value::Json};

/// Whether the value is the default one, which is all that conversion can know of it.
pub fn is_blank<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The same, since nothing is known of the value's entries.
pub fn writes_nothing<T: Default + PartialEq>(value: &T) -> bool {
    is_blank(value)
}

/// A blank value counts as a zero that the user may have set.
pub fn shows_a_zero<T>(_: &T) -> bool {
    true
}

/// A required value is always written.
pub fn is_omitted<T>(_: &T) -> bool {
    false
}

/// The schema that schemars gives the type, in the form that a CRD needs.
pub fn schema<T: JsonSchema>() -> Node {
    Node::of_foreign::<T>()
}

/// Reads the value of the current map entry. `null` is the default value.
pub fn read<'de, T: DeserializeOwned + Default, A: MapAccess<'de>>(place: &mut T, map: &mut A) -> Result<(), A::Error> {
    let read = map.next_value::<Json>()?.decode::<Option<T>>();
    *place = read.map_err(|error| de::Error::custom(without_variant(error)))?.unwrap_or_default();
    Ok(())
}

/// Takes the value out of serde's message for an unknown variant, since it may be a misplaced secret.
fn without_variant(error: ReadError) -> ReadError {
    let Some(unknown) = error.message.strip_prefix("unknown variant `") else { return error };
    let known = unknown.rsplit_once("`, expected ").map_or("another variant", |(_, known)| known);
    ReadError::new(error.path.clone(), format!("expected {known}"))
}

/// Writes the value, for serde's `serialize_with`.
pub fn write<S: Serializer>(value: &impl Serialize, output: S) -> Result<S::Ok, S::Error> {
    to_json(value)?.serialize(output)
}

/// The JSON of the value, or the error of any serializer.
pub fn to_json<E: ser::Error>(value: &impl Serialize) -> Result<Json, E> {
    Json::new(value).map_err(E::custom)
}
