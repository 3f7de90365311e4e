//! Sprig's functions for values of any type: defaults, types and copies.

use super::{
    Arguments, Table,
    Type::{Any, Bool, String as Str},
    Version, compare, fixed, needs, variadic,
};
use crate::template::{
    error::{Result, failure},
    run::Run,
    value::Value,
};

pub(super) const FUNCTIONS: Table = &[
    ("default", variadic(&[Any], Any, |run, args| Ok(args.any(usize::from(args.any(1).is_true(run))).clone()))),
    ("empty", fixed(&[Any], |run, args| Ok((!args.any(0).is_true(run)).into()))),
    ("coalesce", variadic(&[], Any, coalesce)),
    ("all", variadic(&[], Any, |run, args| Ok(args.values.iter().all(|value| value.is_true(run)).into()))),
    ("any", variadic(&[], Any, |run, args| Ok(args.values.iter().any(|value| value.is_true(run)).into()))),
    ("ternary", fixed(&[Any, Any, Bool], |run, args| Ok(args.any(usize::from(!args.any(2).is_true(run))).clone()))),
    ("fail", fixed(&[Str], |_, _| Err(failure("is reached, so the template itself refuses these values")))),
    ("typeOf", fixed(&[Any], |_, args| Ok(args.any(0).type_name().into()))),
    ("typeIs", fixed(&[Str, Any], |_, args| Ok((args.text(0) == args.any(1).type_name().as_bytes()).into()))),
    ("typeIsLike", fixed(&[Str, Any], type_is_like)),
    ("kindOf", fixed(&[Any], |_, args| Ok(args.any(0).kind_name().into()))),
    ("kindIs", fixed(&[Str, Any], |_, args| Ok((args.text(0) == args.any(1).kind_name().as_bytes()).into()))),
    ("deepEqual", fixed(&[Any, Any], |run, args| Ok(compare::deep_equal(run, args.any(0), args.any(1))?.into()))),
    (
        "deepCopy mustDeepCopy",
        fixed(&[Any], |run, args| match args.any(0) {
            nil @ Value::Nil => Err(needs("a value", nil)),
            value => deep_copy(run, value),
        }),
    ),
];

fn coalesce(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    Ok(args.values.iter().find(|value| value.is_true(run)).cloned().unwrap_or(Value::Nil))
}

fn type_is_like(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let name = args.any(1).type_name();
    Ok([name, name.trim_start_matches('*')].map(str::as_bytes).contains(&args.text(0)).into())
}

fn deep_copy(run: &Run, value: &Value) -> Result<Value> {
    run.visit(|| match value {
        Value::List(list) if !list.is_nil => {
            run.list(list.element, list.items.iter().map(|item| deep_copy(run, item)).collect::<Result<Vec<_>>>()?)
        }
        Value::Map(map) if !map.is_nil => {
            let entries = run.entries(map).iter().map(|(key, item)| Ok((key.clone(), deep_copy(run, item)?)));
            run.map(map.element, entries.collect::<Result<Vec<_>>>()?)
        }
        // Sprig's copy leaves out private fields, and a version has no others.
        Value::Version(version) => Ok(Version::zero(version.is_pointer).into()),
        other => Ok(other.clone()),
    })
}
