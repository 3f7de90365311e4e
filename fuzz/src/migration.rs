//! What holds for the migration of any file.

use std::slice;

use capikit::manifest::{Conversion, Manifest, Migration};
use granit_parser::{Event, Parser};

use crate::{SCHEME, parse};

/// Asserts that the result reads back, keeps the layout and the comments, and does not change on a second run.
pub fn check_migration(text: &str, version: &str) -> Option<Conversion> {
    let migrate = |file: &Manifest| Migration::new(&SCHEME, version).run(slice::from_ref(file)).remove(0);
    let conversion = migrate(&Manifest::parse(text.as_bytes()).ok()?);
    let new = conversion.text.as_deref()?;

    if conversion.notes.iter().any(|note| note.message.contains("its layout could not be kept")) {
        assert!(!is_reasonable(text), "the layout is lost of\n{text}");
    } else if let (Some(before), Some(mut after)) = (comments(text), comments(new)) {
        for comment in before.iter().filter(|_| is_reasonable(text)) {
            let place = after.iter().position(|other| other == comment);
            after.swap_remove(place.unwrap_or_else(|| panic!("#{comment} is lost from\n{text}\nin\n{new}")));
        }
    }
    // An unknown field that is kept may be known at the new version, and have the wrong type there.
    if let Some(again) = migrate(&parse(new)).text {
        assert_eq!(again, new, "a second run changes the result of\n{text}");
    }
    Some(conversion)
}

/// Whether a person or a tool might write it. Other text may lose its layout.
fn is_reasonable(text: &str) -> bool {
    let has_explicit_key = text.split_whitespace().any(|word| word.ends_with('?'));
    let is_odd = |c: char| c.is_control() && c != '\n' || c.is_whitespace() && !c.is_ascii() || c == '\u{feff}';
    !has_explicit_key && !text.replace("\r\n", "\n").contains(is_odd)
}

/// `None` if placeholders may keep a plain parser from seeing them.
fn comments(text: &str) -> Option<Vec<String>> {
    let events = Parser::new_from_str(text).collect::<Result<Vec<_>, _>>().ok().filter(|_| !text.contains('$'))?;
    let spans = events.into_iter().filter(|(event, _)| matches!(event, Event::Comment { .. })).map(|(_, span)| span);
    spans
        .map(|span| Some(text.get(span.start.byte_offset()? + 1..span.end.byte_offset()?)?.trim().to_owned()))
        .collect()
}
