//! Runs CEL's functions and operators. A name and evaluated arguments come in, and the result goes out.
//!
//! Most calls are passed to `kube-cel`. Those that it lacks, or in which it differs from Kubernetes, are implemented
//! here.

use std::{
    cmp::Ordering,
    collections::{HashMap, hash_map::Entry},
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use capikit_go::regexp;
use kube_cel::{
    KubeCelExt,
    cel::{
        Context, ExecutionError, IdedExpr, Value,
        common::ast::{CallExpr, Expr, operators},
        objects::Key,
    },
};
use regex::Regex;

use super::{
    meter::{EvalError, EvalResult, Meter},
    optional::{as_optional, optional},
};

/// The work that the [`Meter`] is charged for compiling one regular expression.
const PATTERN_WORK: u64 = 5_000;
/// How many compiled patterns are cached. A single one can take megabytes.
const MAX_PATTERNS: usize = 32;

/// The functions of `kube-cel`, and a cache of compiled regular expressions.
pub(super) struct Library {
    context: Context<'static>,
    patterns: HashMap<Arc<String>, Regex>,
}

impl Library {
    pub(super) fn new() -> Self {
        Self { context: Context::default().with_all(), patterns: HashMap::new() }
    }

    pub(super) fn call(&mut self, name: &str, is_method: bool, args: &[Value], meter: &mut Meter) -> EvalResult {
        match (name, args) {
            ("size", [Value::List(items)]) => return Ok(count(items.len())),
            ("size", [Value::Map(map)]) => return Ok(count(map.map.len())),
            (operators::IN, [key, map @ Value::Map(_)]) => return Ok(entry(map, key)?.is_some().into()),
            _ => charge(name, args, meter)?,
        }
        match (name, args) {
            ("matches" | "find" | "findAll", [Value::String(text), Value::String(pattern), rest @ ..]) => {
                Ok(search(name, self.pattern(pattern, meter)?, text, rest.first()))
            }
            ("duration", [Value::String(text)]) => self.duration(text),
            // capikit has no time zone database, so only UTC is supported.
            (_, [Value::Timestamp(_), Value::String(zone)]) if **zone != "UTC" => Err(EvalError::Unsupported),
            (_, [Value::Timestamp(time), ..]) if is_method => {
                self.delegate(name, true, &[Value::Timestamp(time.to_utc().fixed_offset())])
            }
            ("quantity", [Value::String(text)]) if has_too_many_digits(text) => {
                self.delegate(name, false, args).and(Err(EvalError::Unsupported))
            }
            (operators::NEGATE, [Value::Int(i64::MIN)]) => Err(call_error(name)),
            ("sum", [Value::List(items)]) if let Some((first, rest)) = items.split_first() => {
                let add = |sum, item: &Value| self.delegate(operators::ADD, false, &[sum, item.clone()]);
                rest.iter().try_fold(first.clone(), add)
            }
            ("sign", _) => self.delegate(name, true, args),
            ("timestamp" | "duration", [Value::Int(_)]) | ("int", [Value::Duration(_)]) => Err(EvalError::Unsupported),
            _ => call_builtin(name, args).map_or_else(|| self.delegate(name, is_method, args), Ok),
        }
    }

    /// Reads a duration in Go's notation.
    pub(super) fn duration(&self, text: &str) -> EvalResult {
        // The `cel` crate would ignore everything from the first unknown unit on, so the units are checked first.
        let is_unit = |unit: &str| ["", "h", "m", "s", "ms", "us", "ns"].contains(&unit);
        let text = text.strip_prefix('+').unwrap_or(text).replace(['µ', 'μ'], "u");
        let unsigned = text.strip_prefix('-').unwrap_or(&text);
        if unsigned.split(|c: char| c.is_ascii_digit() || c == '.').all(is_unit) {
            self.delegate("duration", false, &[text.into()])
        } else {
            Err(call_error("duration"))
        }
    }

    /// Passes a call to `kube-cel`.
    pub(super) fn delegate(&self, name: &str, is_method: bool, args: &[Value]) -> EvalResult {
        if args.iter().any(|arg| matches!(arg, Value::Function(..))) {
            return Err(EvalError::Unsupported);
        }
        let node = |expr| IdedExpr { id: 0, expr };
        let call = || {
            let mut scope = self.context.new_inner_scope();
            for (position, arg) in args.iter().enumerate() {
                scope.add_variable_from_value(position.to_string(), arg.clone());
            }
            let mut args = (0..args.len()).map(|position| node(Expr::Ident(position.to_string())));
            let target = if is_method { args.next().map(Box::new) } else { None };
            scope.resolve(&node(Expr::Call(CallExpr { func_name: name.to_owned(), target, args: args.collect() })))
        };
        // Some arithmetic in `kube-cel` is unchecked and can panic. The context is only read, so it stays valid.
        match panic::catch_unwind(AssertUnwindSafe(call)) {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(ExecutionError::UndeclaredReference(_))) | Err(_) => Err(EvalError::Unsupported),
            Ok(Err(ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_))) => {
                Err(EvalError::Failed("it divides by zero".to_owned()))
            }
            Ok(Err(_)) => Err(call_error(name)),
        }
    }

    fn pattern(&mut self, pattern: &Arc<String>, meter: &mut Meter) -> EvalResult<&Regex> {
        if self.patterns.len() > MAX_PATTERNS {
            self.patterns.clear();
        }
        Ok(match self.patterns.entry(pattern.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                meter.work(PATTERN_WORK)?;
                new.insert(
                    regexp::compile(pattern).map_err(|_| EvalError::Failed("a pattern is malformed".to_owned()))?,
                )
            }
        })
    }
}

