//! Writes a file again with some of its objects changed. This module finds the objects, also inside lists, and
//! `capikit_yaml` writes the text.

use capikit_yaml::{Document, Node, Rewritten};

use crate::{
    format::Format,
    lists,
    manifest::{Manifest, Object},
};

impl Manifest {
    /// Calls `change` on each object of a document, and writes the document with the results.
    ///
    /// `change` returns `None` for an object that stays as it is. It may push further documents, which are written
    /// after this one. Without a `format`, the file keeps its own format and layout.
    pub(crate) fn rewrite<'a>(
        &'a self,
        document: &'a Document,
        format: Option<Format>,
        mut change: impl FnMut(Object<'a>, &mut Vec<Node>) -> Option<Node>,
    ) -> Rewritten<'a> {
        let mut extra_documents = Vec::new();
        let root = self.change_objects(document, &document.root, &mut |object| change(object, &mut extra_documents));
        let new_roots = root.map(|root| [root].into_iter().chain(extra_documents).collect());
        self.stream.rewrite(document, new_roots, format.map(Format::syntax))
    }

    /// Joins the rewritten texts of all documents into the text of the file.
    pub(crate) fn join(&self, documents: impl Iterator<Item: AsRef<str>>, format: Option<Format>) -> String {
        self.stream.join(documents, format.map(Format::syntax))
    }

    /// Whether comments and layout survive when the file is written in this format.
    pub(crate) fn keeps_layout(&self, format: Option<Format>) -> bool {
        self.stream.keeps_layout(format.map(Format::syntax))
    }

    /// Applies `change` to an object, or to each object in a list. `None` if nothing changes.
    fn change_objects<'a>(
        &'a self,
        document: &'a Document,
        node: &'a Node,
        change: &mut dyn FnMut(Object<'a>) -> Option<Node>,
    ) -> Option<Node> {
        let Some(items) = lists::items(node) else {
            return if node.is_null() { None } else { change(Object { manifest: self, document, node }) };
        };
        let changed: Vec<_> = items.iter().map(|item| self.change_objects(document, item, change)).collect();
        let api_version = changed.iter().flatten().next()?.string("apiVersion")?.to_owned();
        let new_items = changed.into_iter().zip(items).map(|(new, old)| new.unwrap_or_else(|| old.clone()));
        Some(lists::with_items(node, new_items, &api_version))
    }
}
