//! Builds the tree of a template from its text and its actions. This module pairs each block with its `else` and its
//! `end`, and `pipeline` reads what is inside an action.

mod pipeline;

use std::{iter::Peekable, mem, vec};

use super::{
    Functions,
    error::{ErrorKind, Result, malformed},
    lex::{Lexeme, Lexer},
    scan::{SPACE, Token, scan},
    syntax::{Arm, Definitions, MAIN, Node},
};

const MAX_BYTES: usize = 64 * 1024;
/// The limit on blocks and parentheses together.
const MAX_DEPTH: usize = 100;

pub(super) fn parse(text: &str, functions: Functions) -> Result<Definitions> {
    if text.len() > MAX_BYTES {
        let cause = format!("it has {} bytes, and capikit reads templates of up to {MAX_BYTES}; split it", text.len());
        return Err(ErrorKind::Limit.because(cause));
    }
    let mut parser = Parser {
        tokens: Vec::from_iter(scan(text)).into_iter().peekable(),
        functions,
        definitions: Definitions::default(),
        scope: Scope::default(),
        depth: 0,
        line: 1,
        next_line: 1,
        trims_next_text: false,
    };
    parser.main().map_err(|error| error.at(parser.line))?;
    Ok(parser.definitions)
}

struct Parser<'a> {
    tokens: Peekable<vec::IntoIter<Token<'a>>>,
    functions: Functions,
    definitions: Definitions,
    scope: Scope<'a>,
    depth: usize,
    /// The line on which the current token starts.
    line: usize,
    next_line: usize,
    trims_next_text: bool,
}

/// What an action may refer to. Each definition starts with an empty scope.
#[derive(Default)]
struct Scope<'a> {
    variables: Vec<&'a str>,
    is_in_range: bool,
}

/// What ends a list of nodes.
enum Ending<'a> {
    End,
    /// `else`, and the rest of its action.
    Else(Lexer<'a>),
    EndOfText,
}

impl Ending<'_> {
    /// Checks that it is the `end` of the block that a keyword opened on a line.
    fn expect_end(self, keyword: &str, line: usize) -> Result<()> {
        match self {
            Self::End => Ok(()),
            Self::Else(_) => Err(malformed("`else` is out of place")),
            Self::EndOfText => Err(malformed(format!("`{keyword}` has no `end`")).at(line)),
        }
    }
}

impl<'a> Parser<'a> {
    fn main(&mut self) -> Result<()> {
        match self.nodes()? {
            (nodes, Ending::EndOfText) => self.define(MAIN.into(), nodes),
            (_, Ending::End) => Err(malformed("`end` has no block to close")),
            (_, Ending::Else(_)) => Err(malformed("`else` is outside any block")),
        }
    }

    /// A definition that is only space gives way to any other of its name.
    fn define(&mut self, name: Vec<u8>, nodes: Vec<Node>) -> Result<()> {
        let is_blank =
            |nodes: &[Node]| nodes.iter().all(|node| matches!(node, Node::Text(text) if text.trim().is_empty()));
        let known = self.definitions.0.entry(name).or_default();
        if is_blank(known) {
            *known = nodes;
        } else if !is_blank(&nodes) {
            return Err(malformed("two templates are defined with one name"));
        }
        Ok(())
    }

