//! Sprig's functions that cut, join, quote and lay out strings. Their lengths and positions count bytes.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::{
    Arguments, Table,
    Type::{Any, Int, String as Str},
    fixed, out_of_range, variadic,
};
use crate::template::{
    error::Result,
    format,
    run::Run,
    unicode,
    value::{Element, Text, Value},
};

pub(super) const FUNCTIONS: Table = &[
    ("hello", fixed(&[], |_, _| Ok("Hello!".into()))),
    ("toString", fixed(&[Any], |run, args| format::to_text(run, args.any(0)).map(Value::String))),
    ("quote", variadic(&[], Any, |run, args| spaced(run, args, |text| format::quote(text).into()))),
    ("squote", variadic(&[], Any, |run, args| spaced(run, args, |text| [b"'", text, b"'"].concat()))),
    ("cat", variadic(&[], Any, |run, args| spaced(run, args, <[u8]>::to_vec))),
    ("contains", fixed(&[Str, Str], |_, args| Ok(args.text(1).contains_str(args.text(0)).into()))),
    ("hasPrefix", fixed(&[Str, Str], |_, args| Ok(args.text(1).starts_with(args.text(0)).into()))),
    ("hasSuffix", fixed(&[Str, Str], |_, args| Ok(args.text(1).ends_with(args.text(0)).into()))),
    ("trim", fixed(&[Str], |_, args| Ok(args.text(0).trim_with(char::is_whitespace).into()))),
    ("trimAll trimall", fixed(&[Str, Str], trim_all)),
    (
        "trimPrefix",
        fixed(&[Str, Str], |_, args| Ok(args.text(1).strip_prefix(args.text(0)).unwrap_or(args.text(1)).into())),
    ),
    (
        "trimSuffix",
        fixed(&[Str, Str], |_, args| Ok(args.text(1).strip_suffix(args.text(0)).unwrap_or(args.text(1)).into())),
    ),
    ("nospace", fixed(&[Str], without_space)),
    ("initials", fixed(&[Str], initials)),
    ("trunc", fixed(&[Int, Str], truncate)),
    ("substr", fixed(&[Int, Int, Str], substring)),
    ("abbrev", fixed(&[Int, Str], |_, args| Ok(abbreviate(args.text(1), 0, args.int(0)).into()))),
    ("abbrevboth", fixed(&[Int, Int, Str], |_, args| Ok(abbreviate(args.text(2), args.int(0), args.int(1)).into()))),
    ("repeat", fixed(&[Int, Str], |run, args| Ok(repeat(run, args.text(1), args.count(0)?)?.into()))),
    ("indent", fixed(&[Int, Str], |run, args| Ok(indent(run, args)?.into()))),
    ("nindent", fixed(&[Int, Str], |run, args| Ok([&b"\n"[..], &indent(run, args)?].concat().into()))),
    ("wrap", fixed(&[Int, Str], |run, args| wrap(run, args.text(1), args.int(0), b"\n", LongWords::Kept))),
    (
        "wrapWith",
        fixed(&[Int, Str, Str], |run, args| wrap(run, args.text(2), args.int(0), args.text(1), LongWords::Cut)),
    ),
    ("replace", fixed(&[Str, Str, Str], replace)),
    ("plural", fixed(&[Str, Str, Int], |_, args| Ok(args.any(usize::from(args.int(2) != 1)).clone()))),
    ("splitList", fixed(&[Str, Str], split_to_list)),
    ("split", fixed(&[Str, Str], |run, args| numbered(run, split(args.text(1), args.text(0), usize::MAX)))),
    (
        "splitn",
        fixed(&[Str, Int, Str], |run, args| numbered(run, split(args.text(2), args.text(0), limit(args.int(1))))),
    ),
    ("join", fixed(&[Str, Any], |run, args| Ok(join(run, to_strings(run, args.any(1))?, args.text(0))?.into()))),
    ("toStrings", fixed(&[Any], to_string_list)),
    ("sortAlpha", fixed(&[Any], sort)),
];

/// The most results that a count asks for. A negative one asks for all.
pub(super) fn limit(count: i64) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

fn join(run: &Run, pieces: impl IntoIterator<Item = impl AsRef<[u8]>>, separator: &[u8]) -> Result<Vec<u8>> {
    let mut joined = Vec::new();
    for (index, piece) in pieces.into_iter().enumerate() {
        joined.extend(if index > 0 { separator } else { &[] });
        joined.extend(piece.as_ref());
        run.check_length(joined.len())?;
    }
    Ok(joined)
}

/// Prints each argument that is not nil, dresses it, and puts spaces between them.
fn spaced(run: &Run, args: Arguments<'_>, dress: fn(&[u8]) -> Vec<u8>) -> Result<Value> {
    Ok(join(run, printed(run, args.values)?.iter().map(|text| dress(text)), b" ")?.into())
}

fn printed(run: &Run, values: &[Value]) -> Result<Vec<Text>> {
    run.spend(size_of_val(values))?;
    values.iter().filter(|value| !value.is_nil()).map(|value| format::to_text(run, value)).collect()
}

/// The items of a list, or any other value alone, printed and without nils.
fn to_strings(run: &Run, value: &Value) -> Result<Vec<Text>> {
    printed(run, if let Value::List(list) = value { &list.items } else { std::slice::from_ref(value) })
}

fn to_string_list(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    match args.any(0) {
        strings @ Value::List(list) if list.element == Element::String => Ok(strings.clone()),
        other => run.list(Element::String, to_strings(run, other)?.into_iter().map(Value::String)),
    }
}

