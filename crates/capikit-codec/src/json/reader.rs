//! Reads JSON text token by token, and checks its syntax. The caller says which kind of value it expects next.

use std::borrow::Cow;

use serde::{
    Deserialize,
    de::{Error as _, Expected, Unexpected},
};
use serde_json::{Error, Number, Result};

use super::string;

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
    at: usize,
    depth: u8,
    /// Whether reading stopped at the syntax, rather than at a value of the wrong type.
    is_malformed: bool,
}

impl<'a> Reader<'a> {
    /// A reader at the start of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, is_malformed: false }
    }

    /// Reads a text that is one value.
    pub fn whole<T: Deserialize<'a>>(text: &'a str) -> std::result::Result<T, Failure<'a>> {
        let mut reader = Self::new(text);
        let value = reader.locating_errors(|reader| T::deserialize(reader))?;
        reader.locating_errors(Self::end).map(|()| value)
    }

    /// Runs `read`, and adds to its error the position at which it stopped.
    pub fn locating_errors<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> std::result::Result<T, Failure<'a>> {
        read(self).map_err(|error| Failure {
            text: self.text,
            position: self.at,
            is_malformed: self.is_malformed,
            error,
        })
    }

    /// The text that has been read.
    pub fn done(&self) -> &'a str {
        self.text.get(..self.at).unwrap_or_default()
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Goes past text that another reader has read.
    pub fn advance(&mut self, bytes: usize) {
        self.at = self.text.len().min(self.at + bytes);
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

    #[inline]
    fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The next byte that is no white space.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        match self.text.as_bytes().get(self.at) {
            Some(&next) if next > b' ' => Some(next),
            _ => self.after_space(),
        }
    }

    /// The API server sends no white space, so this stays out of line.
    #[cold]
    fn after_space(&mut self) -> Option<u8> {
        self.at += self.bytes().iter().take_while(|byte| b" \n\t\r".contains(byte)).count();
        self.bytes().first().copied()
    }

    /// Reads this byte if it comes next, and says whether it did.
    #[inline(always)]
    pub(super) fn skip_if(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Result<()> {
        if self.skip_if(byte) { Ok(()) } else { Err(self.malformed()) }
    }

    pub(super) fn word(&mut self, word: &str) -> Result<()> {
        if !self.bytes().starts_with(word.as_bytes()) {
            return Err(self.malformed());
        }
        self.at += word.len();
        Ok(())
    }

    /// Goes into an object.
    pub fn object(&mut self) -> Result<Members<'_, 'a>> {
        if self.skip_if(b'{') { self.enter(b'}') } else { Err(self.mismatch(&"an object")) }
    }

    /// Goes into a list.
    pub fn list(&mut self) -> Result<Members<'_, 'a>> {
        if self.skip_if(b'[') { self.enter(b']') } else { Err(self.mismatch(&"a list")) }
    }

    /// Reads `null` if it comes next, and says whether it did.
    #[inline]
    pub fn null(&mut self) -> Result<bool> {
        if self.peek() == Some(b'n') { self.word("null").map(|()| true) } else { Ok(false) }
    }

    /// Enters an object or a list whose opening bracket has been read, and which ends with `close`.
    #[inline]
    pub(super) fn enter(&mut self, close: u8) -> Result<Members<'_, 'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.malformed());
        }
        self.depth += 1;
        Ok(Members { reader: self, close, is_first: true })
    }

    /// Reads a string whose opening quote has been read.
    #[inline]
    pub(super) fn string(&mut self) -> Result<Cow<'a, str>> {
        let end = self.at + string::plain_length(self.bytes());
        match self.text.get(self.at..end) {
            Some(plain) if self.text.as_bytes().get(end) == Some(&b'"') => {
                self.at = end + 1;
                Ok(plain.into())
            }
            _ => self.escaped_string().map(Cow::Owned),
        }
    }

    fn escaped_string(&mut self) -> Result<String> {
        // A string that starts like JSON is the conversion annotation, which is long enough to need many reallocations.
        let mut value = Vec::with_capacity(if self.bytes().starts_with(b"{\\\"") { 4096 } else { 64 });
        let rest = string::unescape(self.bytes(), &mut value).ok_or_else(|| self.malformed())?;
        self.at = self.text.len() - rest.len();
        String::from_utf8(value).map_err(|_| self.malformed())
    }

    fn number_text(&mut self) -> &'a str {
        let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
        let (start, length) = (self.at, self.bytes().iter().take_while(is_part).count());
        self.at += length;
        self.text.get(start..self.at).unwrap_or_default()
    }

    pub(super) fn number(&mut self) -> Result<Number> {
        let text = self.number_text();
        let count = text.parse::<u64>().ok().filter(|_| text == "0" || !text.starts_with(['0', '+']));
        count.map_or_else(|| text.parse().map_err(|_| self.malformed()), |count| Ok(count.into()))
    }

    /// Goes past a value, checking only its syntax, and gives its text.
    pub fn raw(&mut self) -> Result<&'a str> {
        self.peek();
        let start = self.at;
        self.skip().map(|()| self.text.get(start..self.at).unwrap_or_default())
    }

    fn skip(&mut self) -> Result<()> {
        match self.peek() {
            Some(b'"') => self.skip_string(),
            Some(open @ (b'{' | b'[')) => {
                self.at += 1;
                let mut members = self.enter(if open == b'{' { b'}' } else { b']' })?;
                while members.has_next()? {
                    if open == b'{' {
                        members.reader.skip_string()?;
                        members.reader.expect(b':')?;
                    }
                    members.reader.skip()?;
                }
                Ok(())
            }
            Some(b'n') => self.word("null"),
            Some(b't') => self.word("true"),
            Some(b'f') => self.word("false"),
            // Unlike reading, this lets a number be beyond the range of a float.
            _ => serde_json::from_str::<serde::de::IgnoredAny>(self.number_text())
                .map(drop)
                .map_err(|_| self.malformed()),
        }
    }

    #[inline(always)]
    fn skip_string(&mut self) -> Result<()> {
        self.expect(b'"')?;
        let rest = string::skip(self.bytes()).ok_or_else(|| self.malformed())?;
        self.at = self.text.len() - rest.len();
        Ok(())
    }
}

/// The rest of an object or a list. It must be read to its end.
#[derive(Debug)]
pub struct Members<'r, 'a> {
    /// The reader, which is at the next value after [`Self::has_next`] or [`Self::key`].
    pub reader: &'r mut Reader<'a>,
    close: u8,
    is_first: bool,
}

impl<'a> Members<'_, 'a> {
    /// Goes to the next item, or else past the end.
    #[inline(always)]
    pub fn has_next(&mut self) -> Result<bool> {
        let is_first = std::mem::take(&mut self.is_first);
        if !is_first && self.reader.skip_if(b',') {
            Ok(true)
        } else if self.reader.skip_if(self.close) {
            self.reader.depth -= 1;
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
