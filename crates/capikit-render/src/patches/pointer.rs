//! The operations of a JSON patch, as Go's evanphx/json-patch v5 applies them.
//!
//! It is more lenient than RFC 6902, and so than the json-patch crate: an index can have a sign and leading zeros, a
//! negative one counts from the end, and a `~` needs no digit after it.

use std::{fmt, mem};

use serde_json::Value;

use crate::json::type_in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Add,
    Replace,
    Remove,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "add",
            Self::Replace => "replace",
            Self::Remove => "remove",
        })
    }
}

/// The `path` of an operation.
pub(crate) struct Pointer {
    text: String,
    /// The keys and indexes, unescaped.
    pub(crate) tokens: Vec<String>,
}

/// What an operation did.
pub(crate) struct Applied {
    /// The value that is no longer in the document.
    pub(crate) old: Option<Value>,
    /// The index at which an item was added to a list.
    pub(crate) inserted_at: Option<usize>,
    /// How many items of a list had to move.
    pub(crate) shifted: usize,
}

/// Why an operation does not apply. Each has the part of the pointer at which it fails.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PointerError {
    #[error("{0} does not exist, and an operation creates no parents; add that first, or put it in the template")]
    NoParent(String),
    #[error("{0} does not exist")]
    NoField(String),
    #[error("{0} is {1}, which has no fields")]
    Scalar(String, &'static str),
    #[error("{0} is a list of {1} items, and what follows is no index into it")]
    BadIndex(String, usize),
}

impl PointerError {
    /// Whether a default of a schema could have made the operation apply.
    pub(crate) fn is_absence(&self) -> bool {
        matches!(self, Self::NoParent(_) | Self::NoField(_))
    }
}

impl Pointer {
    pub(crate) fn new(text: &str) -> Self {
        let tokens = text.split('/').skip(1).map(|token| token.replace("~1", "/").replace("~0", "~"));
        Self { text: text.to_owned(), tokens: tokens.collect() }
    }

    /// Whether it leads to something inside of `spec`.
    pub(crate) fn is_inside_spec(&self) -> bool {
        matches!(&self.tokens[..], [first, _, ..] if first == "spec")
    }

    /// The value that it leads to.
    pub(crate) fn find<'a>(&self, document: &'a mut Value) -> Result<&'a mut Value, PointerError> {
        self.descend(document, self.tokens.len())
    }

    /// `value` is ignored for [`Action::Remove`].
    pub(crate) fn apply(&self, action: Action, value: Value, document: &mut Value) -> Result<Applied, PointerError> {
        let in_place = |old| Applied { old, inserted_at: None, shifted: 0 };
        let Some((last, parents)) = self.tokens.split_last() else {
            return Ok(in_place(Some(mem::replace(document, value))));
        };
        let parent = || self.prefix(parents.len());
        match self.descend(document, parents.len())? {
            Value::Object(fields) => match action {
                Action::Replace | Action::Remove if !fields.contains_key(last) => {
                    Err(PointerError::NoField(self.text.clone()))
                }
                Action::Add | Action::Replace => Ok(in_place(fields.insert(last.clone(), value))),
                Action::Remove => Ok(in_place(fields.remove(last))),
            },
            Value::Array(items) => {
                let length = items.len();
                let index = match action {
                    Action::Add if last == "-" => Some(length),
                    Action::Add => index(last, length + 1),
                    Action::Replace | Action::Remove => index(last, length),
                };
                let index = index.ok_or_else(|| PointerError::BadIndex(parent(), length))?;
                Ok(match action {
                    Action::Add => {
                        items.insert(index, value);
                        Applied { old: None, inserted_at: Some(index), shifted: length - index }
                    }
                    Action::Replace => in_place(Some(mem::replace(&mut items[index], value))),
                    Action::Remove => Applied { shifted: length - index, ..in_place(Some(items.remove(index))) },
                })
            }
            scalar => Err(PointerError::Scalar(parent(), type_in_words(scalar))),
        }
    }

    /// The value after the first `count` tokens.
    fn descend<'a>(&self, document: &'a mut Value, count: usize) -> Result<&'a mut Value, PointerError> {
        self.tokens.iter().take(count).enumerate().try_fold(document, |value, (depth, token)| match value {
            Value::Object(fields) => {
                fields.get_mut(token).ok_or_else(|| PointerError::NoParent(self.prefix(depth + 1)))
            }
            Value::Array(items) => {
                let length = items.len();
                let item = index(token, length).and_then(|index| items.get_mut(index));
                item.ok_or_else(|| PointerError::BadIndex(self.prefix(depth), length))
            }
            scalar => Err(PointerError::Scalar(self.prefix(depth), type_in_words(scalar))),
        })
    }

    /// The text of the first `count` tokens.
    fn prefix(&self, count: usize) -> String {
        Vec::from_iter(self.text.split('/').take(count + 1)).join("/")
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The index that a token names among `length` places.
fn index(token: &str, length: usize) -> Option<usize> {
    let number = token.parse::<isize>().ok()?;
    let index = if number < 0 { length.checked_add_signed(number)? } else { number.unsigned_abs() };
    (index < length).then_some(index)
}
