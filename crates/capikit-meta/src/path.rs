//! The path of a field inside an object, as errors, findings and losses report it.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

/// The place of a value in an object, in JSON's names.
///
/// ```
/// # use capikit_meta::FieldPath;
/// let path = FieldPath::from_iter(["spec", "files"]).join(0).join("path");
/// assert_eq!(path.to_string(), "spec.files[0].path");
///
/// let object = serde_json::json!({"spec": {"files": [{"path": "/etc/motd"}]}});
/// assert_eq!(path.find(&object).unwrap(), "/etc/motd");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath(Vec<Segment>);

/// One step of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    /// Into a field of an object, or an entry of a map.
    Key(String),
    /// Into an item of a list.
    Index(usize),
}

impl FieldPath {
    /// The path one step further down.
    #[must_use]
    pub fn join(&self, segment: impl Into<Segment>) -> Self {
        self.join_all([segment])
    }

    /// The path several steps further down.
    #[must_use]
    pub fn join_all(&self, segments: impl IntoIterator<Item: Into<Segment>>) -> Self {
        self.0.iter().cloned().chain(segments.into_iter().map(Into::into)).collect()
    }

    /// The path one step further up; `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, parent)| Self(parent.to_vec()))
    }

    /// The steps from the root of the object; none for the root itself.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// What the path leads to in a value.
    pub fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, segment| match segment {
            Segment::Key(key) => value.get(key),
            Segment::Index(index) => value.get(index),
        })
    }

    /// Whether this is `parent`, or a place inside it.
    pub fn starts_with(&self, parent: &Self) -> bool {
        self.0.starts_with(&parent.0)
    }

    /// The path and a colon, to start a message with; nothing for the root.
    pub(crate) fn as_prefix(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!("{self}: ") }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        self.0.iter().enumerate().try_for_each(|(position, segment)| match segment {
            Segment::Key(key) if is_word(key) => write!(f, "{}{key}", if position == 0 { "" } else { "." }),
            Segment::Key(key) => write!(f, "[{key}]"),
            Segment::Index(index) => write!(f, "[{index}]"),
        })
    }
}

impl Serialize for FieldPath {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<S: Into<Segment>> FromIterator<S> for FieldPath {
    fn from_iter<I: IntoIterator<Item = S>>(segments: I) -> Self {
        Self(segments.into_iter().map(Into::into).collect())
    }
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<String> for Segment {
    fn from(key: String) -> Self {
        Self::Key(key)
    }
}

impl From<&Self> for Segment {
    fn from(segment: &Self) -> Self {
        segment.clone()
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}
