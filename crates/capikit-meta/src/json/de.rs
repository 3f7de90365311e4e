//! The reader as serde sees it.

use std::{borrow::Cow, iter};

use serde::{
    Deserializer,
    de::{DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor, value::MapDeserializer},
    forward_to_deserialize_any,
};
use serde_json::Error;

use super::{RAW_VALUE, Reader, Result};

/// The rest of an object or a list. It must be read to its end.
#[derive(Debug)]
pub struct Members<'r, 'a> {
    /// At the next value, after [`Self::has_next`] or [`Self::key`].
    pub reader: &'r mut Reader<'a>,
    pub(super) close: u8,
    pub(super) is_first: bool,
}

impl<'a> Members<'_, 'a> {
    /// Goes to the next item, or else past the end.
    #[inline(always)]
    pub fn has_next(&mut self) -> Result<bool> {
        let is_first = std::mem::take(&mut self.is_first);
        if !is_first && self.reader.takes(b',') {
            Ok(true)
        } else if self.reader.takes(self.close) {
            self.reader.leave();
            Ok(false)
        } else if is_first {
            Ok(true)
        } else {
            Err(self.reader.malformed())
        }
    }

    /// Goes to the value of the next entry, or else past the end.
    pub fn key(&mut self) -> Result<Option<Cow<'a, str>>> {
        if !self.has_next()? {
            return Ok(None);
        }
        self.reader.expect(b'"')?;
        let key = self.reader.string()?;
        self.reader.expect(b':').map(|()| Some(key))
    }
}

impl<'a> MapAccess<'a> for Members<'_, 'a> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.key()?.map(|key| seed.deserialize(Text(key))).transpose()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

impl<'a> SeqAccess<'a> for Members<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.has_next()?.then(|| seed.deserialize(&mut *self.reader)).transpose()
    }
}

/// A string that has been read.
struct Text<'a>(Cow<'a, str>);

impl<'a> Deserializer<'a> for Text<'a> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl Reader<'_> {
    /// One copy of this serves all types, which leaves each only the code for the value that it wants.
    #[cold]
    pub(super) fn mismatch(&mut self, expected: &dyn Expected) -> Error {
        let found = match self.clone().raw().map(str::as_bytes) {
            Ok([b'{', ..]) => Unexpected::Map,
            Ok([b'[', ..]) => Unexpected::Seq,
            Ok([b'"', ..]) => Unexpected::Str(""),
            Ok(b"null") => Unexpected::Other("null"),
            Ok(b"true" | b"false") => Unexpected::Bool(true),
            Ok(digits) if digits.iter().any(|byte| b".eE".contains(byte)) => Unexpected::Float(0.0),
            Ok(_) => Unexpected::Unsigned(0),
            Err(_) => return self.malformed(),
        };
        Error::invalid_type(found, expected)
    }
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.peek() {
            Some(b'"') => self.deserialize_str(visitor),
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'n') => self.word("null").and_then(|()| visitor.visit_unit()),
            Some(b't') => self.word("true").and_then(|()| visitor.visit_bool(true)),
            Some(b'f') => self.word("false").and_then(|()| visitor.visit_bool(false)),
            _ => self.number()?.deserialize_any(visitor),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.null()? { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.takes(b'"') { Text(self.string()?).deserialize_any(visitor) } else { Err(self.mismatch(&visitor)) }
    }

    #[inline]
    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.takes(b'[') { visitor.visit_seq(self.inside(b']')?) } else { Err(self.mismatch(&visitor)) }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.takes(b'{') { visitor.visit_map(self.inside(b'}')?) } else { Err(self.mismatch(&visitor)) }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &str, visitor: V) -> Result<V::Value> {
        if name == RAW_VALUE {
            visitor.visit_map(MapDeserializer::new(iter::once((RAW_VALUE, self.raw()?))))
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.raw().and_then(|_| visitor.visit_unit())
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct enum identifier
    }
}
