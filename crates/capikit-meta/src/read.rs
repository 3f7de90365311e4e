//! Reading as tolerantly as Go does: `null` is the default value at every depth, and unknown keys are skipped.

mod error;

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

pub use self::error::{ReadError, from_json};
use crate::field::{Field, Object};

/// Reads a whole value.
pub fn owned<'de, T: Field, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    let mut value = T::default();
    value.read(input)?;
    Ok(value)
}

/// Reads the value of the current map entry.
pub fn value<'de, T: Field, A: MapAccess<'de>>(place: &mut T, map: &mut A) -> Result<(), A::Error> {
    map.next_value_seed(Place(place))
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
    input.deserialize_option(Maybe(place))
}

/// Reads a value that travels as a string.
pub(crate) fn parsed<'de, T, E: fmt::Display, D: Deserializer<'de>>(
    place: &mut T,
    input: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<(), D::Error> {
    Text(|text: &str| parse(text).map(|value| *place = value)).deserialize(input)
}

/// A string that borrows from the input where it can.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

struct Place<'a, T>(&'a mut T);

impl<'de, T: Field> DeserializeSeed<'de> for Place<'_, T> {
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

/// Looks at a string while the reader still stands at it, so that an error gets its position.
pub(crate) struct Text<F>(pub(crate) F);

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

struct Maybe<'a, T>(&'a mut Option<T>);

impl<'de, T: Field> Visitor<'de> for Maybe<'_, T> {
    nullable!("a value");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.get_or_insert_default().read(input)
    }
}

struct Entries<'a, T>(&'a mut T);

impl<'de, T: Object> Visitor<'de> for Entries<'_, T> {
    nullable!("an object");

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_map(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            self.0.read_entry(&key, &mut map)?;
        }
        Ok(())
    }
}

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

struct Append<'a, T>(&'a mut Vec<T>);

impl<'de, T: Field> DeserializeSeed<'de> for Append<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        // Most lists are short, and room for four large items is more than an allocator has at hand.
        if size_of::<T>() > 256 && self.0.len() < 2 {
            self.0.reserve_exact(1);
        }
        self.0.push_mut(T::default()).read(input)
    }
}
