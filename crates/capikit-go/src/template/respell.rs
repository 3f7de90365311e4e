//! Rewrites the text of a template so that gtmpl-ng reads it as Go would.
//!
//! gtmpl-ng's parser recurses without a bound on parentheses and `else if`, knows no `else with`, and misreads
//! backslashes in literals. What is rewritten stays on its line, so the parser's line numbers still hold. Other faults
//! are left for the parser to name.

use std::str::Chars;

use super::{
    error::TemplateError,
    scan::{Action, Token, scan, split_lexeme, split_word, without_left_marker},
};

const MAX_BYTES: usize = 64 * 1024;
/// The limit on blocks, their `else if` and `else with` arms, and parentheses together.
const MAX_DEPTH: usize = 100;

/// The template in a form that is safe to hand to gtmpl-ng.
pub(super) fn respell(text: &str) -> Result<String, TemplateError> {
    if text.len() > MAX_BYTES {
        return Err(TemplateError::TooLong { bytes: text.len(), limit: MAX_BYTES });
    }
    let mut respeller = Respeller { output: String::with_capacity(text.len()), open_blocks: Vec::new() };
    for token in scan(text) {
        match token {
            Token::Text(plain) => respeller.output.push_str(plain),
            Token::Action(action) => respeller.action(action, "}}")?,
            Token::Unclosed(action) => respeller.action(action, "")?,
        }
    }
    Ok(respeller.output)
}

struct Respeller {
    output: String,
    open_blocks: Vec<Block>,
}

/// A level of nesting that waits for its `end`.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    With,
    Other,
    ElseIf,
    /// It is written out as a `with` inside an `else`, so it needs an `end` of its own.
    ElseWith,
}

impl Respeller {
    fn action(&mut self, action: Action<'_>, closing: &str) -> Result<(), TemplateError> {
        let (keyword, mut rest) = split_word(without_left_marker(action.0));
        if action.is_comment() {
            rest = "";
        }
        self.output.extend(["{{", &action.0[..action.0.len() - rest.len()]]);
        self.track_blocks(keyword, split_word(rest).0);

        let mut parentheses = 0_usize;
        while self.open_blocks.len() + parentheses <= MAX_DEPTH {
            let Some((lexeme, after)) = split_lexeme(rest) else {
                self.output.push_str(closing);
                return Ok(());
            };
            parentheses = (parentheses + usize::from(lexeme == "(")).saturating_sub(usize::from(lexeme == ")"));
            self.copy_without_backslashes(lexeme)?;
            rest = after;
        }
        Err(TemplateError::TooDeep { limit: MAX_DEPTH })
    }

    /// Opens or closes a block for an action that starts with these two words, of which the first is written already.
    fn track_blocks(&mut self, keyword: &str, next_word: &str) {
        match (keyword, next_word, self.open_blocks.last()) {
            ("with", ..) => self.open_blocks.push(Block::With),
            ("if" | "range" | "block" | "define", ..) => self.open_blocks.push(Block::Other),
            ("else", "if", _) => self.open_blocks.push(Block::ElseIf),
            ("else", "with", Some(Block::With | Block::ElseWith)) => {
                self.output.push_str("}}{{");
                self.open_blocks.push(Block::ElseWith);
            }
            ("end", ..) => {
                while let Some(arm @ (Block::ElseIf | Block::ElseWith)) = self.open_blocks.pop() {
                    if arm == Block::ElseWith {
                        self.output.push_str("}}{{end ");
                    }
                }
            }
            _ => {}
        }
    }

    /// Copies a character, or a literal with its escapes resolved.
    ///
    /// The only templates that are run give names, so `_` can stand for each escaped character that no name may have.
    fn copy_without_backslashes(&mut self, lexeme: &str) -> Result<(), TemplateError> {
        let mut chars = lexeme.chars();
        let Some(quote) = chars.next() else { return Ok(()) };
        self.output.push(quote);
        while let Some(next) = chars.next() {
            self.output.push(match next {
                '\\' if quote == '`' => '_',
                '\\' => match escaped_character(&mut chars, quote).ok_or(TemplateError::UnknownEscape)? {
                    meant if meant.is_ascii_alphanumeric() || "-.".contains(meant) => meant,
                    _ => '_',
                },
                plain => plain,
            });
        }
        Ok(())
    }
}

/// Reads what follows a backslash in a literal.
fn escaped_character(chars: &mut Chars<'_>, quote: char) -> Option<char> {
    let (radix, digits, first) = match chars.next()? {
        'x' => (16, 2, 0),
        'u' => (16, 4, 0),
        'U' => (16, 8, 0),
        first @ '0'..='3' => (8, 2, first.to_digit(8)?),
        letter => return (letter == quote || "abfnrtv\\".contains(letter)).then_some('_'),
    };
    (0..digits).try_fold(first, |code, _| Some(code * radix + chars.next()?.to_digit(radix)?)).and_then(char::from_u32)
}
