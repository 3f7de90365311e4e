//! Reads a [`Field`] in place from any serde format.
//!
//! Reading is as tolerant as Go's: `null` is the default value at every depth, and unknown keys are skipped.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use crate::{
    field::{Field, Object},
    serde_adapters::is_flattening,
};

/// Reads a whole value.
pub fn owned<'de, T: Field, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    let mut value = T::default();
    value.read(input)?;
    Ok(value)
}

/// Reads a whole struct, which may be a field with `#[serde(flatten)]` in a struct of the user's.
pub fn owned_object<'de, T: Object, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    let mut value = T::default();
    match (is_flattening::<D>(), T::KEYS) {
        // Naming the keys takes their entries away from any flattened map that follows.
        (true, Some(keys)) => input.deserialize_struct("", keys, Entries(&mut value)),
        (true, None) => input.deserialize_map(Entries(&mut value)),
        (false, _) => value.read(input),
    }?;
    Ok(value)
}

/// Reads the value of the current map entry.
pub fn value<'de, T: Field, A: MapAccess<'de>>(place: &mut T, map: &mut A) -> Result<(), A::Error> {
    map.next_value_seed(ReadInto(place))
}

/// Skips the value of the current map entry.
pub fn skip<'de, A: MapAccess<'de>>(map: &mut A) -> Result<(), A::Error> {
    map.next_value::<IgnoredAny>().map(drop)
}

/// Reads a JSON object, entry by entry.
pub fn object<'de, T: Object, D: Deserializer<'de>>(place: &mut T, input: D) -> Result<(), D::Error> {
    input.deserialize_option(Entries(place))
}

pub(crate) fn list<'de, T: Field, D: Deserializer<'de>>(place: &mut Vec<T>, input: D) -> Result<(), D::Error> {
    input.deserialize_option(Items(place))
}

pub(crate) fn option<'de, T: Field, D: Deserializer<'de>>(place: &mut Option<T>, input: D) -> Result<(), D::Error> {
    input.deserialize_option(Optional(place))
}

/// Reads a value that JSON holds as a string, such as a duration.
pub fn parsed<'de, T, E: fmt::Display, D: Deserializer<'de>>(
    place: &mut T,
    input: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<(), D::Error> {
    Text(|text: &str| parse(text).map(|value| *place = value)).deserialize(input)
}

/// Checks the value of the current map entry, which is `apiVersion` or `kind`.
///
/// Reading an object of another version as this one would drop fields unnoticed, so a mismatch is an error.
pub fn check_header<'de, A: MapAccess<'de>>(expected: &str, map: &mut A) -> Result<(), A::Error> {
    map.next_value_seed(Text(|found: &str| {
        if found.is_empty() || found == expected { Ok(()) } else { Err(format!("expected {expected}, found {found}")) }
    }))
}

/// A string that borrows from the input where it can.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Reads a value into an existing field.
struct ReadInto<'a, T>(&'a mut T);

impl<'de, T: Field> DeserializeSeed<'de> for ReadInto<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.read(input)
    }
}

/// The part of a visitor that accepts `null`.
macro_rules! nullable {
    ($expected:literal) => {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str($expected)
        }

        fn visit_none<E: Error>(self) -> Result<(), E> {
            Ok(())
        }

        fn visit_unit<E: Error>(self) -> Result<(), E> {
            Ok(())
        }
    };
}

/// Hands a string to a function while the reader is still at that string, so that an error gets its position.
struct Text<F>(F);

impl<'de, F: FnOnce(&str) -> Result<(), M>, M: fmt::Display> Visitor<'de> for Text<F> {
    nullable!("a string");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_str(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.0(text).map_err(E::custom)
    }
}

impl<'de, F: FnOnce(&str) -> Result<(), M>, M: fmt::Display> DeserializeSeed<'de> for Text<F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_option(self)
    }
}

/// Reads an optional value, which stays `None` for `null`.
struct Optional<'a, T>(&'a mut Option<T>);

impl<'de, T: Field> Visitor<'de> for Optional<'_, T> {
    nullable!("a value");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.get_or_insert_default().read(input)
    }
}

/// Reads the entries of an object.
struct Entries<'a, T>(&'a mut T);

impl<'de, T: Object> Visitor<'de> for Entries<'_, T> {
    nullable!("an object");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_map(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = next_key(&mut map)? {
            self.0.read_entry(&key, &mut map)?;
        }
        Ok(())
    }
}

/// One copy of this serves all structs.
#[inline(never)]
fn next_key<'de, A: MapAccess<'de>>(map: &mut A) -> Result<Option<Key<'de>>, A::Error> {
    map.next_key()
}

/// Reads the items of a list.
struct Items<'a, T>(&'a mut Vec<T>);

impl<'de, T: Field> Visitor<'de> for Items<'_, T> {
    nullable!("a list");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_seq(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.clear();
        while items.next_element_seed(Append(self.0))?.is_some() {}
        Ok(())
    }
}

/// Reads one more item onto the end of a list.
struct Append<'a, T>(&'a mut Vec<T>);

impl<'de, T: Field> DeserializeSeed<'de> for Append<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        // A `Vec` starts with room for four items. Most lists are shorter, and for large items that allocation is slow.
        if size_of::<T>() > 256 && self.0.len() < 2 {
            self.0.reserve_exact(1);
        }
        self.0.push_mut(T::default()).read(input)
    }
}
