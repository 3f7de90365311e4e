//! Reads JSON text token by token, and checks its syntax. The caller says which kind of value it expects next.

use std::{borrow::Cow, mem};

use serde::{
    Deserialize,
    de::{Error as _, Expected, Unexpected},
};
use serde_json::{Error, Number, Result};

use super::{skip, string};

/// How deeply values may nest, as in serde_json.
const MAX_DEPTH: u8 = 127;

/// An error, with the position at which a [`Reader`] met it. `capikit_meta::ReadError` turns that into a field's path.
#[derive(Debug)]
pub struct Failure<'a> {
    /// The whole text.
    pub text: &'a str,
    /// How many bytes had been read.
    pub position: usize,
    /// Whether the text is no JSON, rather than JSON of the wrong type. If so, `error` gives no details.
    pub is_malformed: bool,
    /// What went wrong.
    pub error: Error,
}

/// A cursor in JSON text.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    /// The end of `text`, which has not been read yet.
    rest: &'a str,
    depth: u8,
    /// Whether reading stopped at the syntax, rather than at a value of the wrong type.
    is_malformed: bool,
}

impl<'a> Reader<'a> {
    /// A reader at the start of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, depth: 0, is_malformed: false }
    }

    /// Reads a text that is one value.
    pub fn whole<T: Deserialize<'a>>(text: &'a str) -> std::result::Result<T, Failure<'a>> {
        Self::whole_with(text, |reader| T::deserialize(reader))
    }

    /// Like [`Self::whole`], with a function that reads the value.
    pub fn whole_with<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> std::result::Result<T, Failure<'a>> {
        let mut reader = Self::new(text);
        let value = reader.locating_errors(read)?;
        reader.locating_errors(Self::end).map(|()| value)
    }

    /// Runs `read`, and adds to its error the position at which it stopped.
    pub fn locating_errors<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> std::result::Result<T, Failure<'a>> {
        read(self).map_err(|error| Failure {
            text: self.text,
            position: self.done().len(),
            is_malformed: self.is_malformed,
            error,
        })
    }

    /// The text that has been read.
    pub fn done(&self) -> &'a str {
        self.text.get(..self.text.len() - self.rest.len()).unwrap_or_default()
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Goes past text that another reader has read.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.take(bytes);
    }

    /// Goes past so many bytes, and gives them.
    #[inline]
    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        taken
    }

    /// Goes on until only `rest` is left, and gives what it went past.
    #[inline]
    fn take_until(&mut self, rest: &[u8]) -> &'a str {
        self.take(self.rest.len() - rest.len())
    }

    /// Fails unless only white space is left.
    pub fn end(&mut self) -> Result<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.malformed()) }
    }

    #[cold]
    fn malformed(&mut self) -> Error {
        self.is_malformed = true;
        Error::custom("not JSON")
    }

    /// The error for a value of the wrong type. It is not generic, so that its code is not repeated for each API type.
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

    /// The next byte that is no white space.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        match self.rest.as_bytes() {
            [next @ b'!'..=u8::MAX, ..] => Some(*next),
            _ => self.peek_after_space(),
        }
    }

    #[cold]
    fn peek_after_space(&mut self) -> Option<u8> {
        self.take_until(skip::space(self.rest.as_bytes()));
        self.rest.bytes().next()
    }

    /// Reads this token if it comes next, after any white space, and says whether it did.
    #[inline(always)]
    pub(super) fn skip_if(&mut self, token: &str) -> bool {
        self.peek() == token.bytes().next() && self.skip_prefix(token)
    }

    #[inline(always)]
    fn skip_prefix(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        if self.skip_if(token) { Ok(()) } else { Err(self.malformed()) }
    }

    /// Goes into an object.
    pub fn object(&mut self) -> Result<Members<'_, 'a>> {
        self.enter(b'{', &"an object")
    }

    /// Goes into a list.
    pub fn list(&mut self) -> Result<Members<'_, 'a>> {
        self.enter(b'[', &"a list")
    }

    /// Reads `null` if it comes next, and says whether it did.
    #[inline(always)]
    pub fn null(&mut self) -> bool {
        matches!(self.rest.as_bytes(), [b'n' | ..=b' ', ..]) && self.null_after_space()
    }

    #[cold]
    #[inline(never)]
    fn null_after_space(&mut self) -> bool {
        self.skip_if("null")
    }

    /// Goes into an object or a list, which must start with this bracket.
    #[inline(always)]
    pub(super) fn enter(&mut self, bracket: u8, expected: &dyn Expected) -> Result<Members<'_, 'a>> {
        self.descend(bracket, expected).map(|()| Members { reader: self, is_first: true })
    }

    #[inline]
    fn descend(&mut self, bracket: u8, expected: &dyn Expected) -> Result<()> {
        if self.peek() != Some(bracket) {
            return Err(self.mismatch(expected));
        }
        self.advance(1);
        if self.depth == MAX_DEPTH {
            return Err(self.malformed());
        }
        self.depth += 1;
        Ok(())
    }

    /// Leaves an object or a list if its closing bracket comes next, and says whether it did.
    #[inline(always)]
    fn leave_at(&mut self, bracket: &str) -> bool {
        self.skip_if(bracket).then(|| self.depth -= 1).is_some()
    }

    /// Reads the next value if it is a string without escapes, as nearly all are.
    #[inline]
    pub(super) fn plain_string(&mut self) -> Option<&'a str> {
        let (plain, rest) = split_plain(self.rest.strip_prefix("\"")?)?;
        self.rest = rest.strip_prefix("\"")?;
        Some(plain)
    }

    /// Reads any string.
    pub(super) fn string(&mut self) -> Result<Cow<'a, str>> {
        self.expect("\"")?;
        match self.rest.split_at_checked(string::plain_length(self.rest.as_bytes())) {
            Some((plain, rest)) if rest.starts_with('"') => {
                self.advance(plain.len() + 1);
                Ok(plain.into())
            }
            _ => self.escaped_string().map(Cow::Owned),
        }
    }

    fn escaped_string(&mut self) -> Result<String> {
        // A string that starts like JSON is the conversion annotation, which is long enough to need many reallocations.
        let mut value = Vec::with_capacity(if self.rest.starts_with("{\\\"") { 4096 } else { 64 });
        let rest = string::unescape(self.rest.as_bytes(), &mut value).ok_or_else(|| self.malformed())?;
        self.take_until(rest);
        String::from_utf8(value).map_err(|_| self.malformed())
    }

    /// Reads the next value if it is an integer without a sign and with at most 19 digits, as nearly all numbers are.
    pub(super) fn count(&mut self) -> Option<u64> {
        let mut count = 0;
        for (length, byte) in self.rest.bytes().enumerate() {
            match byte {
                b'0'..=b'9' if length < 19 && (length == 0 || count > 0) => count = count * 10 + u64::from(byte - b'0'),
                b',' | b'}' | b']' if length > 0 => {
                    self.advance(length);
                    return Some(count);
                }
                _ => break,
            }
        }
        None
    }

    /// Reads any number.
    pub(super) fn number(&mut self) -> Result<Number> {
        self.take(skip::number_length(self.rest.as_bytes())).parse().map_err(|_| self.malformed())
    }

    /// Goes past a value, checking only its syntax, and gives its text.
    pub fn raw(&mut self) -> Result<&'a str> {
        self.peek();
        let rest = skip::value(self.rest.as_bytes(), MAX_DEPTH - self.depth).ok_or_else(|| self.malformed())?;
        Ok(self.take_until(rest))
    }
}