    /// Reads something that is one level deeper.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(ErrorKind::Limit.because(format!("it is nested more than {MAX_DEPTH} levels deep; flatten it")));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn nodes(&mut self) -> Result<(Vec<Node>, Ending<'a>)> {
        let mut nodes = Vec::new();
        while let Some(mut lexer) = self.next_action(&mut nodes)? {
            let whole = lexer;
            let keyword = if let Some(Lexeme::Word(word)) = lexer.next()? { word } else { "" };
            match keyword {
                "end" => return lexer.expect_end().map(|()| (nodes, Ending::End)),
                "else" => return Ok((nodes, Ending::Else(lexer))),
                "if" | "with" | "range" => nodes.push(self.nested(|parser| parser.control(keyword, lexer))?),
                "template" | "block" => nodes.push(self.include(keyword, lexer)?),
                "define" if self.depth > 0 => return Err(malformed("`define` cannot be inside a block")),
                "define" => {
                    let name = template_name(keyword, &mut lexer)?;
                    lexer.expect_end()?;
                    self.definition(keyword, name)?;
                }
                "break" | "continue" if !self.scope.is_in_range => {
                    return Err(malformed(format!("`{keyword}` is outside any `range`")));
                }
                "break" => nodes.push(lexer.expect_end().map(|()| Node::Break)?),
                "continue" => nodes.push(lexer.expect_end().map(|()| Node::Continue)?),
                _ => nodes.push(Node::Action(self.whole_pipeline(None, whole)?)),
            }
        }
        Ok((nodes, Ending::EndOfText))
    }

    /// Adds text to `nodes` and skips comments, up to the next action.
    fn next_action(&mut self, nodes: &mut Vec<Node>) -> Result<Option<Lexer<'a>>> {
        while let Some(token) = self.tokens.next() {
            self.line = self.next_line;
            match token {
                Token::Text(mut text) => {
                    self.next_line += text.matches('\n').count();
                    if self.trims_next_text {
                        text = text.trim_start_matches(SPACE);
                    }
                    if matches!(self.tokens.peek(), Some(Token::Action(next)) if next.trims_before()) {
                        text = text.trim_end_matches(SPACE);
                    }
                    nodes.extend((!text.is_empty()).then(|| Node::Text(text.into())));
                }
                Token::Unclosed(_) => return Err(malformed("a `{{`, or a string or comment in it, is never closed")),
                Token::Action(action) => {
                    self.next_line += action.0.matches('\n').count();
                    self.trims_next_text = action.trims_after();
                    if !action.is_comment() {
                        return Ok(Some(Lexer(action.body())));
                    } else if !action.is_well_formed_comment() {
                        return Err(malformed(
                            "a comment must fill its action, as in `{{/* a */}}` or `{{- /* a */ -}}`",
                        ));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Reads an `if`, a `with` or a `range`, from after its keyword to its `end`.
    fn control(&mut self, keyword: &str, mut lexer: Lexer<'a>) -> Result<Node> {
        let (line, outer_variables) = (self.line, self.scope.variables.len());
        let is_range = keyword == "range";
        let mut arms = Vec::new();
        let (last_arm, otherwise, ending) = loop {
            let pipeline = self.whole_pipeline(Some(keyword), lexer)?;
            let was_in_range = self.scope.is_in_range;
            self.scope.is_in_range |= is_range;
            let (body, ending) = self.nodes()?;
            self.scope.is_in_range = was_in_range;

            let arm = Arm { pipeline, body };
            let Ending::Else(rest) = ending else { break (arm, Vec::new(), ending) };
            lexer = rest;
            match lexer.next()? {
                Some(Lexeme::Word(word)) if word == keyword && !is_range => arms.push(arm),
                Some(other) => return Err(other.out_of_place()),
                None => {
                    let (otherwise, ending) = self.nodes()?;
                    break (arm, otherwise, ending);
                }
            }
        };
        ending.expect_end(keyword, line)?;
        self.scope.variables.truncate(outer_variables);
        if is_range {
            return Ok(Node::Range { arm: last_arm, otherwise });
        }
        arms.push(last_arm);
        Ok(Node::Choice { arms, sets_dot: keyword == "with", otherwise })
    }

    /// Reads a `template`, or a `block`, which also defines what it includes.
    fn include(&mut self, keyword: &str, mut lexer: Lexer<'a>) -> Result<Node> {
        let (line, is_block) = (self.line, keyword == "block");
        let name = template_name(keyword, &mut lexer)?;
        let argument =
            (is_block || !lexer.is_at_end()).then(|| self.whole_pipeline(Some(keyword), lexer)).transpose()?;
        if is_block {
            self.definition(keyword, name.clone())?;
        }
        Ok(Node::Include { name, argument, line })
    }

    fn definition(&mut self, keyword: &str, name: Vec<u8>) -> Result<()> {
        let (line, outer_scope) = (self.line, mem::take(&mut self.scope));
        let (nodes, ending) = self.nested(Self::nodes)?;
        ending.expect_end(keyword, line)?;
        self.scope = outer_scope;
        self.define(name, nodes)
    }
}

fn template_name(keyword: &str, lexer: &mut Lexer<'_>) -> Result<Vec<u8>> {
    match lexer.next()? {
        Some(Lexeme::String(name)) => Ok(name),
        _ => Err(malformed(format!("the name after `{keyword}` must be a string"))),
    }
}
