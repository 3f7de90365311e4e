//! Sprig's functions for maps. `set`, `unset` and the merges change their first argument.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Arguments, Table,
    Type::{Any, Dict, String as Str},
    as_dict, fixed, needs, variadic,
};
use crate::template::{
    error::{Result, failure},
    format,
    run::Run,
    value::{Element, Entries, Map, Text, Value},
};

/// In Go, `keys` and `values` come in a random order. Here they are sorted by key.
pub(super) const FUNCTIONS: Table = &[
    ("dict", variadic(&[], Any, from_pairs)),
    ("get", fixed(&[Dict, Str], |run, args| Ok(entry(run, args)?.cloned().unwrap_or_else(|| "".into())))),
    ("hasKey", fixed(&[Dict, Str], |run, args| Ok(entry(run, args)?.is_some().into()))),
    ("dig", variadic(&[Any, Any, Any], Any, dig)),
    ("keys", variadic(&[], Dict, keys)),
    ("values", fixed(&[Dict], |run, args| run.list(Element::Any, run.entries(args.dict(0)?).values().cloned()))),
    ("pluck", variadic(&[Str], Dict, pluck)),
    ("pick", variadic(&[Dict], Str, pick)),
    ("omit", variadic(&[Dict], Str, omit)),
    ("set", fixed(&[Dict, Str, Any], set)),
    ("unset", fixed(&[Dict, Str], unset)),
    ("merge mustMerge", variadic(&[Dict], Dict, |run, args| merge_all(run, args, Winner::Target))),
    ("mergeOverwrite mustMergeOverwrite", variadic(&[Dict], Dict, |run, args| merge_all(run, args, Winner::Source))),
];

fn from_pairs(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let entry = |position| {
        let value = args.values.get(position + 1).cloned().unwrap_or_else(|| "".into());
        Ok((format::to_text(run, args.any(position))?, value))
    };
    run.map(Element::Any, (0..args.values.len()).step_by(2).map(entry).collect::<Result<Vec<_>>>()?)
}

/// The value in the first argument under the second.
fn entry<'a>(run: &'a Run, args: Arguments<'a>) -> Result<Option<&'a Value>> {
    Ok(run.entries(args.dict(0)?).get(args.text(1)))
}

/// The entries of each argument from a position on.
fn entries_from<'a>(run: &'a Run, args: Arguments<'a>, first: usize) -> Result<Vec<&'a Entries>> {
    (first..args.values.len()).map(|position| Ok(run.entries(args.dict(position)?))).collect()
}

/// Its arguments are keys, a default and a map.
fn dig(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let key_count = args.values.len().saturating_sub(2);
    if let Some(other) = args.values[..key_count].iter().find(|key| !matches!(key, Value::String(_))) {
        return Err(needs("strings as keys", other));
    }
    let mut found = args.any(key_count + 1);
    for position in 0..key_count {
        match run.entries(as_dict(found)?).get(args.text(position)) {
            Some(inner) => found = inner,
            None => return Ok(args.any(key_count).clone()),
        }
    }
    Ok(found.clone())
}

fn keys(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    run.list(
        Element::String,
        entries_from(run, args, 0)?.into_iter().flat_map(Entries::keys).cloned().map(Value::String),
    )
}

fn pluck(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    run.spend(args.text(0).len() * args.values.len())?;
    run.list(
        Element::Any,
        entries_from(run, args, 1)?.into_iter().filter_map(|entries| entries.get(args.text(0)).cloned()),
    )
}

fn pick(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let entries = run.entries(args.dict(0)?);
    let picked = (1..args.values.len()).filter_map(|position| entries.get_key_value(args.text(position)));
    run.map(Element::Any, picked.map(|(key, value)| (key.clone(), value.clone())))
}

fn omit(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let omitted = BTreeSet::from_iter((1..args.values.len()).map(|position| args.text(position)));
    run.map(Element::Any, run.snapshot(args.dict(0)?)?.into_iter().filter(|(key, _)| !omitted.contains(&**key)))
}

fn set(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let map = args.dict(0)?;
    if map.is_nil {
        return Err(needs("a map", &Value::Missing));
    }
    run.entries_mut(map)?.insert(args.text(1).into(), args.any(2).clone());
    Ok(args.any(0).clone())
}

fn unset(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    run.entries_mut(args.dict(0)?)?.remove(args.text(1));
    Ok(args.any(0).clone())
}

/// Whose value stays where both maps have a key. An empty value in the target never does.
#[derive(Clone, Copy, PartialEq)]
enum Winner {
    Target,
    Source,
}

fn merge_all(run: &mut Run, args: Arguments<'_>, winner: Winner) -> Result<Value> {
    let mut target = args.dict(0)?.clone();
    for position in 1..args.values.len() {
        let source = args.dict(position)?;
        if target.is_nil && !source.is_nil {
            target = Map::new(Element::Any, Entries::new()).into();
        }
        merge(run, &target, source, winner)?;
    }
    Ok(Value::Map(target))
}

fn merge(run: &mut Run, target: &Arc<Map>, source: &Arc<Map>, winner: Winner) -> Result<()> {
    run.descend()?;
    for (key, new) in run.snapshot(source)? {
        run.step()?;
        run.spend(key.len())?;
        if takes_place(run, target, &key, &new, winner)? {
            if target.element == Element::String && source.element != Element::String {
                return Err(failure("cannot merge other values into a map of strings"));
            }
            run.entries_mut(target)?.insert(key, new);
        }
    }
    run.ascend();
    Ok(())
}

/// Whether a new value replaces what the target has under a key. Two maps are merged first.
fn takes_place(run: &mut Run, target: &Arc<Map>, key: &Text, new: &Value, winner: Winner) -> Result<bool> {
    let old = run.entries(target).get(key).cloned().unwrap_or(Value::Missing);
    match (&old, new) {
        (Value::Map(inner_target), Value::Map(inner_source)) if !inner_target.is_nil => {
            merge(run, inner_target, inner_source, winner)?;
            Ok(!old.is_true(run))
        }
        (_, Value::Nil) => Ok(winner == Winner::Source),
        _ => Ok(winner == Winner::Source || !old.is_true(run)),
    }
}
