//! Reads the assignments of an env file.
//!
//! dotenvy is not used, because it expands `$NAME` from the process's environment and quotes the line in its errors.

use std::collections::BTreeMap;

use crate::{position::Position, syntax_error::SyntaxError};

const BLANKS: [char; 2] = [' ', '\t'];

pub(super) fn parse(text: &str) -> Result<BTreeMap<String, String>, SyntaxError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut values, mut rest) = (BTreeMap::new(), text.trim_start());
    while !rest.is_empty() {
        if rest.starts_with('#') {
            rest = split_line(rest).1;
        } else {
            let (name, value, after) = split_assignment(rest).map_err(|message| {
                let before = &text[..text.len() - rest.len()];
                let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                SyntaxError { position: Position { line: before.split('\n').count(), column }, message: message.into() }
            })?;
            values.insert(name.to_owned(), value);
            rest = after;
        }
        rest = rest.trim_start();
    }
    Ok(values)
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// The name and the value of the assignment that a text starts with, and the lines after it.
fn split_assignment(text: &str) -> Result<(&str, String, &str), &'static str> {
    let exported = text.strip_prefix("export").filter(|rest| rest.starts_with(BLANKS));
    let text = exported.unwrap_or(text).trim_start_matches(BLANKS);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let rest = rest.trim_start_matches(BLANKS).strip_prefix('=').filter(|_| !name.is_empty());
    let rest = rest.ok_or("expected NAME=value, with a name of letters, digits and `_`")?;

    let start = rest.trim_start_matches(BLANKS);
    let quoted = if let Some(inside) = start.strip_prefix('\'') {
        inside.split_once('\'').map(|(value, rest)| (value.to_owned(), rest))
    } else if let Some(inside) = start.strip_prefix('"') {
        split_double_quoted(inside)
    } else {
        let (line, rest) = split_line(rest);
        let comment = line.match_indices('#').map(|(at, _)| at).find(|&at| line[..at].ends_with(BLANKS));
        return Ok((name, line[..comment.unwrap_or(line.len())].trim_matches(BLANKS).to_owned(), rest));
    };
    let (value, rest) = quoted.ok_or("the quote around this value is never closed")?;
    let (tail, rest) = split_line(rest.trim_start_matches(BLANKS));
    if !tail.is_empty() && !tail.starts_with('#') {
        return Err("only a comment may follow the quote that closes this value");
    }
    Ok((name, value, rest))
}

/// Given the text after a `"`: the value, and what follows the closing quote.
fn split_double_quoted(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.chars());
    loop {
        match rest.next()? {
            '"' => return Some((value, rest.as_str())),
            '\\' => match rest.next()? {
                'n' => value.push('\n'),
                escaped @ ('"' | '\\' | '$' | '`') => value.push(escaped),
                other => value.extend(['\\', other]),
            },
            plain => value.push(plain),
        }
    }
}
