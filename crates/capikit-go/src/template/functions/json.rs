//! Sprig's functions for JSON, which read and write it as Go's `encoding/json` does.

use serde_json::value::RawValue;

use super::{
    Arguments, Table,
    Type::{Any, String as Str},
    fixed,
};
use crate::template::{
    error::{ErrorKind, Result, failure},
    run::Run,
    unicode,
    value::{Text, Value},
};

pub(super) const FUNCTIONS: Table = &[
    ("toJson", fixed(&[Any], |run, args| forgive(write(run, args, Form::Compact), "".into()))),
    ("mustToJson", fixed(&[Any], |run, args| write(run, args, Form::Compact))),
    ("toPrettyJson", fixed(&[Any], |run, args| forgive(write(run, args, Form::Pretty), "".into()))),
    ("mustToPrettyJson", fixed(&[Any], |run, args| write(run, args, Form::Pretty))),
    ("toRawJson mustToRawJson", fixed(&[Any], |run, args| write(run, args, Form::Raw))),
    ("fromJson", fixed(&[Str], |run, args| forgive(read(run, args), Value::Nil))),
    ("mustFromJson", fixed(&[Str], read)),
];

/// The memory that a byte of JSON can take while it is read, as in `[{"":0},{"":0}]`.
const MEMORY_PER_BYTE: usize = 200;

/// Gives a fallback where Go has an error. Our own limits are not forgiven.
fn forgive(result: Result<Value>, fallback: Value) -> Result<Value> {
    result.or_else(|error| if error.kind() == ErrorKind::Run { Ok(fallback) } else { Err(error) })
}

fn read(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    run.spend(args.text(0).len().saturating_mul(MEMORY_PER_BYTE))?;
    let text = without_lone_surrogates(&String::from_iter(unicode::chars(args.text(0))));
    match serde_json::from_str(&text) {
        Ok(json) => Ok(Value::from_json(&json)),
        // A raw value is checked for its syntax alone, and not for its depth or the size of its numbers.
        Err(_) if text.contains(['[', '{']) && serde_json::from_str::<&RawValue>(&text).is_ok() => {
            Err(ErrorKind::Limit.because("it reads JSON that nests too deeply, or has a number beyond any float"))
        }
        Err(_) => Err(failure("gets a text that is not JSON")),
    }
}

/// Go reads the escape of half a surrogate pair as U+FFFD, and serde_json refuses it.
fn without_lone_surrogates(mut json: &str) -> String {
    const ESCAPE_LENGTH: usize = r"\ud800".len();
    let code = |text: &str| u16::from_str_radix(text.get(..ESCAPE_LENGTH)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    while let Some(backslash) = json.find('\\') {
        let (before, escape) = json.split_at(backslash);
        let (length, replacement) = match (code(escape), escape.get(ESCAPE_LENGTH..).and_then(code)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (2 * ESCAPE_LENGTH, None),
            (Some(0xd800..0xe000), _) => (ESCAPE_LENGTH, Some(r"\ufffd")),
            _ => (escape.ceil_char_boundary(2), None),
        };
        mended.extend([before, replacement.unwrap_or(&escape[..length])]);
        json = &escape[length..];
    }
    mended + json
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Compact,
    Pretty,
    /// Compact, and without escapes for the signs of HTML.
    Raw,
}

fn write(run: &Run, args: Arguments<'_>, form: Form) -> Result<Value> {
    let mut writer = Writer { run, form, output: String::new() };
    let written = writer.value(args.any(0), 0);
    // A failure may be forgiven, and so it is paid for too.
    run.spend(writer.output.len())?;
    written.map(|()| writer.output.into())
}

struct Writer<'a> {
    run: &'a Run,
    form: Form,
    output: String,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, level: usize) -> Result<()> {
        match value {
            Value::Bool(flag) => self.output.push_str(&flag.to_string()),
            Value::Float(number) if number.is_finite() => self.output.push_str(&float(*number)),
            Value::Float(_) | Value::Complex(..) => return Err(failure("gets a number that JSON cannot hold")),
            Value::String(text) => self.string(text),
            Value::Version(version) => self.string(version.to_string().as_bytes()),
            Value::Time(time) => self.string(time.to_rfc3339().as_bytes()),
            Value::List(list) if !list.is_nil => {
                self.collection(['[', ']'], list.items.iter().map(|item| (None, item)), level)?;
            }
            Value::Map(map) if !map.is_nil => {
                self.collection(['{', '}'], self.run.entries(map).iter().map(|(key, item)| (Some(key), item)), level)?;
            }
            other => self.output.push_str(&other.as_integer().map_or("null".into(), |number| number.to_string())),
        }
        self.run.check_length(self.output.len())
    }

    fn collection<'v>(
        &mut self,
        [open, close]: [char; 2],
        items: impl ExactSizeIterator<Item = (Option<&'v Text>, &'v Value)>,
        level: usize,
    ) -> Result<()> {
        let is_empty = items.len() == 0;
        self.output.push(open);
        for (index, (key, item)) in items.enumerate() {
            self.output.extend((index > 0).then_some(','));
            self.new_line(level + 1);
            if let Some(key) = key {
                self.string(key);
                self.output.push_str(if self.form == Form::Pretty { ": " } else { ":" });
                self.run.check_length(self.output.len())?;
            }
            self.run.visit(|| self.value(item, level + 1))?;
        }
        if !is_empty {
            self.new_line(level);
        }
        self.output.push(close);
        Ok(())
    }

    fn new_line(&mut self, level: usize) {
        if self.form == Form::Pretty {
            self.output.extend(["\n", &"  ".repeat(level)]);
        }
    }

    fn string(&mut self, text: &[u8]) {
        self.output.push('"');
        for (character, bytes) in unicode::characters(text) {
            let is_html = matches!(character, '<' | '>' | '&') && self.form != Form::Raw;
            let needs_code =
                matches!(character, ..' ' | '\u{2028}' | '\u{2029}') || unicode::is_broken(character, bytes);
            match character {
                '"' | '\\' => self.output.extend(['\\', character]),
                '\x08' => self.output.push_str("\\b"),
                '\x0c' => self.output.push_str("\\f"),
                '\n' | '\r' | '\t' => self.output.extend(character.escape_default()),
                _ if is_html || needs_code => self.output.push_str(&format!("\\u{:04x}", u32::from(character))),
                _ => self.output.push(character),
            }
        }
        self.output.push('"');
    }
}

/// As in JavaScript, only a very small or very large number has an exponent.
fn float(number: f64) -> String {
    match number.abs() {
        0.0 | 1e-6..1e21 => number.to_string(),
        ..1.0 => format!("{number:e}"),
        _ => format!("{number:e}").replace('e', "e+"),
    }
}
