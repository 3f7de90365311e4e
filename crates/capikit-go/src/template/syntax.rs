//! The tree of a parsed template.

use std::collections::BTreeMap;

use super::{
    functions::{Function, PatternCache},
    literal::Number,
    value::Text,
};

/// The name under which Cluster API parses a patch's template, and by which that can call itself.
pub(super) const MAIN: &[u8] = b"tpl";

/// The main template and those that it defines, by name.
#[derive(Debug, Default)]
pub(super) struct Definitions(pub(super) BTreeMap<Vec<u8>, Vec<Node>>);

impl Definitions {
    pub(super) fn main(&self) -> &[Node] {
        self.0.get(MAIN).map_or(&[], Vec::as_slice)
    }
}

#[derive(Debug)]
pub(super) enum Node {
    Text(Box<str>),
    /// It prints its value, unless it sets a variable.
    Action(Pipeline),
    /// `if` with each `else if`, or `with` with each `else with`.
    Choice {
        arms: Vec<Arm>,
        sets_dot: bool,
        otherwise: Vec<Node>,
    },
    Range {
        arm: Arm,
        otherwise: Vec<Node>,
    },
    /// `template` or `block`.
    Include {
        name: Vec<u8>,
        argument: Option<Pipeline>,
        line: usize,
    },
    Break,
    Continue,
}

/// A pipeline, and the nodes that run depending on its value.
#[derive(Debug)]
pub(super) struct Arm {
    pub(super) pipeline: Pipeline,
    pub(super) body: Vec<Node>,
}

/// Commands joined by `|`, each of which gets the value of the one before as its last argument.
#[derive(Debug)]
pub(super) struct Pipeline {
    /// The line on which its action starts.
    pub(super) line: usize,
    /// The variables before `:=` or `=`.
    pub(super) variables: Vec<Box<str>>,
    /// Whether the sign is `=`, so that the variables must exist.
    pub(super) is_assignment: bool,
    pub(super) commands: Vec<Command>,
}

#[derive(Debug)]
pub(super) struct Command {
    pub(super) head: Operand,
    pub(super) arguments: Vec<Operand>,
}

/// A term and the fields after it. `.a.b` is the dot with two fields.
#[derive(Debug)]
pub(super) struct Operand {
    pub(super) term: Term,
    pub(super) fields: Vec<Box<str>>,
}

#[derive(Debug)]
pub(super) enum Term {
    Dot,
    Nil,
    Bool(bool),
    Number(Number),
    String(Text),
    Variable(Box<str>),
    Function(Callee),
    Parenthesized(Pipeline),
}

/// A function at one place in a template.
#[derive(Debug)]
pub(super) struct Callee {
    pub(super) name: &'static str,
    pub(super) function: &'static Function,
    /// The first argument as a regular expression, if it is a literal and the function has needed that.
    pub(super) pattern: PatternCache,
}

impl Operand {
    /// Its bytes, if it is a string in quotes.
    pub(super) fn as_literal_string(&self) -> Option<&[u8]> {
        if let Term::String(text) = &self.term { Some(text) } else { None }
    }
}