fn sort(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let mut strings = match args.any(0) {
        nil @ Value::List(list) if list.is_nil && list.element == Element::String => return Ok(nil.clone()),
        list @ Value::List(_) => to_strings(run, list)?,
        other => vec![format::to_text(run, other)?],
    };
    strings.sort_unstable();
    run.list(Element::String, strings.into_iter().map(Value::String))
}

/// At most `most` pieces, of which the last has the rest. An empty separator stands between any two characters.
fn split<'a>(text: &'a [u8], separator: &'a [u8], most: usize) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
    if !separator.is_empty() {
        return Box::new(text.splitn_str(most, separator));
    }
    let mut start = 0;
    Box::new(unicode::characters(text).zip(1..=most).map(move |((_, bytes), number)| {
        let piece = if number == most { &text[start..] } else { bytes };
        start += bytes.len();
        piece
    }))
}

fn split_to_list(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    run.list(Element::String, split(args.text(1), args.text(0), usize::MAX).map(Value::from))
}

/// A map of pieces under the keys `_0`, `_1` and so on.
fn numbered<'a>(run: &Run, pieces: impl Iterator<Item = &'a [u8]>) -> Result<Value> {
    run.map(
        Element::String,
        pieces.enumerate().map(|(index, piece)| (format!("_{index}").as_bytes().into(), piece.into())),
    )
}

fn replace(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let (old, new) = (args.text(0), args.text(1));
    // An empty string is also found at the start and at the end.
    let edge = old.is_empty().then_some(&b""[..]);
    Ok(join(run, edge.into_iter().chain(split(args.text(2), old, usize::MAX)).chain(edge), new)?.into())
}

fn trim_all(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let mut unwanted = BTreeSet::new();
    unwanted.extend(unicode::chars(args.text(0)));
    Ok(args.text(1).trim_with(|character| unwanted.contains(&character)).into())
}

/// Sprig takes each byte for a character in `nospace` and `initials`, and so garbles all but ASCII.
fn is_space_byte(byte: &u8) -> bool {
    char::from(*byte).is_whitespace()
}

fn without_space(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    if !args.text(0).iter().any(is_space_byte) {
        return Ok(args.any(0).clone());
    }
    Ok(String::from_iter(args.text(0).split(is_space_byte).flatten().map(|byte| char::from(*byte))).into())
}

fn initials(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    Ok(String::from_iter(args.text(0).split(is_space_byte).filter_map(|word| word.first().copied().map(char::from)))
        .into())
}

/// A negative length keeps the end.
fn truncate(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let text = args.text(1);
    let kept = text.len().min(args.int(0).unsigned_abs() as usize);
    Ok(if args.int(0) < 0 { &text[text.len() - kept..] } else { &text[..kept] }.into())
}

fn substring(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let (text, end) = (args.text(2), limit(args.int(1)));
    let part = match usize::try_from(args.int(0)) {
        Ok(start) => text.get(start..end.min(text.len())),
        Err(_) => text.get(..end),
    };
    part.map(Value::from).ok_or_else(out_of_range)
}

/// Shortens a text to a width with `...` at either end, so that the byte at `offset` stays.
fn abbreviate(text: &[u8], offset: i64, width: i64) -> Vec<u8> {
    const DOTS: &[u8] = b"...";
    let [offset, width] = [offset, width].map(|number| usize::try_from(number).unwrap_or(0));
    let least_width = if offset > 0 { 2 * DOTS.len() + 1 } else { DOTS.len() + 1 };
    if width < least_width || text.len() <= width {
        return text.into();
    }
    let kept = width - DOTS.len();
    let offset = offset.min(text.len() - kept);
    if offset <= DOTS.len() + 1 {
        [&text[..kept], DOTS].concat()
    } else if offset + kept < text.len() {
        [DOTS, &text[offset..offset + kept - DOTS.len()], DOTS].concat()
    } else {
        [DOTS, &text[offset..]].concat()
    }
}

fn repeat(run: &Run, text: &[u8], count: usize) -> Result<Vec<u8>> {
    run.check_length(text.len().saturating_mul(count)).map(|()| text.repeat(count))
}

fn indent(run: &Run, args: Arguments<'_>) -> Result<Vec<u8>> {
    let margin = repeat(run, b" ", args.count(0)?)?;
    join(run, args.text(1).split_str("\n").map(|line| [&margin, line].concat()), b"\n")
}

#[derive(PartialEq)]
enum LongWords {
    Kept,
    Cut,
}

fn wrap(run: &Run, mut text: &[u8], width: i64, line_end: &[u8], long_words: LongWords) -> Result<Value> {
    let (width, line_end) = (limit(width.max(1)), if line_end.is_empty() { b"\n" } else { line_end });
    let mut wrapped = Vec::new();
    while text.len() > width {
        if let Some(rest) = text.strip_prefix(b" ") {
            text = rest;
            continue;
        }
        let space = text[..=width]
            .rfind_byte(b' ')
            .or_else(|| (long_words == LongWords::Kept).then(|| text.find_byte(b' '))?);
        let (line, rest) = match space {
            Some(space) => (&text[..space], &text[space + 1..]),
            None if long_words == LongWords::Cut => text.split_at(width),
            None => break,
        };
        wrapped.extend([line, line_end].into_iter().flatten());
        run.check_length(wrapped.len())?;
        text = rest;
    }
    wrapped.extend(text);
    Ok(wrapped.into())
}
