//! Implements serde's `Deserializer` for the [`Reader`], so that any type can be read from it.

use std::{borrow::Cow, iter};

use serde::{
    Deserializer,
    de::{DeserializeSeed, MapAccess, SeqAccess, Visitor, value::MapDeserializer},
    forward_to_deserialize_any,
};
use serde_json::{Error, Result};

use super::{
    raw_value::RAW_VALUE,
    reader::{Members, Reader},
};

impl<'a> MapAccess<'a> for Members<'_, 'a> {
    type Error = Error;

    #[inline(always)]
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

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.peek() {
            Some(b'"') => self.deserialize_str(visitor),
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'n') => self.expect("null").and_then(|()| visitor.visit_unit()),
            Some(b't') => self.expect("true").and_then(|()| visitor.visit_bool(true)),
            Some(b'f') => self.expect("false").and_then(|()| visitor.visit_bool(false)),
            _ => match self.count() {
                Some(count) => visitor.visit_u64(count),
                None => self.number()?.deserialize_any(visitor),
            },
        }
    }

    #[inline(always)]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.plain_string() {
            Some(plain) => visitor.visit_borrowed_str(plain),
            None if self.peek() == Some(b'"') => Text(self.string()?).deserialize_any(visitor),
            None => Err(self.mismatch(&visitor)),
        }
    }

    #[inline]
    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let items = self.enter(b'[', &visitor)?;
        visitor.visit_seq(items)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let entries = self.enter(b'{', &visitor)?;
        visitor.visit_map(entries)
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
