//! The units of work. A dump is one large `List`, so that is taken item by item: on all cores, and without a second
//! tree of the whole.

use super::legacy::Release;
use crate::{
    Format, Manifest,
    layout::{self, Form, Span},
    read::Document,
    tree::Node,
};

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Document(&'a Document),
    Item(&'a Document, &'a Node, Span),
    /// What stands around and between items.
    Text(Span),
}

pub(super) fn of(file: &Manifest, format: Option<Format>) -> Vec<Piece<'_>> {
    let pieces = |document| {
        file.keeps_text(format)
            .then(|| items(file, document))
            .flatten()
            .unwrap_or_else(|| vec![Piece::Document(document)])
    };
    file.documents.iter().flat_map(pieces).collect()
}

/// `None` unless each item can be written again without a look at the rest.
fn items<'a>(file: &Manifest, document: &'a Document) -> Option<Vec<Piece<'a>>> {
    let items = document.root.list_items().filter(|_| document.root.string("kind") == Some("List"))?;
    let is_entangled = !document.placeholder_lines.is_empty()
        || document.layout.iter().any(|(_, slot)| slot.form == Form::Alias)
        || file.objects_in(document).any(|object| Release::of(object).is_some());
    if is_entangled {
        return None;
    }
    let (mut pieces, mut end) = (Vec::new(), document.span.start());
    for item in items {
        let slot = document.layout.get(item.slot).filter(|_| item.is_map())?;
        let span = match (file.format, slot.form) {
            (Format::Json, _) => slot.value,
            (_, Form::Block) => Span::new(
                layout::line_start(&file.text, slot.head.start()),
                layout::next_line(&file.text, slot.value.end()),
            ),
            _ => return None,
        };
        pieces.extend([Piece::Text(Span::new(end, span.start())), Piece::Item(document, item, span)]);
        end = span.end();
    }
    pieces.push(Piece::Text(Span::new(end, document.span.end())));
    Some(pieces)
}
