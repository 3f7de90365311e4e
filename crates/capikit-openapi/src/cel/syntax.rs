//! Parses the source of a CEL expression into the tree that `checker` and `eval` walk.
//!
//! The `cel` crate does the parsing. Its tree is then converted ("lowered") to [`Expr`], which has a bounded depth, and
//! in which a macro such as `all` is one node instead of the loop that the parser expands it to.

use std::thread;

use kube_cel::cel::{
    IdedExpr, Value,
    common::ast::{self, CallExpr, ComprehensionExpr, EntryExpr, operators},
    parser::Parser,
};

use super::{respell::respell, signatures};

/// The longest rule that a ClusterClass can hold, in characters.
const MAX_LENGTH: usize = 4096;
/// The parser's recursion limit, which is enough for the longest possible chain of `?:`. Brackets take far more stack,
/// so `respell` limits their nesting before parsing.
const MAX_RECURSION: u16 = 1100;
/// The depth limit of an [`Expr`], which keeps recursive walks within the stack of any thread.
pub(super) const MAX_DEPTH: usize = 100;

const MALFORMED: &str = "it is malformed";

/// A parsed CEL expression.
pub(super) enum Expr {
    Literal(Value),
    Name(String),
    /// `a.b`, `a.?b` and `has(a.b)`.
    Field(Box<Expr>, String, Access),
    /// `a[b]` and `a[?b]`.
    Index(Box<[Expr; 2]>, Access),
    List(Vec<Item>),
    Map(Vec<(Expr, Item)>),
    /// `a || b` or `a && b`. The flag is the operand value that decides the result: `true` for `||`, `false` for `&&`.
    Logic(Box<[Expr; 2]>, bool),
    Conditional(Box<[Expr; 3]>),
    Call(Call),
    Macro(Box<Macro>),
    /// An expression that Kubernetes may accept, but that capikit can neither check nor run.
    Unknown,
}

/// How a field or an index is accessed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// `a.b`, which fails if `b` is missing.
    Plain,
    /// `a.?b`, which gives an optional.
    Optional,
    /// `has(a.b)`, which gives a boolean.
    Has,
}

/// A member of a list or map literal. An optional one is left out if it has no value.
pub(super) struct Item {
    pub(super) value: Expr,
    pub(super) is_optional: bool,
}

/// A function or an operator. The receiver of a method is its first argument.
pub(super) struct Call {
    pub(super) name: String,
    pub(super) is_method: bool,
    pub(super) args: Vec<Expr>,
}

/// A macro call of the form `range.kind([key,] variable, [filter,] body)`, such as `self.all(x, x > 0)`.
pub(super) struct Macro {
    pub(super) kind: MacroKind,
    pub(super) range: Expr,
    pub(super) key: Option<String>,
    pub(super) variable: String,
    pub(super) filter: Option<Expr>,
    pub(super) body: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MacroKind {
    All,
    Exists,
    ExistsOne,
    /// `map`, `filter` and `transformList`.
    ToList,
    TransformMap,
    TransformMapEntry,
    SortBy,
    OptMap,
    OptFlatMap,
}

/// Parses an expression, or says where it is malformed.
pub(super) fn parse(source: &str) -> Result<Expr, String> {
    let length = source.chars().count();
    if length > MAX_LENGTH {
        return Ok(Expr::Unknown);
    }
    let text = respell(source)?;
    let parse = || match Parser::new().enable_optional_syntax(true).max_recursion_depth(MAX_RECURSION).parse(&text) {
        Ok(tree) => Ok(lower(&tree, MAX_DEPTH).unwrap_or(Expr::Unknown)),
        Err(errors) => Err(match errors.errors.first() {
            Some(error) if text == source => format!("{} (line {}, column {})", error.msg, error.pos.0, error.pos.1),
            Some(error) => error.msg.clone(),
            None => MALFORMED.to_owned(),
        }),
    };
    // In a debug build, the parser can take over 100 KiB of stack for a single character, so it gets a thread of its
    // own. A large stack is cheap, because only the pages that are touched take memory.
    let stack = ((4 << 20) + length * (256 << 10)).min(384 << 20);
    thread::scope(|scope| match thread::Builder::new().stack_size(stack).spawn_scoped(scope, parse) {
        Ok(parser) => parser.join().unwrap_or_else(|_| Err(MALFORMED.to_owned())),
        Err(_) => Ok(Expr::Unknown),
    })
}

/// Converts the parser's tree to an [`Expr`]. `None` if the tree is deeper than `room`, or builds a protobuf message.
fn lower(tree: &IdedExpr, room: usize) -> Option<Expr> {
    let room = room.checked_sub(1)?;
    let item = |value, is_optional| Some(Item { value: lower(value, room)?, is_optional });
    Some(match &tree.expr {
        ast::Expr::Literal(literal) => Expr::Literal(literal.to_val().as_ref().try_into().ok()?),
        ast::Expr::Ident(name) => Expr::Name(name.trim_start_matches('.').to_owned()),
        ast::Expr::Select(select) => {
            let access = if select.test { Access::Has } else { Access::Plain };
            Expr::Field(Box::new(lower(&select.operand, room)?), select.field.clone(), access)
        }
        ast::Expr::List(list) => {
            let items = list.elements.iter().enumerate();
            Expr::List(
                items.map(|(at, value)| item(value, list.optional_indices.contains(&at))).collect::<Option<_>>()?,
            )
        }
        ast::Expr::Map(map) => {
            let entries = map.entries.iter().map(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => Some((lower(&entry.key, room)?, item(&entry.value, entry.optional)?)),
                EntryExpr::StructField(_) => None,
            });
            Expr::Map(entries.collect::<Option<_>>()?)
        }
        ast::Expr::Call(call) => match unexpanded_macro(call, room) {
            Some(found) => Expr::Macro(Box::new(found?)),
            None => lower_call(call, room)?,
        },
        ast::Expr::Comprehension(comprehension) => Expr::Macro(Box::new(expanded_macro(comprehension, room)?)),
        ast::Expr::Struct(_) | ast::Expr::Unspecified => return None,
    })
}

