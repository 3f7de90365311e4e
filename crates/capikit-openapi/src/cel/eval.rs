//! Evaluates a parsed CEL expression. The expression and the values of `self` and `oldSelf` come in, and a CEL value or
//! an error goes out. Every step is charged to a [`Meter`], which bounds time and memory.

use std::{cmp::Ordering, collections::HashMap, mem::discriminant};

use kube_cel::cel::{Value, objects::Key};

use super::{
    library::{self, Library},
    meter::{EvalError, EvalResult, Meter},
    optional::{as_optional, optional},
    syntax::{Access, Call, Expr, Item, Macro, MacroKind},
    types::TYPE_NAMES,
};

/// Runs the expressions of one ClusterClass variable, which share a budget.
pub(super) struct Evaluator<'a> {
    pub(super) library: Library,
    meter: Meter,
    /// The variables in scope: `self`, `oldSelf` and the loop variables of macros, innermost last.
    names: Vec<(&'a str, Value)>,
}

/// One item or entry that a macro iterates over: its index or key, and the value of the macro's loop variable.
type Member = (Value, Value);

impl<'a> Evaluator<'a> {
    pub(super) fn new() -> Self {
        Self { library: Library::new(), meter: Meter::default(), names: Vec::new() }
    }

    pub(super) fn run(&mut self, expr: &'a Expr, this: &Value, old: Option<&Value>) -> EvalResult {
        self.meter.start_expression();
        self.names = vec![("self", this.clone())];
        self.names.extend(old.map(|old| ("oldSelf", old.clone())));
        self.eval(expr)
    }

