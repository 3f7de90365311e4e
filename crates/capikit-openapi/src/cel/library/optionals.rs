//! The functions on optionals, and the indexes that give or take one.

use super::{A, B, Body, Function, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    syntax::Access,
    types::{
        Type::{Bool, Int},
        list, map, optional,
    },
    value::Value,
};

pub(super) fn declare(library: &mut Library) {
    library.function("optional.none", ([], optional(A)), Cost::Unit, |_| maybe(None));
    library.function("optional.of", ([A], optional(A)), Cost::Unit, |args| maybe(args.values.first()));
    library.function("optional.ofNonZeroValue", ([A], optional(A)), Cost::Unit, |args| {
        maybe(args.values.first().filter(|value| !is_zero(value)))
    });
    library.method("hasValue", ([optional(A)], Bool), Cost::Unit, |args| ok(args.optional(0)?.is_some()));
    library.method("value", ([optional(A)], A), Cost::Unit, |args| {
        args.optional(0)?.cloned().ok_or(Fault::failed("value() gets an empty optional; test it with hasValue()"))
    });
    let fallback = |unwraps| Body::Fallback { unwraps };
    library.special("or", ([optional(A), optional(A)], optional(A)), Cost::Unit, fallback(false)).is_method = true;
    library.special("orValue", ([optional(A), A], A), Cost::Unit, fallback(true)).is_method = true;

    for (container, key) in [(list(B), Int), (map(A, B), A)] {
        let mut index = |name, of, access| {
            library.special(name, ([of, key.clone()], optional(B)), Cost::Unit, Body::Index(access));
        };
        index("[?]", container.clone(), Access::Optional);
        index("[?]", optional(container.clone()), Access::Optional);
        index("[]", optional(container), Access::Plain);
    }

    library.method("first", ([list(A)], optional(A)), Cost::Unit, |args| maybe(args.items(0)?.first()));
    library.method("last", ([list(A)], optional(A)), Cost::Unit, |args| maybe(args.items(0)?.last()));
    let unwrap: Function = |args| {
        args.meter.work(args.value(0)?.size())?;
        let present = args.items(0)?.iter().filter_map(|item| match item {
            Value::Optional(inner) => inner.as_deref().cloned().map(Ok),
            _ => Some(Err(Fault::WRONG_TYPE)),
        });
        present.collect()
    };
    library.function("optional.unwrap", ([list(optional(A))], list(A)), Cost::Unit, unwrap);
    library.method("unwrapOpt", ([list(optional(A))], list(A)), Cost::Unit, unwrap);
}

fn maybe(value: Option<&Value>) -> Outcome {
    value.map(Value::read).transpose().map(Value::optional)
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Uint(0) => true,
        Value::Double(number) => *number == 0.0,
        Value::Duration(duration) => duration.as_nanos() == 0,
        Value::Timestamp(timestamp) => timestamp.is_earliest(),
        Value::String(_) | Value::Bytes(_) => value.size() == 0,
        // The API server's own lists and maps do not say whether they are empty, so they never count as zero.
        Value::List(list) => !list.is_from_json && value.size() == 0,
        Value::Map(map) => !map.is_from_json && value.size() == 0,
        _ => false,
    }
}
