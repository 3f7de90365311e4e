//! Splits the body of one action into lexemes: words, fields, variables, literals and punctuation.

use super::{
    error::{Result, TemplateError, malformed},
    literal::{self, Number},
    scan::{SPACE, split_lexeme},
    unicode,
};

#[derive(Clone, Debug)]
pub(super) enum Lexeme<'a> {
    /// A keyword, or the name of a function.
    Word(&'a str),
    /// `.name`, without its dot.
    Field(&'a str),
    /// `$name`, with its dollar sign.
    Variable(&'a str),
    Dot,
    Number(Number),
    String(Vec<u8>),
    /// One of `( ) | , = :=`.
    Sign(&'a str),
}

impl Lexeme<'_> {
    pub(super) fn out_of_place(&self) -> TemplateError {
        malformed(match self {
            Self::Word(text) | Self::Variable(text) | Self::Sign(text) => format!("`{text}` is out of place"),
            Self::Field(name) => format!("`.{name}` is out of place"),
            Self::Dot => "`.` is out of place".into(),
            Self::Number(_) => "a number is out of place".into(),
            Self::String(_) => "a string is out of place".into(),
        })
    }
}

/// The rest of an action's body. It is cheap to copy, which is how the parser looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a>(pub(super) &'a str);

impl<'a> Lexer<'a> {
    pub(super) fn is_at_end(self) -> bool {
        self.0.trim_start_matches(SPACE).is_empty()
    }

    /// Whether an operand may end here: there is a space, a `|`, a `)` or nothing.
    pub(super) fn is_at_separator(self) -> bool {
        self.0.is_empty() || self.0.starts_with(SPACE) || self.0.starts_with(['|', ')'])
    }

    /// Reads the next lexeme if `wanted` makes something of it.
    pub(super) fn next_if<T>(&mut self, wanted: impl FnOnce(Lexeme<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = wanted(ahead.next().ok()??)?;
        *self = ahead;
        Some(found)
    }

    /// Reads a sign if it comes next, and says whether it did.
    pub(super) fn eat(&mut self, sign: &str) -> bool {
        self.0.trim_start_matches(SPACE).strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    /// Reads a field that follows without a space.
    pub(super) fn attached_field(&mut self) -> Option<&'a str> {
        if !self.0.starts_with('.') {
            return None;
        }
        self.next_if(|lexeme| if let Lexeme::Field(name) = lexeme { Some(name) } else { None })
    }

    pub(super) fn expect_end(mut self) -> Result<()> {
        self.next()?.map_or(Ok(()), |lexeme| Err(lexeme.out_of_place()))
    }

    pub(super) fn next(&mut self) -> Result<Option<Lexeme<'a>>> {
        self.0 = self.0.trim_start_matches(SPACE);
        let Some((first, after)) = split_lexeme(self.0) else { return Ok(None) };
        Ok(Some(match self.0.as_bytes() {
            [b'"' | b'`', ..] => Lexeme::String(literal::unquote(self.take(first.len()))?),
            [b'\'', ..] => Lexeme::Number(Number::parse_character(self.take(first.len()))?),
            [b'(' | b')' | b'|' | b',' | b'=', ..] => Lexeme::Sign(self.take(1)),
            [b':', b'=', ..] => Lexeme::Sign(self.take(2)),
            [b'+' | b'-' | b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Lexeme::Number(self.number()?),
            [b'$', ..] => Lexeme::Variable(self.name(1)?),
            [b'.', ..] => {
                self.0 = after;
                Some(self.name(0)?).filter(|name| !name.is_empty()).map_or(Lexeme::Dot, Lexeme::Field)
            }
            _ if first.starts_with(unicode::is_in_word) => Lexeme::Word(self.name(0)?),
            _ => return Err(malformed(format!("`{}` has no meaning in an action", first.escape_debug()))),
        }))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    /// Reads a name, with the `sigil_length` bytes before it.
    fn name(&mut self, sigil_length: usize) -> Result<&'a str> {
        let rest = self.0[sigil_length..].trim_start_matches(unicode::is_in_word);
        match rest.chars().next() {
            Some('-') => Err(malformed("a name cannot have `-`; read such a key with `index`")),
            Some(next) if !SPACE.contains(&next) && !".,|:()".contains(next) => {
                Err(malformed(format!("`{}` cannot follow a name without a space", next.escape_debug())))
            }
            _ => Ok(self.take(self.0.len() - rest.len())),
        }
    }

    /// Reads all that could belong to a number. Whatever of that does not is an error to Go as well.
    fn number(&mut self) -> Result<Number> {
        let rest = self.0.trim_start_matches(|c| unicode::is_in_word(c) || "+-.".contains(c));
        let text = self.take(self.0.len() - rest.len());
        let number = Number::parse(text).filter(|_| !text.contains(['n', 'N']));
        number.ok_or_else(|| malformed("a number is malformed or too large"))
    }
}
