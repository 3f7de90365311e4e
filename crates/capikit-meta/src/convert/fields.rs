//! Answers what `mapping!` cannot see in its own input: which fields a struct has, and what their JSON keys are.

use capikit_codec::{Block, Field};

/// The JSON key of a field of this struct, given the key that the field's name would suggest.
#[inline]
pub fn key_in<T: Field>(_: &T, derived: &'static str) -> Option<&'static str> {
    T::json_key_of(derived)
}

/// The same for the block that a function leads to. The function only names the block's type, and is not called.
#[inline]
pub fn key_in_block<T, B: Block>(_: fn(&mut T) -> &mut B, derived: &'static str) -> Option<&'static str> {
    B::Inner::json_key_of(derived)
}

/// The compile error for the first field of `S` that is not among the fields that have a line.
pub const fn missing_line<S: Field>(with_line: &[&str]) -> Option<Advice> {
    let mut fields = S::FIELD_NAMES;
    while let [field, rest @ ..] = fields {
        if !contains(with_line, field) {
            let (before, after) = ("this mapping has no line for the field `", "`; add `");
            let forms = "` if the hub has it too, `… => new.place` if it moved, or `… => _ \"reason\"` if it is gone";
            return Some(Advice::of(&[before, field, after, field, forms]));
        }
        fields = rest;
    }
    None
}

const fn contains(mut names: &[&str], wanted: &str) -> bool {
    while let [name, rest @ ..] = names {
        // `==` cannot be used in a constant, and the names of fields have no capitals.
        if name.eq_ignore_ascii_case(wanted) {
            return true;
        }
        names = rest;
    }
    false
}

/// A message that is put together at compile time, where `format!` cannot be used.
#[derive(Debug)]
pub struct Advice {
    bytes: [u8; 1024],
    length: usize,
}

impl Advice {
    const fn of(mut parts: &[&str]) -> Self {
        let mut advice = Self { bytes: [0; _], length: 0 };
        while let [part, rest @ ..] = parts {
            let (_, free) = advice.bytes.split_at_mut(advice.length);
            free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            advice.length += part.len();
            parts = rest;
        }
        advice
    }

    /// The message.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}
