//! The type check. It gives each node of a syntax tree its type and each call its overloads, or finds the first fault.

use super::{
    library,
    syntax::{ACCUMULATOR, Access, Call, CompileError, CompileResult, Expr, Item, Kind, Loop, is_protobuf},
    types::{self, Generic, Type},
    unify::{Bindings, more_general},
    value::Value,
};

/// What an expression turned out to use.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    pub(super) old_self: bool,
    /// A function that Kubernetes 1.34 runs, but does not yet allow in a new CRD.
    pub(super) recent_function: Option<&'static str>,
}

/// Checks an expression in which `self` and `oldSelf` have these types.
pub(super) fn check(expr: &mut Expr, this: Type, old: Type) -> CompileResult<Uses> {
    let scope = vec![("self".to_owned(), this), ("oldSelf".to_owned(), old)];
    let mut checker = Checker { scope, bindings: Bindings::default(), uses: Uses::default() };
    checker.check(expr)?;
    checker.finish(expr)?;
    Ok(checker.uses)
}

struct Checker {
    /// The variables, innermost last.
    scope: Vec<(String, Type)>,
    bindings: Bindings,
    uses: Uses,
}

impl Checker {
    fn check(&mut self, expr: &mut Expr) -> CompileResult<Type> {
        self.replace_type_name(expr)?;
        let position = expr.position;
        let ty = match &mut expr.kind {
            Kind::Literal(Value::Type(name)) => types::type_of(Type::named(name).unwrap_or(Type::Dyn)),
            Kind::Literal(value) => value.ty(),
            Kind::Name(name) => self.variable(name, position)?,
            Kind::Select(of, field, access) => self.select(of, field, *access, position)?,
            Kind::Call(call) => self.call(call, position)?,
            Kind::Logic { operands, .. } => {
                operands.iter_mut().try_for_each(|operand| self.require(operand, &Type::Bool))?;
                Type::Bool
            }
            Kind::List(items) => self.list(items)?,
            Kind::Map(entries) => self.map(entries)?,
            Kind::Loop(fold) => self.fold(fold)?,
            Kind::Bind(bind) => {
                let value = self.check(&mut bind.value)?;
                self.scope.push((bind.name.clone(), value));
                let body = self.check(&mut bind.body);
                self.scope.pop();
                body?
            }
        };
        expr.ty = self.bindings.resolve(&ty)?;
        Ok(expr.ty.clone())
    }

    /// Fills in what was inferred after a node had been checked.
    fn finish(&mut self, expr: &mut Expr) -> CompileResult<()> {
        expr.ty = self.bindings.finish(&expr.ty)?;
        expr.kind.children().into_iter().try_for_each(|child| self.finish(child))
    }

    fn fits(&mut self, one: &Type, other: &Type) -> CompileResult<bool> {
        self.bindings.unify([(one, other)])
    }

    fn require(&mut self, expr: &mut Expr, wanted: &Type) -> CompileResult<()> {
        let found = self.check(expr)?;
        if self.fits(wanted, &found)? { Ok(()) } else { Err(mismatch(expr, wanted)) }
    }

    /// Turns a name such as `int` or `net.IP` into the type that it stands for, unless a variable has that name.
    fn replace_type_name(&self, expr: &mut Expr) -> CompileResult<()> {
        let Some(name) = expr.dotted_name().filter(|name| self.scope.iter().all(|(known, _)| known != name)) else {
            return Ok(());
        };
        match Type::named(&name) {
            Some(named) => expr.kind = Kind::Literal(Value::Type(named.name())),
            None if is_protobuf(&name) => return Err(CompileError::Unsupported("it names a protobuf type")),
            None => {}
        }
        Ok(())
    }

    fn variable(&mut self, name: &str, position: usize) -> CompileResult<Type> {
        self.uses.old_self |= name == "oldSelf";
        let found = self.scope.iter().rfind(|(known, _)| known == name).map(|(_, ty)| ty.clone());
        found.ok_or_else(|| CompileError::at(position, format!("`{name}` is not defined; the value is `self`")))
    }

    fn select(&mut self, of: &mut Expr, field: &str, access: Access, position: usize) -> CompileResult<Type> {
        let outer = self.check(of)?;
        let inner = outer.as_optional();
        let found = match inner.unwrap_or(&outer) {
            Type::Object(shape) => shape.field_type(field).ok_or_else(|| {
                CompileError::at(position, format!("the schema declares no field `{field}` with a type there"))
            })?,
            Type::Generic(Generic::Map, parameters) => parameters.last().cloned().unwrap_or(Type::Dyn),
            open @ (Type::Dyn | Type::Variable(_)) => self.fits(&Type::Dyn, open).map(|_| Type::Dyn)?,
            other => return Err(CompileError::at(position, format!("{other} has no fields, so no `{field}`"))),
        };
        Ok(match access {
            Access::Test => Type::Bool,
            Access::Plain if inner.is_none() => found,
            Access::Plain | Access::Optional => types::optional(found),
        })
    }

