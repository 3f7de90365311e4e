//! Splits a text into tokens, in which indentation has become the start and the end of lists and maps.
//!
//! A key is known as one only at its colon, so tokens are held back while one of them could still turn out to be a key.
//! No more is read than that. This decides whether go-yaml notices a fault after the first value.

use std::collections::VecDeque;

use super::{
    Result,
    cursor::{Cursor, is_blank, starts_with_gap},
    names::{Directive, anchor_name, directive, tag},
    scalars,
};
use crate::{error::OffsetError, limits::MAX_DEPTH};

/// The most characters from the start of a key to its colon, unless the key is marked with `?`.
const MAX_KEY_LENGTH: usize = 1024;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Directive(Directive<'a>),
    DocumentStart,
    DocumentEnd,
    EndOfText,
    BlockList,
    BlockMap,
    BlockEnd,
    /// One of `[ ] { } , - ? :`. A `?` stands before each key, whether it is written or not.
    Sign(char),
    Alias(&'a str),
    Anchor(&'a str),
    /// A tag as it is written.
    Tag(&'a str),
    Plain(String),
    /// A scalar in quotes or in a block.
    String(String),
}

/// A token that is a key if a colon follows on its line.
#[derive(Clone, Copy)]
struct PossibleKey<'a> {
    /// How many tokens of the text come before it.
    number: usize,
    start: Cursor<'a>,
    /// Whether it lines up with the keys or dashes above it, and so can be nothing else.
    is_required: bool,
}

#[derive(Default)]
pub(super) struct Tokens<'a> {
    cursor: Cursor<'a>,
    /// The tokens that are read and not taken, with their offsets.
    queue: VecDeque<(Token<'a>, usize)>,
    taken: usize,
    /// The columns of the open lists and maps in block style.
    block_columns: Vec<usize>,
    possible_key: Option<PossibleKey<'a>>,
    /// For each open bracket, the possible key outside it.
    outer_keys: Vec<Option<PossibleKey<'a>>>,
    allows_key: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { cursor: Cursor { rest: text, ..Cursor::default() }, allows_key: true, ..Self::default() }
    }

    /// The offset of the token that was last peeked at.
    pub(super) fn offset(&self) -> usize {
        self.queue.front().map_or(self.cursor.offset, |(_, offset)| *offset)
    }

    pub(super) fn peek(&mut self) -> Result<&Token<'a>> {
        while self.queue.is_empty() || self.may_start_with_key()? {
            self.read()?;
        }
        Ok(self.queue.front().map_or(&Token::EndOfText, |(token, _)| token))
    }

    pub(super) fn next(&mut self) -> Result<Token<'a>> {
        self.peek()?;
        self.taken += 1;
        Ok(self.queue.pop_front().map_or(Token::EndOfText, |(token, _)| token))
    }

    /// Takes a token if it comes next, and says whether it did.
    pub(super) fn eat(&mut self, token: &Token<'_>) -> Result<bool> {
        if self.peek()? == token { self.next().map(|_| true) } else { Ok(false) }
    }

    fn may_start_with_key(&self) -> Result<bool> {
        let mut keys = self.outer_keys.iter().chain([&self.possible_key]).flatten();
        keys.find(|key| key.number == self.taken).map_or(Ok(false), |key| self.is_within_reach(key))
    }

    /// Whether a colon at the cursor would still belong to a key.
    fn is_within_reach(&self, key: &PossibleKey<'_>) -> Result<bool> {
        let is_near = key.start.line == self.cursor.line && self.cursor.column <= key.start.column + MAX_KEY_LENGTH;
        if key.is_required && !is_near { Err(key.lacks_colon()) } else { Ok(is_near) }
    }

    fn is_in_brackets(&self) -> bool {
        !self.outer_keys.is_empty()
    }

    fn drop_possible_key(&mut self) -> Result<()> {
        self.possible_key.take().filter(|key| key.is_required).map_or(Ok(()), |key| Err(key.lacks_colon()))
    }

    /// Notes that the coming token starts a value, which may prove to be a key.
    fn start_value(&mut self) -> Result<()> {
        if std::mem::take(&mut self.allows_key) {
            self.drop_possible_key()?;
            let is_required = !self.is_in_brackets() && self.block_columns.last() == Some(&self.cursor.column);
            self.possible_key =
                Some(PossibleKey { number: self.taken + self.queue.len(), start: self.cursor, is_required });
        }
        Ok(())
    }

    /// Starts a list or a map at a place in the queue, if `start` is indented further than the current one.
    fn open_block(&mut self, token: Token<'a>, start: Cursor<'_>, index: usize) {
        if !self.is_in_brackets() && self.block_columns.last().is_none_or(|column| *column < start.column) {
            self.block_columns.push(start.column);
            self.queue.insert(index, (token, start.offset));
        }
    }

    /// Ends the lists and maps that start at this column or beyond.
    fn close_blocks(&mut self, from_column: usize) {
        while !self.is_in_brackets() && self.block_columns.pop_if(|column| *column >= from_column).is_some() {
            self.queue.push_back((Token::BlockEnd, self.cursor.offset));
        }
    }

    /// Outside brackets, a tab is skipped only where no key can start.
    fn skip_space_and_comments(&mut self) {
        loop {
            let allows_tab = self.is_in_brackets() || !self.allows_key;
            self.cursor.take_while(|next| next == ' ' || allows_tab && next == '\t');
            self.cursor.skip_comment();
            if self.cursor.take_break().is_none() {
                return;
            }
            self.allows_key |= !self.is_in_brackets();
        }
    }

    /// Adds the next written token to the queue, and those that it implies.
    fn read(&mut self) -> Result<()> {
        self.skip_space_and_comments();
        self.close_blocks(self.cursor.column + 1);
        let start = self.cursor;
        let token = match start.peek() {
            Some(next) if !start.is_at_document_marker() && (next, start.column) != ('%', 0) => {
                let stands_alone = starts_with_gap(&start.rest[next.len_utf8()..]);
                match next {
                    '[' | ']' | '{' | '}' | ',' => self.bracket_or_comma(next)?,
                    '-' if stands_alone => self.block_sign(next)?,
                    '?' | ':' if stands_alone || self.is_in_brackets() => self.block_sign(next)?,
                    _ => self.value_part(next)?,
                }
            }
            _ => self.boundary()?,
        };
        self.queue.push_back((token, start.offset));
        Ok(())
    }

    /// Reads what ends all blocks.
    fn boundary(&mut self) -> Result<Token<'a>> {
        self.close_blocks(0);
        self.drop_possible_key()?;
        self.allows_key = false;
        Ok(if self.cursor.eat("%") {
            Token::Directive(directive(&mut self.cursor)?)
        } else if self.cursor.eat("---") {
            Token::DocumentStart
        } else if self.cursor.eat("...") {
            Token::DocumentEnd
        } else {
            // No colon can come any more.
            self.cursor.line += 1;
            Token::EndOfText
        })
    }

    fn bracket_or_comma(&mut self, sign: char) -> Result<Token<'a>> {
        if matches!(sign, '[' | '{') {
            self.start_value()?;
            self.outer_keys.push(self.possible_key.take());
        }
        if self.outer_keys.len() > MAX_DEPTH + 1 {
            return Err(OffsetError::too_deep(self.cursor.offset));
        }
        self.drop_possible_key()?;
        self.allows_key = !matches!(sign, ']' | '}');
        if !self.allows_key {
            self.possible_key = self.outer_keys.pop().flatten();
        }
        self.cursor.take(1);
        Ok(Token::Sign(sign))
    }

    /// Reads a `-`, a `?` or a `:`, any of which may start a block.
    fn block_sign(&mut self, sign: char) -> Result<Token<'a>> {
        match self.possible_key {
            Some(key) if sign == ':' && self.is_within_reach(&key)? => {
                let index = key.number.saturating_sub(self.taken);
                self.queue.insert(index, (Token::Sign('?'), key.start.offset));
                self.open_block(Token::BlockMap, key.start, index);
                (self.possible_key, self.allows_key) = (None, false);
            }
            _ if !self.allows_key && !self.is_in_brackets() => {
                return Err(self
                    .cursor
                    .error(&format!("a `{sign}` and a space cannot stand here; quote the text, or start a new line")));
            }
            _ => {
                self.open_block(
                    if sign == '-' { Token::BlockList } else { Token::BlockMap },
                    self.cursor,
                    self.queue.len(),
                );
                self.drop_possible_key()?;
                self.allows_key = sign == '-' || !self.is_in_brackets();
            }
        }
        self.cursor.take(1);
        Ok(Token::Sign(sign))
    }

    /// Reads a scalar, an alias, an anchor or a tag.
    fn value_part(&mut self, first: char) -> Result<Token<'a>> {
        let (least_column, is_in_brackets) =
            (self.block_columns.last().map_or(0, |column| column + 1), self.is_in_brackets());
        if matches!(first, '|' | '>') && !is_in_brackets {
            self.drop_possible_key()?;
            self.allows_key = true;
            return scalars::block(&mut self.cursor, least_column).map(Token::String);
        }
        self.start_value()?;
        let cursor = &mut self.cursor;
        match first {
            '*' => anchor_name(cursor).map(Token::Alias),
            '&' => anchor_name(cursor).map(Token::Anchor),
            '!' => tag(cursor).map(Token::Tag),
            '"' | '\'' => scalars::quoted(cursor).map(Token::String),
            _ if is_blank(first) => Err(cursor.error(scalars::TAB)),
            '|' | '>' | '%' | '@' | '`' => {
                Err(cursor.error(&format!("a value that starts with {first:?} needs quotes")))
            }
            _ => {
                let (text, ends_line) = scalars::plain(cursor, least_column, is_in_brackets)?;
                self.allows_key = ends_line;
                Ok(Token::Plain(text))
            }
        }
    }
}

impl PossibleKey<'_> {
    fn lacks_colon(&self) -> OffsetError {
        self.start.error("this line is indented like a key, and has no `:`")
    }
}
