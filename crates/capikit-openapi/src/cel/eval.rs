//! Runs a compiled expression, and charges each step to a [`Meter`] as Kubernetes does.

use std::mem;

use super::{
    cost::{Cost, LIST_COST, MAP_COST},
    library::{Args, Body},
    meter::{Fault, Meter, Outcome, within_limits},
    syntax::{ACCUMULATOR, Access, Call, Expr, Item, Kind, Loop},
    value::{Key, List, Map, Value},
};

/// The value of an expression, given those of `self` and `oldSelf`.
pub(super) fn run(expr: &Expr, variables: &[(&str, Value)], meter: &mut Meter) -> Outcome {
    meter.start_expression();
    let scope = variables.iter().map(|(name, value)| (*name, value.read())).collect();
    Evaluator { scope, meter }.eval(expr)
}

struct Evaluator<'a> {
    /// The variables, innermost last. An accumulator can hold an error, which a later step may overrule.
    scope: Vec<(&'a str, Outcome)>,
    meter: &'a mut Meter,
}

impl<'a> Evaluator<'a> {
    fn eval(&mut self, expr: &'a Expr) -> Outcome {
        if is_path(expr) {
            self.meter.charge(1)?;
        }
        self.resolve(expr)
    }

    /// Like [`Self::eval`], without the 1 that a path such as `a.b[c]` costs on top of its steps. That is not due for
    /// a path that is part of another, nor for a branch of `?:`.
    fn resolve(&mut self, expr: &'a Expr) -> Outcome {
        self.meter.work(1)?;
        match &expr.kind {
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Name(name) => self.variable(name),
            Kind::Select(of, field, access) => {
                let of = self.resolve(of)?;
                let missing = || Fault::Failed(format!("`{field}` is not set; test for it with has()").into());
                self.look_up(&of, &Value::String(field.clone()), *access)?.ok_or_else(missing)
            }
            Kind::Call(call) => self.call(call),
            Kind::Logic { operands, decisive } => self.logic(operands, *decisive),
            Kind::List(items) => self.list(items),
            Kind::Map(entries) => self.map(entries),
            Kind::Loop(fold) => self.fold(fold),
            Kind::Bind(bind) => {
                let value = self.catch(&bind.value)?;
                self.scope.push((&bind.name, value));
                let result = self.eval(&bind.body);
                self.scope.pop();
                result
            }
        }
    }

    /// Evaluates an expression whose error need not be the end.
    fn catch(&mut self, expr: &'a Expr) -> Outcome<Outcome> {
        match self.eval(expr) {
            Err(fault) if fault.is_fatal() => Err(fault),
            outcome => Ok(outcome),
        }
    }

    fn variable(&mut self, name: &str) -> Outcome {
        match self.scope.iter_mut().rfind(|(known, _)| *known == name) {
            // Each step reads such an accumulator once and then replaces it, so it is moved out, to grow in place.
            Some((ACCUMULATOR, Ok(built @ (Value::List(_) | Value::Map(_))))) => Ok(mem::take(built)),
            Some((_, outcome)) => outcome.clone(),
            None => Err(Fault::failed("there is no old value")),
        }
    }

    /// Reads a field, key or index of a value, which may be an optional. `None` if it must be there and is not.
    fn look_up(&mut self, of: &Value, key: &Value, access: Access) -> Outcome<Option<Value>> {
        let (of, access) = match (of, access) {
            (Value::Optional(inner), Access::Plain) => (inner.as_deref(), Access::Optional),
            (Value::Optional(inner), _) => (inner.as_deref(), access),
            _ => (Some(of), access),
        };
        self.meter.work(key.weight())?;
        let found = match of {
            Some(Value::Map(map)) => map.get(&Key::of(key)?),
            Some(Value::List(list)) => usize::try_from(index(key)?).ok().and_then(|index| list.items().get(index)),
            Some(Value::Untyped(..)) => return Err(Fault::Unsupported("it reads inside a value that has no type")),
            _ => None,
        };
        if of.is_some() && (found.is_some() || access != Access::Optional) {
            self.meter.charge(1)?;
        }
        let found = found.map(Value::read).transpose()?;
        Ok(match access {
            Access::Plain => found,
            Access::Optional => Some(Value::optional(found)),
            Access::Test => Some(found.is_some().into()),
        })
    }

