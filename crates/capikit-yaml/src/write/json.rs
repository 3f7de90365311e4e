//! Writes a tree as compact JSON.

use super::strings::double_quoted;
use crate::tree::{Node, Value};

impl Node {
    /// The data as JSON on one line, with its keys in their order and its numbers as they were written.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        write(self, &mut text);
        text
    }
}

fn write(node: &Node, text: &mut String) {
    match &node.value {
        Value::Null => text.push_str("null"),
        Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
        Value::Number(digits) => text.push_str(digits),
        Value::String(string) => double_quoted(string, text),
        Value::List(items) => write_separated(['[', ']'], items, text, write),
        Value::Map(entries) => write_separated(['{', '}'], entries, text, |entry, text| {
            double_quoted(&entry.key, text);
            text.push(':');
            write(&entry.node, text);
        }),
    }
}

fn write_separated<T>([open, close]: [char; 2], items: &[T], text: &mut String, write: impl Fn(&T, &mut String)) {
    text.push(open);
    for (index, item) in items.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { "," });
        write(item, text);
    }
    text.push(close);
}
