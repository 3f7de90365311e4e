//! CEL's operators, `size`, and the internal functions that macros expand to.

use std::sync::Arc;

use capikit_meta::Duration as Span;

use super::{A, Args, B, Body, Function, Library, ORDERED, in_range, ok};
use crate::cel::{
    compare::{append, contains, equal, order},
    cost::Cost,
    meter::{Fault, Outcome},
    syntax::Access,
    types::{
        Type::{Bool, Bytes, Double, Duration, Int, String, Timestamp, Uint},
        list, map,
    },
    value::{Key, Value},
};

pub(super) fn declare(library: &mut Library) {
    library.special("?:", ([Bool, A, A], A), Cost::Conditional, Body::Conditional);
    library.special("@notFalse", ([Bool], Bool), Cost::Unit, Body::NotFalse);
    library.function("!", ([Bool], Bool), Cost::Unit, |args| ok(!args.bool(0)?));
    declare_comparisons(library);
    declare_arithmetic(library);
    declare_collections(library);
}

fn declare_comparisons(library: &mut Library) {
    library.function("==", ([A, A], Bool), Cost::Equal, |args| ok(equal(args.value(0)?, args.value(1)?)?));
    library.function("!=", ([A, A], Bool), Cost::Compare, |args| ok(!equal(args.value(0)?, args.value(1)?)?));
    let comparisons: [(_, Function); 4] = [
        ("<", |args| ok(order(args.value(0)?, args.value(1)?)?.is_lt())),
        ("<=", |args| ok(order(args.value(0)?, args.value(1)?)?.is_le())),
        (">", |args| ok(order(args.value(0)?, args.value(1)?)?.is_gt())),
        (">=", |args| ok(order(args.value(0)?, args.value(1)?)?.is_ge())),
    ];
    for (name, compare) in comparisons {
        for ty in ORDERED {
            let cost = if ty.is_scalar() { Cost::Unit } else { Cost::Compare };
            library.function(name, ([ty.clone(), ty], Bool), cost, compare);
        }
        for mixed in [[Int, Uint], [Int, Double], [Uint, Int], [Uint, Double], [Double, Int], [Double, Uint]] {
            library.function(name, (mixed, Bool), Cost::Unit, compare);
        }
    }
}

fn declare_arithmetic(library: &mut Library) {
    let add: Function = |args| sum(args.value(0)?, args.value(1)?);
    let mut unit = |name, parameters, result, run: Function| {
        library.function::<2>(name, (parameters, result), Cost::Unit, run);
    };
    for ty in [Int, Uint, Double, Duration] {
        unit("+", [ty.clone(), ty.clone()], ty, add);
    }
    unit("+", [Timestamp, Duration], Timestamp, |args| in_range(args.timestamp(0)?.plus(args.duration(1)?)));
    unit("+", [Duration, Timestamp], Timestamp, |args| in_range(args.timestamp(1)?.plus(args.duration(0)?)));

    unit("-", [Int, Int], Int, |args| in_range(args.int(0)?.checked_sub(args.int(1)?)));
    unit("-", [Uint, Uint], Uint, |args| in_range(args.uint(0)?.checked_sub(args.uint(1)?)));
    unit("-", [Double, Double], Double, |args| ok(args.double(0)? - args.double(1)?));
    unit("-", [Duration, Duration], Duration, |args| {
        in_range(args.duration(0)?.as_nanos().checked_sub(args.duration(1)?.as_nanos()).map(Span::from_nanos))
    });
    unit("-", [Timestamp, Duration], Timestamp, |args| in_range(args.timestamp(0)?.minus(args.duration(1)?)));
    unit("-", [Timestamp, Timestamp], Duration, |args| in_range(args.timestamp(0)?.since(args.timestamp(1)?)));

    unit("*", [Int, Int], Int, |args| in_range(args.int(0)?.checked_mul(args.int(1)?)));
    unit("*", [Uint, Uint], Uint, |args| in_range(args.uint(0)?.checked_mul(args.uint(1)?)));
    unit("*", [Double, Double], Double, |args| ok(args.double(0)? * args.double(1)?));
    unit("/", [Int, Int], Int, |args| in_range(args.int(0)?.checked_div(divisor(args.int(1)?)?)));
    unit("/", [Uint, Uint], Uint, |args| ok(args.uint(0)? / divisor(args.uint(1)?)?));
    unit("/", [Double, Double], Double, |args| ok(args.double(0)? / args.double(1)?));
    unit("%", [Int, Int], Int, |args| in_range(args.int(0)?.checked_rem(divisor(args.int(1)?)?)));
    unit("%", [Uint, Uint], Uint, |args| ok(args.uint(0)? % divisor(args.uint(1)?)?));

    library.function("-", ([Int], Int), Cost::Unit, |args| in_range(args.int(0)?.checked_neg()));
    library.function("-", ([Double], Double), Cost::Unit, |args| ok(-args.double(0)?));
}

