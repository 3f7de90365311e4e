//! Checks what Kubernetes demands of literals once the types are known: that the members of a list or a map have one
//! type, and that a format string fits its arguments.

use super::{
    checker::mismatch,
    library::printf,
    syntax::{Call, CompileError, CompileResult, Expr, Item, Kind},
    types::Type,
    value::Value,
};

pub(super) fn check(expr: &mut Expr) -> CompileResult<()> {
    check_below(expr, false)
}

/// `may_mix` holds anywhere inside a call of `format`, whose arguments come as a list.
fn check_below(expr: &mut Expr, mut may_mix: bool) -> CompileResult<()> {
    match &mut expr.kind {
        Kind::Call(call) if call.name == "format" => {
            may_mix = true;
            check_format(call).map_err(|why| CompileError::at(expr.position, why))?;
        }
        Kind::List(items) if !may_mix => same_type(items.iter().map(member))?,
        Kind::Map(entries) if !may_mix => {
            same_type(entries.iter().map(|(key, _)| (key, &key.ty)))?;
            same_type(entries.iter().map(|(_, item)| member(item)))?;
        }
        _ => {}
    }
    expr.kind.children().into_iter().try_for_each(|child| check_below(child, may_mix))
}

/// An item's expression, and the type of what it adds to its list or map.
fn member(Item { value, is_optional }: &Item) -> (&Expr, &Type) {
    (value, value.ty.as_optional().filter(|_| *is_optional).unwrap_or(&value.ty))
}

fn same_type<'a>(mut members: impl Iterator<Item = (&'a Expr, &'a Type)>) -> CompileResult<()> {
    let Some((_, first)) = members.next() else { return Ok(()) };
    members.find(|(_, ty)| *ty != first).map_or(Ok(()), |(other, _)| Err(mismatch(other, first)))
}

fn check_format(call: &mut Call) -> Result<(), String> {
    let [Expr { kind: Kind::Literal(Value::String(template)), .. }, Expr { kind: Kind::List(args), .. }] =
        &mut *call.args
    else {
        return Ok(());
    };
    let clauses = Vec::from_iter(printf::parse(template)?.into_iter().filter_map(|(_, clause)| clause));
    if clauses.len() != args.len() {
        return Err(format!("the format string has places for {} values, and gets {}", clauses.len(), args.len()));
    }
    clauses.iter().zip(args).try_for_each(|(clause, arg)| check_argument(*clause, &mut arg.value))
}

fn check_argument(clause: printf::Clause, arg: &mut Expr) -> Result<(), String> {
    if !clause.takes(&arg.ty) {
        return Err(format!("`%{}` cannot format {}", clause.letter, arg.ty));
    }
    match arg.kind {
        Kind::List(_) | Kind::Map(_) => {
            arg.kind.children().into_iter().try_for_each(|inner| check_argument(clause, inner))
        }
        _ => Ok(()),
    }
}
