//! Writes the documents of a stream again after their trees have changed.
//!
//! The writer keeps as much of the old text as it can. Its output is then parsed again, and if that does not give
//! exactly the wanted data, the document is written from its data alone. A mistake in keeping the layout can therefore
//! cost comments, but never change data.

use std::{borrow::Cow, slice};

use crate::{
    document::Document,
    lines::{self, LINE_ENDS},
    stream::Stream,
    syntax::Syntax,
    tree::Node,
    write,
};

/// The new text of a document.
#[derive(Debug)]
pub struct Rewritten<'a> {
    /// The text, which is borrowed from the stream exactly if the document was left untouched.
    pub text: Cow<'a, str>,
    /// Whether the layout was to be kept and could not be, so that the text has no comments.
    pub lost_layout: bool,
}

impl Stream {
    /// Writes a document of this stream again.
    ///
    /// `new_roots` is `None` if the data has not changed. Otherwise its first tree replaces the document, and any
    /// others become documents after it. `output` is the syntax to write; see [`Self::keeps_layout`].
    pub fn rewrite(&self, document: &Document, new_roots: Option<Vec<Node>>, output: Option<Syntax>) -> Rewritten<'_> {
        let (text, lost_layout) = match (new_roots, output.filter(|_| !self.keeps_layout(output))) {
            (None, None) => (document.span.of(self.text()).into(), false),
            (None, Some(syntax)) => (self.write_data(document, slice::from_ref(&document.root), syntax).into(), false),
            (Some(roots), Some(syntax)) => (self.write_data(document, &roots, syntax).into(), false),
            (Some(roots), None) => match self.write_in_layout(document, &roots) {
                Some(text) => (text.into(), false),
                None => (self.write_data_in_place(document, roots).into(), true),
            },
        };
        Rewritten { text, lost_layout }
    }

    /// Joins the rewritten texts of all documents into the text of the whole stream.
    pub fn join(&self, documents: impl Iterator<Item: AsRef<str>>, output: Option<Syntax>) -> String {
        let mut text = String::new();
        if let Some(syntax) = output.filter(|_| !self.keeps_layout(output)) {
            documents.for_each(|document| syntax.append(&mut text, document.as_ref()));
        } else if self.documents().is_empty() {
            // A text without documents may still have comments.
            text.push_str(self.text());
        } else {
            documents.for_each(|document| text.push_str(document.as_ref()));
        }
        text
    }

    /// Whether writing in the syntax `output` keeps comments and layout. It does for `None`, which means the stream's
    /// own syntax, and from YAML to YAML. JSON that is asked for has one value on each line, however the stream had it.
    pub fn keeps_layout(&self, output: Option<Syntax>) -> bool {
        matches!((output, self.syntax()), (None, _) | (Some(Syntax::Yaml), Syntax::Yaml))
    }

    /// Writes the trees in the document's layout; `None` if that text would not read back as the very same data.
    fn write_in_layout(&self, document: &Document, roots: &[Node]) -> Option<String> {
        let mut text = String::new();
        write::in_layout(self.text(), self.syntax(), document, roots)
            .iter()
            .for_each(|part| self.syntax().append(&mut text, part));

        let old_text = document.span.of(self.text());
        let line_end = match old_text.find(LINE_ENDS).map(|end| &old_text.as_bytes()[end..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        if line_end != "\n" {
            text = text.replace('\n', line_end);
        }
        // Only JSON can be indented by tabs, and the writer has counted each as a space.
        if self.syntax() == Syntax::Json && old_text.contains("\n\t") {
            let tabbed = |line: &str| "\t".repeat(lines::indentation(line)) + line.trim_start_matches([' ', '\t']);
            text = text.split_inclusive('\n').map(tabbed).collect();
        }
        let as_list = (document.is_item && self.syntax() == Syntax::Yaml).then(|| [Node::list(roots.to_vec())]);
        let reads_back = |text: &str| self.reads_back(text, as_list.as_ref().map_or(roots, |list| list));
        text.shrink_to_fit();
        // A text without a final line break stays so, unless that break is now part of a block scalar.
        let without_final_break = text.strip_suffix(line_end).filter(|_| !old_text.ends_with(LINE_ENDS));
        match without_final_break.filter(|text| reads_back(text)) {
            Some(text) => Some(text.to_owned()),
            None => reads_back(&text).then_some(text),
        }
    }

    /// Writes the trees from their data alone. From YAML to YAML, placeholders that stood unquoted stay so.
    fn write_data(&self, document: &Document, roots: &[Node], syntax: Syntax) -> String {
        let mut text = String::new();
        for root in roots.iter().filter(|root| !root.is_null()) {
            let written = match (self.syntax(), syntax) {
                (Syntax::Yaml, Syntax::Yaml) => write::without_layout(self.text(), document, root),
                _ => syntax.write(root),
            };
            syntax.append(&mut text, &written);
        }
        text
    }

    /// Like [`Self::write_data`], in a form that fits between neighbours which keep their text.
    fn write_data_in_place(&self, document: &Document, roots: Vec<Node>) -> String {
        let old_text = document.span.of(self.text());
        match self.syntax() {
            Syntax::Json => self.write_data(document, &roots, Syntax::Json),
            Syntax::Yaml if document.is_item => {
                let indentation = &old_text[..lines::indentation(old_text)];
                let item = self.write_data(document, &[Node::list(roots)], Syntax::Yaml);
                item.split_inclusive('\n').flat_map(|line| [indentation, line]).collect()
            }
            Syntax::Yaml => {
                // The next document may rely on the `...` that ends this one.
                let is_ended = lines::split(old_text).any(|line| line.starts_with("..."));
                ["---\n", &self.write_data(document, &roots, Syntax::Yaml), if is_ended { "...\n" } else { "" }]
                    .concat()
            }
        }
    }
}
