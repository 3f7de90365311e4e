//! A parsed file, and the objects in it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use capikit_meta::FieldPath;

use crate::{
    encoding::{self, Encoding},
    layout::{Slot, SlotId},
    lines::Lines,
    read::{self, Document, MAX_FILE_BYTES, Problem, SyntaxError},
    tree::Node,
    write::{self, Format},
};

/// No valid name is longer.
const MAX_SHOWN: usize = 253;

/// The documents of one file.
///
/// ```
/// let manifest = capikit::manifest::Manifest::parse(b"kind: Secret\n---\nkind: Cluster\nmetadata: {name: edge}\n")?;
/// let cluster = manifest.objects().last().unwrap();
///
/// assert_eq!(cluster.name(), Some("edge"));
/// assert_eq!(cluster.position(&["metadata", "name"].into_iter().collect()).line, 4);
/// # Ok::<(), capikit::manifest::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(crate) text: String,
    pub(crate) documents: Vec<Document>,
    pub(crate) format: Format,
    pub(crate) encoding: Encoding,
    lines: Lines,
    path: Option<PathBuf>,
}

impl Manifest {
    /// Reads YAML documents, or JSON values one after another, from UTF-8 or UTF-16.
    ///
    /// # Errors
    ///
    /// The first place at which the bytes are neither. A key that a map has twice is an error too, and so is a file or
    /// an object beyond the limits on size, nesting and aliases.
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Problem::too_large().in_text(""));
        }
        let (text, encoding) = encoding::decode(bytes)?;
        let (documents, format) = read::documents(&text)?;
        let manifest = Self { documents, format, encoding, lines: Lines::of(&text), text, path: None };
        let too_large = manifest.objects().find(|object| object.node.is_too_large()).map(|object| object.offset(None));
        match too_large {
            Some(offset) => Err(Problem::too_large_an_object(offset).in_text(&manifest.text)),
            None => Ok(manifest),
        }
    }

    /// Says where the file is, so that a kustomization can be told from other files, and its patches found.
    #[must_use]
    pub fn with_path(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Where the file is, if that is known.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Each document that is not empty; for a `List` of any kind, its items.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.documents.iter().flat_map(|document| self.objects_in(document))
    }

    pub(crate) fn objects_in<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = Object<'a>> {
        let mut pending = vec![&document.root];
        let nodes = std::iter::from_fn(move || {
            loop {
                let node = pending.pop()?;
                match node.list_items() {
                    Some(items) => pending.extend(items.iter().rev()),
                    None if node.is_null() => {}
                    None => return Some(node),
                }
            }
        });
        nodes.map(move |node| Object { manifest: self, document, node })
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        self.lines.position(offset, &self.text)
    }

    /// The position of an offset, and its line before and after it.
    pub(crate) fn around(&self, offset: usize) -> (Position, &str, &str) {
        let position = self.position(offset);
        let (start, line) = self.lines.line(position.line, &self.text).unwrap_or_default();
        let (before, after) = line.split_at(line.floor_char_boundary(offset - start));
        (position, before, after)
    }
}

/// One object of a [`Manifest`]. It displays as its kind and name.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub(crate) manifest: &'a Manifest,
    pub(crate) document: &'a Document,
    pub(crate) node: &'a Node,
}

impl<'a> Object<'a> {
    /// Its `apiVersion`, if that is a string.
    pub fn api_version(&self) -> Option<&'a str> {
        self.node.string("apiVersion")
    }

    /// Its `metadata.name`, if that is a string.
    pub fn name(&self) -> Option<&'a str> {
        self.node.get("metadata")?.string("name")
    }

    /// Its `metadata.namespace`, if that is a string.
    pub fn namespace(&self) -> Option<&'a str> {
        self.node.get("metadata")?.string("namespace")
    }

    /// Its `kind`, if that is a string.
    pub fn kind(&self) -> Option<&'a str> {
        self.node.string("kind")
    }

    /// The object on one line, with its keys in their order and its numbers as they were written.
    pub fn to_json(&self) -> String {
        write::json(self.node)
    }

    /// The object as data. A number beyond the range of a float becomes `null`.
    pub fn to_value(&self) -> serde_json::Value {
        self.node.to_value()
    }

    /// Where a field is written; for one that is missing, where its nearest parent is.
    pub fn position(&self, path: &FieldPath) -> Position {
        self.position_of(self.node.locate(path.segments()))
    }

    pub(crate) fn position_of(&self, slot: Option<SlotId>) -> Position {
        self.manifest.position(self.offset(slot))
    }

    pub(crate) fn offset(&self, slot: Option<SlotId>) -> usize {
        self.document.layout.get(slot.or(self.node.slot)).map_or(self.document.span.start(), Slot::offset)
    }
}

impl fmt::Display for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each note repeats them, so they are cut short.
        write!(f, "{:.MAX_SHOWN$}", self.kind().unwrap_or("document"))?;
        self.name().map_or(Ok(()), |name| write!(f, " {name:.MAX_SHOWN$}"))
    }
}

/// Objects hold secrets, so this shows no more than `Display` does.
impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Object({self})")
    }
}

/// A place in a file. It displays as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
