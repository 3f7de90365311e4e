//! Finds the fields in which two JSON values differ, in linear time. It knows nothing of kinds.

use std::collections::{HashMap, HashSet, VecDeque};

use capikit_meta::{FieldPath, Segment};
use capikit_structural::Schema;
use serde_json::Value;

use super::change::Difference;

/// The fields that name the items of most lists, also of those that no schema gives a key.
pub(super) const NAMING_KEYS: [&str; 2] = ["name", "path"];

/// One field that differs. An item of a list may have moved, so the field has a path on each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    /// For an added item, the path of the list.
    pub(super) old: FieldPath,
    /// For a removed item, the path of the list.
    pub(super) new: FieldPath,
    pub(super) difference: Difference,
}

impl Edit {
    /// The path on the side that has the field.
    pub(super) fn path(&self) -> &FieldPath {
        if self.difference == Difference::Removed { &self.old } else { &self.new }
    }
}

/// The keys of a path, without the indexes between them.
pub(super) fn keys(path: &FieldPath) -> Vec<&str> {
    let keys = path.segments().iter().filter_map(|segment| match segment {
        Segment::Key(key) => Some(key.as_str()),
        Segment::Index(_) => None,
    });
    keys.collect()
}

/// The edits that lead from one value to another. There are none only if the two are equal.
pub(super) fn between(old: &Value, new: &Value, schema: Option<&Schema>) -> Vec<Edit> {
    let mut search = Search::default();
    search.compare(Some(old), Some(new), schema);
    search.edits
}

/// One walk over both values. Its recursion is bounded by the limit on the nesting of objects.
#[derive(Default)]
struct Search {
    old_path: Vec<Segment>,
    new_path: Vec<Segment>,
    edits: Vec<Edit>,
}

impl Search {
    /// A block or a list that only one side has is entered too, because its fields may differ in their effects.
    fn compare(&mut self, old: Option<&Value>, new: Option<&Value>, schema: Option<&Schema>) {
        if old == new {
            return;
        }
        let found_before = self.edits.len();
        if [old, new].into_iter().flatten().all(Value::is_object) {
            self.compare_fields(old, new, schema);
        } else if [old, new].into_iter().flatten().all(Value::is_array) {
            let [old, new] = [old, new].map(|list| list.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
            self.compare_items(old, new, schema);
        }
        if self.edits.len() == found_before {
            let difference = match (old, new) {
                (None, _) => Difference::Added,
                (_, None) => Difference::Removed,
                _ => Difference::Changed,
            };
            self.record(difference, None, None);
        }
    }

    fn compare_fields(&mut self, old: Option<&Value>, new: Option<&Value>, schema: Option<&Schema>) {
        let [old, new] = [old, new].map(|block| block.and_then(Value::as_object));
        let removed = old.into_iter().flatten().filter(|(key, _)| !new.is_some_and(|new| new.contains_key(*key)));
        for (key, _) in new.into_iter().flatten().chain(removed) {
            let values = [old, new].map(|block| block?.get(key));
            self.enter([key.as_str(); 2].map(Segment::from), values, schema.and_then(|schema| schema.field(key)));
        }
    }

    fn compare_items(&mut self, old: &[Value], new: &[Value], schema: Option<&Schema>) {
        let (partners, item_schema) = (partners(old, new, schema), schema.and_then(|schema| schema.items.as_deref()));
        for (new_index, partner) in partners.iter().enumerate() {
            match *partner {
                Some(old_index) => {
                    let values = [old.get(old_index), new.get(new_index)];
                    self.enter([old_index, new_index].map(Segment::from), values, item_schema);
                }
                None => self.record(Difference::Added, None, Some(new_index)),
            }
        }
        let kept: HashSet<_> = partners.iter().flatten().collect();
        for old_index in (0..old.len()).filter(|index| !kept.contains(index)) {
            self.record(Difference::Removed, Some(old_index), None);
        }
        if !partners.iter().flatten().is_sorted() {
            self.record(Difference::Reordered, None, None);
        }
    }

    fn enter(&mut self, [old_step, new_step]: [Segment; 2], [old, new]: [Option<&Value>; 2], schema: Option<&Schema>) {
        self.old_path.push(old_step);
        self.new_path.push(new_step);
        self.compare(old, new, schema);
        self.old_path.pop();
        self.new_path.pop();
    }

    fn record(&mut self, difference: Difference, old_index: Option<usize>, new_index: Option<usize>) {
        let path = |parent: &[Segment], index| FieldPath::from_iter(parent).join_all(index);
        self.edits.push(Edit {
            old: path(&self.old_path, old_index),
            new: path(&self.new_path, new_index),
            difference,
        });
    }
}

/// For each new item, the index of the old one that it stands for.
fn partners(old: &[Value], new: &[Value], schema: Option<&Schema>) -> Vec<Option<usize>> {
    // A name comes before the schema's keys: those of a flag include its value, which would make each edit a new flag.
    let declared = Vec::from_iter(schema.iter().flat_map(|schema| &schema.list_map_keys).map(String::as_str));
    let mut candidates = NAMING_KEYS.into_iter().map(|key| vec![key]).chain([declared]).filter(|keys| !keys.is_empty());
    if let Some((old, new)) = candidates.find_map(|keys| identities(old, &keys).zip(identities(new, &keys))) {
        return equal_partners(old, new);
    }

    let [old_texts, new_texts] = [old, new].map(|items| items.iter().map(Value::to_string).collect());
    let mut partners = equal_partners(old_texts, new_texts);
    // An item without an equal is an edit of the one that stood in its place.
    let (mut taken, mut next): (HashSet<_>, _) = (partners.iter().flatten().copied().collect(), 0);
    for partner in &mut partners {
        if partner.is_none() && next < old.len() && taken.insert(next) {
            *partner = Some(next);
        }
        next = partner.map_or(next, |index| index + 1);
    }
    partners
}

/// The values of some keys in each item, if every item has them and no two have the same.
fn identities(items: &[Value], keys: &[&str]) -> Option<Vec<String>> {
    let identity = |item: &Value| keys.iter().map(|key| Some(format!("{},", item.get(key)?))).collect();
    let all: Vec<String> = items.iter().map(identity).collect::<Option<_>>()?;
    (HashSet::<&String>::from_iter(&all).len() == all.len()).then_some(all)
}

/// For each new text, the index of an equal old one. Each of those is given out once.
fn equal_partners(old: Vec<String>, new: Vec<String>) -> Vec<Option<usize>> {
    let mut unused = HashMap::<_, VecDeque<_>>::new();
    for (index, text) in old.into_iter().enumerate() {
        unused.entry(text).or_default().push_back(index);
    }
    new.iter().map(|text| unused.get_mut(text)?.pop_front()).collect()
}
