//! Checks where documents start. kubectl cuts a file at the lines that start with `---` before it parses anything,
//! knows only the line feed as the end of such a line, and reads only the first document of each piece.

use super::{Cause, Differences};
use crate::{document::Document, layout::SlotId, tree::Node};

const SEPARATOR: &str = "---";

/// go-yaml limits aliases only in a document with more keys and values than this.
const FEW_NODES: usize = 1000;
/// How many keys and values a larger document may have for each that is written.
const MAX_ALIAS_GROWTH: usize = 100;

pub(super) fn check(text: &str, documents: &[Document], found: &mut Differences) {
    let starts_line = |offset: usize| offset == 0 || text[..offset].ends_with('\n');
    let separators = text.match_indices(SEPARATOR).map(|(offset, _)| offset).filter(|&offset| starts_line(offset));
    let separators = Vec::from_iter(separators);
    for &offset in &separators {
        let rest = text[offset + SEPARATOR.len()..].split('\n').next().unwrap_or_default();
        if !rest.trim().is_empty() && !rest.trim_start().starts_with('#') {
            let is_next_line = rest.trim_start_matches([' ', '\t']).starts_with('\r');
            found.add(
                offset,
                if is_next_line { Cause::CarriageReturnAfterSeparator } else { Cause::TextAfterSeparator },
            );
        }
    }

    let mut previous_piece = None;
    for document in documents {
        let start = document.layout[SlotId::ROOT].value.start();
        let piece = separators.partition_point(|&separator| separator <= start);
        if previous_piece.replace(piece) == Some(piece) && !document.root.is_null() {
            found.add(start, Cause::IgnoredDocument);
        }
        if document.has_aliases() && has_excessive_aliases(document) {
            found.add(start, Cause::ExcessiveAliases);
        }
    }
}

fn has_excessive_aliases(document: &Document) -> bool {
    let mut expanded = 0;
    document.root.walk(&mut |node: &Node| expanded += 1 + node.entries().len());
    let keys = document.layout.iter().filter(|(_, slot)| slot.has_key()).count();
    expanded > FEW_NODES && expanded / MAX_ALIAS_GROWTH > document.layout.len() + keys
}
