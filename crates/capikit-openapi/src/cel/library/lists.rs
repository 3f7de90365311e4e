//! The functions on lists, and on lists taken as sets.

use std::{cmp::Ordering, mem::discriminant};

use super::{A, Args, Function, Library, ORDERED, found_at, ok, operators::sum};
use crate::cel::{
    compare::{all, contains, equal, order},
    cost::Cost,
    meter::{Fault, Outcome},
    types::{
        Type::{Bool, Double, Duration, Dyn, Int, Uint},
        list,
    },
    value::Value,
};

pub(super) fn declare(library: &mut Library) {
    for ty in ORDERED {
        let of_items = |result| ([list(ty.clone())], result);
        library.method("min", of_items(ty.clone()), Cost::Traverse, |args| extreme(args.items(0)?, Ordering::Less));
        library.method("max", of_items(ty.clone()), Cost::Traverse, |args| extreme(args.items(0)?, Ordering::Greater));
        library.method("isSorted", of_items(Bool), Cost::Traverse, |args| {
            ok(args.items(0)?.is_sorted_by(|one, next| order(one, next) != Ok(Ordering::Greater)))
        });
    }
    let sums: [(_, Function); 4] = [
        (Int, |args| total(args, Value::Int(0))),
        (Uint, |args| total(args, Value::Uint(0))),
        (Double, |args| total(args, Value::Double(0.0))),
        (Duration, |args| total(args, Value::Duration(Default::default()))),
    ];
    for (ty, add_up) in sums {
        library.method("sum", ([list(ty.clone())], ty), Cost::Traverse, add_up);
    }
    library.method("indexOf", ([list(A), A], Int), Cost::Traverse, |args| found_at(places(args)?.next()));
    library.method("lastIndexOf", ([list(A), A], Int), Cost::Traverse, |args| found_at(places(args)?.last()));

    let of_two = || ([list(A), list(A)], Bool);
    library.function("sets.contains", of_two(), Cost::Pairs(1), |args| ok(has_all(args.items(0)?, args.items(1)?)?));
    library.function("sets.equivalent", of_two(), Cost::Pairs(2), |args| {
        ok(has_all(args.items(0)?, args.items(1)?)? && has_all(args.items(1)?, args.items(0)?)?)
    });
    library.function("sets.intersects", of_two(), Cost::Pairs(1), |args| {
        let others = args.items(1)?;
        ok(!all(args.items(0)?, |item| Ok(!contains(others, item)?))?)
    });
    declare_recent(library);
}

/// The functions that came with Kubernetes 1.34.
fn declare_recent(library: &mut Library) {
    let range: Function = |args| Ok((0..args.int(0)?).map(Value::Int).collect());
    let reverse: Function = |args| Ok(args.items(0)?.iter().rev().cloned().collect());
    library.function("lists.range", ([Int], list(Int)), Cost::Range, range).is_recent = true;
    library.method("reverse", ([list(A)], list(A)), Cost::Reverse, reverse).is_recent = true;
    library.method("slice", ([list(A), Int, Int], list(A)), Cost::Slice, slice).is_recent = true;
    library.method("distinct", ([list(A)], list(A)), Cost::Distinct, distinct).is_recent = true;
    library.method("flatten", ([list(list(A))], list(A)), Cost::Flatten, flatten).is_recent = true;
    library.method("flatten", ([list(Dyn), Int], list(Dyn)), Cost::Flatten, flatten).is_recent = true;
    for key in ORDERED {
        let (cost, keys) = (Cost::Sort { is_text: !key.is_scalar() }, list(key));
        library.method("sort", ([keys.clone()], keys.clone()), cost, sort).is_recent = true;
        library.method("@sortBy", ([list(A), keys], list(A)), cost, sort).is_recent = true;
    }
}

/// The first item that no other is beyond in this direction.
fn extreme(items: &[Value], direction: Ordering) -> Outcome {
    let found = items.iter().reduce(|best, item| if order(item, best) == Ok(direction) { item } else { best });
    found.ok_or(Fault::failed("an empty list has no min() or max()"))?.read()
}

fn total(args: &Args<'_>, zero: Value) -> Outcome {
    args.items(0)?.iter().try_fold(zero, |so_far, item| sum(&so_far, item))
}

/// The indexes at which the first argument has the second.
fn places(args: &Args<'_>) -> Outcome<impl Iterator<Item = usize>> {
    let wanted = args.value(1)?;
    let matches = args.items(0)?.iter().map(|item| equal(item, wanted)).collect::<Outcome<Vec<_>>>()?;
    Ok(matches.into_iter().enumerate().filter_map(|(index, is_match)| is_match.then_some(index)))
}

fn has_all(items: &[Value], wanted: &[Value]) -> Outcome<bool> {
    all(wanted, |item| contains(items, item))
}

fn slice(args: &mut Args<'_>) -> Outcome {
    let (items, start, end) = (args.items(0)?, usize::try_from(args.int(1)?), usize::try_from(args.int(2)?));
    let part = start.ok().zip(end.ok()).and_then(|(start, end)| items.get(start..end));
    Ok(part.ok_or(Fault::failed("slice() gets indexes that are not in its list"))?.iter().cloned().collect())
}

fn distinct(args: &mut Args<'_>) -> Outcome {
    let mut kept = Vec::new();
    for item in args.items(0)? {
        if !contains(&kept, item)? {
            kept.push(item.clone());
        }
    }
    Ok(Value::from_iter(kept))
}

fn flatten(args: &mut Args<'_>) -> Outcome {
    fn collect(items: &[Value], levels: u64, flat: &mut Vec<Value>) {
        for item in items {
            match item {
                Value::List(inner) if levels > 0 => collect(inner.items(), levels - 1, flat),
                _ => flat.push(item.clone()),
            }
        }
    }
    let levels = args.int(1).unwrap_or(1).try_into().map_err(|_| Fault::failed("flatten() gets a negative depth"))?;
    let mut flat = Vec::new();
    collect(args.items(0)?, levels, &mut flat);
    Ok(Value::from_iter(flat))
}

/// Sorts the first argument by the keys in the second, or else by its own items.
fn sort(args: &mut Args<'_>) -> Outcome {
    let items = args.items(0)?;
    let keys = args.items(1).unwrap_or(items);
    if keys.iter().zip(keys.iter().skip(1)).any(|(key, next)| discriminant(key) != discriminant(next)) {
        return Err(Fault::WRONG_TYPE);
    }
    if keys.iter().any(|key| order(key, key).is_err()) {
        return Err(Fault::Unsupported("it sorts by NaN"));
    }
    let mut pairs = Vec::from_iter(keys.iter().zip(items));
    pairs.sort_by(|(one, _), (other, _)| order(one, other).unwrap_or(Ordering::Equal));
    Ok(pairs.into_iter().map(|(_, item)| item.clone()).collect())
}
