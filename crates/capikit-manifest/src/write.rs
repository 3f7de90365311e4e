//! From trees to text. YAML crates round numbers on the way, so this is our own.

use std::fmt::Write;

use crate::{
    read::json_tree,
    scalar,
    tree::{Entry, Node, Value},
};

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
    /// A value as one document, with its line end.
    ///
    /// ```
    /// # use capikit_manifest::Format;
    /// let value = serde_json::json!({"mode": "0644", "names": ["a", "no"]});
    /// assert_eq!(Format::Yaml.document(&value), "mode: \"0644\"\nnames:\n- a\n- \"no\"\n");
    /// ```
    pub fn document(self, value: &serde_json::Value) -> String {
        let json = value.to_string();
        // Only a value that nests too deeply has no tree, and JSON is YAML as well.
        json_tree(&json).map_or(json + "\n", |root| self.tree(&root))
    }

    /// Adds documents to those in `stream`, with a separator if one is needed.
    pub fn append(self, stream: &mut String, documents: &str) {
        if !stream.is_empty() && !documents.is_empty() {
            if !stream.ends_with('\n') {
                stream.push('\n');
            }
            if self == Self::Yaml && !documents.starts_with("---") {
                stream.push_str("---\n");
            }
        }
        stream.push_str(documents);
    }

    pub(crate) fn tree(self, root: &Node) -> String {
        match self {
            Self::Json => json(root) + "\n",
            Self::Yaml => {
                let mut text = String::new();
                yaml(root, 0, &mut text);
                text
            }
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

/// Writes a node from the current column, which is `indent`, to the end of its last line.
fn yaml(node: &Node, indent: usize, text: &mut String) {
    let start_line =
        |index: usize, text: &mut String| text.extend(std::iter::repeat_n(' ', if index == 0 { 0 } else { indent }));
    match &node.value {
        Value::List(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                start_line(index, text);
                text.push_str("- ");
                yaml(item, indent + 2, text);
            }
        }
        Value::Map(entries) if !entries.is_empty() => {
            for (index, entry) in entries.iter().enumerate() {
                start_line(index, text);
                yaml_entry(entry, indent, text);
            }
        }
        Value::String(string) if fits_a_block(string) => block(string, indent.max(2), text),
        Value::String(string) => {
            one_line(string, text);
            text.push('\n');
        }
        _ => text.extend([json(node).as_str(), "\n"]),
    }
}

fn yaml_entry(Entry { key, node, .. }: &Entry, indent: usize, text: &mut String) {
    let start = text.len();
    one_line(key, text);
    // YAML allows 1024 characters for a key that is not announced by `?`.
    if text.len() - start > 1000 {
        text.insert_str(start, "? ");
        let _ = write!(text, "\n{:indent$}", "");
    }
    let below = match &node.value {
        Value::List(items) if !items.is_empty() => Some(indent),
        Value::Map(entries) if !entries.is_empty() => Some(indent + 2),
        _ => None,
    };
    let _ = match below {
        Some(below) => write!(text, ":\n{:below$}", ""),
        None => write!(text, ": "),
    };
    yaml(node, below.unwrap_or(indent + 2), text);
}

/// Characters that YAML 1.1 forbids or takes for line ends, and those that could steer a terminal.
fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn fits_a_block(string: &str) -> bool {
    string.contains('\n')
        && !string.starts_with(char::is_whitespace)
        && !string.ends_with("\n\n")
        && string.split('\n').all(|line| line.is_empty() || !line.trim().is_empty())
        && !string.contains(|c| needs_escape(c) && c != '\n' && c != '\t')
}

fn block(string: &str, indent: usize, text: &mut String) {
    text.push_str(if string.ends_with('\n') { "|\n" } else { "|-\n" });
    for line in string.lines() {
        let _ = writeln!(text, "{:indent$}{line}", "", indent = if line.is_empty() { 0 } else { indent });
    }
}

fn one_line(string: &str, text: &mut String) {
    let is_plain = string.starts_with(|c: char| c.is_alphanumeric() || "/_$(".contains(c))
        && !string.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !string.contains(": ")
        && !string.contains(" #")
        && !string.contains(needs_escape)
        && scalar::resolve(string).is_none()
        // Other readers of YAML 1.1 take these for times, dates or numbers.
        && !(string.starts_with(|c: char| c.is_ascii_digit()) && looks_numeric(string));
    if is_plain { text.push_str(string) } else { quoted(string, text) }
}

fn looks_numeric(string: &str) -> bool {
    string.contains([':', '-', '_']) || string.parse::<f64>().is_ok() || string.starts_with("0x")
}

/// A string in double quotes, which JSON and YAML read alike.
fn quoted(string: &str, text: &mut String) {
    text.push('"');
    for c in string.chars() {
        let _ = match c {
            '"' | '\\' => write!(text, "\\{c}"),
            '\n' => write!(text, "\\n"),
            '\t' => write!(text, "\\t"),
            _ if needs_escape(c) => write!(text, "\\u{:04x}", u32::from(c)),
            _ => text.write_char(c),
        };
    }
    text.push('"');
}
