//! Writes trees as text. YAML crates round numbers and drop comments on the way, so this writer is our own.
//!
//! The writer walks the new tree, not the old text. For each node it asks the node's slot what the old text had there,
//! and so comments and quotes follow a value wherever it moves:
//!
//! ```text
//! spec:                                     spec:
//!   # the new ones have larger disks          deletion:
//!   deletePolicy: 'Oldest'          ->          # the new ones have larger disks
//!                                               order: 'Oldest'
//! ```
//!
//! Here `order` has the slot of `deletePolicy`. `deletion` has no slot, so it is indented as the rest of the document
//! is.
//!
//! | Stage | Modules |
//! | --- | --- |
//! | Learn from the old text | `original`, `style`, `unquoted` |
//! | Give each comment to a slot that is still in use | `comments`, `comment_scan`, `orphans` |
//! | Write the tree | `writer` holds the state; `block`, `flow`, `inline`, `anchors` and `strings` do the writing |

mod anchors;
mod block;
mod comment_scan;
mod comments;
mod flow;
mod inline;
mod json;
mod original;
mod orphans;
mod strings;
mod style;
mod unquoted;
mod writer;

use std::mem;

use self::{
    comments::{Comments, SlotComments},
    original::Original,
    unquoted::UnquotedPlaceholders,
    writer::Writer,
};
use crate::{document::Document, layout::Layout, syntax::Syntax, tree::Node};

impl Syntax {
    /// Writes a tree as one document, from its data alone and with a final line break: YAML in block style, or JSON on
    /// one line. Every string stays a string, even if it looks like a placeholder.
    pub fn write(self, root: &Node) -> String {
        match self {
            Self::Json => root.to_json() + "\n",
            Self::Yaml => block_style(root, UnquotedPlaceholders::default()),
        }
    }
}

/// Writes a tree that came from a document as YAML in block style. Of the old text it keeps only this: placeholders
/// that stood unquoted stay so.
pub(crate) fn without_layout(text: &str, document: &Document, root: &Node) -> String {
    block_style(root, UnquotedPlaceholders::of(&Original::new(text, &document.layout, &document.root)))
}

fn block_style(root: &Node, unquoted: UnquotedPlaceholders<'_>) -> String {
    let layout = Layout::default();
    let writer = Writer::new(Original::new("", &layout, root), Syntax::Yaml, Comments::default());
    Writer { unquoted, ..writer }.write_document(root)
}

/// Writes trees in the layout of the document that they came from, and returns a text for each. The first tree replaces
/// the document, and the others were split off from it.
pub(crate) fn in_layout(text: &str, syntax: Syntax, document: &Document, roots: &[Node]) -> Vec<String> {
    let original = Original::new(text, &document.layout, &document.root);
    let mut comments = comment_scan::scan(&original, document.span);
    orphans::reassign(&mut comments, &original, roots);

    let mut writer = Writer::new(original, syntax, comments);
    writer.copy_text(writer.comments.prologue, 0);
    let mut texts: Vec<_> = roots.iter().map(|root| writer.write_document(root)).collect();

    // Comments that have not been written by now go to the end of the first document, so that none is lost.
    let unwritten = writer.comments.slots.iter_mut().flat_map(SlotComments::take_all).filter(|line| !line.is_blank());
    let last_lines: Vec<_> = unwritten.chain(mem::take(&mut writer.comments.epilogue)).collect();
    writer.write_comment_lines(&last_lines, 0);
    if let Some(first) = texts.first_mut() {
        *first += &writer.out;
    }
    texts
}
