//! Sprig's functions for lists. None changes its argument.

use std::iter;

use super::{
    Arguments, Table,
    Type::{Any, Int},
    compare::contains,
    fixed,
    numbers::to_int,
    out_of_range, variadic,
};
use crate::template::{
    error::{Result, failure},
    run::Run,
    value::{Element, List, Value},
};

pub(super) const FUNCTIONS: Table = &[
    ("list tuple", variadic(&[], Any, |run, args| list_of(run, args.values))),
    (
        "append push mustAppend mustPush",
        fixed(&[Any, Any], |run, args| list_of(run, items(args)?.iter().chain(args.rest(1)))),
    ),
    ("prepend mustPrepend", fixed(&[Any, Any], |run, args| list_of(run, args.rest(1).iter().chain(items(args)?)))),
    ("first mustFirst", fixed(&[Any], |_, args| Ok(items(args)?.first().cloned().unwrap_or(Value::Nil)))),
    ("last mustLast", fixed(&[Any], |_, args| Ok(items(args)?.last().cloned().unwrap_or(Value::Nil)))),
    ("rest mustRest", fixed(&[Any], |run, args| remainder(run, items(args)?.split_first()))),
    ("initial mustInitial", fixed(&[Any], |run, args| remainder(run, items(args)?.split_last()))),
    ("reverse mustReverse", fixed(&[Any], |run, args| list_of(run, items(args)?.iter().rev()))),
    ("compact mustCompact", fixed(&[Any], |run, args| keep(run, args, |item, _| Ok(item.is_true(run))))),
    ("uniq mustUniq", fixed(&[Any], |run, args| keep(run, args, |item, kept| Ok(!contains(run, kept, item)?)))),
    (
        "without mustWithout",
        variadic(&[Any], Any, |run, args| keep(run, args, |item, _| Ok(!contains(run, args.rest(1), item)?))),
    ),
    ("has mustHas", fixed(&[Any, Any], has)),
    ("slice mustSlice", variadic(&[Any], Any, slice)),
    ("concat", variadic(&[], Any, concatenate)),
    ("chunk mustChunk", fixed(&[Int, Any], chunk)),
];

/// The items of the first argument.
fn items(args: Arguments<'_>) -> Result<&[Value]> {
    Ok(&args.list(0)?.items)
}

fn list_of<'a>(run: &Run, items: impl IntoIterator<Item = &'a Value>) -> Result<Value> {
    run.list(Element::Any, items.into_iter().cloned())
}

/// What is left when one item is split off; nil if there was none.
fn remainder(run: &Run, split: Option<(&Value, &[Value])>) -> Result<Value> {
    split.map_or_else(|| Ok(List::nil(Element::Any).into()), |(_, others)| list_of(run, others))
}

/// The items that are wanted, given those that are kept already.
fn keep(run: &Run, args: Arguments<'_>, is_wanted: impl Fn(&Value, &[Value]) -> Result<bool>) -> Result<Value> {
    let mut kept = Vec::new();
    for item in items(args)? {
        run.step()?;
        if is_wanted(item, &kept)? {
            kept.push(item.clone());
        }
    }
    run.list(Element::Any, kept)
}

fn has(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    Ok((!args.any(1).is_nil() && contains(run, &args.list(1)?.items, args.any(0))?).into())
}

fn slice(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let list = args.list(0)?;
    if list.items.is_empty() {
        return Ok(Value::Nil);
    }
    let bound =
        |position, default| args.values.get(position).map_or(Ok(default), |value| usize::try_from(to_int(value)));
    match (bound(1, 0), bound(2, list.items.len())) {
        (Ok(start), Ok(end)) if start <= end && end <= list.items.len() + list.spare_capacity => {
            run.list(list.element, (start..end).map(|index| list.items.get(index).cloned().unwrap_or(Value::Nil)))
        }
        _ => Err(out_of_range()),
    }
}

fn concatenate(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let lists = (0..args.values.len()).map(|position| args.list(position)).collect::<Result<Vec<_>>>()?;
    if lists.iter().all(|list| list.items.is_empty()) {
        return Ok(List::nil(Element::Any).into());
    }
    list_of(run, lists.into_iter().flat_map(|list| &list.items))
}

fn chunk(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let items = &args.list(1)?.items;
    // Sprig's count of chunks comes out as zero for some negative sizes, and below zero for the others.
    if args.int(0) < 0 && items.len() > 1 && items.len() as u64 - 1 <= args.int(0).unsigned_abs() {
        return run.list(Element::List, iter::empty());
    }
    let size = args.count(0).ok().filter(|size| *size > 0).ok_or_else(|| failure("needs a size above zero"))?;
    run.list(Element::List, items.chunks(size).map(|chunk| list_of(run, chunk)).collect::<Result<Vec<_>>>()?)
}
