//! The functions on strings. Their indexes count characters.

use std::iter;

use super::{Args, Function, Library, found_at, ok, printf};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    syntax::control_character,
    types::{
        Type::{Bool, Dyn, Int, String as Text},
        list,
    },
    value::Value,
};

const BAD_INDEX: Fault = Fault::failed("an index is outside of its string");

pub(super) fn declare(library: &mut Library) {
    let test = || ([Text, Text], Bool);
    library.method("contains", test(), Cost::Contains, |args| ok(args.text(0)?.contains(args.text(1)?)));
    library.method("startsWith", test(), Cost::Affix, |args| ok(args.text(0)?.starts_with(args.text(1)?)));
    library.method("endsWith", test(), Cost::Affix, |args| ok(args.text(0)?.ends_with(args.text(1)?)));

    library.method("lowerAscii", ([Text], Text), Cost::Rewrite, |args| ok(args.text(0)?.to_ascii_lowercase()));
    library.method("upperAscii", ([Text], Text), Cost::Rewrite, |args| ok(args.text(0)?.to_ascii_uppercase()));
    library.method("trim", ([Text], Text), Cost::Rewrite, |args| ok(args.text(0)?.trim()));
    library.method("charAt", ([Text, Int], Text), Cost::Unit, |args| {
        ok(String::from_iter(split_at(args.text(0)?, args.int(1)?)?.1.chars().next()))
    });
    library.method(
        "substring",
        ([Text, Int], Text),
        Cost::Rewrite,
        |args| ok(split_at(args.text(0)?, args.int(1)?)?.1),
    );
    library.method("substring", ([Text, Int, Int], Text), Cost::Rewrite, |args| {
        let (before_end, _) = split_at(args.text(0)?, args.int(2)?)?;
        ok(split_at(before_end, args.int(1)?)?.1)
    });

    for (name, search) in [("indexOf", index_of as Function), ("lastIndexOf", last_index_of)] {
        library.method(name, ([Text, Text], Int), Cost::Traverse, search);
        library.method(name, ([Text, Text, Int], Int), Cost::Traverse, search);
    }
    library.method("replace", ([Text, Text, Text], Text), Cost::Replace, replace);
    library.method("replace", ([Text, Text, Text, Int], Text), Cost::Replace, replace);
    library.method("split", ([Text, Text], list(Text)), Cost::Split, split);
    library.method("split", ([Text, Text, Int], list(Text)), Cost::Split, split);
    library.method("join", ([list(Text)], Text), Cost::Join, join);
    library.method("join", ([list(Text), Text], Text), Cost::Join, join);

    library.method("format", ([Text, list(Dyn)], Text), Cost::Scan(1), |args| {
        let weight = usize::try_from(args.value(1)?.weight()).unwrap_or(usize::MAX);
        args.meter.reserve_text(weight.saturating_mul(printf::MAX_VALUE_BYTES))?;
        ok(printf::format(args.text(0)?, args.items(1)?)?)
    });
    library.function("strings.quote", ([Text], Text), Cost::Quote, |args| ok(quote(args.text(0)?)));
}

/// What comes before the character at an index, and the rest. The index may be the length.
fn split_at(text: &str, index: i64) -> Outcome<(&str, &str)> {
    let mut starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    usize::try_from(index).ok().and_then(|index| text.split_at_checked(starts.nth(index)?)).ok_or(BAD_INDEX)
}

fn index_of(args: &mut Args<'_>) -> Outcome {
    let (text, wanted, from) = (args.text(0)?, args.text(1)?, args.int(2).unwrap_or(0));
    match split_at(text, from) {
        _ if wanted.is_empty() => ok(from),
        Ok((before, rest)) => {
            found_at(rest.split_once(wanted).map(|(gap, _)| before.chars().count() + gap.chars().count()))
        }
        Err(_) if from > 0 => found_at(None),
        Err(fault) => Err(fault),
    }
}

fn last_index_of(args: &mut Args<'_>) -> Outcome {
    let (text, wanted) = (args.text(0)?, args.text(1)?);
    let searched = match args.int(2) {
        Err(_) => text,
        Ok(latest) if wanted.is_empty() => return ok(latest),
        Ok(..0) => return Err(BAD_INDEX),
        Ok(latest) if latest.unsigned_abs() >= args.value(0)?.size() => "",
        Ok(latest) => {
            let end = latest.saturating_add_unsigned(args.value(1)?.size());
            split_at(text, end).map_or(text, |(before, _)| before)
        }
    };
    found_at(searched.rsplit_once(wanted).map(|(before, _)| before.chars().count()))
}

fn replace(args: &mut Args<'_>) -> Outcome {
    let count = args.text(0)?.matches(args.text(1)?).take(args.limit(3)).count();
    args.meter.reserve_text(count.saturating_mul(args.text(2)?.len()))?;
    ok(args.text(0)?.replacen(args.text(1)?, args.text(2)?, count))
}

fn split(args: &mut Args<'_>) -> Outcome {
    let (mut text, separator, limit) = (args.text(0)?, args.text(1)?, args.limit(2));
    if !separator.is_empty() {
        return Ok(text.splitn(limit, separator).map(Value::from).collect());
    }
    // Without a separator each character is a part, and the last part that is allowed has the rest.
    let mut parts_left = limit;
    let parts = iter::from_fn(|| {
        parts_left = parts_left.checked_sub(1)?;
        let first = text.chars().next()?;
        let part;
        (part, text) = text.split_at(if parts_left == 0 { text.len() } else { first.len_utf8() });
        Some(Value::from(part))
    });
    Ok(parts.collect())
}

fn join(args: &mut Args<'_>) -> Outcome {
    let parts = args.items(0)?.iter().map(|item| if let Value::String(text) = item { Some(&**text) } else { None });
    ok(parts.collect::<Option<Vec<_>>>().ok_or(Fault::WRONG_TYPE)?.join(args.text(1).unwrap_or_default()))
}

/// The text as a CEL literal in double quotes.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let escape = match character {
            '"' | '\\' => Some(character),
            '\0'..' ' => ('a'..='z').find(|letter| control_character(*letter) == Some(character)),
            _ => None,
        };
        quoted.extend(escape.map(|_| '\\'));
        quoted.push(escape.unwrap_or(character));
    }
    quoted + "\""
}
