//! Sprig's functions for regular expressions. The pattern is always the first argument, and the text the second.

use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use regex_automata::{Input, meta::Regex, util::captures::Captures};

use super::{
    Arguments, Table,
    Type::{Int, String as Str},
    fixed,
    strings::limit,
};
use crate::{
    regexp,
    template::{
        error::{ErrorKind, Result, failure},
        run::Run,
        unicode,
        value::{Element, List, Value},
    },
};

pub(super) const FUNCTIONS: Table = &[
    (
        "regexMatch",
        fixed(&[Str, Str], |run, args| match is_match(run, args) {
            Err(error) if error.kind() == ErrorKind::Run => Ok(false.into()),
            other => other,
        }),
    ),
    ("mustRegexMatch", fixed(&[Str, Str], is_match)),
    ("regexFind mustRegexFind", fixed(&[Str, Str], find)),
    ("regexFindAll mustRegexFindAll", fixed(&[Str, Str, Int], find_all)),
    ("regexSplit mustRegexSplit", fixed(&[Str, Str, Int], split)),
    ("regexReplaceAll mustRegexReplaceAll", fixed(&[Str, Str, Str], |run, args| replace(run, args, true))),
    (
        "regexReplaceAllLiteral mustRegexReplaceAllLiteral",
        fixed(&[Str, Str, Str], |run, args| replace(run, args, false)),
    ),
    ("regexQuoteMeta", fixed(&[Str], quote)),
];

const MAX_PATTERN_BYTES: usize = 4 << 10;
const MAX_COMPILED_BYTES: usize = 2 << 20;
/// The limit on what one thread remembers of its searches with a pattern.
const MAX_SEARCH_CACHE_BYTES: usize = 64 << 10;
/// A search keeps the place of each group for each state of the pattern, so their product is bounded too.
const MAX_GROUPS: usize = 100;

/// Keeps a literal pattern for all runs of its template.
pub(in crate::template) type PatternCache = OnceLock<Result<Arc<Pattern>>>;

#[derive(Debug)]
pub(in crate::template) struct Pattern {
    regex: Regex,
    /// The name of each group from the first on, which is empty if it has none.
    group_names: Vec<String>,
    /// The most work that a search does for one byte of text.
    weight: usize,
}

impl Pattern {
    /// The first argument, compiled. A run pays for each pattern once, whether or not an earlier run has compiled it.
    fn of(run: &mut Run, args: Arguments<'_>) -> Result<Arc<Self>> {
        let source = args.text(0);
        if let Some(known) = run.patterns.get(source) {
            return Ok(known.clone());
        }
        run.spend(source.len() * 1024)?;
        let compile = || Self::compile(source).map(Arc::new);
        let pattern = args.pattern.map_or_else(compile, |cache| cache.get_or_init(compile).clone())?;
        run.spend(MAX_SEARCH_CACHE_BYTES + 1024 * pattern.weight)?;
        run.patterns.insert(source.into(), pattern.clone());
        Ok(pattern)
    }

    fn compile(source: &[u8]) -> Result<Self> {
        let too_large = || ErrorKind::Limit.because("it has a regular expression that is too large");
        if source.len() > MAX_PATTERN_BYTES {
            return Err(too_large());
        }
        let translated =
            str::from_utf8(source).map_err(|_| "it is not UTF-8".into()).and_then(regexp::translate_with_groups);
        // The translator's message may quote the pattern, which may be data.
        let (translated, group_names) = translated.map_err(|_| failure("gets a regular expression that Go refuses"))?;
        let config =
            Regex::config().nfa_size_limit(Some(MAX_COMPILED_BYTES)).hybrid_cache_capacity(MAX_SEARCH_CACHE_BYTES);
        let regex = Regex::builder().configure(config.onepass(false)).build(&translated).map_err(|_| too_large())?;
        let weight = regex.memory_usage() / 128 * (1 + group_names.len() / 8) + 1;
        if group_names.len() > MAX_GROUPS {
            return Err(too_large());
        }
        Ok(Self { regex, group_names, weight })
    }

