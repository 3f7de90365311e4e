//! Parses the tokens of a CEL expression by recursive descent.

use super::{
    Access, CompileError, CompileResult, Expr, Item, Kind,
    lexer::{self, Token},
    macros,
};
use crate::cel::{field_names::is_keyword, value::Value};

/// Kubernetes' limits on the text.
const MAX_CHARACTERS: usize = 100_000;
const MAX_BRACKET_DEPTH: usize = 250;

/// Our limits on the tree, which keep every walk over it short and within the stack.
const MAX_HEIGHT: usize = 100;
const MAX_NODES: usize = 200_000;
const TOO_LARGE: CompileError = CompileError::Unsupported("it nests more than 100 levels deep, or expands too far");

/// The binary operators below `&&`, from those that bind least to those that bind most.
const PRECEDENCE: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">=", "in"], &["+", "-"], &["*", "/", "%"]];

pub(in crate::cel) fn parse(source: &str) -> CompileResult<Expr> {
    if source.chars().count() > MAX_CHARACTERS {
        return Err(CompileError::Invalid(format!("it is longer than {MAX_CHARACTERS} characters")));
    }
    let tokens = lexer::tokens(source)?;
    check_brackets(&tokens)?;
    let mut parser = Parser { tokens: &tokens, depth: 0 };
    let expr = parser.expression()?;
    if let Token::End = parser.peek() { Ok(expr) } else { Err(parser.expected("an operator or the end")) }
}