    fn eval(&mut self, expr: &'a Expr) -> EvalResult {
        self.meter.work(1)?;
        match expr {
            Expr::Literal(value) => Ok(value.clone()),
            Expr::Name(name) => self.name(name),
            Expr::Field(of, name, access) => {
                let missing = || format!("`{name}` is not set; test for it with has()");
                look_up(&self.eval(of)?, &name.as_str().into(), *access, missing)
            }
            Expr::Index(operands, access) => {
                let [of, key] = &**operands;
                let missing = || "it reads a key or an index that is not there".to_owned();
                look_up(&self.eval(of)?, &self.eval(key)?, *access, missing)
            }
            Expr::List(items) => self.list(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Logic(operands, decisive) => {
                short_circuit(operands.iter().map(|operand| self.test(operand)), *decisive)
            }
            Expr::Conditional(operands) => {
                let [condition, then, otherwise] = &**operands;
                let branch = if self.test(condition)? { then } else { otherwise };
                self.eval(branch)
            }
            Expr::Call(call) => self.call(call),
            Expr::Macro(found) => self.eval_macro(found),
            Expr::Unknown => Err(EvalError::Unsupported),
        }
    }

    fn test(&mut self, expr: &'a Expr) -> EvalResult<bool> {
        as_bool(self.eval(expr)?)
    }

    fn name(&mut self, name: &str) -> EvalResult {
        match self.names.iter().rfind(|(known, _)| *known == name) {
            Some((_, value)) => self.meter.steps(1).map(|()| value.clone()),
            None if TYPE_NAMES.contains(&name) => Ok(library::type_named(name)),
            None => Err(EvalError::Unsupported),
        }
    }

    /// Evaluates a member of a list or map literal; `None` for an optional member (`?x`) that has no value.
    fn item(&mut self, item: &'a Item) -> EvalResult<Option<Value>> {
        let value = self.eval(&item.value)?;
        // Weighing also limits the depth of the value, so that later walks over it cannot overflow the stack.
        self.meter.weigh(&value)?;
        if item.is_optional {
            Ok(as_optional(&value).ok_or_else(|| library::call_error("?"))?.cloned())
        } else {
            Ok(Some(value))
        }
    }

    fn list(&mut self, items: &'a [Item]) -> EvalResult {
        let mut list = Vec::new();
        for item in items {
            list.extend(self.item(item)?);
        }
        Ok(list.into())
    }

    fn map(&mut self, entries: &'a [(Expr, Item)]) -> EvalResult {
        let mut members = Vec::new();
        for (key, item) in entries {
            let key = self.eval(key)?;
            members.extend(self.item(item)?.map(|value| (key, value)));
        }
        Ok(to_map(members)?.into())
    }

    fn call(&mut self, Call { name, is_method, args }: &'a Call) -> EvalResult {
        if let ("or" | "orValue", [first, fallback]) = (name.as_str(), args.as_slice()) {
            let first = self.eval(first)?;
            return match as_optional(&first).ok_or_else(|| library::call_error(name))? {
                Some(value) => Ok(if name == "or" { &first } else { value }.clone()),
                None => self.eval(fallback),
            };
        }
        let mut values = Vec::with_capacity(args.len());
        for arg in args {
            values.push(self.eval(arg)?);
        }
        self.library.call(name, *is_method, &values, &mut self.meter)
    }

    fn eval_macro(&mut self, found: &'a Macro) -> EvalResult {
        let members = members(&self.eval(&found.range)?, found.key.is_some())?;
        self.meter.work(members.len() as u64)?;
        // `all` and `exists` stop at the first member that decides the result, even if earlier members failed.
        if let MacroKind::All | MacroKind::Exists = found.kind {
            let tests = members.iter().filter_map(|member| self.step(found, member).transpose());
            return short_circuit(tests.map(|result| as_bool(result?)), found.kind == MacroKind::Exists);
        }
        let mut results = Vec::new();
        for member in members {
            if let Some(result) = self.step(found, &member)? {
                self.meter.weigh(&result)?;
                results.push((member, result));
            }
        }
        macro_result(found.kind, results)
    }

    /// Evaluates the body of a macro for one member; `None` if the macro's filter drops the member.
    fn step(&mut self, found: &'a Macro, (key, value): &Member) -> EvalResult<Option<Value>> {
        self.meter.steps(1)?;
        let outer = self.names.len();
        self.names.extend(found.key.as_deref().map(|name| (name, key.clone())));
        self.names.push((&found.variable, value.clone()));
        let is_kept = found.filter.as_ref().map_or(Ok(true), |filter| self.test(filter));
        let result = is_kept.and_then(|is_kept| is_kept.then(|| self.eval(&found.body)).transpose());
        self.names.truncate(outer);
        result
    }
}

pub(super) fn as_bool(value: Value) -> EvalResult<bool> {
    if let Value::Bool(truth) = value {
        Ok(truth)
    } else {
        Err(EvalError::Failed("a condition is no boolean".to_owned()))
    }
}

/// Combines tests with `||` (`decisive` is true) or `&&` (`decisive` is false). As CEL requires, a test that gives the
/// decisive value settles the result even if another test failed.
fn short_circuit(tests: impl Iterator<Item = EvalResult<bool>>, decisive: bool) -> EvalResult {
    let mut outcome = Ok(!decisive);
    for test in tests {
        match test {
            Ok(result) if result == decisive => return Ok(decisive.into()),
            Ok(_) => {}
            Err(EvalError::Failed(_)) => outcome = outcome.and(test),
            Err(error) => return Err(error),
        }
    }
    outcome.map(Value::Bool)
}

/// Reads a field, key or index of a value, which may be an optional. `missing` gives the error message for a plain
/// access that finds nothing.
fn look_up(of: &Value, key: &Value, access: Access, missing: impl FnOnce() -> String) -> EvalResult {
    let inner = as_optional(of);
    let found = inner.unwrap_or(Some(of)).map_or(Ok(None), |of| library::entry(of, key))?;
    match access {
        Access::Has => Ok(found.is_some().into()),
        Access::Plain if inner.is_none() => found.cloned().ok_or_else(|| EvalError::Failed(missing())),
        _ => Ok(optional(found.cloned())),
    }
}

/// The members that a macro iterates over. If a macro over a map has a single loop variable, that variable is the key.
fn members(range: &Value, has_two_variables: bool) -> EvalResult<Vec<Member>> {
    match range {
        Value::List(items) => Ok((0..).map(Value::Int).zip(items.iter().cloned()).collect()),
        Value::Map(map) => {
            // The entries are sorted, so that the same map always leads to the same error.
            let mut entries = Vec::from_iter(map.map.iter());
            entries.sort_unstable_by_key(|(key, _)| *key);
            let variable = |key: &Key, value: &Value| if has_two_variables { value.clone() } else { key.into() };
            Ok(entries.into_iter().map(|(key, value)| (key.into(), variable(key, value))).collect())
        }
        _ => match as_optional(range) {
            Some(inner) => Ok(Vec::from_iter(inner.map(|inner| (Value::Null, inner.clone())))),
            None => Err(EvalError::Failed("it ranges over what is no list or map".to_owned())),
        },
    }
}

/// Combines the results of a macro's body, one for each member, into the result of the macro.
fn macro_result(kind: MacroKind, mut results: Vec<(Member, Value)>) -> EvalResult {
    if kind == MacroKind::SortBy {
        let first = results.first().map(|(_, key)| key.clone()).unwrap_or(Value::Null);
        // Sorting may panic unless the order is total.
        let is_ordered = |key: &Value| discriminant(key) == discriminant(&first) && key.partial_cmp(&first).is_some();
        if !results.iter().all(|(_, key)| is_ordered(key)) {
            return Err(EvalError::Unsupported);
        }
        results.sort_by(|(_, one), (_, other)| one.partial_cmp(other).unwrap_or(Ordering::Equal));
    }
    let (members, mut results): (Vec<Member>, Vec<Value>) = results.into_iter().unzip();
    let (keys, variables): (Vec<Value>, Vec<Value>) = members.into_iter().unzip();
    Ok(match kind {
        MacroKind::All | MacroKind::Exists => {
            short_circuit(results.into_iter().map(as_bool), kind == MacroKind::Exists)?
        }
        MacroKind::ExistsOne => {
            let passed =
                results.into_iter().map(|result| as_bool(result).map(usize::from)).sum::<EvalResult<usize>>()?;
            (passed == 1).into()
        }
        MacroKind::ToList => results.into(),
        MacroKind::SortBy => variables.into(),
        MacroKind::TransformMap => to_map(keys.into_iter().zip(results))?.into(),
        MacroKind::TransformMapEntry => {
            let entries = results.iter().map(|map| self::members(map, true)).collect::<EvalResult<Vec<_>>>()?.concat();
            let count = entries.len();
            Some(to_map(entries)?)
                .filter(|map| map.len() == count)
                .ok_or_else(|| library::call_error("transformMapEntry"))?
                .into()
        }
        MacroKind::OptMap => optional(results.pop()),
        MacroKind::OptFlatMap => results.pop().unwrap_or_else(|| optional(None)),
    })
}

fn to_map(members: impl IntoIterator<Item = Member>) -> EvalResult<HashMap<Key, Value>> {
    members.into_iter().map(|(key, value)| Ok((key.try_into().map_err(|_| EvalError::Unsupported)?, value))).collect()
}
