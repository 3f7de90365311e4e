//! Splits a file into chunks that can be converted independently, and whose new texts add up to the new file.
//!
//! A chunk is usually a document. A dump of a cluster is one large `List`, so that is split into its items: they can
//! then be converted on all cores, and without a second tree of the whole list.

use capikit_yaml::{Document, Node, Span};

use super::legacy_version::LegacyVersion;
use crate::{format::Format, lists, manifest::Manifest};

/// One unit of work.
#[derive(Clone, Copy)]
pub(super) enum Chunk<'a> {
    Document(&'a Document),
    /// One item of a `List`, with its share of the text.
    Item {
        list: &'a Document,
        item: &'a Node,
        span: Span,
    },
    /// The text around and between the items of a `List`, which is copied.
    Text(Span),
}

/// The chunks of a file, in their order.
pub(super) fn split(file: &Manifest, format: Option<Format>) -> Vec<Chunk<'_>> {
    let chunks = |document| {
        file.keeps_layout(format)
            .then(|| split_list(file, document))
            .flatten()
            .unwrap_or_else(|| vec![Chunk::Document(document)])
    };
    file.stream.documents().iter().flat_map(chunks).collect()
}

/// Splits a `List`. `None` for any other document, and for a list whose items cannot be rewritten one by one.
fn split_list<'a>(file: &Manifest, document: &'a Document) -> Option<Vec<Chunk<'a>>> {
    let items = lists::items(&document.root).filter(|_| document.root.string("kind") == Some("List"))?;
    // Aliases and placeholder lines tie an item to the text around it, and a legacy object may add documents after the
    // list.
    let needs_whole_document = !document.placeholder_lines.is_empty()
        || document.has_aliases()
        || file.objects_in(document).any(|object| LegacyVersion::of(object).is_some());
    if needs_whole_document {
        return None;
    }
    let (mut chunks, mut end) = (Vec::new(), document.span.start());
    for item in items {
        let span = file.stream.item_span(document, item)?;
        chunks.extend([Chunk::Text(Span::new(end, span.start())), Chunk::Item { list: document, item, span }]);
        end = span.end();
    }
    chunks.push(Chunk::Text(Span::new(end, document.span.end())));
    Some(chunks)
}
