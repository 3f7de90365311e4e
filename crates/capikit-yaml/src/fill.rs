//! Fills in the placeholders of a text as clusterctl does, before anything parses it.
//!
//! clusterctl refuses a template if a value is missing. Here such a placeholder stays in the text, so that the rest can
//! be checked.

mod functions;
mod glob;
mod parse;
mod source_map;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
};

use self::parse::{Argument, Function, Malformed, Placeholder};
pub use self::source_map::{Replacement, SourceMap};
use crate::{
    encoding,
    error::{Error, OffsetError},
    limits::MAX_BYTES,
    line_index::{LineIndex, Location},
    span::Span,
};

/// A template with its values and defaults filled in.
#[derive(Clone, Debug)]
pub struct Filled {
    /// The result.
    pub text: String,
    /// Leads from `text` back to the template.
    pub source_map: SourceMap,
    /// The names that lack a value. Each placeholder that needs one of them is still in `text`.
    pub unfilled: HashSet<String>,
}

/// Decodes a template, or a file of values, as [`Stream::parse`](crate::Stream::parse) decodes its bytes.
///
/// # Errors
///
/// The bytes are too many, or are no text.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES { Err(Error::too_large()) } else { Ok(encoding::decode(bytes)?.0) }
}

/// Each placeholder of a text that holds a `wanted` name, with that name. `$$` starts none if the text `has_escapes`,
/// as a template does. Text that is filled in has none left.
pub fn find(
    text: &str,
    has_escapes: bool,
    wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (Range<usize>, &str)> {
    tokens(text, has_escapes).filter_map(move |(range, token)| match token {
        Token::Placeholder(placeholder) => Some((range, placeholder.find_name(&wanted)?)),
        Token::Escape(_) | Token::Malformed(_) => None,
    })
}

impl Filled {
    /// Fills in a template.
    ///
    /// Without any values nobody has said that the text is meant for clusterctl. Then only defaults are filled in, what
    /// clusterctl would refuse stays as it is, and no name is taken to be empty.
    ///
    /// # Errors
    ///
    /// The first placeholder that clusterctl fails on, or at which the work or the result becomes too large.
    pub fn new(template: &str, values: &BTreeMap<String, String>) -> Result<Self, Error> {
        let mut filler = Filler { values, is_required: HashMap::new(), budget: MAX_BYTES };
        for (_, token) in tokens(template, true) {
            if let Token::Placeholder(placeholder) = token {
                filler.is_required.entry(placeholder.name).or_insert(placeholder.arguments.is_empty());
            }
        }

        let (mut text, mut replacements, mut unfilled, mut copied) = (String::new(), Vec::new(), HashSet::new(), 0);
        for (range, token) in tokens(template, true) {
            let result = match token {
                Token::Escape(meaning) => Ok(meaning),
                Token::Placeholder(placeholder) => filler.evaluate(&placeholder),
                Token::Malformed(_) if values.is_empty() => continue,
                Token::Malformed(cause) => Err(Failure::Malformed(cause)),
            };
            match result {
                Ok(value) => {
                    text.push_str(&template[copied..range.start]);
                    let filled = Span::new(text.len(), text.len() + value.len());
                    replacements.push(Replacement { written: Span::new(range.start, range.end), filled });
                    text.push_str(&value);
                    copied = range.end;
                }
                Err(Failure::NoValue(name)) => _ = unfilled.insert(name.to_owned()),
                Err(failure) => return Err(OffsetError::new(range.start, failure.to_string()).locate(template)),
            }
        }
        text.push_str(&template[copied..]);
        if text.len() > MAX_BYTES {
            return Err(Error::too_large());
        }
        Ok(Self { text, source_map: SourceMap::new(template, replacements), unfilled })
    }

    /// The offset of a line and a column of the filled-in text.
    pub fn offset_of(&self, Location { line, column }: Location) -> usize {
        let Some((start, line)) = LineIndex::of(&self.text).line(line, &self.text) else { return self.text.len() };
        start + line.chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    }
}

/// A part of a template that is not copied as it is.
enum Token<'t> {
    /// `$$`, with the text that it stands for.
    Escape(String),
    Placeholder(Placeholder<'t>),
    /// A `${` that starts no placeholder.
    Malformed(Malformed),
}

fn tokens(text: &str, has_escapes: bool) -> impl Iterator<Item = (Range<usize>, Token<'_>)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find('$')?;
            let rest = &text[start..];
            let (token, length) = if let Some(after) = rest.strip_prefix("$$").filter(|_| has_escapes) {
                match parse::split_spaced_name(after) {
                    Some((name, after)) => (Token::Escape(format!("${{{name}}}")), rest.len() - after.len()),
                    None => (Token::Escape("$".to_owned()), "$$".len()),
                }
            } else if rest.starts_with("${") {
                match Placeholder::parse(rest) {
                    Ok((placeholder, length)) => (Token::Placeholder(placeholder), length),
                    Err(cause) => (Token::Malformed(cause), "${".len()),
                }
            } else {
                from = start + 1;
                continue;
            };
            from = start + length;
            return Some((start..from, token));
        }
    })
}

/// Why a placeholder is not replaced.
#[derive(Debug, thiserror::Error)]
enum Failure<'t> {
    #[error("${{{0}}} has no value")]
    NoValue(&'t str),
    #[error("clusterctl cannot read this placeholder: {0}; if it is meant as text, write `$${{`")]
    Malformed(Malformed),
    #[error("this substring of ${{{0}}} has a negative length, or cuts through a character")]
    Substring(&'t str),
    #[error("filling in the placeholders up to here takes more than {} MiB; split the file", MAX_BYTES >> 20)]
    TooCostly,
}

struct Filler<'a> {
    values: &'a BTreeMap<String, String>,
    /// Whether clusterctl insists on a value for a name. It looks only at the first use that is inside no other
    /// placeholder, and takes any argument there for a default. Every other name without a value is empty.
    is_required: HashMap<&'a str, bool>,
    /// How many more bytes the functions may read and write.
    budget: usize,
}

impl Filler<'_> {
    fn evaluate<'t>(&mut self, placeholder: &Placeholder<'t>) -> Result<String, Failure<'t>> {
        let Placeholder { name, function, .. } = *placeholder;
        let value = match self.values.get(name) {
            Some(value) => value.as_str(),
            None if self.is_required.get(name) == Some(&true) => return Err(Failure::NoValue(name)),
            None if self.values.is_empty() && !placeholder.has_default() => return Err(Failure::NoValue(name)),
            None => "",
        };
        // A default that is not used may lack values of its own.
        let needs_arguments = function != Function::OrDefault || value.is_empty();
        let arguments = placeholder.arguments.iter().filter(|_| needs_arguments).map(|argument| match argument {
            Argument::Text(text) => Ok(text.clone()),
            Argument::Placeholder(inner) => self.evaluate(inner),
        });
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        self.budget = self.budget.checked_sub(function.cost(value, &arguments)).ok_or(Failure::TooCostly)?;
        function.apply(value, &arguments).ok_or(Failure::Substring(name))
    }
}
