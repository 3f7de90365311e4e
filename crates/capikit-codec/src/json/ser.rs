//! Implements serde's `Serializer` for the [`Writer`], which appends compact JSON to a buffer.

use std::{fmt, io::Write, mem};

use serde::{
    Serialize, Serializer,
    ser::{Error as _, Impossible, SerializeMap, SerializeSeq, SerializeStruct},
};
use serde_json::{Error, Result};

use super::{raw_value::RAW_VALUE, string};

/// A writer of compact JSON.
///
/// It follows each member with a comma, and then overwrites the last comma with the closing bracket.
#[derive(Debug)]
pub struct Writer<'a> {
    output: &'a mut Vec<u8>,
    /// Whether the next string is the text of a `RawValue`.
    is_raw: bool,
}

impl<'a> Writer<'a> {
    /// Appends to this buffer.
    pub fn new(output: &'a mut Vec<u8>) -> Self {
        Self { output, is_raw: false }
    }

    /// Writes any value of an API type.
    #[inline]
    pub fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    /// Writes an entry of the current object, with a value that `write` appends.
    pub fn entry(&mut self, key: &str, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        string::write(key, self.output);
        self.output.push(b':');
        write(self)?;
        self.raw(",")
    }

    /// Copies text that is JSON already.
    #[inline]
    pub fn raw(&mut self, json: &str) -> Result<()> {
        self.output.extend_from_slice(json.as_bytes());
        Ok(())
    }

    #[inline]
    fn member<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.value(value)?;
        self.raw(",")
    }

    #[inline]
    fn close(&mut self, bracket: u8) -> Result<()> {
        match self.output.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.output.push(bracket),
        }
        Ok(())
    }
}

/// Leaves to serde_json the values that are rare, or that we could not write faster.
macro_rules! by_serde_json {
    ($($method:ident($($name:ident: $ty:ty),*);)*) => {$(
        fn $method(self, $($name: $ty),*) -> Result<()> {
            serde_json::Serializer::new(&mut *self.output).$method($($name),*)
        }
    )*};
}

/// Refuses the shapes of data that no API type has. A foreign type, which may have them, is written by serde_json.
macro_rules! unsupported {
    ($($associated:ident $method:ident($($ty:ty),*);)*) => {$(
        type $associated = Impossible<(), Error>;

        fn $method(self, $(_: $ty),*) -> Result<Self::$associated> {
            Err(Error::custom("API types have no tuples, and no enums with fields"))
        }
    )*};
}

impl Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;

    by_serde_json! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_f32(value: f32);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: &'static str);
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str);
    }

    unsupported! {
        SerializeTuple serialize_tuple(usize);
        SerializeTupleStruct serialize_tuple_struct(&str, usize);
        SerializeTupleVariant serialize_tuple_variant(&str, u32, &str, usize);
        SerializeStructVariant serialize_struct_variant(&str, u32, &str, usize);
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<()> {
        if self.is_raw {
            return self.raw(text);
        }
        string::write(text, self.output);
        Ok(())
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Result<()> {
        let start = self.output.len();
        write!(self.output, "\"{value}\"").map_err(Error::io)?;
        if start + string::plain_length(&self.output[start + 1..]) + 2 < self.output.len() {
            self.output.truncate(start);
            string::write(&value.to_string(), self.output);
        }
        Ok(())
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.value(value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Result<()> {
        self.raw("{")?;
        self.entry(variant, |writer| writer.value(value))?;
        self.close(b'}')
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        self.raw("[").map(|()| self)
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.raw("{").map(|()| self)
    }

    #[inline]
    fn serialize_struct(self, name: &str, _: usize) -> Result<Self> {
        self.is_raw = name == RAW_VALUE;
        if self.is_raw { Ok(self) } else { self.serialize_map(None) }
    }
}

impl SerializeSeq for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.member(item)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl SerializeMap for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.value(key)?;
        self.raw(":")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.member(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

impl SerializeStruct for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<()> {
        if self.is_raw {
            return self.value(value);
        }
        // The key is a constant, so the compiler can decide this test.
        if key.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            return self.entry(key, |writer| writer.value(value));
        }
        self.raw("\"")?;
        self.raw(key)?;
        self.raw("\":")?;
        self.member(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        if mem::take(&mut self.is_raw) { Ok(()) } else { self.close(b'}') }
    }
}
