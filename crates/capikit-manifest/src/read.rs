//! From bytes to documents.

mod aliases;
mod entries;
mod json;
mod limits;
mod yaml;

pub(crate) use self::{json::tree as json_tree, limits::MAX_FILE_BYTES};
use crate::{
    Format, Position,
    layout::{Layout, SlotId, Span},
    lines::Lines,
    tree::Node,
};

/// Text that is neither YAML nor JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// Where reading stopped.
    pub position: Position,
    /// What is wrong there.
    pub message: String,
}

/// A [`SyntaxError`] that knows its place as a byte offset.
#[derive(Debug)]
pub(crate) struct Problem(pub(crate) usize, pub(crate) String);

impl Problem {
    pub(crate) fn in_text(self, text: &str) -> SyntaxError {
        SyntaxError { position: Lines::of(text).position(self.0, text), message: self.1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) root: Node,
    pub(crate) layout: Layout,
    /// Its share of the text. In YAML that runs from its `---`, if it has one, to that of the next.
    pub(crate) span: Span,
    /// The placeholders that stand for whole lines. The tree has no trace of them.
    pub(crate) placeholder_lines: Vec<Span>,
    /// Whether it is really an item of a list. In YAML its text then starts with the dash.
    pub(crate) is_item: bool,
}

impl Document {
    fn new(mut root: Node, layout: Layout, span: Span) -> Self {
        name_items(&mut root);
        Self { root, layout, span, placeholder_lines: Vec::new(), is_item: false }
    }

    /// An item of this list, which has no aliases, as a document with this share of the text.
    pub(crate) fn item(&self, item: &Node, span: Span) -> Self {
        fn renumber(node: &mut Node, root: SlotId) {
            node.slot = node.slot.map(|slot| slot.within(root));
            node.children_mut().for_each(|child| renumber(child, root));
        }

        let (mut root, id) = (item.clone(), item.slot.unwrap_or(SlotId::ROOT));
        renumber(&mut root, id);
        Self { root, layout: self.layout.only(id), span, placeholder_lines: Vec::new(), is_item: true }
    }

    pub(crate) fn slots_before_placeholder_lines(&self) -> impl Iterator<Item = SlotId> {
        self.placeholder_lines.iter().filter_map(|line| self.layout.last_before(line.start()))
    }
}

/// The items of a `MachineList` need not repeat what they are.
fn name_items(list: &mut Node) -> Option<()> {
    let kind = list.string("kind")?.strip_suffix("List").filter(|kind| !kind.is_empty())?;
    let header = Node::map([("apiVersion", list.string("apiVersion")?.into()), ("kind", kind.into())]);
    let is_unnamed = |item: &Node| item.is_map() && header.entries().iter().all(|entry| item.get(&entry.key).is_none());
    for item in list.get_mut("items").filter(|items| items.is_list())?.children_mut().filter(|item| is_unnamed(item)) {
        item.entries_mut().edit(|entries| _ = entries.splice(..0, header.entries().iter().cloned()));
    }
    Some(())
}

/// Whether a text that was written in a format gives these trees. YAML may well turn out to be JSON too.
pub(crate) fn gives(text: &str, format: Format, roots: &[Node]) -> bool {
    let documents = match format {
        Format::Yaml => yaml::documents(text).ok(),
        Format::Json => json::documents(text).ok(),
    };
    documents.is_some_and(|documents| documents.iter().map(|document| &document.root).eq(roots))
}

/// The documents of a text, and the format that they turn out to have.
pub(crate) fn documents(text: &str) -> Result<(Vec<Document>, Format), SyntaxError> {
    let as_yaml = || yaml::documents(text).map(|documents| (documents, Format::Yaml));
    let read = if text.trim_start().starts_with(['{', '[']) {
        match json::documents(text) {
            Ok(documents) => Ok((documents, Format::Json)),
            // YAML's flow style looks the same at first. If neither reads, the one that got further knows best why.
            Err(json::Fault::Syntax(json)) => as_yaml().map_err(|yaml| if yaml.0 > json.0 { yaml } else { json }),
            Err(json::Fault::Content(problem)) => Err(problem),
        }
    } else {
        as_yaml()
    };
    read.map_err(|problem| problem.in_text(text))
}
