//! Go's comparisons. Integers of any type compare with each other, and nothing else compares across types.

use std::{cmp::Ordering, sync::Arc};

use super::{Arguments, Table, Type::Any, fixed, variadic};
use crate::template::{
    error::{Result, TemplateError, failure},
    run::Run,
    value::Value,
};

/// Go defines `gt` and `ge` as the opposites of the other two, so both hold of a NaN.
pub(super) const FUNCTIONS: Table = &[
    ("eq", variadic(&[Any], Any, equals_any)),
    ("ne", fixed(&[Any, Any], |_, args| Ok((!equal(args.any(0), args.any(1))?).into()))),
    ("lt", fixed(&[Any, Any], |_, args| Ok(order(args)?.is_some_and(Ordering::is_lt).into()))),
    ("le", fixed(&[Any, Any], |_, args| Ok(order(args)?.is_some_and(Ordering::is_le).into()))),
    ("gt", fixed(&[Any, Any], |_, args| Ok(order(args)?.is_none_or(Ordering::is_gt).into()))),
    ("ge", fixed(&[Any, Any], |_, args| Ok(order(args)?.is_none_or(Ordering::is_ge).into()))),
];

fn equals_any(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    if args.rest(1).is_empty() {
        return Err(failure("needs two values to compare"));
    }
    for other in args.rest(1) {
        if equal(args.any(0), other)? {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn equal(left: &Value, right: &Value) -> Result<bool> {
    let is_nil = |value: &Value| match value {
        Value::List(list) => list.is_nil,
        Value::Map(map) => map.is_nil,
        other => other.is_nil(),
    };
    let may_be_nil = left.is_nil() || right.is_nil() || left.kind_name() == right.kind_name();
    match (left, right) {
        _ if may_be_nil && (is_nil(left) || is_nil(right)) => Ok(is_nil(left) == is_nil(right)),
        (Value::Version(one), Value::Version(other)) if one.is_pointer && other.is_pointer => {
            Ok(Arc::ptr_eq(one, other))
        }
        _ => scalars_equal(left, right).ok_or_else(|| incomparable(left, right)),
    }
}

/// `None` unless both are integers, or are of one type that holds no other values.
fn scalars_equal(left: &Value, right: &Value) -> Option<bool> {
    Some(match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => left == right,
        (Value::Float(left), Value::Float(right)) => left == right,
        (Value::Complex(a, b), Value::Complex(c, d)) => (a, b) == (c, d),
        (Value::String(left), Value::String(right)) => left == right,
        (Value::Version(left), Value::Version(right)) if left.is_pointer == right.is_pointer => left == right,
        (Value::Time(left), Value::Time(right)) => left == right,
        _ => left.as_integer()? == right.as_integer()?,
    })
}

fn order(args: Arguments<'_>) -> Result<Option<Ordering>> {
    match (args.any(0), args.any(1)) {
        (Value::Float(left), Value::Float(right)) => Ok(left.partial_cmp(right)),
        (Value::String(left), Value::String(right)) => Ok(left.partial_cmp(right)),
        (left, right) => match left.as_integer().zip(right.as_integer()) {
            Some((left, right)) => Ok(left.partial_cmp(&right)),
            None => Err(incomparable(left, right)),
        },
    }
}

fn incomparable(left: &Value, right: &Value) -> TemplateError {
    let remedy = match (left, right) {
        (Value::Float(_), other) | (other, Value::Float(_)) if other.as_integer().is_some() => {
            "; each number in a variable is a float64, so write 1.0 for 1, or convert it with `int`"
        }
        _ => "",
    };
    failure(format!("cannot compare {} with {}{remedy}", left.described(), right.described()))
}

/// Go's `reflect.DeepEqual`, for which values of two types always differ.
pub(super) fn deep_equal(run: &Run, left: &Value, right: &Value) -> Result<bool> {
    run.visit(|| match (left, right) {
        _ if left.type_name() != right.type_name() => Ok(false),
        (Value::List(left), Value::List(right)) => {
            let is_alike = (left.is_nil, left.items.len()) == (right.is_nil, right.items.len());
            Ok(is_alike && all(left.items.iter().zip(&right.items), |(left, right)| deep_equal(run, left, right))?)
        }
        (Value::Map(left), Value::Map(right)) if Arc::ptr_eq(left, right) => Ok(true),
        (Value::Map(left), Value::Map(right)) if left.is_nil != right.is_nil => Ok(false),
        (Value::Map(left), Value::Map(right)) => {
            let (left, right) = (run.entries(left), run.entries(right));
            let entries_equal = |((left_key, left), (right_key, right))| {
                let keys = [left_key, right_key].map(|key| Value::String(Arc::clone(key)));
                Ok(deep_equal(run, &keys[0], &keys[1])? && deep_equal(run, left, right)?)
            };
            Ok(left.len() == right.len() && all(left.iter().zip(right), entries_equal)?)
        }
        (Value::String(left), Value::String(right)) => run.spend(left.len().min(right.len())).map(|()| left == right),
        (Value::Version(version), _) => {
            run.spend(version.text_len()).map(|()| scalars_equal(left, right) == Some(true))
        }
        _ => Ok(left.is_nil() || scalars_equal(left, right) == Some(true)),
    })
}

/// Whether a list has an item that is deeply equal to a value.
pub(super) fn contains(run: &Run, items: &[Value], wanted: &Value) -> Result<bool> {
    Ok(!all(items, |item| Ok(!deep_equal(run, item, wanted)?))?)
}

fn all<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> Result<bool>) -> Result<bool> {
    items.into_iter().map(holds).find(|verdict| !matches!(verdict, Ok(true))).unwrap_or(Ok(true))
}
