//! Parses text into documents, each with its tree and its layout. The text itself tells whether it is YAML or JSON.

mod aliases;
mod entries;
mod go_habits;
mod hints;
mod json;
mod yaml;

use crate::{document::Document, error::Error, syntax::Syntax, tree::Node};

/// What it means if a map in YAML has a key twice. In JSON that is always an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepeatedKeys {
    /// It is an error.
    Refused,
    /// The last value counts, as it does for kubectl, and the document [lists the key](Document::repeated_keys).
    LastWins,
}

/// Parses a text, and tells which syntax it has.
pub(crate) fn documents(text: &str, repeated_keys: RepeatedKeys) -> Result<(Vec<Document>, Syntax), Error> {
    let as_yaml = || yaml::documents(text, repeated_keys).map(|documents| (documents, Syntax::Yaml));
    let read = if text.trim_start().starts_with(['{', '[']) {
        match json::documents(text) {
            Ok(documents) => Ok((documents, Syntax::Json)),
            // YAML's flow style starts as JSON does. If the text is neither, the reader that got further has the more
            // useful error.
            Err(json::Failure::NotJson(json)) => {
                as_yaml().map_err(|yaml| if yaml.offset > json.offset { yaml } else { json })
            }
            Err(json::Failure::Refused(error)) => Err(error),
        }
    } else {
        as_yaml()
    };
    read.map_err(|error| error.locate(text))
}

/// Parses a text whose syntax is known; `None` if it is not valid. [`documents`] would take YAML for JSON where the
/// text is both.
pub(crate) fn documents_as(text: &str, syntax: Syntax, repeated_keys: RepeatedKeys) -> Option<Vec<Document>> {
    match syntax {
        Syntax::Yaml => yaml::documents(text, repeated_keys).ok(),
        Syntax::Json => json::documents(text).ok(),
    }
}

impl Node {
    /// Parses one JSON value into a tree without slots. Keys keep their order, and numbers their digits.
    ///
    /// The text must be the output of a JSON writer, with no space around it: a lone scalar is not checked.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        json::tree(json).map_err(|error| error.locate(json))
    }
}