    /// An operand that decides the result overrules the errors of the others, wherever it stands.
    fn logic(&mut self, operands: &'a [Expr], decisive: bool) -> Outcome {
        let mut outcome = Ok(Value::Bool(!decisive));
        for operand in operands {
            match self.catch(operand)?.and_then(as_bool) {
                Ok(truth) if truth == decisive => return Ok(decisive.into()),
                Ok(_) => {}
                // What capikit cannot work out might have been decisive.
                Err(fault @ Fault::Unsupported(_)) => outcome = Err(fault),
                Err(fault) => outcome = outcome.and(Err(fault)),
            }
        }
        outcome
    }

    /// A member of a list or map literal; `None` for an optional one that has no value.
    fn item(&mut self, item: &'a Item) -> Outcome<Option<Value>> {
        let value = self.eval(&item.value)?;
        if item.is_optional { as_optional(value) } else { Ok(Some(value)) }
    }

    fn list(&mut self, items: &'a [Item]) -> Outcome {
        self.meter.charge(LIST_COST)?;
        let mut list = List::default();
        for item in items {
            self.item(item)?.into_iter().for_each(|value| list.push(value));
        }
        within_limits(list.into())
    }

    fn map(&mut self, entries: &'a [(Expr, Item)]) -> Outcome {
        self.meter.charge(MAP_COST)?;
        let mut map = Map::default();
        for (key, item) in entries {
            let key = Key::of(&self.eval(key)?)?;
            if let Some(value) = self.item(item)? {
                map.insert(key, value);
            }
        }
        within_limits(map.into())
    }

    fn call(&mut self, call: &'a Call) -> Outcome {
        match (body(call), &*call.args) {
            (Some(Body::Conditional), [condition, then, otherwise]) => {
                let branch = if as_bool(self.eval(condition)?)? { then } else { otherwise };
                self.resolve(branch)
            }
            (Some(Body::Index(access)), [of, key]) => {
                let (of, key) = (self.resolve(of)?, self.resolve(key)?);
                self.look_up(&of, &key, access)?.ok_or(Fault::failed("it reads a key or an index that is not there"))
            }
            (Some(Body::Fallback { unwraps }), [first, fallback]) => match as_optional(self.eval(first)?)? {
                Some(value) if unwraps => Ok(value),
                Some(value) => Ok(Value::optional(Some(value))),
                None => self.eval(fallback),
            },
            (Some(Body::NotFalse), [operand]) => {
                self.meter.charge(1)?;
                Ok((!matches!(self.catch(operand)?, Ok(Value::Bool(false)))).into())
            }
            _ => self.function(call),
        }
    }

    fn function(&mut self, call: &'a Call) -> Outcome {
        let (mut values, mut failure) = (Vec::with_capacity(call.args.len()), None);
        for arg in &call.args {
            // After an error, Kubernetes still evaluates the other of two arguments, and charges for the call.
            let value = if call.args.len() > 2 { Ok(self.eval(arg)?) } else { self.catch(arg)? };
            values.push(value.unwrap_or_else(|fault| {
                failure.get_or_insert(fault);
                Value::Null
            }));
        }
        // The cost is charged first, so that a call that is too costly is never made.
        self.meter.charge(actual_cost(call, &values))?;
        let overload = call.overloads.iter().find(|overload| overload.accepts(&values));
        self.meter.work(overload.or(call.overloads.first()).map_or(0, |overload| overload.cost.work(&values)))?;
        let (None, Some(Body::Function(function))) = (&failure, overload.map(|overload| overload.body)) else {
            return Err(failure.unwrap_or(Fault::WRONG_TYPE));
        };
        let regex = call.args.get(1).and_then(Expr::as_literal).map(|_| &call.regex);
        within_limits(function(&mut Args { values: &mut values, regex, meter: self.meter })?)
    }

