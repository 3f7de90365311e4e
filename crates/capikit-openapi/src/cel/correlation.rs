//! Pairs the parts of an updated value with those of the stored one, for `oldSelf` and for ratcheting.

use std::{cell::OnceCell, collections::HashMap};

use serde_json::Value as Json;

use super::{
    shape::{Form, Shape},
    value::ListKind,
};

/// The items of a stored list, by their keys. Only a map list has keys; in another, no item has an old one.
pub(super) struct OldItems<'a> {
    keys: &'a [String],
    by_keys: HashMap<Vec<&'a Json>, &'a Json>,
}

impl<'a> OldItems<'a> {
    pub(super) fn new(list: &'a Shape, old: Option<&'a Json>) -> Self {
        let keys = if let Form::List(ListKind::Map(keys)) = &list.form { &**keys } else { &[] };
        let mut items = Self { keys, by_keys: HashMap::new() };
        for item in old.and_then(Json::as_array).into_iter().flatten() {
            if let Some(identity) = items.identity(item) {
                items.by_keys.entry(identity).or_insert(item);
            }
        }
        items
    }

    /// The stored item that a new one replaces.
    pub(super) fn get(&self, item: &'a Json) -> Option<&'a Json> {
        self.by_keys.get(&self.identity(item)?).copied()
    }

    fn identity(&self, item: &'a Json) -> Option<Vec<&'a Json>> {
        let values = self.keys.iter().map(|key| item.get(key).filter(|value| !value.is_null()));
        values.collect::<Option<Vec<_>>>().filter(|values| !values.is_empty())
    }
}

/// A value and the stored one in its place.
pub(super) struct Update<'a> {
    shape: &'a Shape,
    new: &'a Json,
    old: &'a Json,
    is_unchanged: OnceCell<bool>,
}

impl<'a> Update<'a> {
    pub(super) fn new(shape: &'a Shape, new: &'a Json, old: &'a Json) -> Self {
        Self { shape, new, old, is_unchanged: OnceCell::new() }
    }

    pub(super) fn is_unchanged(&self) -> bool {
        *self.is_unchanged.get_or_init(|| is_unchanged(self.shape, self.new, self.old))
    }
}

/// The order of a map list does not matter. An object with a field that its schema does not declare always counts as
/// changed, because the API server cannot pair that field.
fn is_unchanged(shape: &Shape, new: &Json, old: &Json) -> bool {
    match (new, old, &shape.form, &shape.members) {
        (Json::Object(new), Json::Object(old), ..) => {
            new.len() == old.len()
                && new.iter().all(|(key, value)| {
                    let below = shape.property(key).or(shape.members.as_ref());
                    below.zip(old.get(key)).is_some_and(|(below, old)| is_unchanged(below, value, old))
                })
        }
        (Json::Array(items), Json::Array(stored), Form::List(ListKind::Map(_)), Some(members)) => {
            let old_items = OldItems::new(shape, Some(old));
            items.len() == stored.len()
                && items.iter().all(|item| old_items.get(item).is_some_and(|old| is_unchanged(members, item, old)))
        }
        _ => new == old,
    }
}
