//! Works out the constant parts of an expression in advance, as Kubernetes does. They then cost nothing to run, and a
//! fault in one, as in `duration('1d')` or a malformed pattern, is a fault of the rule and not of a value.

use capikit_go::regexp;

use super::{
    cost::Cost,
    eval,
    library::Body,
    meter::{Fault, Meter},
    syntax::{Call, CompileError, CompileResult, Expr, Kind},
    value::{Key, Value},
};

pub(super) fn fold(expr: &mut Expr) -> CompileResult<()> {
    let mut has_constant_parts = true;
    for child in expr.kind.children() {
        fold(child)?;
        has_constant_parts &= child.as_literal().is_some();
    }
    let is_foldable = match &expr.kind {
        Kind::List(_) | Kind::Map(_) => true,
        Kind::Call(call) => {
            if call.overloads.iter().any(|overload| overload.takes_pattern)
                && let Some(pattern @ Expr { kind: Kind::Literal(Value::String(text)), .. }) = call.args.get(1)
            {
                let malformed = |why| CompileError::at(pattern.position, format!("the pattern is malformed: {why}"));
                regexp::check(text).map_err(malformed)?;
            }
            if call.overloads.iter().any(|overload| matches!(overload.body, Body::Index(_)))
                && call.args.last().and_then(Expr::as_literal).is_some_and(|index| Key::of(index).is_err())
            {
                return Err(CompileError::at(expr.position, "an index must be a string, a number or a bool"));
            }
            if is_in_empty_list(call) {
                expr.kind = Kind::Literal(false.into());
                return Ok(());
            }
            call.overloads.iter().any(|overload| overload.is_conversion)
        }
        _ => false,
    };
    if is_foldable && has_constant_parts {
        match eval::run(expr, &[], &mut Meter::default()) {
            Ok(value) => expr.kind = Kind::Literal(value),
            Err(Fault::Failed(why)) => return Err(CompileError::at(expr.position, why)),
            // Running the rule meets the same obstacle, and warns of it.
            Err(_) => {}
        }
    }
    Ok(())
}

/// Whether a call is `x in []`, which is false even if `x` is an error.
fn is_in_empty_list(call: &Call) -> bool {
    matches!(&*call.overloads, [only] if only.cost == Cost::Member)
        && call.args.last().and_then(Expr::as_literal).is_some_and(|list| list.size() == 0)
}
