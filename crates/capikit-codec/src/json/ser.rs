//! Implements serde's `Serializer` for the [`Writer`], which appends compact JSON to a buffer.

use std::{fmt, io::Write, mem};

use serde::{
    Serialize, Serializer,
    ser::{Error as _, Impossible, SerializeMap, SerializeSeq, SerializeStruct},
};
use serde_json::{Error, Result};

use super::{raw_value::RAW_VALUE, string};

/// A writer of compact JSON.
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

    /// Copies text that is JSON already.
    #[inline]
    pub fn raw(&mut self, json: &str) -> Result<()> {
        self.output.extend_from_slice(json.as_bytes());
        Ok(())
    }

    #[inline]
    fn open(&mut self) -> Compound<'_, 'a> {
        Compound { start: self.output.len(), writer: self }
    }
}

/// An object or a list that is being written.
///
/// It puts a comma before each member, and in the end overwrites the first comma with the opening bracket.
#[derive(Debug)]
pub struct Compound<'w, 'a> {
    writer: &'w mut Writer<'a>,
    start: usize,
}

impl<'a> Compound<'_, 'a> {
    /// Starts an entry of an object, and gives the writer for its value.
    #[inline(always)]
    pub fn entry(&mut self, key: &str) -> &mut Writer<'a> {
        string::write_key(key, self.writer.output);
        self.writer
    }

    /// Starts an item of a list, and gives the writer for it.
    #[inline]
    pub fn item(&mut self) -> &mut Writer<'a> {
        self.writer.output.push(b',');
        self.writer
    }

    #[inline]
    fn close(self, [opening, closing]: [u8; 2]) -> Result<()> {
        let output = &mut *self.writer.output;
        match output.get_mut(self.start) {
            Some(comma) => *comma = opening,
            None => output.push(opening),
        }
        output.push(closing);
        Ok(())
    }
}

/// Leaves to serde_json the values that are rare, or that we could not write faster.
macro_rules! by_serde_json {
    ($($method:ident($($name:ident: $ty:ty),*);)*) => {$(
        #[inline(never)]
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

impl<'w, 'a> Serializer for &'w mut Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'w, 'a>;
    type SerializeMap = Compound<'w, 'a>;
    type SerializeStruct = Compound<'w, 'a>;

    by_serde_json! {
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

    #[inline(never)]
    fn serialize_bool(self, value: bool) -> Result<()> {
        // Five bytes are copied in either case, because a copy of a fixed size needs no call.
        self.output.extend_from_slice(if value { b"true " } else { b"false" });
        self.output.truncate(self.output.len() - usize::from(value));
        Ok(())
    }

    #[inline(never)]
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
        let mut object = self.open();
        object.entry(variant).value(value)?;
        object.close(*b"{}")
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'w, 'a>> {
        Ok(self.open())
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'w, 'a>> {
        Ok(self.open())
    }

    #[inline]
    fn serialize_struct(self, name: &str, _: usize) -> Result<Compound<'w, 'a>> {
        self.is_raw = name == RAW_VALUE;
        Ok(self.open())
    }
}

impl SerializeSeq for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.item().value(item)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close(*b"[]")
    }
}

impl SerializeMap for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.item().value(key)?;
        self.writer.raw(":")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.writer.value(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close(*b"{}")
    }
}

impl SerializeStruct for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    // Inlined, the key is a constant and needs no test.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<()> {
        value.serialize(if matches!(key, RAW_VALUE) { &mut *self.writer } else { self.entry(key) })
    }

    #[inline]
    fn end(self) -> Result<()> {
        if mem::take(&mut self.writer.is_raw) { Ok(()) } else { self.close(*b"{}") }
    }
}
