//! Carries what a function changed in a typed object over to the JSON that the object was read from.
//!
//! A type drops the fields that it does not know and writes zeros for those that were missing, so its JSON cannot
//! simply replace the original. Comparing its JSON from before and after the function shows only what was meant.

mod pairing;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::json::{items, keys_of_both};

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
        for key in keys_of_both(before, after).filter(|key| before[key] != after[key]) {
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

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};
    use serde_json::{Value, json};

    #[derive(Default, Deserialize, Serialize)]
    #[serde(default)]
    struct Server {
        cores: i32,
        image: Option<String>,
        boot: Option<Disk>,
        disks: Vec<Disk>,
    }

    #[derive(Default, Deserialize, Serialize)]
    #[serde(default)]
    struct Disk {
        name: String,
        size: Option<i32>,
    }

    fn edited(sent: Value, change: impl FnOnce(&mut Server)) -> Value {
        let mut server = Server::deserialize(&sent).unwrap();
        let before = json!(server);
        change(&mut server);
        super::apply::<Server>(&sent, &before, &json!(server))
    }

    #[test]
    fn unknown_fields_stay_and_zeros_of_the_type_are_not_added() {
        let sent = json!({"gpu": true, "boot": {"bus": "scsi"}});
        assert_eq!(edited(sent.clone(), |_| {}), sent);
        let expected = json!({"gpu": true, "image": "a", "boot": {"bus": "scsi", "size": 9}});
        let change = |server: &mut Server| {
            server.image = Some("a".into());
            server.boot.as_mut().unwrap().size = Some(9);
        };
        assert_eq!(edited(sent, change), expected);
    }

    #[test]
    fn a_block_that_is_removed_takes_its_unknown_fields() {
        let sent = json!({"image": "a", "boot": {"name": "root", "bus": "scsi"}});
        assert_eq!(edited(sent, |server| (server.image, server.boot) = (None, None)), json!({}));
    }

    #[test]
    fn unknown_fields_follow_their_item() {
        let [a, b, c] = ["a", "b", "c"].map(|name| json!({"name": name, "bus": name}));
        let change = |server: &mut Server| {
            server.disks.reverse();
            server.disks.remove(1);
            server.disks[0].size = Some(9);
            server.disks.insert(0, Disk { name: "new".into(), size: None });
        };
        let expected = json!({"disks": [{"name": "new"}, {"name": "c", "bus": "c", "size": 9}, a]});
        assert_eq!(edited(json!({"disks": [a, b, c]}), change), expected);
    }

    #[test]
    fn an_item_that_resembles_no_other_is_taken_for_the_one_in_its_place() {
        let sent = json!({"disks": [{"name": "a", "bus": "scsi"}]});
        let change = |server: &mut Server| server.disks[0].name = "b".into();
        assert_eq!(edited(sent, change), json!({"disks": [{"name": "b", "bus": "scsi"}]}));
    }
}
