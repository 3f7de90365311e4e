//! Reads the pipeline in an action: its variables, its commands and their operands.

use std::iter;

use super::Parser;
use crate::template::{
    error::{Result, malformed},
    functions,
    lex::{Lexeme, Lexer},
    syntax::{Callee, Command, Operand, Pipeline, Term},
};

impl<'a> Parser<'a> {
    /// Reads the rest of an action, which follows a keyword or none, as a pipeline.
    pub(super) fn whole_pipeline(&mut self, keyword: Option<&str>, mut lexer: Lexer<'a>) -> Result<Pipeline> {
        let pipeline = self.pipeline(keyword, &mut lexer)?;
        lexer.expect_end().map(|()| pipeline)
    }

    /// Reads a pipeline up to a `)` or the end of the action.
    fn pipeline(&mut self, keyword: Option<&str>, lexer: &mut Lexer<'a>) -> Result<Pipeline> {
        let (variables, is_assignment) = declaration(lexer);
        if variables.len() > 1 && keyword != Some("range") {
            return Err(malformed("only `range` can set two variables"));
        }
        self.scope.variables.extend(&variables);

        let mut commands = Vec::new();
        while !ends_pipeline(*lexer) {
            let command = self.command(lexer)?;
            let takes_argument = !command.head.fields.is_empty()
                || matches!(command.head.term, Term::Function(_) | Term::Variable(_) | Term::Parenthesized(_));
            if !commands.is_empty() && !takes_argument {
                return Err(malformed("what follows a `|` must be a function"));
            }
            commands.push(command);
        }
        if commands.is_empty() {
            return Err(malformed(match keyword {
                Some(keyword) => format!("`{keyword}` needs a value"),
                None => "a value is missing".into(),
            }));
        }
        let variables = variables.into_iter().map(Box::from).collect();
        Ok(Pipeline { line: self.line, variables, is_assignment, commands })
    }

    /// Reads a command, and the `|` after it.
    fn command(&mut self, lexer: &mut Lexer<'a>) -> Result<Command> {
        let mut command = Command { head: self.operand(lexer)?, arguments: Vec::new() };
        while !ends_pipeline(*lexer) && !lexer.eat("|") {
            command.arguments.push(self.operand(lexer)?);
        }
        Ok(command)
    }

    fn operand(&mut self, lexer: &mut Lexer<'a>) -> Result<Operand> {
        let mut fields = Vec::new();
        let term = match lexer.next()?.ok_or_else(|| malformed("a value is missing"))? {
            Lexeme::Field(name) => {
                fields.push(name.into());
                Term::Dot
            }
            Lexeme::Sign("(") => {
                let pipeline = self.nested(|parser| parser.pipeline(None, lexer))?;
                if !lexer.eat(")") {
                    return Err(malformed("a `(` is never closed"));
                }
                Term::Parenthesized(pipeline)
            }
            other => self.simple_term(other)?,
        };
        if !fields.is_empty() || matches!(term, Term::Variable(_) | Term::Function(_) | Term::Parenthesized(_)) {
            fields.extend(iter::from_fn(|| lexer.attached_field()).map(Box::from));
        }
        if !lexer.is_at_separator() {
            lexer.expect_end()?;
        }
        Ok(Operand { term, fields })
    }

    fn simple_term(&self, lexeme: Lexeme<'a>) -> Result<Term> {
        Ok(match lexeme {
            Lexeme::Dot => Term::Dot,
            Lexeme::Number(number) => Term::Number(number),
            Lexeme::String(bytes) => Term::String(bytes.into()),
            Lexeme::Word("nil") => Term::Nil,
            Lexeme::Word("true") => Term::Bool(true),
            Lexeme::Word("false") => Term::Bool(false),
            Lexeme::Word(word) => {
                let found = functions::find(word, self.functions);
                let (name, function) = found.ok_or_else(|| malformed(format!("there is no function `{word}`")))?;
                Term::Function(Callee { name, function, pattern: Default::default() })
            }
            Lexeme::Variable(name) if name == "$" || self.scope.variables.contains(&name) => {
                Term::Variable(name.into())
            }
            Lexeme::Variable(name) => return Err(malformed(format!("there is no variable `{name}`"))),
            other => return Err(other.out_of_place()),
        })
    }
}

fn ends_pipeline(mut lexer: Lexer<'_>) -> bool {
    lexer.is_at_end() || lexer.eat(")")
}

/// Reads `$a :=` or `$a, $b :=` if the pipeline starts so, and tells whether the sign is `=` instead.
fn declaration<'a>(lexer: &mut Lexer<'a>) -> (Vec<&'a str>, bool) {
    let variable = |lexeme| if let Lexeme::Variable(name) = lexeme { Some(name) } else { None };
    let mut ahead = *lexer;
    let mut variables = Vec::from_iter(ahead.next_if(variable));
    if !variables.is_empty() && ahead.eat(",") {
        let Some(second) = ahead.next_if(variable) else { return (Vec::new(), false) };
        variables.push(second);
    }
    let is_assignment = ahead.eat("=");
    if variables.is_empty() || !is_assignment && !ahead.eat(":=") {
        return (Vec::new(), false);
    }
    *lexer = ahead;
    (variables, is_assignment)
}
