//! A parsed text. Bytes come in, and out come its documents and the means to find places in the text.

use std::borrow::Cow;

use crate::{
    document::Document,
    encoding::{self, Encoding},
    error::Error,
    layout::Notation,
    limits::MAX_BYTES,
    line_index::{LineIndex, Location},
    lines,
    read::{self, RepeatedKeys},
    span::Span,
    syntax::Syntax,
    tree::Node,
};

/// A text of YAML documents or JSON values, together with what was parsed from it.
#[derive(Clone, Debug)]
pub struct Stream {
    text: String,
    documents: Vec<Document>,
    syntax: Syntax,
    encoding: Encoding,
    lines: LineIndex,
    add_implied: fn(&mut Node),
    repeated_keys: RepeatedKeys,
}

impl Stream {
    /// Decodes and parses UTF-8, or UTF-16 that has a byte-order mark.
    ///
    /// # Errors
    ///
    /// The first place at which the bytes are neither YAML nor JSON. A key that a map has twice is an error too, and so
    /// is a text beyond the limits on size, nesting and aliases.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_with(bytes, |_| ())
    }

    /// Like [`Self::parse`], and lets `add_implied` add data to each document's root that the text only implies.
    ///
    /// The stream keeps the function, because [`Self::rewrite`] checks its output by reading it in the same way.
    pub fn parse_with(bytes: &[u8], add_implied: fn(&mut Node)) -> Result<Self, Error> {
        Self::parse_as(bytes, add_implied, RepeatedKeys::Refused)
    }

    /// Like [`Self::parse_with`], with a choice of what a repeated key in YAML means.
    pub fn parse_as(bytes: &[u8], add_implied: fn(&mut Node), repeated_keys: RepeatedKeys) -> Result<Self, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::too_large());
        }
        let (text, encoding) = encoding::decode(bytes)?;
        let (mut documents, syntax) = read::documents(&text, repeated_keys)?;
        documents.iter_mut().for_each(|document| add_implied(&mut document.root));
        documents.shrink_to_fit();
        Ok(Self { documents, syntax, encoding, lines: LineIndex::of(&text), text, add_implied, repeated_keys })
    }

    /// The decoded text, without a byte-order mark. All spans and offsets refer to it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The documents in their order, empty ones included.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The document that has the byte at an offset.
    pub fn document_at(&self, offset: usize) -> Option<&Document> {
        self.documents[..self.documents.partition_point(|document| document.span.start() <= offset)].last()
    }

    /// Whether the text is YAML or JSON.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Encodes a text as this stream was encoded, with a byte-order mark if the stream had one.
    pub fn encode<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        self.encoding.encode(text)
    }

    /// The line and the column of an offset.
    pub fn location(&self, offset: usize) -> Location {
        self.lines.location(offset, &self.text)
    }

    /// The line that an offset is in, as the part before the offset and the rest.
    pub fn split_line_at(&self, offset: usize) -> (&str, &str) {
        let (start, line) = self.lines.line(self.location(offset).line, &self.text).unwrap_or_default();
        line.split_at(line.floor_char_boundary(offset - start))
    }

    /// The text of a map that is an item of a list, for [`Document::item`]. In YAML these are whole lines, from the
    /// dash on. `None` if the item is no map, or is YAML in flow style, which may share its lines with other items.
    pub fn item_span(&self, document: &Document, item: &Node) -> Option<Span> {
        let slot = document.layout.get(item.slot).filter(|_| item.is_map())?;
        match (self.syntax, slot.notation) {
            (Syntax::Json, _) => Some(slot.value),
            (Syntax::Yaml, Notation::Block) => Some(Span::new(
                lines::line_start(&self.text, slot.head.start()),
                lines::next_line(&self.text, slot.value.end()),
            )),
            (Syntax::Yaml, _) => None,
        }
    }

    /// Whether another text, read as this stream was, gives exactly these trees.
    pub(crate) fn reads_back(&self, text: &str, roots: &[Node]) -> bool {
        read::documents_as(text, self.syntax, self.repeated_keys).is_some_and(|mut documents| {
            documents.iter_mut().for_each(|document| (self.add_implied)(&mut document.root));
            documents.iter().map(|document| &document.root).eq(roots)
        })
    }
}
