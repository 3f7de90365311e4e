//! Go's own functions, apart from comparisons.

use super::{
    Arguments, Body, Function, Table,
    Type::{Any, String as Str},
    fixed, needs, out_of_range, urls, variadic,
};
use crate::template::{
    error::{Result, failure},
    format,
    run::Run,
    unicode,
    value::{Element, Value},
};

pub(super) const FUNCTIONS: Table = &[
    ("and", Function { parameters: &[Any], rest: Some(Any), body: Body::StopsAt(false) }),
    ("or", Function { parameters: &[Any], rest: Some(Any), body: Body::StopsAt(true) }),
    ("not", fixed(&[Any], |run, args| Ok((!args.any(0).is_true(run)).into()))),
    ("call", variadic(&[Any], Any, |_, args| Err(needs("a function", args.any(0))))),
    ("len", fixed(&[Any], length)),
    ("index", variadic(&[Any], Any, index)),
    ("slice", variadic(&[Any], Any, slice)),
    ("print", variadic(&[], Any, |run, args| Ok(format::sprint(run, args.values)?.into()))),
    ("printf", variadic(&[Str], Any, |run, args| Ok(format::sprintf(run, args.text(0), args.rest(1))?.into()))),
    ("println", variadic(&[], Any, print_line)),
    ("html", variadic(&[], Any, |run, args| Ok(escape(&printed(run, args)?, for_html)))),
    ("js", variadic(&[], Any, |run, args| Ok(escape(&printed(run, args)?, for_javascript)))),
    ("urlquery", variadic(&[], Any, |run, args| Ok(urls::escape(&printed(run, args)?, "").replace("%20", "+").into()))),
];

fn length(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    match args.any(0) {
        Value::String(text) => Ok(text.len().into()),
        Value::List(list) => Ok(list.items.len().into()),
        Value::Map(map) => Ok(run.entries(map).len().into()),
        other => Err(needs("a string, a list or a map", other)),
    }
}

fn position(index: &Value) -> Result<usize> {
    index.as_integer().ok_or_else(|| needs("an int as an index", index))?.try_into().map_err(|_| out_of_range())
}

/// Unlike a field, it forgives a missing key whatever the option `missingkey` is.
fn index(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let not_indexed = |holder: &Value| needs("a list, a map or a string", holder);
    if args.any(0).is_nil() {
        return Err(not_indexed(args.any(0)));
    }
    args.rest(1).iter().try_fold(args.any(0).clone(), |holder, key| match (&holder, key) {
        (Value::List(list), _) => list.items.get(position(key)?).cloned().ok_or_else(out_of_range),
        (Value::String(text), _) => text.get(position(key)?).copied().map(Value::Byte).ok_or_else(out_of_range),
        (Value::Map(map), Value::String(key)) => {
            let zero = || if map.element == Element::String { "".into() } else { Value::Nil };
            Ok(run.entries(map).get(key).cloned().unwrap_or_else(zero))
        }
        (Value::Map(_), _) => Err(needs("a string as a key", key)),
        _ => Err(not_indexed(&holder)),
    })
}

fn slice(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let bounds = args.rest(1).iter().map(position).collect::<Result<Vec<_>>>()?;
    let range = |length: usize| bounds.first().copied().unwrap_or(0)..bounds.get(1).copied().unwrap_or(length);
    match (args.any(0), bounds.len()) {
        (Value::String(text), ..=2) => text.get(range(text.len())).map(Value::from).ok_or_else(out_of_range),
        (Value::List(list), ..=3) => {
            let is_valid = bounds.is_sorted() && bounds.iter().all(|bound| *bound <= list.items.len());
            let items = list.items.get(range(list.items.len())).filter(|_| is_valid).ok_or_else(out_of_range)?;
            run.list(list.element, items.iter().cloned())
        }
        (Value::String(_) | Value::List(_), _) => Err(failure("gets too many indexes")),
        (other, _) => Err(needs("a string or a list", other)),
    }
}

fn print_line(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let mut line = Vec::new();
    for (index, value) in args.values.iter().enumerate() {
        line.extend((index > 0).then_some(b' '));
        format::write(run, &mut line, value)?;
    }
    line.push(b'\n');
    Ok(line.into())
}

/// The text that an escaping function works on.
fn printed(run: &Run, args: Arguments<'_>) -> Result<Vec<u8>> {
    format::sprint(run, &Vec::from_iter(args.values.iter().cloned().map(format::printable)))
}

fn escape(text: &[u8], replacement: fn(char) -> Option<String>) -> Value {
    let mut escaped = Vec::with_capacity(text.len());
    for (character, bytes) in unicode::characters(text) {
        escaped.extend(replacement(character).as_ref().map_or(bytes, String::as_bytes));
    }
    escaped.into()
}

fn for_html(character: char) -> Option<String> {
    Some(match character {
        '\0' => char::REPLACEMENT_CHARACTER.into(),
        '"' | '\'' => format!("&#{};", u32::from(character)),
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        _ => return None,
    })
}

fn for_javascript(character: char) -> Option<String> {
    match character {
        '\\' | '\'' | '"' => Some(format!("\\{character}")),
        '\x7f' => None,
        _ if unicode::is_printable(character) && !"<>&=".contains(character) => None,
        _ => Some(format!("\\u{:04X}", u32::from(character))),
    }
}
