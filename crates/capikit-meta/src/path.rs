//! The path of a field inside an object, as errors, findings and losses report it.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};
use serde_json::Value;

/// The place of a value in an object, in JSON's names.
///
/// As text, keys are joined by dots and an index stands in brackets. So does a key that is more than letters, digits,
/// `-` and `_`, as in `metadata.labels[example.com/zone]`. A key that has a `]` or starts with `"` is written there as a
/// JSON string. The root is the empty text. Parsing the text of a path gives the same path.
///
/// ```
/// # use capikit::FieldPath;
/// let path = FieldPath::from_iter(["spec", "files"]).join(0).join("path");
/// assert_eq!(path.to_string(), "spec.files[0].path");
///
/// let label: FieldPath = "metadata.labels[example.com/zone]".parse()?;
/// assert_eq!(label.to_json_pointer(), "/metadata/labels/example.com~1zone");
///
/// let object = capikit::from_json(r#"{"spec": {"files": [{"path": "/etc/motd"}]}}"#)?;
/// assert_eq!(path.find(&object).unwrap(), "/etc/motd");
/// # Ok::<(), Box<dyn std::error::Error>>(())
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

/// Text that is not a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "not a field path from byte {position} on; write it like spec.files[0].path or metadata.labels[example.com/zone]"
)]
pub struct ParseFieldPathError {
    position: usize,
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

    /// The path as a JSON pointer (RFC 6901), which is how a JSON patch names a place. That of the root is empty.
    pub fn to_json_pointer(&self) -> String {
        let token = |segment: &Segment| match segment {
            Segment::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Segment::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(token).collect()
    }

    /// The path and a colon, to start a message with; nothing for the root.
    #[doc(hidden)]
    pub fn as_prefix(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!("{self}: ") }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |key: &str| !key.is_empty() && key.chars().all(is_in_word);
        self.0.iter().enumerate().try_for_each(|(position, segment)| match segment {
            Segment::Key(key) if is_word(key) => write!(f, "{}{key}", if position == 0 { "" } else { "." }),
            Segment::Key(key) if key.contains(']') || key.starts_with('"') => write!(f, "[{}]", Value::from(&**key)),
            Segment::Key(key) => write!(f, "[{key}]"),
            Segment::Index(index) => write!(f, "[{index}]"),
        })
    }
}

impl FromStr for FieldPath {
    type Err = ParseFieldPathError;

    fn from_str(text: &str) -> Result<Self, ParseFieldPathError> {
        let (mut segments, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let step = match rest.strip_prefix('[') {
                Some(inside) => split_bracketed(inside),
                None if segments.is_empty() => split_word(rest),
                None => rest.strip_prefix('.').and_then(split_word),
            };
            let (segment, after) = step.ok_or(ParseFieldPathError { position: text.len() - rest.len() })?;
            segments.push(segment);
            rest = after;
        }
        Ok(Self(segments))
    }
}

/// Whether a character can be part of a key that is written without brackets.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "-_".contains(c)
}

/// The key that the text starts with, and what follows it.
fn split_word(text: &str) -> Option<(Segment, &str)> {
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    (!word.is_empty()).then(|| (word.into(), rest))
}

/// Given the text after a `[`: the index or key in the brackets, and what follows the `]`.
fn split_bracketed(text: &str) -> Option<(Segment, &str)> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let key = strings.next()?.ok()?;
        return Some((key.into(), text.get(strings.byte_offset()..)?.strip_prefix(']')?));
    }
    let (inside, rest) = text.split_once(']')?;
    let is_index = !inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit());
    Some((if is_index { Segment::Index(inside.parse().ok()?) } else { inside.into() }, rest))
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{FieldPath, ParseFieldPathError, Segment};

    /// Paths whose keys are made of the characters that mean something in a path or in a pointer.
    fn random_paths() -> impl Iterator<Item = FieldPath> {
        const PIECES: [&str; 14] = ["a", "0", "1", "-", "\u{e9}", ".", "[", "]", "\"", "\\", "/", "~", " ", "\n"];
        (0..5000).map(|seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let length = random.usize(..5);
            let segment = |_| match random.usize(..5) {
                0 => Segment::Index(random.usize(..12)),
                _ => Segment::Key((0..random.usize(..4)).map(|_| random.choice(PIECES).unwrap()).collect()),
            };
            (0..length).map(segment).collect()
        })
    }

    #[test]
    fn parsing_undoes_display() {
        for path in random_paths() {
            assert_eq!(path.to_string().parse().as_ref(), Ok(&path), "{path}");
        }
    }

    #[test]
    fn the_pointer_leads_to_the_same_place() {
        for path in random_paths() {
            let root = path.segments().iter().rev().fold(json!("here"), |inner, segment| match segment {
                Segment::Key(key) => json!({key: inner}),
                Segment::Index(index) => vec![Value::Null; *index].into_iter().chain([inner]).collect(),
            });
            assert_eq!(root.pointer(&path.to_json_pointer()), Some(&json!("here")), "{path}");
        }
    }

    #[test]
    fn only_a_key_that_would_be_ambiguous_is_quoted() {
        let path = FieldPath::from_iter(["0", "a.b", "", "c[0]", "\"d\""]).join(0);
        assert_eq!(path.to_string(), r#"0[a.b][]["c[0]"]["\"d\""][0]"#);
    }

    #[test]
    fn an_error_says_where_the_path_goes_wrong() {
        for (text, position) in [
            (".a", 0),
            ("a.", 1),
            ("a..b", 1),
            ("a.b/c", 3),
            ("a.[0]", 1),
            ("a[0", 1),
            ("a[0]b", 4),
            ("a[\"b]", 1),
            ("a[\"b\"c]", 1),
            ("a[99999999999999999999]", 1),
        ] {
            assert_eq!(text.parse::<FieldPath>(), Err(ParseFieldPathError { position }), "{text}");
        }
    }
}
