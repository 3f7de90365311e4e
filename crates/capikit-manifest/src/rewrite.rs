//! Writing a file again with some of its objects changed.

use std::borrow::Cow;

use crate::{
    Format, Manifest, Object,
    layout::{self, LINE_ENDS},
    read::{self, Document},
    tree::Node,
    write::Writer,
};

/// The text that a document has become.
pub(crate) struct Rewritten<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether it was written from the data alone although its text was to be kept.
    pub(crate) fell_back: bool,
}

impl Manifest {
    /// Offers each object of a document to `change`, which gives `None` for one that stays as it is, and may add
    /// documents to follow this one. Without a format the file's own is meant, as it is laid out.
    pub(crate) fn rewrite<'a>(
        &'a self,
        document: &'a Document,
        format: Option<Format>,
        mut change: impl FnMut(Object<'a>, &mut Vec<Node>) -> Option<Node>,
    ) -> Rewritten<'a> {
        let mut roots = Vec::new();
        let changed = self.changed(document, &document.root, &mut |object| change(object, &mut roots));
        let plain = |roots: &[Node]| {
            let (format, mut text) = (format.unwrap_or(self.format), String::new());
            let write = |root| match (self.format, format) {
                (Format::Yaml, Format::Yaml) => Writer::plain_from(&self.text, document, root),
                _ => format.tree(root),
            };
            roots.iter().filter(|root| !root.is_null()).for_each(|root| format.append(&mut text, &write(root)));
            text
        };
        let own_text = document.span.of(&self.text);
        let (text, fell_back) = match (changed, self.keeps_text(format)) {
            (None, true) => (own_text.into(), false),
            (None, false) => (plain(std::slice::from_ref(&document.root)).into(), false),
            (Some(root), keeps_text) => {
                roots.insert(0, root);
                match keeps_text.then(|| self.in_own_words(document, &roots)) {
                    Some(Some(text)) => (text.into(), false),
                    Some(None) if document.is_item && self.format == Format::Yaml => {
                        let indentation = &own_text[..layout::indentation(own_text)];
                        let item = plain(&[Node::list(roots)]);
                        (
                            String::from_iter(item.split_inclusive('\n').flat_map(|line| [indentation, line])).into(),
                            true,
                        )
                    }
                    Some(None) if self.format == Format::Yaml => {
                        // The next document may rely on this one's `...`.
                        let is_ended = layout::lines(own_text).any(|line| line.starts_with("..."));
                        (["---\n", &plain(&roots), if is_ended { "...\n" } else { "" }].concat().into(), true)
                    }
                    _ => (plain(&roots).into(), keeps_text),
                }
            }
        };
        Rewritten { text, fell_back }
    }

    /// The file that the texts of its documents make.
    pub(crate) fn join(&self, documents: impl Iterator<Item: AsRef<str>>, format: Option<Format>) -> String {
        let mut text = String::new();
        if !self.keeps_text(format) {
            documents.for_each(|document| format.unwrap_or_default().append(&mut text, document.as_ref()));
        } else if self.documents.is_empty() {
            text.push_str(&self.text);
        } else {
            documents.for_each(|document| text.push_str(document.as_ref()));
        }
        text
    }

    /// JSON that is asked for has one value on each line, however the file had it.
    pub(crate) fn keeps_text(&self, format: Option<Format>) -> bool {
        matches!((format, self.format), (None, _) | (Some(Format::Yaml), Format::Yaml))
    }

    /// The trees in the document's layout, or `None` if that text would not read back as the very same data.
    fn in_own_words(&self, document: &Document, roots: &[Node]) -> Option<String> {
        let mut text = String::new();
        Writer::rewrite(&self.text, self.format, document, roots)
            .iter()
            .for_each(|part| self.format.append(&mut text, part));

        let own_text = document.span.of(&self.text);
        let line_end = match own_text.find(LINE_ENDS).map(|end| &own_text.as_bytes()[end..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        if line_end != "\n" {
            text = text.replace('\n', line_end);
        }
        // Only JSON can be indented by tabs, and the writer has counted each as a space.
        if self.format == Format::Json && own_text.contains("\n\t") {
            let tabbed = |line: &str| "\t".repeat(layout::indentation(line)) + line.trim_start_matches([' ', '\t']);
            text = text.split_inclusive('\n').map(tabbed).collect();
        }
        let listed = (document.is_item && self.format == Format::Yaml).then(|| [Node::list(roots.to_vec())]);
        let reads_back = |text: &str| read::gives(text, self.format, listed.as_ref().map_or(roots, |list| list));
        text.shrink_to_fit();
        // A file without a last line end stays so, unless that is part of a block scalar now.
        let unended = text.strip_suffix(line_end).filter(|_| !own_text.ends_with(LINE_ENDS));
        match unended.filter(|text| reads_back(text)) {
            Some(text) => Some(text.to_owned()),
            None => reads_back(&text).then_some(text),
        }
    }

    fn changed<'a>(
        &'a self,
        document: &'a Document,
        node: &'a Node,
        change: &mut dyn FnMut(Object<'a>) -> Option<Node>,
    ) -> Option<Node> {
        let Some(items) = node.list_items() else {
            return if node.is_null() { None } else { change(Object { manifest: self, document, node }) };
        };
        let changed: Vec<_> = items.iter().map(|item| self.changed(document, item, change)).collect();
        let api_version = changed.iter().flatten().next()?.string("apiVersion")?.to_owned();

        let mut items = Some(changed.into_iter().zip(items).map(|(new, old)| new.unwrap_or_else(|| old.clone())));
        let entries = node.entries().iter().map(|entry| match items.take_if(|_| entry.key == "items") {
            Some(items) => ("items", Node { slot: entry.node.slot, ..Node::list(items) }),
            None => (&*entry.key, entry.node.clone()),
        });
        let header = node.get("kind").is_none().then(|| [("apiVersion", "v1".into()), ("kind", "List".into())]);
        let mut list = Node { slot: node.slot, ..Node::map(header.into_iter().flatten().chain(entries)) };
        // A `MachineList` has the version of its items, and a plain `List` its own.
        if list.string("kind") != Some("List") {
            list.set_string("apiVersion", &api_version);
        }
        Some(list)
    }
}