/// The error for a call that failed. The errors of `cel` and `kube-cel` are not passed on, because they quote the
/// arguments, which may be secret.
pub(super) fn call_error(name: &str) -> EvalError {
    EvalError::Failed(format!("`{}` does not accept what it is given", name.trim_matches(['_', '@'])))
}

/// The item of a list or the value of a map at a key.
pub(super) fn entry<'a>(of: &'a Value, key: &Value) -> EvalResult<Option<&'a Value>> {
    match (of, key) {
        (Value::List(items), Value::Int(index)) => Ok(usize::try_from(*index).ok().and_then(|index| items.get(index))),
        (Value::Map(map), _) => Ok(key.clone().try_into().ok().and_then(|key: Key| map.map.get(&key))),
        _ => Err(EvalError::Failed("it looks into a value that has no such fields or items".to_owned())),
    }
}

/// Charges the meter before a call is made, for the most that the call can read and build.
fn charge(name: &str, args: &[Value], meter: &mut Meter) -> EvalResult<()> {
    let weights = args.iter().map(|arg| meter.weigh(arg)).collect::<EvalResult<Vec<_>>>()?;
    let extra = match (name, args, weights.as_slice()) {
        ("lists.range", [Value::Int(length)], _) => u64::try_from(*length).unwrap_or(0).saturating_mul(20),
        ("replace", [Value::String(text), ..], [_, _, with, ..]) => with.saturating_mul(text.len() as u64),
        ("split" | "findAll", [Value::String(text), ..], _) => text.len() as u64,
        ("distinct", [Value::List(items)], [all]) => all.saturating_mul(items.len() as u64) / 2,
        ("join" | "sets.contains" | "sets.equivalent" | "sets.intersects", [Value::List(items), _], [_, other]) => {
            other.saturating_mul(items.len() as u64)
        }
        ("matches" | "find" | "indexOf" | "lastIndexOf", _, [text, part, ..]) => text.saturating_mul(*part),
        _ => 0,
    };
    meter.work(extra)
}

/// Whether a quantity has too many digits for `kube-cel`, which must fit any two operands into 128 bits.
fn has_too_many_digits(quantity: &str) -> bool {
    let (number, exponent) = quantity.split_once(['e', 'E']).unwrap_or((quantity, ""));
    let digits = number.bytes().filter(u8::is_ascii_digit).count() as u64;
    digits.saturating_add(exponent.parse().map_or(0, i64::unsigned_abs)) > 19
}

