//! From bytes to documents.

mod json;
mod yaml;

use std::ops::Range;

pub(crate) use self::json::tree as json_tree;
use crate::{Position, tree::Node};

/// How deep lists and maps may nest. It is serde_json's limit, and far above that of any real object.
const MAX_DEPTH: usize = 127;

/// Text that is neither YAML nor JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// Where reading stopped.
    pub position: Position,
    /// What is wrong there.
    pub message: String,
}

/// A [`SyntaxError`] that knows its place as a byte offset.
#[derive(Debug)]
pub(crate) struct Problem(pub(crate) usize, pub(crate) String);

impl Problem {
    fn too_deep(offset: usize) -> Self {
        Self(offset, format!("lists and maps nest more than {MAX_DEPTH} deep"))
    }

    fn repeated_key(offset: usize, key: &str) -> Self {
        Self(offset, format!("the key {key:?} is there twice; remove one"))
    }

    fn in_text(self, text: &str) -> SyntaxError {
        SyntaxError { position: Position::of(self.0, text, &Position::line_starts(text)), message: self.1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) root: Node,
    /// In YAML, its share of the text: from its `---`, if it has one, to that of the next.
    pub(crate) yaml: Option<Range<usize>>,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, SyntaxError> {
    let broken = |read: &str, encoding| {
        Problem(read.len(), format!("this is not {encoding} text; save the file as UTF-8")).in_text(read)
    };
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let mut text = String::new();
        for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
            text.push(character.map_err(|_| broken(&text, "UTF-16"))?);
        }
        if odd.is_empty() { Ok(text) } else { Err(broken(&text, "UTF-16")) }
    };
    let mut text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf_16(u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf_16(u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => return Err(broken(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]), "UTF-8")),
        },
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

pub(crate) fn documents(text: &str) -> Result<Vec<Document>, SyntaxError> {
    let read = if text.trim_start().starts_with(['{', '[']) {
        // YAML's flow style looks the same at first. If neither reads, the one that got further knows best why.
        json::documents(text).or_else(|as_json| {
            yaml::documents(text).map_err(|as_yaml| if as_yaml.0 > as_json.0 { as_yaml } else { as_json })
        })
    } else {
        yaml::documents(text)
    };
    read.map_err(|problem| problem.in_text(text))
}
