//! One document of a stream: its data, and where that data stands in the text.

use compact_str::CompactString;

use crate::{
    kubectl::Difference,
    layout::{Layout, Notation, SlotId},
    span::Span,
    tree::Node,
};

/// A YAML document, or one JSON value of a stream.
#[derive(Clone, Debug)]
pub struct Document {
    /// The data, with aliases and merge keys resolved. It is `null` for an empty document.
    pub root: Node,
    /// The slots that the nodes of `root` refer to.
    pub layout: Layout,
    /// The document's share of the text. In YAML that runs from its `---`, if it has one, to that of the next document.
    pub span: Span,
    /// The placeholders that stand for whole lines. They are not in the tree.
    pub placeholder_lines: Vec<Span>,
    /// The keys that a map has twice. Only [`RepeatedKeys::LastWins`](crate::RepeatedKeys::LastWins) allows any.
    pub repeated_keys: Vec<RepeatedKey>,
    /// The merge keys that kubectl refuses or that replace a value. Only the reader sees what they merge.
    pub(crate) merge_differences: Vec<Difference>,
    /// Whether the document was made by [`Self::item`]. In YAML its text then starts with the item's dash.
    pub(crate) is_item: bool,
}

/// A key that its map has already.
#[derive(Clone, Debug)]
pub struct RepeatedKey {
    /// The key as data.
    pub key: CompactString,
    /// How many lists and maps are around the key's map.
    pub depth: usize,
}

impl Document {
    pub(crate) fn new(root: Node, layout: Layout, span: Span) -> Self {
        Self {
            root,
            layout,
            span,
            placeholder_lines: Vec::new(),
            repeated_keys: Vec::new(),
            merge_differences: Vec::new(),
            is_item: false,
        }
    }

    /// Makes a document of one list item of this document, so that the item can be rewritten by itself.
    ///
    /// `span` comes from [`Stream::item_span`](crate::Stream::item_span). This document must have no aliases.
    pub fn item(&self, item: &Node, span: Span) -> Self {
        fn renumber(node: &mut Node, root: SlotId) {
            node.slot = node.slot.map(|slot| slot.relative_to(root));
            node.children_mut().for_each(|child| renumber(child, root));
        }

        let (mut root, id) = (item.clone(), item.slot.unwrap_or(SlotId::ROOT));
        renumber(&mut root, id);
        Self { is_item: true, ..Self::new(root, self.layout.subtree(id), span) }
    }

    /// Whether any value is written as an alias, and so depends on another part of the text.
    pub fn has_aliases(&self) -> bool {
        self.layout.iter().any(|(_, slot)| slot.notation == Notation::Alias)
    }

    /// The last slot before each of the [placeholder lines](Self::placeholder_lines), in ascending order.
    pub fn slots_before_placeholder_lines(&self) -> impl Iterator<Item = SlotId> {
        self.placeholder_lines.iter().filter_map(|line| self.layout.last_before(line.start()))
    }
}