/// Runs `matches`, `find` or `findAll` with a compiled pattern.
fn search(name: &str, pattern: &Regex, text: &str, limit: Option<&Value>) -> Value {
    let mut found = pattern.find_iter(text).map(|found| found.as_str());
    match (name, limit) {
        ("matches", _) => pattern.is_match(text).into(),
        ("find", _) => found.next().unwrap_or_default().into(),
        (_, Some(Value::Int(limit))) => Vec::from_iter(found.take((*limit).try_into().unwrap_or(usize::MAX))).into(),
        _ => Vec::from_iter(found).into(),
    }
}

/// Runs the functions that are implemented here. `None` means that the call should go to `kube-cel`.
fn call_builtin(name: &str, args: &[Value]) -> Option<Value> {
    let order = |left: &Value, right, holds: fn(Ordering) -> bool| left.partial_cmp(right).map(|o| holds(o).into());
    match (name, args) {
        (operators::EQUALS, [left, right]) => Some((left == right).into()),
        (operators::NOT_EQUALS, [left, right]) => Some((left != right).into()),
        (operators::LESS, [left, right]) => order(left, right, Ordering::is_lt),
        (operators::LESS_EQUALS, [left, right]) => order(left, right, Ordering::is_le),
        (operators::GREATER, [left, right]) => order(left, right, Ordering::is_gt),
        (operators::GREATER_EQUALS, [left, right]) => order(left, right, Ordering::is_ge),
        (operators::LOGICAL_NOT, [Value::Bool(value)]) => Some((!value).into()),
        (operators::IN, [item, Value::List(items)]) => Some(items.contains(item).into()),
        ("size", [Value::String(text)]) => Some(count(text.chars().count())),
        ("type", [value]) => Some(type_named(type_name(value))),
        ("dyn", [value])
        | ("bool", [value @ Value::Bool(_)])
        | ("bytes", [value @ Value::Bytes(_)])
        | ("duration", [value @ Value::Duration(_)])
        | ("timestamp", [value @ Value::Timestamp(_)]) => Some(value.clone()),
        ("bool", [Value::String(text)]) => Some(Value::Bool(match text.as_str() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => true,
            "0" | "f" | "F" | "false" | "False" | "FALSE" => false,
            _ => return None,
        })),
        ("int", [Value::Timestamp(time)]) => Some(time.timestamp().into()),
        ("string", [Value::Bool(value)]) => Some(value.to_string().into()),
        ("string", [Value::Duration(length)]) => Some(format!("{}s", length.as_seconds_f64()).into()),
        ("string", [Value::Timestamp(time)]) => Some(time.to_rfc3339().replace("+00:00", "Z").into()),
        ("first", [Value::List(items)]) => Some(optional(items.first().cloned())),
        ("last", [Value::List(items)]) => Some(optional(items.last().cloned())),
        ("optional.unwrap" | "unwrapOpt", [Value::List(items)]) => {
            Some(Vec::from_iter(items.iter().filter_map(as_optional).flatten()).into())
        }
        _ => None,
    }
}

fn count(length: usize) -> Value {
    Value::Int(length.try_into().unwrap_or(i64::MAX))
}

/// A type as a CEL value, as `type(x)` returns it. The `cel` crate has no such values, so a function value with the
/// type's name is used instead, which equals only itself.
pub(super) fn type_named(name: &str) -> Value {
    Value::Function(Arc::new(name.to_owned()), None)
}

fn type_name(value: &Value) -> &str {
    match value {
        Value::Null => "null_type",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::UInt(_) => "uint",
        Value::Float(_) => "double",
        Value::String(_) => "string",
        Value::Bytes(_) => "bytes",
        Value::Duration(_) => "google.protobuf.Duration",
        Value::Timestamp(_) => "google.protobuf.Timestamp",
        Value::List(_) => "list",
        Value::Map(_) => "map",
        Value::Function(..) => "type",
        Value::Opaque(opaque) => opaque.runtime_type_name(),
    }
}
