//! Writes a whole list of flags as one Go template, sorted by name as conversion sorts it.
//!
//! ```text
//! {{- if .audit }}
//! - name: audit-log-path
//!   value: "/var/log/audit.log"
//! {{- end }}
//! - name: profiling
//!   value: "false"
//! ```

use std::collections::BTreeMap;

use capikit_go::template::{Token, scan};
use capikit_yaml::Syntax;

use super::{
    branches::without_encoding,
    condition::{Condition, operand},
    go_template, skeleton,
};

/// The flags that a list has, for any Cluster.
#[derive(Clone, Default)]
pub(super) struct FlagList {
    /// The pipeline of a map of flags, whose names are known only when the patch runs.
    pub(super) map: Option<String>,
    /// What happens to each name after that, in order: when, and the template of the value or `None` for a removal.
    edits: BTreeMap<String, Vec<(Condition, Option<String>)>>,
}

impl FlagList {
    pub(super) fn of_map(pipeline: &str) -> Self {
        Self { map: Some(pipeline.to_owned()), ..Self::default() }
    }

    /// Reads a template that prints a map of flags: as JSON, with a `range`, or one flag to a line.
    pub(super) fn of_template(template: &str) -> Option<Self> {
        if let Some(pipeline) = printed_map(template) {
            return Some(Self::of_map(pipeline));
        }
        let (mut list, lines) = (Self::default(), skeleton::lines(template)?);
        let indentation = |line: &skeleton::Line| line.start.len() - line.start.trim_start().len();
        for line in &lines {
            let name = line.start.trim().strip_suffix(':')?.trim_matches(['"', '\'']);
            let is_flag = Some(indentation(line)) == lines.first().map(indentation) && !name.contains([' ', '{']);
            list.edit(name, &line.printed, Some((is_flag && !line.value.contains('\n')).then(|| line.value.clone())?));
        }
        Some(list)
    }

    /// Sets or removes a flag under a condition.
    pub(super) fn edit(&mut self, name: &str, condition: &Condition, value: Option<String>) {
        let edits = self.edits.entry(name.to_owned()).or_default();
        edits.retain(|(earlier, _)| !earlier.implies(condition));
        edits.push((condition.clone(), value));
    }

    /// Each known name in order, and when the list has it.
    pub(super) fn names(&self) -> impl Iterator<Item = (&str, Condition)> {
        self.edits.iter().map(|(name, edits)| {
            let in_map = self.map.as_ref().map(|map| Condition::pipeline(&has_key(map, name)));
            let present = edits.iter().fold(in_map.unwrap_or(Condition::Never), |present, (condition, value)| {
                if value.is_some() { present.or(condition) } else { present.and(&condition.not()) }
            });
            (name.as_str(), present)
        })
    }

    /// When the list has any flag.
    pub(super) fn is_filled(&self) -> Condition {
        let others =
            self.map.as_ref().map(|map| match String::from_iter(self.edits.keys().map(|name| format!(" {name:?}"))) {
                names if names.is_empty() => Condition::pipeline(map),
                names => Condition::pipeline(&format!("omit (default dict {}){names}", operand(map))),
            });
        Condition::any(self.names().map(|(_, present)| present).chain(others))
    }

    /// The template of the list. `None` if a condition cannot be written inside a template.
    pub(super) fn to_template(&self) -> Option<String> {
        let (mut text, mut previous) = (String::new(), None);
        for (name, edits) in &self.edits {
            text += &self.range_between(previous, Some(name));
            let from_map = self.map.iter().map(|map| {
                let value = format!("{{{{ index {} {name:?} | quote }}}}", operand(map));
                (Condition::pipeline(&has_key(map, name)), Some(value))
            });
            let latest_first = edits.iter().rev().cloned().chain(from_map);
            let items = latest_first.map(|(condition, value)| (condition, value.map(|value| item(name, &value, "- "))));
            text += &first_that_holds(items.map(|(condition, item)| (condition, item.unwrap_or_default())))?;
            previous = Some(name);
        }
        Some(text + &self.range_between(previous, None))
    }

    /// The part of the template for the flags of the map that sort between two names.
    fn range_between(&self, after: Option<&String>, before: Option<&String>) -> String {
        let Some(map) = &self.map else { return String::new() };
        let mut body = "- name: {{ quote $name }}\n  value: {{ quote $value }}\n".to_owned();
        let test = match (after, before) {
            (Some(after), Some(before)) => Some(format!("and (gt $name {after:?}) (lt $name {before:?})")),
            (Some(after), None) => Some(format!("gt $name {after:?}")),
            (None, before) => before.map(|before| format!("lt $name {before:?}")),
        };
        if let Some(test) = test {
            body = format!("{{{{- if {test} }}}}\n{body}{{{{- end }}}}\n");
        }
        format!("{{{{- range $name, $value := {map} }}}}\n{body}{{{{- end }}}}\n")
    }
}

fn has_key(map: &str, name: &str) -> String {
    format!("hasKey (default dict {}) {name:?}", operand(map))
}

/// The template of one flag. `dash` is what comes before its first line.
pub(super) fn item(name: &str, value: &str, dash: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        && Syntax::Yaml.write(&name.into()).trim_end() == name;
    let name = if is_plain { name.to_owned() } else { go_template::quoted(name) };
    format!("{dash}name: {name}\n{}value: {value}\n", " ".repeat(dash.len()))
}

/// A template that prints the first of some texts whose condition holds. Each text is empty or ends with a line break.
pub(super) fn first_that_holds(choices: impl Iterator<Item = (Condition, String)>) -> Option<String> {
    let (mut reachable, mut earlier) = (Vec::new(), Condition::Never);
    for (condition, text) in choices {
        if !condition.implies(&earlier) {
            earlier = earlier.or(&condition);
            reachable.push((condition, text));
        }
    }
    while reachable.pop_if(|(_, text)| text.is_empty()).is_some() {}
    let mut template = String::new();
    for (index, (condition, text)) in reachable.iter().enumerate() {
        let opening = match (index, condition) {
            (0, Condition::Always) => return Some(text.clone()),
            (0, _) => format!("if {}", condition.to_pipeline()?),
            (_, Condition::Always) => "else".to_owned(),
            _ => format!("else if {}", condition.to_pipeline()?),
        };
        template += &format!("{{{{- {opening} }}}}\n{text}");
    }
    Some(if template.is_empty() { template } else { template + "{{- end }}\n" })
}

/// The pipeline of the map that a template prints as it is.
fn printed_map(template: &str) -> Option<&str> {
    let is_punctuation = |token: &Token<'_>| matches!(token, Token::Text(text) if text.chars().all(|c| "\"':".contains(c) || c.is_whitespace()));
    let actions = scan(template).filter(|token| !is_punctuation(token)).map(|token| match token {
        Token::Action(action) => Some(action.body()),
        _ => None,
    });
    match actions.collect::<Option<Vec<_>>>()?[..] {
        [only] if only.contains("Json") => Some(without_encoding(only)).filter(|map| *map != only),
        [range, name, value, "end"] => {
            let (declared, map) = range.strip_prefix("range ")?.split_once(":=")?;
            declared.split(',').map(str::trim).eq([name, value].map(without_encoding)).then(|| map.trim())
        }
        _ => None,
    }
}
