//! Splits the text of a template into plain text and `{{ actions }}`, without parsing the actions.
//!
//! It knows Go's literals and comments, so a `}}` inside one does not end the action.

use std::iter;

/// The characters that Go takes for space in an action.
pub(super) const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// A piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Text that the template copies to its output. It is never empty.
    Text(&'a str),
    /// What stands between `{{` and `}}`.
    Action(Action<'a>),
    /// A `{{` that is never closed, and all that follows it.
    Unclosed(Action<'a>),
}

/// What stands between the delimiters of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action<'a>(pub(super) &'a str);

/// The pieces of a template, in order.
///
/// ```
/// use capikit_go::template::{Token, scan};
///
/// let tokens = Vec::from_iter(scan(r#"name: {{- printf "}}" }}"#));
/// assert!(matches!(tokens[..], [Token::Text("name: "), Token::Action(action)] if action.body() == r#"printf "}}""#));
/// ```
pub fn scan(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || {
        let (token, rest) = match text.strip_prefix("{{") {
            Some(inside) => match action_length(inside) {
                Some(length) => (Token::Action(Action(&inside[..length])), &inside[length + "}}".len()..]),
                None => (Token::Unclosed(Action(inside)), ""),
            },
            None if text.is_empty() => return None,
            None => {
                let (plain, rest) = text.split_at(text.find("{{").unwrap_or(text.len()));
                (Token::Text(plain), rest)
            }
        };
        text = rest;
        Some(token)
    })
}

/// How far it is from the start of an action's inside to its `}}`.
fn action_length(inside: &str) -> Option<usize> {
    let mut rest = without_left_marker(inside);
    if let Some(comment) = rest.strip_prefix("/*") {
        rest = comment.split_once("*/")?.1;
    }
    while !rest.starts_with("}}") {
        rest = split_lexeme(rest)?.1;
    }
    Some(inside.len() - rest.len())
}

/// Splits off a whole literal, or else one character. A literal that is never closed takes the rest of the text.
pub(super) fn split_lexeme(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.chars();
    if let quote @ ('"' | '\'' | '`') = chars.next()? {
        while let Some(next) = chars.next().filter(|next| *next != quote) {
            if next == '\\' && quote != '`' {
                chars.next();
            }
        }
    }
    Some(text.split_at(text.len() - chars.as_str().len()))
}

/// A `-` trims the text before the action only if space follows it: `{{-3}}` is a number.
fn without_left_marker(inside: &str) -> &str {
    inside.strip_prefix('-').filter(|rest| rest.starts_with(SPACE)).unwrap_or(inside).trim_start_matches(SPACE)
}

/// The word that a text starts with, and the rest without the space before it.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    (word, rest.trim_start_matches(SPACE))
}

impl<'a> Action<'a> {
    /// The action without its trim markers and the space around it.
    pub fn body(self) -> &'a str {
        let body = without_left_marker(self.0);
        body.strip_suffix('-').filter(|rest| rest.ends_with(SPACE)).unwrap_or(body).trim_end_matches(SPACE)
    }

    /// Whether it starts with `{{- `, which removes the space before it.
    pub(super) fn trims_before(self) -> bool {
        self.0.strip_prefix('-').is_some_and(|rest| rest.starts_with(SPACE))
    }

    /// Whether it ends with ` -}}`, which removes the space after it.
    pub(super) fn trims_after(self) -> bool {
        self.0.strip_suffix('-').is_some_and(|rest| rest.ends_with(SPACE))
    }

    /// Whether it is one comment, with no more than a trim marker between that and each delimiter, as Go demands.
    pub(super) fn is_well_formed_comment(self) -> bool {
        let marker_length = |has_marker: bool| if has_marker { "- ".len() } else { 0 };
        let inside = marker_length(self.trims_before())..self.0.len() - marker_length(self.trims_after());
        let comment = self.0.get(inside).and_then(|inside| inside.strip_prefix("/*")?.split_once("*/"));
        comment.is_some_and(|(_, after)| after.is_empty())
    }

    /// What follows a keyword such as `if`, if the action starts with that keyword.
    pub fn after_keyword(self, keyword: &str) -> Option<&'a str> {
        let (word, rest) = split_word(self.body());
        (word == keyword).then_some(rest)
    }

    /// Whether it is a `/* comment */`.
    pub fn is_comment(self) -> bool {
        self.body().starts_with("/*")
    }

    /// Whether it writes to the output. Control structures, comments and assignments do not.
    pub fn prints(self) -> bool {
        const CONTROL: [&str; 7] = ["if", "else", "end", "range", "with", "break", "continue"];
        let after_variable = self.body().strip_prefix('$').map(|name| split_word(name).1);
        let is_assignment = after_variable.is_some_and(|rest| rest.starts_with(":=") || rest.starts_with('='));
        !(CONTROL.contains(&split_word(self.body()).0) || self.is_comment() || is_assignment)
    }
}

#[cfg(test)]
mod tests {
    use super::{Token, scan};

    #[test]
    fn literals_and_comments_do_not_end_an_action() {
        let describe = |token| match token {
            Token::Text(text) => text.to_owned(),
            Token::Action(action) => format!("<{}:{}>", action.body(), action.prints()),
            Token::Unclosed(action) => format!("<{}", action.body()),
        };
        for (text, expected) in [
            (r#"a{{ "\"}}" }}b"#, r#"a<"\"}}":true>b"#),
            (r"{{- `\` -}}{{-3}}", r"<`\`:true><-3:true>"),
            ("{{/* it's }} */}}", "</* it's }} */:false>"),
            ("{{$a:=1}}{{if(.b)}}{{ $a }}{{end}}", "<$a:=1:false><if(.b):false><$a:true><end:false>"),
            ("a{{ \"}}", "a<\"}}"),
        ] {
            assert_eq!(String::from_iter(scan(text).map(describe)), expected);
        }
    }
}
