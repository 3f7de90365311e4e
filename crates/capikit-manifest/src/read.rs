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

    pub(crate) fn in_text(self, text: &str) -> SyntaxError {
        SyntaxError { position: Position::of(self.0, text, &Position::line_starts(text)), message: self.1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) root: Node,
    /// In YAML, its share of the text: from its `---`, if it has one, to that of the next.
    pub(crate) yaml: Option<Range<usize>>,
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