    fn fold(&mut self, fold: &'a Loop) -> Outcome {
        let range = self.eval(&fold.range)?;
        let members: &mut dyn Iterator<Item = (Value, Outcome)> = match &range {
            Value::List(list) => &mut (0..).map(Value::Int).zip(list.items().iter().map(Value::read)),
            Value::Map(map) if fold.key.is_some() => {
                &mut map.entries().map(|(key, value)| (key.to_value(), value.read()))
            }
            Value::Map(map) => &mut map.entries().map(|(key, _)| (Value::Null, Ok(key.to_value()))),
            _ => return Err(Fault::WRONG_TYPE),
        };
        let outer = self.scope.len();
        let mut so_far = self.catch(&fold.start)?;
        for (key, value) in members {
            self.scope.push((ACCUMULATOR, so_far));
            if let Ok(Value::Bool(false)) = self.catch(&fold.condition)? {
                so_far = self.variable(ACCUMULATOR);
                break;
            }
            self.scope.extend(fold.key.as_deref().map(|name| (name, Ok(key))));
            self.scope.push((&fold.variable, value));
            so_far = self.catch(&fold.step)?;
            self.scope.truncate(outer);
        }
        self.scope.push((ACCUMULATOR, so_far));
        let result = self.eval(&fold.result);
        self.scope.truncate(outer);
        result
    }
}

/// How a call is run, which is the same for all of its overloads.
fn body(call: &Call) -> Option<Body> {
    call.overloads.first().map(|overload| overload.body)
}

/// Whether an expression is a name, or a field or an index of something other than a `?:`.
fn is_path(expr: &Expr) -> bool {
    let mut start = expr;
    while let Some(outer) = holder(start) {
        start = outer;
    }
    match (&expr.kind, &start.kind) {
        (Kind::Name(_), _) => true,
        (Kind::Select(.., Access::Test), _) => false,
        (_, Kind::Call(call)) if matches!(body(call), Some(Body::Conditional)) => false,
        _ => holder(expr).is_some(),
    }
}

/// What an expression is a field or an index of.
fn holder(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        Kind::Select(of, ..) => Some(of),
        Kind::Call(call) if matches!(body(call), Some(Body::Index(_))) => call.args.first(),
        _ => None,
    }
}

fn actual_cost(call: &Call, values: &[Value]) -> u64 {
    match &*call.overloads {
        [only]
            if only.cost == Cost::Member && call.args.last().and_then(Expr::as_literal).is_some_and(is_plain_list) =>
        {
            0
        }
        [only] => only.cost.actual(values),
        // Where `dyn` leaves several overloads, Kubernetes prices only what it knows by the function's name.
        [first, ..] if first.cost == Cost::Traverse => first.cost.actual(values),
        _ => 1,
    }
}

/// Whether a constant is a list that Kubernetes turns into a hash set, in which `in` costs nothing.
fn is_plain_list(constant: &Value) -> bool {
    matches!(constant, Value::List(list) if list.items().iter().all(|item| Key::of(item).is_ok()))
}

fn index(key: &Value) -> Outcome<i64> {
    match *key {
        Value::Int(index) => Ok(index),
        Value::Uint(index) => index.try_into().map_err(|_| Fault::OUT_OF_RANGE),
        Value::Double(index) if index.fract() == 0.0 => Ok(index as i64),
        _ => Err(Fault::WRONG_TYPE),
    }
}

pub(super) fn as_bool(value: Value) -> Outcome<bool> {
    if let Value::Bool(truth) = value { Ok(truth) } else { Err(Fault::WRONG_TYPE) }
}

fn as_optional(value: Value) -> Outcome<Option<Value>> {
    if let Value::Optional(inner) = value { Ok(inner.as_deref().cloned()) } else { Err(Fault::WRONG_TYPE) }
}
