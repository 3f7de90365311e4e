//! Finds out which item of a changed list was which, so that unknown fields stay with their item.
//!
//! A Rust type does not say which fields are the keys of a list, so items are recognised by their content.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap, VecDeque},
};

use serde_json::Value;

/// How many pairs of edited items are compared at most. Beyond that, such items are paired by position alone.
const MAX_COMPARISONS: usize = 1 << 16;

/// For each item of a typed list, the index of the item that it was read from. Only a set reorders its items.
pub(super) fn read_from(sent: &[Value], typed: &[Value]) -> Vec<Option<usize>> {
    let agree = |(sent, typed)| Likeness::of(sent, typed).different == 0;
    if sent.len() == typed.len() && sent.iter().zip(typed).all(agree) {
        return (0..sent.len()).map(Some).collect();
    }
    origins(sent, typed)
}

/// For each item of `new`, its index in `old`: that of an equal item, else of the most similar, else its own.
pub(super) fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { origins: vec![None; new.len()], free: (0..old.len()).collect() };
    for index in (0..new.len()).filter(|&index| old.get(index) == new.get(index)) {
        pairs.offer(index, index);
    }
    pairs.pair_equal(old, new);
    pairs.pair_similar(old, new);
    for index in 0..new.len() {
        pairs.offer(index, index);
    }
    pairs.origins
}

struct Pairs {
    origins: Vec<Option<usize>>,
    /// The old items that have no partner yet.
    free: BTreeSet<usize>,
}

impl Pairs {
    /// Pairs two items, unless one of them has a partner.
    fn offer(&mut self, old: usize, new: usize) {
        if self.origins[new].is_none() && self.free.remove(&old) {
            self.origins[new] = Some(old);
        }
    }

    fn unpaired(&self) -> Vec<usize> {
        (0..self.origins.len()).filter(|&index| self.origins[index].is_none()).collect()
    }

    fn pair_equal(&mut self, old: &[Value], new: &[Value]) {
        let mut places = HashMap::<&Value, VecDeque<usize>>::new();
        for &index in &self.free {
            places.entry(&old[index]).or_default().push_back(index);
        }
        for index in self.unpaired() {
            if let Some(origin) = places.get_mut(&new[index]).and_then(VecDeque::pop_front) {
                self.offer(origin, index);
            }
        }
    }

    fn pair_similar(&mut self, old: &[Value], new: &[Value]) {
        let unpaired = self.unpaired();
        if unpaired.len().saturating_mul(self.free.len()) > MAX_COMPARISONS {
            return;
        }
        let mut candidates = Vec::new();
        for (from, to) in self.free.iter().flat_map(|&from| unpaired.iter().map(move |&to| (from, to))) {
            let Likeness { equal, different } = Likeness::of(&old[from], &new[to]);
            if equal > 0 && equal >= different {
                candidates.push((different, Reverse(equal), from.abs_diff(to), from, to));
            }
        }
        candidates.sort_unstable();
        for (.., from, to) in candidates {
            self.offer(from, to);
        }
    }
}

/// Counts the single values that two items both have. An old zero is no value: it is what a default replaces.
#[derive(Default)]
struct Likeness {
    equal: usize,
    different: usize,
}

impl Likeness {
    fn of(old: &Value, new: &Value) -> Self {
        let mut likeness = Self::default();
        likeness.count(old, new);
        likeness
    }

    fn count(&mut self, old: &Value, new: &Value) {
        match (old, new) {
            (Value::Object(old), Value::Object(_)) => old.iter().for_each(|(key, old)| self.count(old, &new[key])),
            (Value::Array(old), Value::Array(new)) => old.iter().zip(new).for_each(|(old, new)| self.count(old, new)),
            _ if old.is_null() || new.is_null() || old == "" || old == 0 || old == false => {}
            _ if old == new => self.equal += 1,
            _ => self.different += 1,
        }
    }
}
