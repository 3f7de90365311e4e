//! Characters as Go sees them: its decoding of strings that need not be UTF-8, its classes, and its change of case.

use std::iter;

use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// Each character with its bytes. A byte that is not UTF-8 counts as one U+FFFD.
pub(super) fn characters(mut text: &[u8]) -> impl Iterator<Item = (char, &[u8])> {
    iter::from_fn(move || {
        let (character, length) = match bstr::decode_utf8(text) {
            (Some(character), length) => (character, length),
            (None, _) => (char::REPLACEMENT_CHARACTER, 1),
        };
        let (bytes, rest) = text.split_at_checked(length)?;
        text = rest;
        Some((character, bytes))
    })
}

/// The characters alone.
pub(super) fn chars(text: &[u8]) -> impl Iterator<Item = char> {
    characters(text).map(|(character, _)| character)
}

/// Whether an item of [`characters`] stands for a byte that is not UTF-8.
pub(super) fn is_broken(character: char, bytes: &[u8]) -> bool {
    character.len_utf8() != bytes.len()
}

/// The first letter of a character's general category, such as `L` for letters.
fn major_class(character: char) -> u8 {
    get_general_category(character).abbreviation().bytes().next().unwrap_or_default()
}

pub(super) fn is_letter(character: char) -> bool {
    major_class(character) == b'L'
}

pub(super) fn is_punctuation(character: char) -> bool {
    major_class(character) == b'P'
}

pub(super) fn is_printable(character: char) -> bool {
    character == ' ' || !matches!(major_class(character), b'C' | b'Z')
}

/// Whether it is a letter, a digit or `_`.
pub(super) fn is_in_word(character: char) -> bool {
    character == '_' || is_letter(character) || get_general_category(character) == Category::DecimalNumber
}

pub(super) fn is_upper(character: char) -> bool {
    get_general_category(character) == Category::UppercaseLetter
}

pub(super) fn is_lower(character: char) -> bool {
    get_general_category(character) == Category::LowercaseLetter
}

/// Go maps one character to one, so `ß` stays.
pub(super) fn to_upper(character: char) -> char {
    let mut upper = character.to_uppercase();
    if upper.len() == 1 { upper.next().unwrap_or(character) } else { character }
}

pub(super) fn to_lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// The form for the start of a word. It is the capital, except for Latin digraphs and in Georgian.
pub(super) fn to_title(character: char) -> char {
    match character {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        'ა'..='ჿ' => character,
        _ => to_upper(character),
    }
}
