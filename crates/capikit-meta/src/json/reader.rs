//! JSON's syntax.

use std::borrow::Cow;

use serde::{Deserialize, de::Error as _};
use serde_json::{Error, Number, Value};

use super::{Members, Result, string};
use crate::{ReadError, read};

/// As in serde_json.
const MAX_DEPTH: u8 = 127;

/// A place in JSON text.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: u8,
    /// Whether reading stopped at the syntax, rather than at a value of the wrong type.
    is_malformed: bool,
}

impl<'a> Reader<'a> {
    /// At the start of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, is_malformed: false }
    }

    /// Reads a text that is one value.
    pub fn whole<T: Deserialize<'a>>(text: &'a str) -> std::result::Result<T, ReadError> {
        let mut reader = Self::new(text);
        let value = reader.explained(|reader| T::deserialize(reader))?;
        reader.explained(Self::end).map(|()| value)
    }

    /// Gives an error of `read` the path at which it stopped.
    pub fn explained<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> std::result::Result<T, ReadError> {
        read(self).map_err(|error| self.explain(&error))
    }

    #[cold]
    fn explain(&self, error: &Error) -> ReadError {
        // serde_json has the words for what is wrong with the syntax.
        let in_its_words = self.is_malformed.then(|| read::from_json::<Value>(self.text).err()).flatten();
        in_its_words.unwrap_or_else(|| ReadError::after(&self.text.as_bytes()[..self.at], error))
    }

    /// The text that has been read.
    pub fn done(&self) -> &'a str {
        self.text.get(..self.at).unwrap_or_default()
    }

    /// The text that has not.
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
    pub(super) fn malformed(&mut self) -> Error {
        self.is_malformed = true;
        Error::custom("not JSON")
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

    #[inline(always)]
    pub(super) fn takes(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    pub(super) fn expect(&mut self, byte: u8) -> Result<()> {
        if self.takes(byte) { Ok(()) } else { Err(self.malformed()) }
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
        if self.takes(b'{') { self.inside(b'}') } else { Err(self.mismatch(&"an object")) }
    }

    /// Goes into a list.
    pub fn list(&mut self) -> Result<Members<'_, 'a>> {
        if self.takes(b'[') { self.inside(b']') } else { Err(self.mismatch(&"a list")) }
    }

    /// Whether `null` is next, and now read.
    #[inline]
    pub fn null(&mut self) -> Result<bool> {
        if self.peek() == Some(b'n') { self.word("null").map(|()| true) } else { Ok(false) }
    }

    #[inline]
    pub(super) fn inside(&mut self, close: u8) -> Result<Members<'_, 'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.malformed());
        }
        self.depth += 1;
        Ok(Members { reader: self, close, is_first: true })
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// A string whose opening quote is behind.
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
        // The long one is the annotation, and it is long enough that growing to its size would take many steps.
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
                let mut members = self.inside(if open == b'{' { b'}' } else { b']' })?;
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
