//! Sprig's functions that change the case of letters, and the way in which words are joined.

use std::iter;

use super::{Arguments, Table, Type::String as Str, fixed};
use crate::template::{
    unicode::{self, is_lower, is_upper, to_lower, to_title, to_upper},
    value::Value,
};

pub(super) const FUNCTIONS: Table = &[
    ("upper", fixed(&[Str], |_, args| Ok(map_chars(args, |_, next| to_upper(next))))),
    ("lower", fixed(&[Str], |_, args| Ok(map_chars(args, |_, next| to_lower(next))))),
    ("title", fixed(&[Str], |_, args| Ok(map_chars(args, title)))),
    ("untitle", fixed(&[Str], |_, args| Ok(map_chars(args, untitle)))),
    ("swapcase", fixed(&[Str], |_, args| Ok(map_chars(args, swap)))),
    ("camelcase", fixed(&[Str], |_, args| Ok(pascal_case(args.text(0)).into()))),
    ("snakecase", fixed(&[Str], |_, args| Ok(lower_words(args.text(0), '_').into()))),
    ("kebabcase", fixed(&[Str], |_, args| Ok(lower_words(args.text(0), '-').into()))),
];

/// Changes each character, given the one before it. A space stands before the first.
fn map_chars(args: Arguments<'_>, change: fn(char, char) -> char) -> Value {
    let mut previous = ' ';
    String::from_iter(unicode::chars(args.text(0)).map(|next| change(std::mem::replace(&mut previous, next), next)))
        .into()
}

fn title(previous: char, next: char) -> char {
    let starts_word = previous.is_whitespace() || previous.is_ascii() && !unicode::is_in_word(previous);
    if starts_word { to_title(next) } else { next }
}

fn untitle(previous: char, next: char) -> char {
    if previous.is_whitespace() { to_lower(next) } else { next }
}

fn swap(previous: char, next: char) -> char {
    match (is_lower(next), previous.is_whitespace()) {
        (true, true) => to_title(next),
        (true, false) => to_upper(next),
        (false, _) if unicode::is_letter(next) => to_lower(next),
        (false, _) => next,
    }
}

fn is_connector(character: char) -> bool {
    character == '-' || character == '_' || character.is_whitespace()
}

/// One connector between two words goes. A word starts with a capital, and loses the capitals that follow its own.
fn pascal_case(text: &[u8]) -> String {
    let mut joined = String::new();
    let (mut starts_word, mut has_word, mut is_in_capitals) = (true, false, false);
    for character in unicode::chars(text) {
        if is_connector(character) {
            joined.push(character);
        } else if starts_word {
            if std::mem::replace(&mut has_word, true) {
                joined.pop();
            }
            is_in_capitals = is_upper(character);
            joined.push(to_upper(character));
        } else {
            is_in_capitals &= is_upper(character);
            joined.push(if is_in_capitals { to_lower(character) } else { character });
        }
        starts_word = is_connector(character);
    }
    // Sprig writes the last of nothing but connectors twice.
    joined.extend(joined.chars().next_back().filter(|_| !has_word));
    joined
}

/// What a word starts with.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Connector,
    Punctuation,
    Upper,
    Lower,
    Number,
    Other,
}

impl Class {
    fn of(character: char) -> Self {
        let is_ideograph =
            matches!(character, '\u{3400}'..='\u{4d85}' | '\u{4e00}'..='\u{9fcc}' | '\u{20000}'..='\u{2b81d}');
        match character {
            _ if is_connector(character) => Self::Connector,
            _ if unicode::is_punctuation(character) => Self::Punctuation,
            _ if is_upper(character) => Self::Upper,
            _ if unicode::is_letter(character) && !is_ideograph => Self::Lower,
            _ if character.is_numeric() => Self::Number,
            _ => Self::Other,
        }
    }

    fn separates_words(self) -> bool {
        matches!(self, Self::Connector | Self::Punctuation)
    }
}

/// Splits `HTTPServer2` into `HTTP`, `Server` and `2`.
fn words(mut text: &[char]) -> impl Iterator<Item = (Class, &[char])> {
    iter::from_fn(move || {
        let class = Class::of(*text.first()?);
        let count = |start: usize, class| text[start..].iter().take_while(|c| Class::of(**c) == class).count();
        let alike = count(0, class);
        let length = match class {
            Class::Punctuation => text.iter().take_while(|c| unicode::is_punctuation(**c)).count(),
            Class::Upper if alike == 1 => 1 + count(1, Class::Lower),
            Class::Upper if count(alike, Class::Lower) > 0 => alike - 1,
            _ => alike,
        };
        let (word, rest) = text.split_at(length);
        text = rest;
        Some((class, word))
    })
}

/// A number goes with the small letters after it, or else with the word before it: `Bld4Floor3rd` is `bld4_floor_3rd`.
fn lower_words(text: &[u8], connector: char) -> String {
    let text = Vec::from_iter(unicode::chars(text));
    let mut words = words(&text).peekable();
    let mut joined = String::new();
    let (mut previous, mut follows_number) = (Class::Connector, false);
    while let Some((class, word)) = words.next() {
        let stands_alone = match class {
            Class::Number => !follows_number && matches!(words.peek(), Some((Class::Lower, _))),
            Class::Lower => !follows_number,
            _ => !class.separates_words(),
        };
        joined.extend((stands_alone && !previous.separates_words()).then_some(connector));
        joined.extend(word.iter().map(|&character| match class {
            Class::Connector => connector,
            Class::Upper => to_lower(character),
            _ => character,
        }));
        follows_number = class == Class::Number || follows_number && class == Class::Lower;
        previous = class;
    }
    joined
}
