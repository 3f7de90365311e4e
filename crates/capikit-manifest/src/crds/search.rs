//! Tells without parsing which documents of a file can define a kind.
//!
//! A CRD has its group and its kind as scalars of one word. In any style of YAML or JSON, such a word stands alone
//! between line ends, quotes and punctuation, whereas a description has it among other words. Finding too much only
//! costs time, so the search asks nothing about the keys or the nesting.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use super::GroupKind;
use crate::files::helm::ascii_only;

/// The most edits by which the name of a kind may differ from one that is worth suggesting.
const MAX_EDITS: usize = 2;

/// One document of a file, or a whole file that is not cut into documents.
pub(super) struct Piece<'a> {
    pub(super) bytes: &'a [u8],
    /// The words that stand alone.
    words: HashSet<Cow<'a, str>>,
}

/// The names of the kinds to search for, by their group. A piece looks its own words up here, which takes no longer
/// if there are thousands of kinds.
pub(super) struct Wanted<'a>(HashMap<&'a str, HashSet<&'a str>>);

impl<'a> Wanted<'a> {
    pub(super) fn new(kinds: impl IntoIterator<Item = &'a GroupKind>) -> Self {
        let mut by_group = HashMap::<_, HashSet<_>>::new();
        for (group, kind) in kinds {
            by_group.entry(group.as_str()).or_default().insert(kind.as_str());
        }
        Self(by_group)
    }

    pub(super) fn has_similar(&self, group: &str, kind: &str) -> bool {
        self.0.get(group).is_some_and(|kinds| kinds.iter().any(|wanted| is_similar(kind, wanted)))
    }
}

impl Piece<'_> {
    pub(super) fn may_define(&self, wanted: &Wanted<'_>) -> bool {
        let mut of_groups = self.words().filter_map(|word| wanted.0.get(word));
        of_groups.any(|kinds| self.words().any(|word| kinds.contains(word)))
    }

    pub(super) fn may_define_similar(&self, wanted: &Wanted<'_>) -> bool {
        let capitalized = || self.words().filter(|word| word.starts_with(|first: char| first.is_ascii_uppercase()));
        let mut groups = self.words().filter(|word| wanted.0.contains_key(word));
        groups.any(|group| capitalized().any(|word| wanted.has_similar(group, word)))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(AsRef::as_ref)
    }
}

/// Whether one name may be a typo of the other. The validator makes the final, stricter judgement.
fn is_similar(name: &str, other: &str) -> bool {
    name.len().abs_diff(other.len()) <= MAX_EDITS
        && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= MAX_EDITS
}

/// Whether a file in any encoding has the words that every CRD with a schema has.
pub(super) fn mentions_crd(bytes: &[u8]) -> bool {
    is_crd_text(&as_utf_8(bytes).map_or_else(|| Cow::Owned(ascii_only(bytes)), Cow::Borrowed))
}

/// The pieces of a file that may hold CRDs.
pub(super) fn pieces(bytes: &[u8]) -> Vec<Piece<'_>> {
    let Some(text) = as_utf_8(bytes) else {
        let words = lone_words(&ascii_only(bytes)).map(|word| word.to_owned().into()).collect();
        return vec![Piece { bytes, words }];
    };
    let crds = documents(text).into_iter().filter(|document| is_crd_text(document));
    crds.map(|document| Piece { bytes: document.as_bytes(), words: lone_words(document).map(Cow::from).collect() })
        .collect()
}

/// `None` for any other encoding. UTF-16 without a byte-order mark is valid UTF-8, with a NUL in its first character.
fn as_utf_8(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|_| !bytes.iter().take(2).any(|&byte| byte == 0))
}

fn is_crd_text(text: &str) -> bool {
    text.contains("CustomResourceDefinition") && text.contains("openAPIV3Schema")
}

/// Cuts a text before each line that starts a document. YAML allows such a line nowhere else, not even in a string.
fn documents(text: &str) -> Vec<&str> {
    let (mut documents, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if line.strip_prefix("---").is_some_and(|rest| rest.starts_with([' ', '\t', '\r', '\n'])) {
            documents.push(&text[start..end]);
            start = end;
        }
        end += line.len();
    }
    documents.push(&text[start..]);
    documents
}

/// The words that have no other word beside them, apart from an anchor, a tag or the dash of a list before them.
fn lone_words(text: &str) -> impl Iterator<Item = &str> {
    let is_delimiter =
        |byte: &u8| matches!(byte, b'\n' | b'\r' | b':' | b',' | b'#' | b'"' | b'\'' | b'{' | b'}' | b'[' | b']');
    text.as_bytes().split(is_delimiter).filter_map(|between| {
        let words = between.split(u8::is_ascii_whitespace);
        let mut words = words.filter(|word| !matches!(word.first(), None | Some(b'&' | b'!' | b'-')));
        str::from_utf8(words.next().filter(|_| words.next().is_none())?).ok()
    })
}