fn lower_call(call: &CallExpr, room: usize) -> Option<Expr> {
    // To the parser, `sets.contains(a, b)` is a method of `sets`.
    let qualified = call.target.as_deref().and_then(name).map(|prefix| format!("{prefix}.{}", call.func_name));
    let (name, receiver) = match qualified.filter(|qualified| signatures::is_declared(qualified)) {
        Some(qualified) => (qualified, None),
        None => (call.func_name.trim_start_matches('.').to_owned(), call.target.as_deref()),
    };
    let args: Vec<_> = receiver.into_iter().chain(&call.args).map(|arg| lower(arg, room)).collect::<Option<_>>()?;
    Some(match name.as_str() {
        operators::LOGICAL_AND => Expr::Logic(args.try_into().ok()?, false),
        operators::LOGICAL_OR => Expr::Logic(args.try_into().ok()?, true),
        operators::CONDITIONAL => Expr::Conditional(args.try_into().ok()?),
        operators::INDEX => Expr::Index(args.try_into().ok()?, Access::Plain),
        operators::OPT_INDEX => Expr::Index(args.try_into().ok()?, Access::Optional),
        operators::OPT_SELECT => match <[Expr; 2]>::try_from(args).ok()? {
            [of, Expr::Literal(Value::String(field))] => Expr::Field(Box::new(of), field.to_string(), Access::Optional),
            _ => return None,
        },
        _ => Expr::Call(Call { name, is_method: receiver.is_some(), args }),
    })
}

/// Recognizes a macro that the parser does not know, and so took for a method call. The outer `None` means that the
/// call is not a macro; the inner, that [`lower`] failed on a part of it.
fn unexpanded_macro(call: &CallExpr, room: usize) -> Option<Option<Macro>> {
    let range = call.target.as_deref()?;
    let kind = match (call.func_name.as_str(), call.args.len()) {
        ("all", 3) => MacroKind::All,
        ("exists", 3) => MacroKind::Exists,
        ("existsOne" | "exists_one", 3) => MacroKind::ExistsOne,
        ("transformList", 3 | 4) => MacroKind::ToList,
        ("transformMap", 3 | 4) => MacroKind::TransformMap,
        ("transformMapEntry", 3 | 4) => MacroKind::TransformMapEntry,
        ("sortBy", 2) => MacroKind::SortBy,
        ("optMap", 2) => MacroKind::OptMap,
        ("optFlatMap", 2) => MacroKind::OptFlatMap,
        _ => return None,
    };
    let (key, variable, filter, body) = match call.args.as_slice() {
        [variable, body] => (None, variable, None, body),
        [key, variable, filter @ .., body] => (Some(name(key)?), variable, filter.first(), body),
        _ => return None,
    };
    Some(lower_macro(kind, range, (key, name(variable)?), filter, body, room))
}

/// Recovers a macro that the parser has expanded into a loop. The loop's step shows which macro it was.
fn expanded_macro(expanded: &ComprehensionExpr, room: usize) -> Option<Macro> {
    let (filter, step) = match operation(&expanded.loop_step)? {
        (operators::CONDITIONAL, [filter, step, _]) => (Some(filter), operation(step)?),
        step => (None, step),
    };
    let (kind, filter, body) = match step {
        (operators::LOGICAL_AND, [_, body]) => (MacroKind::All, None, body),
        (operators::LOGICAL_OR, [_, body]) => (MacroKind::Exists, None, body),
        (operators::ADD, [_, IdedExpr { expr: ast::Expr::List(added), .. }]) => {
            (MacroKind::ToList, filter, added.elements.first()?)
        }
        _ => (MacroKind::ExistsOne, None, filter?),
    };
    lower_macro(kind, &expanded.iter_range, (None, &expanded.iter_var), filter, body, room)
}

fn lower_macro(
    kind: MacroKind,
    range: &IdedExpr,
    (key, variable): (Option<&str>, &str),
    filter: Option<&IdedExpr>,
    body: &IdedExpr,
    room: usize,
) -> Option<Macro> {
    let filter = match filter {
        Some(filter) => Some(lower(filter, room)?),
        None => None,
    };
    let (range, body) = (lower(range, room)?, lower(body, room)?);
    Some(Macro { kind, range, key: key.map(str::to_owned), variable: variable.to_owned(), filter, body })
}

fn name(tree: &IdedExpr) -> Option<&str> {
    if let ast::Expr::Ident(name) = &tree.expr { Some(name) } else { None }
}

fn operation(tree: &IdedExpr) -> Option<(&str, &[IdedExpr])> {
    if let ast::Expr::Call(call) = &tree.expr { Some((&call.func_name, &call.args)) } else { None }
}
