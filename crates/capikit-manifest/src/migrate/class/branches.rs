//! Follows the `if`s of a Go template, to tell under which condition each part of it is printed.

use capikit_go::template::{Action, Token, scan};

use super::condition::{Condition, Test, operand};

/// The functions whose result is a boolean, which is printed as `true` exactly when `if` takes it as true.
const PREDICATES: [&str; 11] =
    ["eq", "ne", "lt", "le", "gt", "ge", "not", "empty", "hasKey", "contains", "semverCompare"];

/// The blocks that are open at some place in a template.
#[derive(Default)]
pub(super) struct Branches(Vec<Block>);

struct Block {
    /// When an earlier branch of the block is taken.
    earlier: Condition,
    /// When the present branch is reached, with the blocks around it.
    reached: Condition,
    /// Whether this block or one around it is a `range` or a `with`, inside which `.` means something else.
    moves_dot: bool,
}

impl Branches {
    pub(super) fn reached(&self) -> Condition {
        self.0.last().map_or(Condition::Always, |block| block.reached.clone())
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn moves_dot(&self) -> bool {
        self.0.last().is_some_and(|block| block.moves_dot)
    }

    /// Passes an action that prints nothing. `None` if it is neither a comment nor part of a block.
    pub(super) fn pass(&mut self, action: Action<'_>) -> Option<()> {
        if action.is_comment() {
            return Some(());
        } else if action.body() == "end" {
            return self.0.pop().map(drop);
        }
        let (earlier, opening) = match action.after_keyword("else") {
            Some(rest) => self.0.pop().map(|block| (block.earlier.or(&block.reached), rest))?,
            None => (Condition::Never, action.body()),
        };
        let (keyword, pipeline) = opening.split_once(char::is_whitespace).unwrap_or((opening, ""));
        let pipeline = pipeline.split_once(":=").map_or(pipeline, |(_, value)| value).trim();
        let taken = match keyword {
            "" => Condition::Always,
            "if" | "range" | "with" if self.moves_dot() => Condition::Always,
            "if" | "range" | "with" if !pipeline.contains('$') => Condition::pipeline(pipeline),
            _ => return None,
        };
        let reached = self.reached().and(&earlier.not()).and(&taken);
        let moves_dot = self.moves_dot() || matches!(keyword, "range" | "with");
        self.0.push(Block { earlier, reached, moves_dot });
        Some(())
    }
}

/// When a template prints a piece that `counts`. That is told the piece, and whether `.` is something else there.
fn prints(template: &str, counts: impl Fn(Token<'_>, bool) -> Option<Condition>) -> Option<Condition> {
    let (mut branches, mut any) = (Branches::default(), Condition::Never);
    for token in scan(template) {
        match token {
            Token::Text(text) if text.trim().is_empty() => {}
            Token::Action(action) if !action.prints() => branches.pass(action)?,
            Token::Unclosed(_) => return None,
            piece => any = any.or(&branches.reached().and(&counts(piece, branches.moves_dot())?)),
        }
    }
    Some(any)
}

/// When a patch with this `enabledIf` runs. `is_boolean` tells whether a pipeline is a variable of that type.
pub(super) fn enabled(enabled_if: &str, is_boolean: impl Fn(&str) -> bool) -> Condition {
    let gives_true = prints(enabled_if, |piece, moves_dot| match piece {
        Token::Text(text) if !moves_dot && text.trim() == "true" => Some(Condition::Always),
        Token::Text(text) if text.trim() == "false" => Some(Condition::Never),
        Token::Action(action) if !moves_dot && !action.body().contains('$') => {
            let pipeline = action.body();
            let function = pipeline.split(' ').next().filter(|_| !pipeline.contains('|'));
            Some(if is_boolean(pipeline) || function.is_some_and(|name| PREDICATES.contains(&name)) {
                Condition::pipeline(pipeline)
            } else {
                Condition::pipeline(&format!("eq (print {}) \"true\"", operand(pipeline)))
            })
        }
        _ => None,
    });
    gives_true.unwrap_or_else(|| Condition::of(Test::Template(enabled_if.into())))
}

/// When the output of a template is not an empty value. `is_filled` tells that of a pipeline's value. A template that
/// cannot be followed is taken to give something.
pub(super) fn gives_something(template: &str, is_filled: impl Fn(&str) -> Condition) -> Condition {
    let filled = prints(template, |piece, moves_dot| match piece {
        Token::Text(text) if text.chars().all(|c| "\"'[]{}".contains(c) || c.is_whitespace()) => Some(Condition::Never),
        Token::Action(action) if !moves_dot && !action.body().contains('$') => {
            Some(is_filled(without_encoding(action.body())))
        }
        _ => Some(Condition::Always),
    });
    filled.unwrap_or(Condition::Always)
}

/// A pipeline without its last step, if that only writes the value as JSON or in quotes.
pub(super) fn without_encoding(pipeline: &str) -> &str {
    const ENCODERS: [&str; 6] = ["toJson", "mustToJson", "toRawJson", "toPrettyJson", "quote", "squote"];
    match (pipeline.rsplit_once('|'), pipeline.split_once(' ')) {
        (Some((value, last)), _) if ENCODERS.contains(&last.trim()) => value.trim(),
        (None, Some((first, value))) if ENCODERS.contains(&first) => value.trim(),
        _ => pipeline,
    }
}
