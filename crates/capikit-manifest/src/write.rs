//! From trees to text. YAML crates round numbers and drop comments on the way, so this is our own.

mod block;
mod flow;
mod inline;
mod links;
mod scalar;
mod source;
mod trivia;
mod unquoted;
mod writer;

use std::{io, mem};

use self::scalar::double_quoted as quoted;
pub(crate) use self::writer::Writer;
use crate::tree::{Node, Value};

/// How objects are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Documents in block style, with `---` between them.
    #[default]
    Yaml,
    /// One value on each line.
    Json,
}

impl Format {
    /// A value as one document, with its line end. Every string stays a string, even if it looks like a placeholder.
    ///
    /// ```
    /// # use capikit::manifest::Format;
    /// let value = capikit::from_json(r#"{"mode": "0644", "names": ["a", "no"]}"#)?;
    /// assert_eq!(Format::Yaml.document(&value), "mode: \"0644\"\nnames:\n- a\n- \"no\"\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn document(self, value: &serde_json::Value) -> String {
        self.tree(&value.into())
    }

    /// Adds documents to those in `stream`, with a separator if one is needed.
    pub fn append(self, stream: &mut String, documents: &str) {
        stream.extend([self.separator(stream, documents), documents]);
    }

    /// Writes texts as one stream, as [`Self::append`] would make it.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn write_all<'a>(self, texts: impl IntoIterator<Item = &'a str>, mut output: impl io::Write) -> io::Result<()> {
        let mut before = "";
        texts
            .into_iter()
            .filter(|text| !text.is_empty())
            .try_for_each(|text| write!(output, "{}{text}", self.separator(mem::replace(&mut before, text), text)))
    }

    fn separator(self, before: &str, after: &str) -> &'static str {
        match (before.ends_with('\n'), self == Self::Yaml && !after.starts_with("---")) {
            _ if before.is_empty() || after.is_empty() => "",
            (true, true) => "---\n",
            (true, false) => "",
            (false, true) => "\n---\n",
            (false, false) => "\n",
        }
    }

    pub(crate) fn tree(self, root: &Node) -> String {
        match self {
            Self::Json => json(root) + "\n",
            Self::Yaml => Writer::plain(root),
        }
    }
}

pub(crate) fn json(root: &Node) -> String {
    fn write(node: &Node, text: &mut String) {
        match &node.value {
            Value::Null => text.push_str("null"),
            Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
            Value::Number(digits) => text.push_str(digits),
            Value::String(string) => quoted(string, text),
            Value::List(items) => joined(['[', ']'], items, text, write),
            Value::Map(entries) => joined(['{', '}'], entries, text, |entry, text| {
                quoted(&entry.key, text);
                text.push(':');
                write(&entry.node, text);
            }),
        }
    }

    fn joined<T>([open, close]: [char; 2], items: &[T], text: &mut String, write: impl Fn(&T, &mut String)) {
        text.push(open);
        for (index, item) in items.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { "," });
            write(item, text);
        }
        text.push(close);
    }

    let mut text = String::new();
    write(root, &mut text);
    text
}
