//! Makes one writer's changes to an object that others have changed since. A missing value is `null` here.

use std::collections::{HashMap, HashSet};

use capikit_machinery::json::{items, keys_of_both};
use capikit_meta::Condition;
use capikit_v1beta2::conditions;
use serde_json::{Map, Value};

/// `current` with the changes that turn `before` into `after`.
pub(super) fn three_way(before: &Value, after: &Value, current: &Value) -> Value {
    merge(&mut Vec::new(), before, after, current)
}

/// The JSON merge patch (RFC 7386) that turns one object into another.
pub(super) fn patch(old: &Value, new: &Value) -> Map<String, Value> {
    let change = |key: &String| match (&old[key], &new[key]) {
        (old @ Value::Object(_), new @ Value::Object(_)) => {
            Some(patch(old, new)).filter(|patch| !patch.is_empty()).map(Value::Object)
        }
        (old, new) => (old != new).then(|| new.clone()),
    };
    keys_of_both(old, new).filter_map(|key| Some((key.clone(), change(key)?))).collect()
}

fn merge<'a>(path: &mut Vec<&'a str>, before: &'a Value, after: &'a Value, current: &Value) -> Value {
    if before == after {
        return current.clone();
    }
    if let Some(list) = SharedList::at(path) {
        let merged = list.merge(items(before), items(after), items(current));
        return if merged.is_empty() && after.is_null() { Value::Null } else { merged.into() };
    }
    // A block that is gone takes only the fields that were read, since a type also omits a block that became empty.
    if !(after.is_object() || after.is_null() && before.is_object()) {
        return after.clone();
    }
    let mut fields = current.as_object().cloned().unwrap_or_default();
    for key in keys_of_both(before, after) {
        path.push(key);
        fields.insert(key.clone(), merge(path, &before[key], &after[key], &current[key]));
        path.pop();
    }
    fields.retain(|_, value| !value.is_null());
    if fields.is_empty() && after.is_null() { Value::Null } else { fields.into() }
}

/// A list to which several controllers add items of their own.
#[derive(Clone, Copy)]
enum SharedList {
    Finalizers,
    Owners,
    Conditions,
}

impl SharedList {
    fn at(path: &[&str]) -> Option<Self> {
        match path {
            ["metadata", "finalizers"] => Some(Self::Finalizers),
            ["metadata", "ownerReferences"] => Some(Self::Owners),
            // Kinds that keep two contracts have a second list, in `status.v1beta2` or `status.deprecated.v1beta1`.
            ["status", "conditions"]
            | ["status", "v1beta2", "conditions"]
            | ["status", "deprecated", "v1beta1", "conditions"] => Some(Self::Conditions),
            _ => None,
        }
    }

    fn key(self, item: &Value) -> &Value {
        match self {
            Self::Finalizers => item,
            Self::Owners => &item["uid"],
            Self::Conditions => &item["type"],
        }
    }

    fn merge(self, before: &[Value], after: &[Value], current: &[Value]) -> Vec<Value> {
        let [read, wanted] =
            [before, after].map(|list| HashMap::<_, _>::from_iter(list.iter().map(|i| (self.key(i), i))));
        let is_changed = |key| read.get(key) != wanted.get(key);
        let stored = HashSet::<_>::from_iter(current.iter().map(|item| self.key(item)));

        let kept = current.iter().filter_map(|item| match self.key(item) {
            key if is_changed(key) => wanted.get(key).map(|new| self.replace(item, new)),
            _ => Some(item.clone()),
        });
        let added = after.iter().filter(|item| is_changed(self.key(item)) && !stored.contains(self.key(item)));
        let mut merged = Vec::from_iter(kept.chain(added.cloned()));
        if matches!(self, Self::Conditions) {
            sort_conditions(&mut merged);
        }
        merged
    }

    /// A condition keeps its stored transition time while its status stays, even if the writer read an older object.
    fn replace(self, stored: &Value, new: &Value) -> Value {
        let (mut new, since) = (new.clone(), &stored["lastTransitionTime"]);
        if matches!(self, Self::Conditions) && stored["status"] == new["status"] && new.is_object() && !since.is_null()
        {
            new["lastTransitionTime"] = since.clone();
        }
        new
    }
}

/// The items stay JSON, because older contracts give a condition further fields.
fn sort_conditions(list: &mut [Value]) {
    let type_of = |item: &Value| item["type"].as_str().unwrap_or_default().to_owned();
    let mut order = Vec::from_iter(list.iter().map(|item| Condition { r#type: type_of(item), ..Default::default() }));
    conditions::sort(&mut order);
    let ranks = HashMap::<_, _>::from_iter(order.into_iter().map(|condition| condition.r#type).zip(0_usize..));
    list.sort_by_cached_key(|item| ranks.get(&type_of(item)).copied());
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{patch, three_way};

    #[test]
    fn removing_the_last_label_leaves_one_that_was_added_since() {
        let labelled = |labels: Value| json!({"metadata": {"labels": labels}});
        let merged =
            three_way(&labelled(json!({"a": "1"})), &json!({"metadata": {}}), &labelled(json!({"a": "1", "b": "2"})));
        assert_eq!(merged, labelled(json!({"b": "2"})));
    }

    #[test]
    fn each_list_of_conditions_is_merged_and_sorted() {
        let statuses: [fn(Value) -> Value; 3] = [
            |list| json!({"status": {"conditions": list}}),
            |list| json!({"status": {"v1beta2": {"conditions": list}}}),
            |list| json!({"status": {"deprecated": {"v1beta1": {"conditions": list}}}}),
        ];
        let [old, ours, theirs] = ["Old", "Ready", "Theirs"].map(|r#type| json!({"type": r#type, "severity": "Info"}));
        for status in statuses {
            let merged = three_way(&status(json!([old])), &status(json!([ours])), &status(json!([theirs, old])));
            assert_eq!(merged, status(json!([ours, theirs])));
        }
    }

    #[test]
    fn a_writer_with_an_old_view_does_not_move_the_transition_time() {
        let ready = |status: &str, since: &str| json!({"status": {"conditions": [{"type": "Ready", "status": status, "lastTransitionTime": since}]}});
        assert_eq!(three_way(&ready("False", "1"), &ready("True", "3"), &ready("True", "2")), ready("True", "2"));
        assert_eq!(three_way(&ready("False", "1"), &ready("True", "3"), &ready("False", "2")), ready("True", "3"));
    }

    #[test]
    fn a_patch_holds_only_what_differs_and_takes_null_for_missing() {
        let old = json!({"a": {"b": 1, "c": 2}, "d": [1], "e": {"f": null}, "g": 1});
        let new = json!({"a": {"b": 1, "c": 3}, "d": [1, 2], "e": {}, "h": null});
        assert_eq!(Value::from(patch(&old, &new)), json!({"a": {"c": 3}, "d": [1, 2], "g": null}));
    }
}