/// Splits what follows the opening quote of a string before the closing quote or the first escape.
///
/// This is the quick way to read a string, which gives up near the end of the text.
#[inline(always)]
fn split_plain(text: &str) -> Option<(&str, &str)> {
    text.split_at_checked(string::find_special(text.as_bytes())?)
}

/// The rest of an object or a list. It must be read to its end.
#[derive(Debug)]
pub struct Members<'r, 'a> {
    /// The reader, which is at the next value after [`Self::has_next`] or [`Self::key`].
    pub reader: &'r mut Reader<'a>,
    is_first: bool,
}

impl<'a> Members<'_, 'a> {
    /// Goes to the next item of a list, or else past the end.
    #[inline]
    pub fn has_next(&mut self) -> Result<bool> {
        if self.reader.leave_at("]") { Ok(false) } else { self.separator().map(|()| true) }
    }

    /// Goes to the value of the next entry of an object, or else past the end.
    #[inline(always)]
    pub fn key(&mut self) -> Result<Option<Cow<'a, str>>> {
        if self.reader.skip_prefix("}") {
            self.reader.depth -= 1;
            return Ok(None);
        }
        self.compact_key().map_or_else(|| self.any_key(), |key| Ok(Some(key.into())))
    }

    /// Reads a key as the API server writes it: without escapes, and without white space around it.
    #[inline(always)]
    fn compact_key(&mut self) -> Option<&'a str> {
        let rest = self.reader.rest;
        let (key, rest) = split_plain(if self.is_first { rest.strip_prefix("\"") } else { rest.strip_prefix(",\"") }?)?;
        self.reader.rest = rest.strip_prefix("\":")?;
        self.is_first = false;
        Some(key)
    }

    #[cold]
    fn any_key(&mut self) -> Result<Option<Cow<'a, str>>> {
        if self.reader.leave_at("}") {
            return Ok(None);
        }
        self.separator()?;
        let key = self.reader.string()?;
        self.reader.expect(":").map(|()| Some(key))
    }

    /// Reads the comma before each member but the first.
    #[inline]
    fn separator(&mut self) -> Result<()> {
        if mem::take(&mut self.is_first) { Ok(()) } else { self.reader.expect(",") }
    }
}