    fn call(&mut self, call: &mut Call, position: usize) -> CompileResult<Type> {
        // In `sets.contains(a, b)`, what looks like a receiver is part of the function's name.
        if let Some(namespace) = call.args.first().filter(|_| call.is_method).and_then(Expr::dotted_name)
            && let qualified = format!("{namespace}.{}", call.name)
            && !library::overloads(&qualified).is_empty()
        {
            (call.name, call.is_method) = (qualified, false);
            call.args.remove(0);
        }
        let declared = library::overloads(&call.name);
        if declared.is_empty() {
            return Err(CompileError::at(position, format!("Kubernetes has no function `{}`", call.name)));
        }
        let args = call.args.iter_mut().map(|arg| self.check(arg)).collect::<CompileResult<Vec<_>>>()?;

        let mut result = None;
        for overload in declared {
            if overload.is_method != call.is_method || overload.parameters.len() != args.len() {
                continue;
            }
            let instance = self.bindings.instantiate();
            let parameters = Vec::from_iter(overload.parameters.iter().map(&instance));
            if self.bindings.unify(args.iter().zip(&parameters))? {
                let gives = self.bindings.resolve(&instance(&overload.result))?;
                result = Some(if result.is_none_or(|earlier| earlier == gives) { gives } else { Type::Dyn });
                call.overloads.push(overload);
                self.uses.recent_function = self.uses.recent_function.or(overload.is_recent.then_some(overload.name));
            }
        }
        result.ok_or_else(|| CompileError::at(position, no_overload(call, &args)))
    }

    fn list(&mut self, items: &mut [Item]) -> CompileResult<Type> {
        let found = items.iter_mut().map(|item| self.item(item)).collect::<CompileResult<Vec<_>>>()?;
        self.common_type(found).map(types::list)
    }

    fn map(&mut self, entries: &mut [(Expr, Item)]) -> CompileResult<Type> {
        let found = entries.iter_mut().map(|(key, item)| Ok((self.check(key)?, self.item(item)?)));
        let (keys, values) = found.collect::<CompileResult<(Vec<_>, Vec<_>)>>()?;
        Ok(types::map(self.common_type(keys)?, self.common_type(values)?))
    }

    fn item(&mut self, item: &mut Item) -> CompileResult<Type> {
        let ty = self.check(&mut item.value)?;
        if !item.is_optional || ty == Type::Dyn {
            return Ok(ty);
        }
        ty.as_optional().cloned().ok_or_else(|| mismatch(&item.value, &types::optional(ty.clone())))
    }

    /// The type of the members of a literal. Whether they may differ is for `literals` to say.
    fn common_type(&mut self, members: Vec<Type>) -> CompileResult<Type> {
        let mut members = members.into_iter();
        let first = members.next().unwrap_or_else(|| self.bindings.new_variable());
        members.try_fold(first, |common, next| {
            Ok(if self.fits(&common, &next)? { more_general(&common, &next).clone() } else { Type::Dyn })
        })
    }

    fn fold(&mut self, fold: &mut Loop) -> CompileResult<Type> {
        let range = self.check(&mut fold.range)?;
        let (key, variable) = match (&range, range.parameters()) {
            (Type::Generic(Generic::List, _), [item]) => (Type::Int, item.clone()),
            (Type::Generic(Generic::Map, _), [key, value]) => {
                (key.clone(), if fold.key.is_some() { value } else { key }.clone())
            }
            (Type::Dyn | Type::Variable(_), _) => self.fits(&Type::Dyn, &range).map(|_| (Type::Dyn, Type::Dyn))?,
            _ => {
                return Err(CompileError::at(
                    fold.start.position,
                    format!("expected a list or a map, and found {range}"),
                ));
            }
        };
        let accumulator = self.check(&mut fold.start)?;
        let outer = self.scope.len();
        self.scope.push((ACCUMULATOR.to_owned(), accumulator.clone()));
        self.scope.extend(fold.key.clone().map(|name| (name, key)));
        self.scope.push((fold.variable.clone(), variable));
        self.require(&mut fold.condition, &Type::Bool)?;
        self.require(&mut fold.step, &accumulator)?;
        let result = self.check(&mut fold.result);
        self.scope.truncate(outer);
        result
    }
}

pub(super) fn mismatch(found: &Expr, wanted: &Type) -> CompileError {
    CompileError::at(found.position, format!("expected {wanted}, and found {}", found.ty))
}

fn no_overload(call: &Call, args: &[Type]) -> String {
    // The internal functions of macros have an `@` before their names.
    let name = call.name.trim_start_matches('@');
    match args {
        [condition, ..] if name == "?:" && !matches!(condition, Type::Bool | Type::Dyn) => {
            format!("expected a condition, and found {condition}")
        }
        [_, then, otherwise] if name == "?:" => format!("the branches of `?:` differ in type: {then} and {otherwise}"),
        [receiver, rest @ ..] if call.is_method => {
            format!("{receiver} has no method {name}({})", types::listed(rest))
        }
        _ => format!("`{name}` does not take ({})", types::listed(args)),
    }
}