fn check_brackets(tokens: &[(Token<'_>, usize)]) -> CompileResult<()> {
    let mut depth = 0_usize;
    for (token, position) in tokens {
        match token {
            Token::Symbol("(" | "[" | "{") => depth += 1,
            Token::Symbol(")" | "]" | "}") => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth >= MAX_BRACKET_DEPTH {
            return Err(CompileError::at(*position, "its brackets nest too deeply"));
        }
    }
    Ok(())
}

fn node(kind: Kind, position: usize) -> CompileResult<Expr> {
    let expr = Expr::new(kind, position);
    if expr.height > MAX_HEIGHT || expr.nodes > MAX_NODES { Err(TOO_LARGE) } else { Ok(expr) }
}

struct Parser<'a> {
    /// The tokens that are still to be read.
    tokens: &'a [(Token<'a>, usize)],
    /// How many calls of `expression` are under way.
    depth: usize,
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> CompileResult<Expr> {
        if self.depth >= MAX_HEIGHT {
            return Err(TOO_LARGE);
        }
        self.depth += 1;
        let mut expr = self.disjunction()?;
        let position = self.position();
        if self.take("?") {
            let then = self.disjunction()?;
            self.require(":")?;
            expr = node(Kind::call("?:", false, vec![expr, then, self.expression()?]), position)?;
        }
        self.depth -= 1;
        Ok(expr)
    }

    fn disjunction(&mut self) -> CompileResult<Expr> {
        self.chain("||", |parser| parser.chain("&&", |parser| parser.binary(0)))
    }

    fn chain(&mut self, symbol: &str, operand: fn(&mut Self) -> CompileResult<Expr>) -> CompileResult<Expr> {
        let position = self.position();
        let mut operands = vec![operand(self)?];
        while self.take(symbol) {
            operands.push(operand(self)?);
        }
        match <[Expr; 1]>::try_from(operands) {
            Ok([only]) => Ok(only),
            Err(operands) => node(Kind::Logic { operands, decisive: symbol == "||" }, position),
        }
    }

    /// An expression whose operators are all at least at this level of [`PRECEDENCE`].
    fn binary(&mut self, lowest: usize) -> CompileResult<Expr> {
        let mut left = self.unary()?;
        while let Token::Symbol(symbol) = self.peek()
            && let Some(level) = PRECEDENCE.iter().position(|symbols| symbols.contains(symbol))
            && level >= lowest
        {
            let position = self.advance();
            left = node(Kind::call(symbol, false, vec![left, self.binary(level + 1)?]), position)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> CompileResult<Expr> {
        let position = self.position();
        let symbol = if let Token::Symbol("!") = self.peek() { "!" } else { "-" };
        let mut is_negated = false;
        // A single `-` before a number is part of the literal.
        let is_literal = self.negative_number().is_some();
        while !is_literal && self.take(symbol) {
            is_negated = !is_negated;
        }
        let mut operand = self.primary()?;
        while let Token::Symbol("." | "[") = self.peek() {
            operand = self.suffix(operand)?;
        }
        if is_negated { node(Kind::call(symbol, false, vec![operand]), position) } else { Ok(operand) }
    }

    /// The field, method call or index that follows an operand.
    fn suffix(&mut self, of: Expr) -> CompileResult<Expr> {
        let is_index = matches!(self.peek(), Token::Symbol("["));
        let position = self.advance();
        let is_optional = self.take("?");
        if is_index {
            let index = self.expression()?;
            self.require("]")?;
            return node(Kind::call(if is_optional { "[?]" } else { "[]" }, false, vec![of, index]), position);
        }
        let position = self.position();
        let name = self.name()?;
        if !is_optional && self.take("(") {
            return node(macros::method(of, name, self.arguments()?, position)?, position);
        }
        let access = if is_optional { Access::Optional } else { Access::Plain };
        let select = node(Kind::Select(of.into(), name.into(), access), position)?;
        if matches!(self.peek(), Token::Symbol("{")) && select.dotted_name().is_some_and(|name| is_protobuf(&name)) {
            return Err(CompileError::Unsupported("it builds a protobuf message"));
        }
        Ok(select)
    }

    fn primary(&mut self) -> CompileResult<Expr> {
        let position = self.position();
        let out_of_range = || CompileError::at(position, "the number is out of range");
        if let Some(number) = self.negative_number() {
            self.advance();
            self.advance();
            return node(Kind::Literal(number.ok_or_else(out_of_range)?), position);
        }
        let token = self.peek();
        match token {
            Token::Name(_) | Token::Symbol(".") => return self.name_or_function(),
            Token::Literal(_) | Token::Digits(_) | Token::Symbol("(" | "[" | "{") => self.advance(),
            _ => return Err(self.expected("a value")),
        };
        let kind = match token {
            Token::Literal(value) => Kind::Literal(value.clone()),
            Token::Digits(digits) => Kind::Literal(Value::Int((*digits).try_into().map_err(|_| out_of_range())?)),
            Token::Symbol("[") => Kind::List(self.members("]", Self::item)?),
            Token::Symbol("{") => Kind::Map(self.members("}", Self::entry)?),
            _ => return self.expression().and_then(|inner| self.require(")").map(|()| inner)),
        };
        node(kind, position)
    }

    /// If a `-` and a number come next: their value, or `None` inside if that is out of range.
    fn negative_number(&self) -> Option<Option<Value>> {
        match self.tokens {
            [(Token::Symbol("-"), _), (Token::Digits(digits), _), ..] => {
                Some(0_i64.checked_sub_unsigned(*digits).map(Value::Int))
            }
            [(Token::Symbol("-"), _), (Token::Literal(Value::Double(double)), _), ..] => {
                Some(Some(Value::Double(-double)))
            }
            _ => None,
        }
    }

    fn name_or_function(&mut self) -> CompileResult<Expr> {
        // A leading dot names the outermost namespace, which is the only one here.
        self.take(".");
        let position = self.position();
        let name = self.name()?;
        if is_keyword(name) {
            return Err(CompileError::at(position, format!("`{name}` is a reserved word")));
        }
        let kind =
            if self.take("(") { macros::function(name, self.arguments()?, position)? } else { Kind::Name(name.into()) };
        node(kind, position)
    }

    /// The arguments of a call, after its `(`. Unlike a list, they cannot end in a comma.
    fn arguments(&mut self) -> CompileResult<Vec<Expr>> {
        let mut args = Vec::new();
        while !self.take(")") {
            if !args.is_empty() && !self.take(",") {
                return Err(self.expected("`,` or `)`"));
            }
            args.push(self.expression()?);
        }
        Ok(args)
    }

    /// The members of a list or a map, after its opening bracket.
    fn members<T>(&mut self, close: &str, member: fn(&mut Self) -> CompileResult<T>) -> CompileResult<Vec<T>> {
        let mut members = Vec::new();
        let mut has_more = !self.take(",");
        while has_more && !self.is_at(close) {
            members.push(member(self)?);
            has_more = self.take(",");
        }
        self.require(close).map(|()| members)
    }

    fn item(&mut self) -> CompileResult<Item> {
        Ok(Item { is_optional: self.take("?"), value: self.expression()? })
    }

    fn entry(&mut self) -> CompileResult<(Expr, Item)> {
        let Item { value: key, is_optional } = self.item()?;
        self.require(":")?;
        Ok((key, Item { value: self.expression()?, is_optional }))
    }

    fn name(&mut self) -> CompileResult<&'a str> {
        let Token::Name(name) = self.peek() else { return Err(self.expected("a name")) };
        self.advance();
        Ok(name)
    }

    fn peek(&self) -> &'a Token<'a> {
        self.tokens.first().map_or(&Token::End, |(token, _)| token)
    }

    fn position(&self) -> usize {
        self.tokens.first().map_or(0, |(_, position)| *position)
    }

    /// Moves past a token, and gives its position.
    fn advance(&mut self) -> usize {
        self.tokens.split_off_first().map_or(0, |(_, position)| *position)
    }

    fn is_at(&self, symbol: &str) -> bool {
        matches!(self.peek(), Token::Symbol(next) if *next == symbol)
    }

    /// Moves past a symbol if it comes next.
    fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.is_at(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn require(&mut self, symbol: &str) -> CompileResult<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> CompileError {
        let found = match self.peek() {
            Token::Name(text) | Token::Symbol(text) => format!("`{text}`"),
            Token::Digits(_) | Token::Literal(_) => "a literal".to_owned(),
            Token::End => "the end".to_owned(),
        };
        CompileError::at(self.position(), format!("expected {what}, and found {found}"))
    }
}

/// Whether a name is in the package of protobuf's well-known types, which CEL knows.
pub(in crate::cel) fn is_protobuf(name: &str) -> bool {
    name.starts_with("google.protobuf.")
}
