//! Reads the format of `printf`, and picks the value for each verb. A fault in the format is no error to Go: a
//! complaint such as `%!d(MISSING)` is printed in its place.

use bstr::ByteSlice;

use super::{Printer, Style};
use crate::template::{error::Result, run::Run, unicode, value::Value};

/// Go's limit on a width, a precision and an index.
const MAX_NUMBER: usize = 1_000_000;

pub(in crate::template) fn sprintf(run: &Run, format: &[u8], values: &[Value]) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    let printer = Printer { run, output: &mut output, style: Style::default() };
    let mut reader = Reader { printer, rest: format, values, next: 0, is_reordered: false, has_bad_index: false };
    while let Some((text, directive)) = reader.rest.split_once_str("%") {
        reader.printer.push(text)?;
        reader.rest = directive;
        reader.directive()?;
    }
    reader.printer.push(reader.rest)?;
    reader.unused_values()?;
    Ok(output)
}

struct Reader<'a> {
    printer: Printer<'a>,
    rest: &'a [u8],
    values: &'a [Value],
    /// The index of the value that the next verb or `*` takes.
    next: usize,
    /// Whether the format has any `[n]`, so that values may be left out.
    is_reordered: bool,
    /// Whether the current directive has an `[n]` that is malformed, out of range or out of place.
    has_bad_index: bool,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn take_value(&mut self) -> Option<&'a Value> {
        self.values.get(self.next).inspect(|_| self.next += 1)
    }

    /// Reads and prints what follows a `%`.
    fn directive(&mut self) -> Result<()> {
        self.printer.run.step()?;
        self.has_bad_index = false;
        let mut style = self.style()?;
        let Some((verb, bytes)) = unicode::characters(self.rest).next() else { return self.printer.push("%!(NOVERB)") };
        self.rest = &self.rest[bytes.len()..];
        if verb == '%' {
            return self.printer.push("%");
        } else if self.has_bad_index {
            return self.printer.push(format!("%!{verb}(BADINDEX)"));
        }
        let Some(value) = self.take_value() else { return self.printer.push(format!("%!{verb}(MISSING)")) };
        if matches!(verb, 'v' | 'w') {
            style = Style { is_go_syntax: style.is_alternate, is_alternate: false, shows_plus: false, ..style };
        }
        self.printer.style = style;
        self.printer.argument(value, verb)
    }

    /// Reads the flags, the width and the precision, and the indexes between them.
    fn style(&mut self) -> Result<Style> {
        let (flags, rest) = self.rest.split_at(self.rest.find_not_byteset("+-# 0").unwrap_or(self.rest.len()));
        self.rest = rest;
        let [shows_plus, aligns_left, is_alternate, is_spaced, pads_with_zeros] =
            b"+-# 0".map(|flag| flags.contains(&flag));
        let mut style = Style { shows_plus, aligns_left, is_alternate, is_spaced, pads_with_zeros, ..Style::default() };

        let mut follows_index = self.index()?;
        if self.eat(b'*') {
            follows_index = false;
            match self.number_from_value() {
                Some(width) => (style.width, style.aligns_left) = (width.unsigned_abs(), aligns_left || width < 0),
                None => self.printer.push("%!(BADWIDTH)")?,
            }
        } else if let Some(width) = self.number() {
            style.width = width;
            self.has_bad_index |= follows_index;
        }
        if self.rest.len() > 1 && self.eat(b'.') {
            self.has_bad_index |= follows_index;
            follows_index = self.index()?;
            if self.eat(b'*') {
                follows_index = false;
                style.precision = self.number_from_value().and_then(|precision| precision.try_into().ok());
                self.printer.push(if style.precision.is_none() { "%!(BADPREC)" } else { "" })?;
            } else {
                style.precision = Some(self.number().unwrap_or(0));
            }
        }
        if !follows_index {
            self.index()?;
        }
        Ok(style)
    }

    /// Reads digits. If they are far too many, Go skips the rest of the format.
    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let number = parse_digits(digits);
        self.rest = if number.is_none() && !digits.is_empty() { &[] } else { rest };
        number
    }

    fn number_from_value(&mut self) -> Option<isize> {
        isize::try_from(self.take_value()?.as_integer()?).ok().filter(|number| number.unsigned_abs() <= MAX_NUMBER)
    }

    /// Reads any `[n]`, and tells whether there is one that is well-formed.
    fn index(&mut self) -> Result<bool> {
        if !self.eat(b'[') {
            return Ok(false);
        }
        self.is_reordered = true;
        let closed = self.rest.split_once_str("]").filter(|_| self.rest.len() > 1);
        // A search in vain is paid for, or a format of many `%[` would take quadratic time.
        self.printer.run.spend(if closed.is_none() { self.rest.len() } else { 0 })?;
        let number = closed.and_then(|(digits, rest)| {
            self.rest = rest;
            parse_digits(digits)
        });
        match number.filter(|number| (1..=self.values.len()).contains(number)) {
            Some(number) => self.next = number - 1,
            None => self.has_bad_index = true,
        }
        Ok(number.is_some())
    }

    fn unused_values(&mut self) -> Result<()> {
        if self.is_reordered || self.next == self.values.len() {
            return Ok(());
        }
        self.printer.style = Style::default();
        let mut separator = "%!(EXTRA ";
        while let Some(value) = self.take_value() {
            self.printer.push(std::mem::replace(&mut separator, ", "))?;
            if !value.is_nil() {
                self.printer.push(format!("{}=", value.type_name()))?;
            }
            self.printer.argument(value, 'v')?;
        }
        self.printer.push(")")
    }
}

fn parse_digits(digits: &[u8]) -> Option<usize> {
    let append = |number: usize, byte: &u8| {
        (byte.is_ascii_digit() && number <= MAX_NUMBER).then(|| number * 10 + usize::from(byte - b'0'))
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}
