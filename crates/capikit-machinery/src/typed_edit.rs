//! Carries what a function changed in a typed object over to the JSON that the object was read from.
//!
//! A type drops the fields that it does not know and writes zeros for those that were missing, so its JSON cannot
//! simply replace the original. Comparing its JSON from before and after the function shows only what was meant.

mod pairing;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

/// What becomes of the unknown fields of a block that is gone from the typed object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Remains {
    Keep,
    Remove,
}

/// `sent` with the changes that turn `before`, its form as a `K`, into `after`.
pub fn apply<K: Serialize + DeserializeOwned>(sent: &Value, before: &Value, after: &Value) -> Value {
    let [kept, removed] = [Remains::Keep, Remains::Remove].map(|remains| remains.apply(before, after, sent));
    // A block is gone either because the function removed it, or because the type does not write a block whose last
    // field was cleared. Unknown fields can stay in it if the type sees no difference.
    let reread = |object: &Value| K::deserialize(object).and_then(serde_json::to_value).ok();
    let can_keep = kept == removed || reread(&kept).is_some_and(|kept| Some(kept) == reread(&removed));
    if can_keep { kept } else { removed }
}

impl Remains {
    /// A missing value is `null` here, and a field that becomes `null` is left out.
    fn apply(self, before: &Value, after: &Value, sent: &Value) -> Value {
        match (before, after) {
            _ if before == after && !sent.is_null() => sent.clone(),
            (_, Value::Object(_)) => self.apply_to_fields(before, after, sent).into(),
            (Value::Object(_), Value::Null) if self == Self::Keep => {
                let mut unknown = self.apply_to_fields(before, after, sent);
                unknown.retain(|_, value| !value.is_null());
                if unknown.is_empty() { Value::Null } else { unknown.into() }
            }
            (_, Value::Array(after)) => self.apply_to_items(items(before), after, items(sent)).into(),
            _ => after.clone(),
        }
    }

    fn apply_to_fields(self, before: &Value, after: &Value, sent: &Value) -> Map<String, Value> {
        let mut fields = sent.as_object().cloned().unwrap_or_default();
        let added = keys(after).filter(|key| before.get(key).is_none());
        for key in keys(before).chain(added).filter(|key| before[key] != after[key]) {
            match self.apply(&before[key], &after[key], &sent[key]) {
                Value::Null => fields.remove(key),
                value => fields.insert(key.clone(), value),
            };
        }
        fields
    }

    fn apply_to_items(self, before: &[Value], after: &[Value], sent: &[Value]) -> Vec<Value> {
        let in_sent = pairing::read_from(sent, before);
        let apply = |(item, origin): (&Value, Option<usize>)| match origin.and_then(|i| Some((i, in_sent[i]?))) {
            Some((in_before, in_sent)) => self.apply(&before[in_before], item, &sent[in_sent]),
            None => self.apply(&Value::Null, item, &Value::Null),
        };
        after.iter().zip(pairing::origins(before, after)).map(apply).collect()
    }
}

fn keys(value: &Value) -> impl Iterator<Item = &String> {
    value.as_object().into_iter().flat_map(Map::keys)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
