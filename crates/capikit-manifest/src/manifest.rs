//! A parsed file, and the Kubernetes objects in it.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use capikit_machinery::limits::MAX_OBJECT_BYTES;
use capikit_meta::FieldPath;
use capikit_yaml::{Document, Node, Slot, SlotId, Stream, Value, fill::SourceMap};

use crate::{lists, position::Position, syntax_error::SyntaxError, template::Unfilled};

/// The most characters that are shown of a kind or a name. No valid name is longer.
pub(crate) const MAX_SHOWN: usize = 253;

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
#[derive(Clone)]
pub struct Manifest {
    pub(crate) stream: Stream,
    path: Option<PathBuf>,
    /// Leads from the stream's text back to the file, if placeholders were filled in.
    pub(crate) source_map: Option<Box<SourceMap>>,
    /// Known from filling in, or else worked out on first use, which a migration never makes.
    pub(crate) unfilled: OnceLock<Unfilled>,
}

/// Leaves out the text, which may hold Secrets and the values of placeholders.
impl fmt::Debug for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = Vec::from_iter(self.objects());
        f.debug_struct("Manifest").field("path", &self.path).field("objects", &objects).finish_non_exhaustive()
    }
}

impl Manifest {
    /// Reads YAML documents, or JSON values one after another, from UTF-8, or from UTF-16 with a byte-order mark.
    ///
    /// # Errors
    ///
    /// The first place at which the bytes are neither. A key that a map has twice is an error too, and so is a file or
    /// an object beyond the limits on size, nesting and aliases.
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        Self::from_stream(Stream::parse_with(bytes, lists::add_item_headers).map_err(SyntaxError::new)?)
    }

    /// Fails if an object is larger than a cluster stores.
    pub(crate) fn from_stream(stream: Stream) -> Result<Self, SyntaxError> {
        let manifest = Self { stream, path: None, source_map: None, unfilled: OnceLock::new() };
        if let Some(object) = manifest.objects().find(|object| json_length(object.node) > MAX_OBJECT_BYTES) {
            let message = format!("this object has more than {} MiB, which no cluster stores", MAX_OBJECT_BYTES >> 20);
            return Err(SyntaxError { position: object.position_of(None), message });
        }
        Ok(manifest)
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
        self.stream.documents().iter().flat_map(|document| self.objects_in(document))
    }

    /// The objects of one document, in their order. Lists may be nested.
    pub(crate) fn objects_in<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = Object<'a>> {
        let mut pending = vec![&document.root];
        let nodes = std::iter::from_fn(move || {
            loop {
                let node = pending.pop()?;
                match lists::items(node) {
                    Some(items) => pending.extend(items.iter().rev()),
                    None if node.is_null() => {}
                    None => return Some(node),
                }
            }
        });
        nodes.map(move |node| Object { manifest: self, document, node })
    }

    /// The place in the file for an offset in [`Self::text`].
    pub(crate) fn position(&self, offset: usize) -> Position {
        Position::new(self.source_map.as_ref().map_or_else(|| self.stream.location(offset), |map| map.location(offset)))
    }

    /// The text that was parsed, which all offsets refer to. It has the values of placeholders, if those were filled
    /// in.
    pub(crate) fn text(&self) -> &str {
        self.stream.text()
    }
}

/// About the length that a node has as JSON on one line.
fn json_length(node: &Node) -> usize {
    let own = match &node.value {
        Value::Null | Value::Bool(_) => "null,".len(),
        Value::Number(digits) => digits.len() + ",".len(),
        Value::String(text) => text.len() + "\"\",".len(),
        _ => node.entries().iter().map(|entry| entry.key.len() + "\"\":".len()).sum::<usize>() + "{}".len(),
    };
    own + node.children().map(json_length).sum::<usize>()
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
        self.node.to_json()
    }

    /// The object as data. A number beyond the range of a float becomes `null`.
    pub fn to_value(&self) -> serde_json::Value {
        self.node.to_value()
    }

    /// Where a field is written; for one that is missing, where its nearest parent is.
    pub fn position(&self, path: &FieldPath) -> Position {
        self.position_of(self.node.nearest_slot(path.segments()))
    }

    /// Where a slot is written; for `None`, where the object itself is.
    pub(crate) fn position_of(&self, slot: Option<SlotId>) -> Position {
        self.manifest.position(self.offset(slot))
    }

    /// Like [`Self::position_of`], as a byte offset in the file's text.
    pub(crate) fn offset(&self, slot: Option<SlotId>) -> usize {
        self.document.layout.get(slot.or(self.node.slot)).map_or(self.document.span.start(), Slot::offset)
    }
}

impl fmt::Display for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each note repeats the kind and the name, so overlong ones are cut short.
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