fn declare_collections(library: &mut Library) {
    library.function("+", ([list(A), list(A)], list(A)), Cost::Append, |args| {
        let [Value::List(list), Value::List(added)] = args.values else { return Err(Fault::WRONG_TYPE) };
        append(Arc::make_mut(list), added.items())?;
        Ok(Value::List(list.clone()))
    });
    library.function("+", ([String, String], String), Cost::Concatenate, |args| {
        ok([args.text(0)?, args.text(1)?].concat())
    });
    library.function("+", ([Bytes, Bytes], Bytes), Cost::Concatenate, |args| {
        Ok(Value::Bytes([args.bytes(0)?, args.bytes(1)?].concat().into()))
    });

    library.special("[]", ([list(A), Int], A), Cost::Index, Body::Index(Access::Plain));
    library.special("[]", ([map(A, B), A], B), Cost::Index, Body::Index(Access::Plain));
    library.function("in", ([A, list(A)], Bool), Cost::Member, |args| ok(contains(args.items(1)?, args.value(0)?)?));
    library.function("in", ([A, map(A, B)], Bool), Cost::Unit, |args| {
        ok(args.map(1)?.get(&Key::of(args.value(0)?)?).is_some())
    });

    let size: Function = |args| in_range(i64::try_from(args.value(0)?.size()).ok());
    for sized in [Bytes, list(A), map(A, B), String] {
        library.function("size", ([sized.clone()], Int), Cost::Unit, size);
        library.method("size", ([sized], Int), Cost::Unit, size);
    }

    library.function("@insert", ([map(A, B), A, B], map(A, B)), Cost::Insert, |args| {
        insert(vec![(Key::of(args.value(1)?)?, args.value(2)?.clone())], args)
    });
    library.function("@insert", ([map(A, B), map(A, B)], map(A, B)), Cost::Insert, |args| {
        insert(args.map(1)?.entries().map(|(key, value)| (key.clone(), value.clone())).collect(), args)
    });
}

/// `+` on two numbers or durations of the same type.
pub(super) fn sum(left: &Value, right: &Value) -> Outcome {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => in_range(left.checked_add(*right)),
        (Value::Uint(left), Value::Uint(right)) => in_range(left.checked_add(*right)),
        (Value::Double(left), Value::Double(right)) => ok(left + right),
        (Value::Duration(left), Value::Duration(right)) => {
            in_range(left.as_nanos().checked_add(right.as_nanos()).map(Span::from_nanos))
        }
        _ => Err(Fault::WRONG_TYPE),
    }
}

fn divisor<T: Default + PartialEq>(number: T) -> Outcome<T> {
    if number == T::default() { Err(Fault::failed("it divides by zero")) } else { Ok(number) }
}

/// Adds entries to the map that is the first argument.
fn insert(entries: Vec<(Key, Value)>, args: &mut Args<'_>) -> Outcome {
    let [Value::Map(map), ..] = args.values else { return Err(Fault::WRONG_TYPE) };
    if entries.into_iter().all(|(key, value)| Arc::make_mut(map).insert(key, value)) {
        Ok(Value::Map(map.clone()))
    } else {
        Err(Fault::failed("it puts the same key into a map twice"))
    }
}
