//! From bytes to documents.

mod aliases;
mod entries;
mod json;
mod yaml;

pub(crate) use self::json::tree as json_tree;
use crate::{
    Format, Position,
    layout::{Layout, SlotId, Span},
    tree::Node,
};

/// How deep lists and maps may nest. It is serde_json's limit, and far above that of any real object.
const MAX_DEPTH: usize = 127;

/// The most bytes of text that a file may have.
const MAX_SIZE: usize = 512 << 20;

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
    fn too_deep(offset: usize) -> Self {
        Self(offset, format!("lists and maps nest more than {MAX_DEPTH} deep"))
    }

    pub(crate) fn in_text(self, text: &str) -> SyntaxError {
        SyntaxError { position: Position::of(self.0, text, &Position::line_starts(text)), message: self.1 }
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
}

impl Document {
    fn new(mut root: Node, layout: Layout, span: Span) -> Self {
        name_items(&mut root);
        Self { root, layout, span, placeholder_lines: Vec::new() }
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
        item.entries_mut().splice(..0, header.entries().iter().cloned());
    }
    Some(())
}

/// The documents of a text, and the format that they turn out to have.
pub(crate) fn documents(text: &str) -> Result<(Vec<Document>, Format), SyntaxError> {
    let as_yaml = || yaml::documents(text).map(|documents| (documents, Format::Yaml));
    let read = if text.len() > MAX_SIZE {
        Err(Problem(0, format!("the file has more than {} MiB; split it", MAX_SIZE >> 20)))
    } else if text.trim_start().starts_with(['{', '[']) {
        // YAML's flow style looks the same at first. If neither reads, the one that got further knows best why.
        let as_json = json::documents(text).map(|documents| (documents, Format::Json));
        as_json.or_else(|json| as_yaml().map_err(|yaml| if yaml.0 > json.0 { yaml } else { json }))
    } else {
        as_yaml()
    };
    read.map_err(|problem| problem.in_text(text))
}
