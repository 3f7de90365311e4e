//! The syntax tree of a CEL expression. [`parse`] builds it, and the type check fills in types and overloads.

mod lexer;
mod macros;
mod parser;
mod quoted;

use std::sync::{Arc, OnceLock};

use regex::Regex;

pub(super) use self::{
    lexer::split_while,
    macros::ACCUMULATOR,
    parser::{is_protobuf, parse},
    quoted::control_character,
};
use super::{library::Overload, types::Type, value::Value};

/// Why an expression cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CompileError {
    /// Kubernetes refuses it for this reason.
    Invalid(String),
    /// Kubernetes may accept it, but for this reason capikit cannot tell.
    Unsupported(&'static str),
}

impl CompileError {
    /// A fault at a position, which counts characters from 1.
    pub(super) fn at(position: usize, why: impl std::fmt::Display) -> Self {
        Self::Invalid(format!("{why} (at character {position})"))
    }
}

pub(super) type CompileResult<T> = Result<T, CompileError>;

#[derive(Clone)]
pub(super) struct Expr {
    pub(super) kind: Kind,
    /// `dyn` until the type check has run.
    pub(super) ty: Type,
    /// Where it is in the source, for messages.
    pub(super) position: usize,
    /// The levels and the nodes of the tree from here down, which the parser limits.
    height: usize,
    nodes: usize,
}

#[derive(Clone)]
pub(super) enum Kind {
    Literal(Value),
    Name(String),
    /// `a.b`, `a.?b` or `has(a.b)`.
    Select(Box<Expr>, Arc<str>, Access),
    /// A function, a method or an operator.
    Call(Call),
    /// A chain of `||`, which the first `true` decides, or of `&&`, which the first `false` does.
    Logic {
        operands: Vec<Expr>,
        decisive: bool,
    },
    List(Vec<Item>),
    Map(Vec<(Expr, Item)>),
    Loop(Box<Loop>),
    Bind(Box<Bind>),
}

/// What reading a field or an index gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// The value, which must be there.
    Plain,
    /// An optional.
    Optional,
    /// Whether the value is there.
    Test,
}

#[derive(Clone)]
pub(super) struct Call {
    pub(super) name: String,
    /// Whether the first argument stood before a dot.
    pub(super) is_method: bool,
    pub(super) args: Vec<Expr>,
    /// The overloads that fit the arguments' types. With `dyn` there can be several, and the values decide.
    pub(super) overloads: Vec<&'static Overload>,
    /// A regular expression that is a constant, once the call has run.
    pub(super) regex: OnceLock<Regex>,
}

/// A member of a list or map literal. An optional one (`?x`) is left out if it has no value.
#[derive(Clone)]
pub(super) struct Item {
    pub(super) value: Expr,
    pub(super) is_optional: bool,
}

/// What macros such as `all` and `map` stand for: a fold over a list or a map into the [`ACCUMULATOR`].
#[derive(Clone)]
pub(super) struct Loop {
    pub(super) range: Expr,
    /// The name of the index or key, if there are two variables.
    pub(super) key: Option<String>,
    /// The name of the item or value. If it is the only variable and the range is a map, it names the key.
    pub(super) variable: String,
    pub(super) start: Expr,
    /// Whether to take another step.
    pub(super) condition: Expr,
    pub(super) step: Expr,
    pub(super) result: Expr,
}

/// Gives a value a name within `body`. Only macros produce it.
#[derive(Clone)]
pub(super) struct Bind {
    pub(super) name: String,
    pub(super) value: Expr,
    pub(super) body: Expr,
}

impl Expr {
    fn new(mut kind: Kind, position: usize) -> Self {
        let children = kind.children();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        let nodes = 1 + children.iter().map(|child| child.nodes).sum::<usize>();
        Self { kind, ty: Type::Dyn, position, height, nodes }
    }

    pub(super) fn as_literal(&self) -> Option<&Value> {
        if let Kind::Literal(value) = &self.kind { Some(value) } else { None }
    }

    /// The text of an expression such as `a.b.c`, which may name a type or the namespace of a function.
    pub(super) fn dotted_name(&self) -> Option<String> {
        match &self.kind {
            Kind::Name(name) => Some(name.clone()),
            Kind::Select(of, field, Access::Plain) => Some(format!("{}.{field}", of.dotted_name()?)),
            _ => None,
        }
    }
}

impl Kind {
    fn call(name: &str, is_method: bool, args: Vec<Expr>) -> Self {
        Self::Call(Call { name: name.to_owned(), is_method, args, overloads: Vec::new(), regex: OnceLock::new() })
    }

    /// The expressions directly inside this one.
    pub(super) fn children(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Literal(_) | Self::Name(_) => Vec::new(),
            Self::Select(of, ..) => vec![of],
            Self::Call(Call { args: operands, .. }) | Self::Logic { operands, .. } => operands.iter_mut().collect(),
            Self::List(items) => items.iter_mut().map(|item| &mut item.value).collect(),
            Self::Map(entries) => entries.iter_mut().flat_map(|(key, item)| [key, &mut item.value]).collect(),
            Self::Loop(fold) => {
                let Loop { range, start, condition, step, result, .. } = &mut **fold;
                vec![range, start, condition, step, result]
            }
            Self::Bind(bind) => vec![&mut bind.value, &mut bind.body],
        }
    }
}
