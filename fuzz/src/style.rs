//! Writing a value as YAML in the many ways that people do, as a fuzzer's bytes decide.

use arbitrary::Unstructured;
use serde_json::{Map, Value};

/// A document that reads as the value, which is a map.
pub fn styled(value: &Value, choices: &[u8]) -> String {
    let mut writer =
        Writer { choices: Unstructured::new(choices), text: String::new(), anchors: Vec::new(), comments: 0 };
    let start = writer.pick(&["", "---\n", "# start\n\n--- # here\n"]);
    writer.text += start;
    if writer.sometimes() && writer.sometimes() {
        writer.flow(value, 0);
        writer.end_line();
    } else {
        writer.block(value, 0, false);
    }
    writer.between(0);
    let line_end = writer.pick(&["\n", "\r\n"]);
    writer.text.replace('\n', line_end)
}

struct Writer<'a> {
    choices: Unstructured<'a>,
    text: String,
    /// The values that have an anchor, which is named after its place here. One that is still being written is `None`,
    /// because no alias inside it may name it.
    anchors: Vec<Option<&'a Value>>,
    comments: usize,
}

/// A key as it is written, or none for an item, and its value.
type Member<'a> = (Option<String>, Item<'a>);

enum Item<'a> {
    Value(&'a Value),
    Alias(usize),
}

impl<'a> Writer<'a> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        self.choices.choose(options).map_or(options[0], |option| *option)
    }

    fn sometimes(&mut self) -> bool {
        self.pick(&[false, false, false, true])
    }

    fn comment(&mut self) {
        self.comments += 1;
        self.text += &format!("# {}: [a", self.comments);
    }

    fn end_line(&mut self) {
        if self.sometimes() {
            self.text.push(' ');
            self.comment();
        }
        self.text.push('\n');
    }

    /// Blank lines and comments, none further in than the column.
    fn between(&mut self, column: usize) {
        while self.sometimes() {
            if let Some(column) = self.pick(&[None, Some(column), Some(column), Some(0)]) {
                self.text += &" ".repeat(column);
                self.comment();
            }
            self.text.push('\n');
        }
    }

    fn string(&mut self, text: &str) -> String {
        let is_word = text.len() > 5 && text.chars().all(char::is_alphabetic);
        match self.pick(&[None, None, Some('\''), Some('"')]) {
            None if is_word => text.to_owned(),
            Some('\'') if !text.contains(['\n', '\'']) => format!("'{text}'"),
            _ => Value::from(text).to_string(),
        }
    }

    fn item(&mut self, value: &'a Value) -> Item<'a> {
        let same = self.anchors.iter().position(|other| *other == Some(value));
        same.filter(|_| !self.sometimes()).map_or(Item::Value(value), Item::Alias)
    }

    fn members(&mut self, value: &'a Value) -> Vec<Member<'a>> {
        let Value::Object(entries) = value else {
            return value.as_array().into_iter().flatten().map(|item| (None, self.item(item))).collect();
        };
        let fits = |base: &Map<_, _>| !base.is_empty() && base.keys().all(|key| entries.contains_key(key));
        let base = self.anchors.iter().position(|other| other.and_then(Value::as_object).is_some_and(fits));
        let supplied = base.and_then(|base| self.anchors[base]).unwrap_or(&Value::Null);
        let own = entries.iter().filter(|(key, value)| supplied.get(key) != Some(value));
        let mut members = Vec::from_iter(own.map(|(key, value)| (Some(self.string(key)), self.item(value))));
        let turn = self.choices.choose_index(members.len()).unwrap_or_default();
        members.rotate_left(turn);
        members.splice(..0, base.map(|base| (Some("<<".to_owned()), Item::Alias(base))));
        members
    }

    /// Writes a value by `write`, which is told whether an anchor stands before it.
    fn value(&mut self, item: Item<'a>, write: impl FnOnce(&mut Self, &'a Value, bool)) -> bool {
        match item {
            Item::Alias(number) => self.text += &format!(" *a{number}"),
            Item::Value(value) if self.sometimes() => {
                let number = self.anchors.len();
                self.text += &format!(" &a{number}");
                self.anchors.push(None);
                write(self, value, true);
                self.anchors[number] = Some(value);
            }
            Item::Value(value) => write(self, value, false),
        }
        self.text.ends_with('\n')
    }

    fn block(&mut self, value: &'a Value, column: usize, mut has_begun: bool) {
        for (key, item) in self.members(value) {
            if !std::mem::take(&mut has_begun) {
                self.between(column);
                self.text += &" ".repeat(column);
            }
            self.text += &key.as_ref().map_or("-".to_owned(), |key| format!("{key}:"));
            if !self.value(item, |writer, value, has_anchor| writer.in_block(value, column, key.is_some(), has_anchor))
            {
                self.end_line();
            }
        }
    }

    fn in_block(&mut self, value: &'a Value, column: usize, has_key: bool, has_anchor: bool) {
        let step = self.pick(&[2, 2, 4, 3]);
        let has_members = value.get(0).is_some() || value.as_object().is_some_and(|map| !map.is_empty());
        match value.as_str() {
            _ if has_members && !self.sometimes() => {
                let has_begun = !has_key && !has_anchor && !self.sometimes();
                if has_begun {
                    self.text += &" ".repeat(step - 1)
                } else {
                    self.end_line()
                }
                let is_flush = has_key && value.is_array() && !self.sometimes();
                self.block(value, if is_flush { column } else { column + step }, has_begun);
            }
            Some(text) if !text.is_empty() && self.sometimes() => {
                let header = if text.contains('\n') { " |-" } else { self.pick(&[" |-", " >-"]) };
                self.text += header;
                self.end_line();
                text.lines().for_each(|line| self.text += &format!("{}{line}\n", " ".repeat(column + step)));
            }
            _ => {
                if self.sometimes() && self.sometimes() {
                    self.end_line();
                    self.text += &" ".repeat(column + step - 1);
                }
                self.text.push(' ');
                self.flow(value, column + step);
            }
        }
    }

    fn flow(&mut self, value: &'a Value, column: usize) {
        let (open, close) = match value {
            Value::Array(_) => ('[', ']'),
            Value::Object(_) => ('{', '}'),
            Value::String(text) => {
                let text = self.string(text);
                return self.text += &text;
            }
            other => return self.text += &other.to_string(),
        };
        let breaks = self.pick(&[Some(false), Some(false), Some(true), None]);
        let next_line = |writer: &mut Self, column: usize| {
            if breaks.unwrap_or_else(|| writer.sometimes()) {
                writer.end_line();
                writer.between(column);
                writer.text += &" ".repeat(column);
            }
        };
        self.text.push(open);
        for (index, (key, item)) in self.members(value).into_iter().enumerate() {
            self.text += if index == 0 { "" } else { ", " };
            next_line(self, column + 2);
            self.text.extend(key.map(|key| key + ":"));
            self.value(item, |writer, value, _| {
                writer.text.push(' ');
                writer.flow(value, column + 2);
            });
        }
        next_line(self, column);
        self.text.push(close);
    }
}
