//! Turns the text of a `rule` or a `messageExpression` into a tree that can run, with its estimated cost.

use std::sync::Arc;

use capikit_structural::ValidationRule;

use super::{
    checker::{self, Uses},
    constants, estimate, literals,
    shape::Shape,
    syntax::{self, CompileError, CompileResult, Expr},
    types::{self, Type},
};

pub(super) struct Compiled {
    pub(super) expr: Expr,
    pub(super) uses: Uses,
    /// The most that one run can cost, by Kubernetes' estimate.
    pub(super) cost: u64,
}

/// Compiles the condition of a rule that stands on a level with this shape.
pub(super) fn condition(rule: &ValidationRule, shape: &Arc<Shape>) -> CompileResult<Compiled> {
    compile(&rule.rule, &Type::Bool, rule, shape)
}

/// Compiles the `messageExpression` of a rule, if it has one.
pub(super) fn message(rule: &ValidationRule, shape: &Arc<Shape>) -> Option<CompileResult<Compiled>> {
    let source = rule.message_expression.as_deref().filter(|source| !source.trim().is_empty())?;
    Some(compile(source, &Type::String, rule, shape))
}

fn compile(source: &str, gives: &Type, rule: &ValidationRule, shape: &Arc<Shape>) -> CompileResult<Compiled> {
    let this = shape.ty().ok_or_else(|| CompileError::Invalid("its level of the schema has no type".to_owned()))?;
    let old = if rule.optional_old_self { types::optional(this.clone()) } else { this.clone() };
    let mut expr = syntax::parse(source)?;
    let uses = checker::check(&mut expr, this, old)?;
    if expr.ty != *gives {
        return Err(CompileError::Invalid(format!("it must give a {gives}, and gives {}", expr.ty)));
    }
    literals::check(&mut expr)?;
    let cost = estimate::cost(&expr, shape);
    constants::fold(&mut expr)?;
    Ok(Compiled { expr, uses, cost })
}
