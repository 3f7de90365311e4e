//! Expands the calls that are macros, such as `has` and `all`.
//!
//! Kubernetes checks and prices the expansion and not the macro, so each has the very steps that it has there.

use super::{Access, Bind, CompileError, CompileResult, Expr, Item, Kind, Loop};
use crate::cel::value::Value;

/// The variable in which a loop builds its result. No rule can spell it.
pub(in crate::cel) const ACCUMULATOR: &str = "@result";

/// A call without a receiver.
pub(super) fn function(name: &str, mut args: Vec<Expr>, position: usize) -> CompileResult<Kind> {
    if name != "has" || args.len() != 1 {
        return Ok(Kind::call(name, false, args));
    }
    match args.pop().map(|arg| arg.kind) {
        Some(Kind::Select(of, field, Access::Plain)) => Ok(Kind::Select(of, field, Access::Test)),
        _ => Err(CompileError::at(position, "has() takes a field, as in has(self.name)")),
    }
}

/// A call with a receiver.
pub(super) fn method(receiver: Expr, name: &str, mut args: Vec<Expr>, position: usize) -> CompileResult<Kind> {
    let Some((found, variable_count)) = Macro::of(name, args.len()) else {
        args.insert(0, receiver);
        return Ok(Kind::call(name, true, args));
    };
    let misuse = || CompileError::at(position, format!("{name}() takes a plain name of its own for each variable"));
    let mut args = args.into_iter();
    let mut next_name = || match args.next().map(|arg| arg.kind) {
        Some(Kind::Name(name)) => Ok(name),
        _ => Err(misuse()),
    };
    let key = (variable_count == 2).then(&mut next_name).transpose()?;
    let variable = next_name()?;
    if key.as_ref() == Some(&variable) {
        return Err(misuse());
    }
    let body = args.next_back().ok_or_else(misuse)?;
    Ok(Expansion { key, variable, filter: args.next(), position }.of(found, receiver, body))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    /// `map` and `transformList`.
    ToList,
    TransformMap,
    TransformMapEntry,
    SortBy,
    OptMap,
    OptFlatMap,
}

impl Macro {
    /// The macro that a method with so many arguments is, and how many of those are variables.
    fn of(name: &str, arguments: usize) -> Option<(Self, usize)> {
        Some(match (name, arguments) {
            ("all", 2 | 3) => (Self::All, arguments - 1),
            ("exists", 2 | 3) => (Self::Exists, arguments - 1),
            ("exists_one", 2 | 3) | ("existsOne", 3) => (Self::ExistsOne, arguments - 1),
            ("filter", 2) => (Self::Filter, 1),
            ("map", 2 | 3) => (Self::ToList, 1),
            ("transformList", 3 | 4) => (Self::ToList, 2),
            ("transformMap", 3 | 4) => (Self::TransformMap, 2),
            ("transformMapEntry", 3 | 4) => (Self::TransformMapEntry, 2),
            ("sortBy", 2) => (Self::SortBy, 1),
            ("optMap", 2) => (Self::OptMap, 1),
            ("optFlatMap", 2) => (Self::OptFlatMap, 1),
            _ => return None,
        })
    }
}

/// The parts of a macro's call, apart from its receiver and its last argument.
struct Expansion {
    key: Option<String>,
    variable: String,
    filter: Option<Expr>,
    position: usize,
}

impl Expansion {
    fn of(mut self, found: Macro, receiver: Expr, body: Expr) -> Kind {
        let position = self.position;
        let node = |kind| Expr::new(kind, position);
        let name = |name: &str| node(Kind::Name(name.to_owned()));
        let literal = |value: Value| node(Kind::Literal(value));
        let call = |name, args| node(Kind::call(name, false, args));
        let method = |name, args| node(Kind::call(name, true, args));
        let so_far = || name(ACCUMULATOR);

        let (start, step) = match found {
            Macro::All | Macro::Exists => {
                let decisive = found == Macro::Exists;
                (literal((!decisive).into()), node(Kind::Logic { operands: vec![so_far(), body], decisive }))
            }
            Macro::ExistsOne => {
                self.filter = Some(body);
                (literal(Value::Int(0)), call("+", vec![so_far(), literal(Value::Int(1))]))
            }
            Macro::Filter => {
                let (item, filter) = (name(&self.variable), Some(body));
                return Self { filter, ..self }.of(Macro::ToList, receiver, item);
            }
            Macro::ToList => {
                let item = node(Kind::List(vec![Item { value: body, is_optional: false }]));
                (node(Kind::List(Vec::new())), call("+", vec![so_far(), item]))
            }
            Macro::TransformMap | Macro::TransformMapEntry => {
                let key = self.key.as_deref().filter(|_| found == Macro::TransformMap).map(name);
                let args = [so_far()].into_iter().chain(key).chain([body]).collect();
                (node(Kind::Map(Vec::new())), call("@insert", args))
            }
            Macro::SortBy => {
                const INPUT: &str = "@input";
                let keys = node(self.of(Macro::ToList, name(INPUT), body));
                let body = method("@sortBy", vec![name(INPUT), keys]);
                return Kind::Bind(Bind { name: INPUT.to_owned(), value: receiver, body }.into());
            }
            Macro::OptMap | Macro::OptFlatMap => {
                let value = method("value", vec![receiver.clone()]);
                let mapped = node(Kind::Bind(Bind { name: self.variable, value, body }.into()));
                let then = if found == Macro::OptMap { call("optional.of", vec![mapped]) } else { mapped };
                let args = vec![method("hasValue", vec![receiver]), then, call("optional.none", Vec::new())];
                return Kind::call("?:", false, args);
            }
        };
        let condition = match found {
            Macro::All => call("@notFalse", vec![so_far()]),
            Macro::Exists => call("@notFalse", vec![call("!", vec![so_far()])]),
            _ => literal(true.into()),
        };
        let step = match self.filter {
            Some(filter) => call("?:", vec![filter, step, so_far()]),
            None => step,
        };
        let result =
            if found == Macro::ExistsOne { call("==", vec![so_far(), literal(Value::Int(1))]) } else { so_far() };
        Kind::Loop(
            Loop { range: receiver, key: self.key, variable: self.variable, start, condition, step, result }.into(),
        )
    }
}
