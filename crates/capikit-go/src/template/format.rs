//! Prints values as Go's `fmt` does. This module goes through lists and maps and pads the result.

mod numbers;
mod printf;
mod strings;

use std::iter;

pub(super) use self::{printf::sprintf, strings::quote};
use super::{
    error::{ErrorKind, Result},
    run::Run,
    unicode,
    value::{Text, Value},
};

/// What an action prints in place of a value that is null or missing.
pub(super) fn printable(value: Value) -> Value {
    if value.is_nil() { "<no value>".into() } else { value }
}

/// Appends a value as `%v` prints it.
pub(super) fn write(run: &Run, output: &mut Vec<u8>, value: &Value) -> Result<()> {
    Printer { run, output, style: Style::default() }.argument(value, 'v')
}

/// A value as `%v` prints it.
pub(super) fn to_text(run: &Run, value: &Value) -> Result<Text> {
    if let Value::String(text) = value {
        return run.spend(text.len()).map(|()| text.clone());
    }
    let mut text = Vec::new();
    write(run, &mut text, value)?;
    run.spend(text.len()).map(|()| text.into())
}

/// What `print` gives: a space stands only between two values that are not strings.
pub(super) fn sprint(run: &Run, values: &[Value]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut follows_string = true;
    for value in values {
        let is_string = matches!(value, Value::String(_));
        if !is_string && !follows_string {
            text.push(b' ');
        }
        write(run, &mut text, value)?;
        follows_string = is_string;
    }
    Ok(text)
}

/// What stands between `%` and a verb.
#[derive(Clone, Copy, Default)]
struct Style {
    /// The flag `+`.
    shows_plus: bool,
    /// The flag `-`.
    aligns_left: bool,
    /// The flag `#`, with any verb but `v`.
    is_alternate: bool,
    /// `%#v`.
    is_go_syntax: bool,
    /// The flag that is a space.
    is_spaced: bool,
    /// The flag `0`.
    pads_with_zeros: bool,
    width: usize,
    precision: Option<usize>,
}

impl Style {
    /// The width that zeros must fill.
    fn zero_width(self) -> usize {
        if self.pads_with_zeros && !self.aligns_left { self.width } else { 0 }
    }
}

struct Printer<'a> {
    run: &'a Run,
    output: &'a mut Vec<u8>,
    style: Style,
}

impl Printer<'_> {
    fn push(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.run.check_length(self.output.len() + text.as_ref().len())?;
        self.output.extend_from_slice(text.as_ref());
        Ok(())
    }

    /// Writes a text, and fills up the width with spaces, or with zeros if the style says so.
    fn pad(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.pad_with(if self.style.zero_width() > 0 { b'0' } else { b' ' }, text.as_ref())
    }

    fn pad_with(&mut self, filler: u8, text: &[u8]) -> Result<()> {
        let missing = self.style.width - unicode::characters(text).take(self.style.width).count();
        let padding = vec![filler; missing];
        let parts = if self.style.aligns_left { [text, &padding] } else { [&padding, text] };
        parts.into_iter().try_for_each(|part| self.push(part))
    }

    fn argument(&mut self, value: &Value, verb: char) -> Result<()> {
        match (verb, value) {
            ('v' | 'T', Value::Missing | Value::Nil) => self.pad("<nil>"),
            ('T', _) => self.pad(strings::truncate(value.type_name().as_bytes(), self.style)),
            (_, Value::Missing | Value::Nil) => self.push(format!("%!{verb}(<nil>)")),
            ('p', Value::List(_) | Value::Map(_)) => Err(ErrorKind::NotRun.because("would print an address in memory")),
            ('w', _) => self.wrong_verb(value, verb),
            _ => self.value(value, verb),
        }
    }

    fn value(&mut self, value: &Value, verb: char) -> Result<()> {
        let style = self.style;
        let number = match value {
            Value::Missing | Value::Nil => {
                return self.push(if style.is_go_syntax { "interface {}(nil)" } else { "<nil>" });
            }
            Value::Bool(flag) if matches!(verb, 'v' | 't') => return self.pad(flag.to_string()),
            Value::Bool(_) => None,
            Value::String(text) if verb == 'v' && style.precision.is_none() && !style.is_go_syntax => {
                return self.pad(text);
            }
            Value::String(text) => match strings::format(text, verb, style) {
                Some(formatted) => return self.pad(formatted),
                None => None,
            },
            Value::List(list) => return self.collection(value, list.is_nil, iter::repeat(None).zip(&list.items), verb),
            Value::Map(map) => {
                let entries = self.run.entries(map).iter().map(|(key, value)| (Some(key), value));
                return self.collection(value, map.is_nil, entries, verb);
            }
            Value::Version(version) => return self.described(&version.to_string(), verb),
            Value::Time(time) => return self.described(&time.to_string(), verb),
            Value::Complex(real, imaginary) => return self.complex(value, [*real, *imaginary], verb),
            Value::Float(number) => numbers::float(*number, verb, style)?,
            Value::Int(_) | Value::Int64(_) | Value::Uint64(_) | Value::Byte(_) => numbers::integer(value, verb, style),
        };
        match number {
            Some(number) => self.pad_with(b' ', number.as_bytes()),
            None => self.wrong_verb(value, verb),
        }
    }

    /// A verb that does not fit its value is no error: Go prints a complaint.
    fn wrong_verb(&mut self, value: &Value, verb: char) -> Result<()> {
        self.push(format!("%!{verb}({}=", value.type_name()))?;
        self.value(value, 'v')?;
        self.push(")")
    }

    /// Prints a value that has the method `String`, given what that returns.
    fn described(&mut self, description: &str, verb: char) -> Result<()> {
        match strings::format(description.as_bytes(), verb, self.style).filter(|_| !self.style.is_go_syntax) {
            Some(formatted) => self.pad(formatted),
            None => Err(ErrorKind::NotRun.because("would print the private fields of a version or a time")),
        }
    }

    fn complex(&mut self, value: &Value, [real, imaginary]: [f64; 2], verb: char) -> Result<()> {
        let real = numbers::float(real, verb, self.style)?;
        let imaginary = numbers::float(imaginary, verb, Style { shows_plus: true, ..self.style })?;
        let Some((real, imaginary)) = real.zip(imaginary) else { return self.wrong_verb(value, verb) };
        self.push("(")?;
        self.pad_with(b' ', real.as_bytes())?;
        self.pad_with(b' ', imaginary.as_bytes())?;
        self.push("i)")
    }

    /// Prints a list, or a map, whose items have keys. The verb and the style apply to each key and item.
    fn collection<'v>(
        &mut self,
        whole: &Value,
        is_nil: bool,
        items: impl Iterator<Item = (Option<&'v Text>, &'v Value)>,
        verb: char,
    ) -> Result<()> {
        if self.style.is_go_syntax {
            self.push(whole.type_name())?;
        }
        let [open, separator, close] = match (self.style.is_go_syntax, whole) {
            (true, _) if is_nil => ["(nil", "", ")"],
            (true, _) => ["{", ", ", "}"],
            (false, Value::Map(_)) => ["map[", " ", "]"],
            (false, _) => ["[", " ", "]"],
        };
        self.push(open)?;
        for (index, (key, item)) in items.enumerate() {
            self.push(if index > 0 { separator } else { "" })?;
            if let Some(key) = key {
                self.value(&Value::String(key.clone()), verb)?;
                self.push(":")?;
            }
            self.run.visit(|| self.value(item, verb))?;
        }
        self.push(close)
    }
}
