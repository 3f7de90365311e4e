//! The equality and the order of CEL values, and what identifies an item of a set or a map list.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    meter::{Fault, Outcome},
    value::{Key, List, ListKind, Map, Value},
};

/// CEL's `==`. Numbers are equal across types; other values of different types are unequal.
pub(super) fn equal(left: &Value, right: &Value) -> Outcome<bool> {
    Ok(match (left, right) {
        (unreadable @ Value::Unreadable, _) | (_, unreadable @ Value::Unreadable) => {
            unreadable.read().map(|_| false)?
        }
        (Value::Null, Value::Null) | (Value::Optional(None), Value::Optional(None)) => true,
        (Value::Optional(Some(left)), Value::Optional(Some(right))) => equal(left, right)?,
        (Value::List(left), Value::List(right)) => equal_lists(left, right)?,
        (Value::Map(one), Value::Map(other)) => left.size() == right.size() && equal_maps(one, other)?,
        (Value::Type(left), Value::Type(right)) => left == right,
        (Value::Url(left), Value::Url(right)) => left == right,
        (Value::Ip(left), Value::Ip(right)) => left == right,
        (Value::Cidr(left), Value::Cidr(right)) => left == right,
        (Value::Quantity(left), Value::Quantity(right)) => left.equals(right)?,
        (Value::Semver(left), Value::Semver(right)) => left.cmp_precedence(right).is_eq(),
        (Value::Format(left), Value::Format(right)) => left.name == right.name,
        (Value::Untyped(left, _), Value::Untyped(right, _)) => left == right,
        _ => partial_order(left, right) == Some(Ordering::Equal),
    })
}

/// The order behind `<` and its like.
pub(super) fn order(left: &Value, right: &Value) -> Outcome<Ordering> {
    partial_order(left, right).ok_or(Fault::failed("it compares values that have no order"))
}

fn partial_order(left: &Value, right: &Value) -> Option<Ordering> {
    Some(match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
        (Value::String(left), Value::String(right)) => left.cmp(right),
        (Value::Bytes(left), Value::Bytes(right)) => left.cmp(right),
        (Value::Duration(left), Value::Duration(right)) => left.cmp(right),
        (Value::Timestamp(left), Value::Timestamp(right)) => left.compare(right),
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(right)?,
        (Value::Double(left), right) => left.partial_cmp(&(whole(right)? as f64))?,
        (left, Value::Double(right)) => (whole(left)? as f64).partial_cmp(right)?,
        _ => whole(left)?.cmp(&whole(right)?),
    })
}

fn whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Int(number) => Some(number.into()),
        Value::Uint(number) => Some(number.into()),
        _ => None,
    }
}

/// Whether a test holds for all items. It stops at the first for which it does not, or has no result.
pub(super) fn all<T>(items: impl IntoIterator<Item = T>, test: impl FnMut(T) -> Outcome<bool>) -> Outcome<bool> {
    items.into_iter().map(test).find(|result| *result != Ok(true)).unwrap_or(Ok(true))
}

pub(super) fn contains(items: &[Value], wanted: &Value) -> Outcome<bool> {
    all(items, |item| Ok(!equal(item, wanted)?)).map(|is_missing| !is_missing)
}

/// The left list decides whether order matters.
fn equal_lists(left: &List, right: &List) -> Outcome<bool> {
    let (kind, left, right) = (&left.kind, left.items(), right.items());
    if left.len() != right.len() {
        return Ok(false);
    }
    if let ListKind::Atomic = kind {
        return all(left.iter().zip(right), |(left, right)| equal(left, right));
    }
    let by_identity: BTreeMap<_, _> =
        left.iter().map(|item| Ok((identity(kind, item)?, item))).collect::<Outcome<_>>()?;
    all(right, |item| by_identity.get(&identity(kind, item)?).map_or(Ok(false), |found| equal(found, item)))
}

/// Compares maps of the same size. Like the API server, it overlooks an undeclared field that only one of them has.
fn equal_maps(left: &Map, right: &Map) -> Outcome<bool> {
    let has_same = |(key, value)| right.get(key).map_or(Ok(false), |other| equal(value, other));
    let has_no_other =
        |(key, value)| right.hidden().get(key).or(right.get(key)).map_or(Ok(true), |other| equal(value, other));
    Ok(all(left.entries(), has_same)? && all(left.hidden(), has_no_other)?)
}

/// What identifies an item of a set or a map list.
fn identity(kind: &ListKind, item: &Value) -> Outcome<Vec<Option<Key>>> {
    match (kind, item) {
        (ListKind::Map(names), Value::Map(object)) => {
            names.iter().map(|name| object.get(&Key::String(name.as_str().into())).map(Key::of).transpose()).collect()
        }
        _ => Ok(vec![Some(Key::of(item)?)]),
    }
}

/// CEL's `+` on lists. A set gains only the items that it lacks, and in a map list an item replaces the one with its keys.
pub(super) fn append(list: &mut List, added: &[Value]) -> Outcome<()> {
    let kind = list.kind.clone();
    let identities = list.items().iter().map(|item| identity(&kind, item));
    match kind {
        ListKind::Atomic => added.iter().for_each(|item| list.push(item.clone())),
        ListKind::Set => {
            let mut known: BTreeSet<_> = identities.collect::<Outcome<_>>()?;
            for item in added {
                if known.insert(identity(&kind, item)?) {
                    list.push(item.clone());
                }
            }
        }
        ListKind::Map(_) => {
            let places: BTreeMap<_, _> =
                identities.zip(0..).map(|(id, place)| Ok((id?, place))).collect::<Outcome<_>>()?;
            let mut items = list.items().to_vec();
            for item in added {
                match places.get(&identity(&kind, item)?).and_then(|place: &usize| items.get_mut(*place)) {
                    Some(replaced) => *replaced = item.clone(),
                    None => items.push(item.clone()),
                }
            }
            *list = List::new(kind, items);
        }
    }
    Ok(())
}
