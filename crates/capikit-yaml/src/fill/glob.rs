//! The patterns of `${NAME#pattern}` and its relatives: `*`, `?`, `[a-z]`, `[^a-z]`, and `\` to escape.
//!
//! A glob crate would test each prefix of a value by itself, which takes quadratic time. This finds all in one pass.

use std::{iter::Peekable, ops::RangeInclusive, str::Chars};

enum Term {
    AnyText,
    /// One character that is in one of the ranges or, if negated, in none.
    Character {
        ranges: Vec<RangeInclusive<char>>,
        is_negated: bool,
    },
}

/// The length in bytes of each prefix of a text that matches a pattern, shortest first. The empty prefix does not
/// count, and a malformed pattern matches nothing.
pub(super) fn matching_prefixes(pattern: &str, text: &str) -> Vec<usize> {
    let Some(terms) = parse(pattern) else { return Vec::new() };
    // Where the terms so far can end.
    let mut ends = vec![0];
    for term in terms {
        let Some(&first) = ends.first() else { break };
        ends = match term {
            Term::AnyText => (first..=text.len()).filter(|&end| text.is_char_boundary(end)).collect(),
            Term::Character { ranges, is_negated } => {
                let matches = |next: &char| ranges.iter().any(|range| range.contains(next)) != is_negated;
                let advance = |end: usize| Some(end + text[end..].chars().next().filter(matches)?.len_utf8());
                ends.into_iter().filter_map(advance).collect()
            }
        };
    }
    ends.retain(|&end| end > 0);
    ends
}

fn parse(pattern: &str) -> Option<Vec<Term>> {
    let literal = |only: char| Term::Character { ranges: vec![only..=only], is_negated: false };
    let (mut terms, mut rest) = (Vec::new(), pattern.chars().peekable());
    while let Some(next) = rest.next() {
        terms.push(match next {
            '*' => Term::AnyText,
            '?' => Term::Character { ranges: Vec::new(), is_negated: true },
            '[' => parse_class(&mut rest)?,
            '\\' => literal(rest.next()?),
            _ => literal(next),
        });
    }
    Some(terms)
}

/// Parses what follows a `[`.
fn parse_class(rest: &mut Peekable<Chars<'_>>) -> Option<Term> {
    let bound = |rest: &mut Peekable<Chars<'_>>| match rest.next()? {
        '-' | ']' => None,
        '\\' => rest.next(),
        plain => Some(plain),
    };
    let (mut ranges, is_negated) = (Vec::new(), rest.next_if_eq(&'^').is_some());
    while ranges.is_empty() || rest.next_if_eq(&']').is_none() {
        let low = bound(rest)?;
        let high = if rest.next_if_eq(&'-').is_some() { bound(rest)? } else { low };
        ranges.push(low..=high);
    }
    Some(Term::Character { ranges, is_negated })
}