    /// Hands over at most `most` matches, each with its text. An empty match right after another does not count.
    fn for_each(
        &self,
        run: &Run,
        text: &[u8],
        most: usize,
        mut visit: impl FnMut(Found<'_>) -> Result<()>,
    ) -> Result<()> {
        run.spend(text.len().saturating_mul(self.weight))?;
        let mut captures = self.regex.create_captures();
        let (mut start, mut previous_end, mut count) = (0, None, 0);
        while count < most && start <= text.len() {
            // Any search may read on to the end of the text.
            run.spend((text.len() - start).saturating_mul(self.weight / 32 + 1))?;
            run.step()?;
            self.regex.search_captures(&Input::new(text).range(start..), &mut captures);
            let Some(whole) = captures.get_match() else { break };
            if !whole.is_empty() || previous_end != Some(whole.end()) {
                visit(Found { start: whole.start(), end: whole.end(), captures: &captures })?;
                count += 1;
            }
            let next_length = || unicode::characters(&text[start..]).next().map_or(1, |(_, bytes)| bytes.len());
            start = if whole.end() == start { start + next_length() } else { whole.end() };
            previous_end = Some(whole.end());
        }
        Ok(())
    }

    /// The text of the group that a name or a number stands for; empty if there is none.
    fn group<'t>(&self, name: &str, captures: &Captures, text: &'t [u8]) -> &'t [u8] {
        let number = name.parse::<usize>().ok().filter(|_| name == "0" || !name.starts_with('0'));
        let named = (1..).zip(&self.group_names).filter(|(_, known)| number.is_none() && *known == name);
        let span =
            number.into_iter().chain(named.map(|(number, _)| number)).find_map(|number| captures.get_group(number));
        span.map_or(&[], |span| &text[span.range()])
    }

    /// Appends a replacement in which `$1`, `$name` and `${name}` stand for groups, and `$$` for the sign.
    fn expand(
        &self,
        run: &Run,
        mut replacement: &[u8],
        captures: &Captures,
        text: &[u8],
        output: &mut Vec<u8>,
    ) -> Result<()> {
        while let Some((before, after)) = replacement.split_once_str("$") {
            output.extend(before);
            let (inserted, rest) = match split_reference(after) {
                Some((name, rest)) => (self.group(name, captures, text), rest),
                None => (&b"$"[..], after.strip_prefix(b"$").unwrap_or(after)),
            };
            output.extend(inserted);
            run.step()?;
            run.check_length(output.len())?;
            replacement = rest;
        }
        output.extend(replacement);
        Ok(())
    }
}

struct Found<'a> {
    start: usize,
    end: usize,
    captures: &'a Captures,
}

/// The name that follows a `$`, with or without braces, and the rest.
fn split_reference(text: &[u8]) -> Option<(&str, &[u8])> {
    let (inside, closing): (_, &[u8]) = text.strip_prefix(b"{").map_or((text, b""), |inside| (inside, b"}"));
    let name = unicode::characters(inside).take_while(|(character, _)| unicode::is_in_word(*character));
    let (name, rest) = inside.split_at(name.map(|(_, bytes)| bytes.len()).sum());
    Some((str::from_utf8(name).ok().filter(|name| !name.is_empty())?, rest.strip_prefix(closing)?))
}

fn is_match(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let pattern = Pattern::of(run, args)?;
    run.spend(args.text(1).len().saturating_mul(pattern.weight))?;
    Ok(pattern.regex.is_match(args.text(1)).into())
}

fn matches<'a>(run: &mut Run, args: Arguments<'a>, most: usize) -> Result<Vec<&'a [u8]>> {
    let (text, mut all) = (args.text(1), Vec::new());
    Pattern::of(run, args)?.for_each(run, text, most, |found| {
        all.push(&text[found.start..found.end]);
        Ok(())
    })?;
    Ok(all)
}

fn find(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    Ok(matches(run, args, 1)?.pop().unwrap_or_default().into())
}

fn find_all(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    match matches(run, args, limit(args.int(2)))? {
        none if none.is_empty() => Ok(List::nil(Element::String).into()),
        all => run.list(Element::String, all.into_iter().map(Value::from)),
    }
}

/// An empty match at either end of the text splits off nothing.
fn split(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let (pattern, text, most) = (Pattern::of(run, args)?, args.text(1), limit(args.int(2)));
    if most == 0 {
        return Ok(List::nil(Element::String).into());
    }
    let (mut pieces, mut piece_start, mut last_match) = (Vec::new(), 0, 0);
    pattern.for_each(run, text, most, |found| {
        if pieces.len() + 1 < most {
            pieces.extend((found.end > 0).then(|| &text[piece_start..found.start]));
            (piece_start, last_match) = (found.end, found.start);
        }
        Ok(())
    })?;
    if last_match < text.len() || text.is_empty() && !args.text(0).is_empty() {
        pieces.push(&text[piece_start..]);
    }
    run.list(Element::String, pieces.into_iter().map(Value::from))
}

fn replace(run: &mut Run, args: Arguments<'_>, expands_groups: bool) -> Result<Value> {
    let (pattern, text, replacement) = (Pattern::of(run, args)?, args.text(1), args.text(2));
    let (mut output, mut copied) = (Vec::new(), 0);
    pattern.for_each(run, text, usize::MAX, |found| {
        run.spend(replacement.len())?;
        output.extend(&text[copied..found.start]);
        copied = found.end;
        if expands_groups {
            pattern.expand(run, replacement, found.captures, text, &mut output)?;
        } else {
            output.extend(replacement);
        }
        run.check_length(output.len())
    })?;
    output.extend(&text[copied..]);
    Ok(output.into())
}

fn quote(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let escaped = |byte: &u8| br"\.+*?()|[]{}^$".contains(byte).then_some(b'\\').into_iter().chain([*byte]);
    Ok(Vec::from_iter(args.text(0).iter().flat_map(escaped)).into())
}
