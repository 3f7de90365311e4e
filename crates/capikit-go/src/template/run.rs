//! The state of one run that functions can see: what is left of its budget, and its changes to maps.
//!
//! The budget counts work and not time, so that a verdict never depends on the machine's load. docs/limits.md lists the
//! limits for users.
//!
//! In Go, `set` and `merge` change a map for all who hold it. Here the map stays as it is, and the run keeps a changed
//! copy under the map's address. So the data is not copied for a run, no change reaches the next run, and a map that
//! holds itself is freed like any other.

use std::{cell::Cell, collections::BTreeMap, sync::Arc};

use super::{
    error::{ErrorKind, Result, TemplateError},
    functions::Pattern,
    value::{Element, Entries, List, Map, Text, Value},
};

/// How deep blocks, parentheses and included templates may nest while they run, together with the value that is being
/// printed, compared or copied.
const MAX_DEPTH: usize = 300;

/// About the memory of an item of a list, with the header of a string.
const ITEM_BYTES: usize = 40;
/// About the memory of an entry of a map.
const ENTRY_BYTES: usize = 100;
/// About the memory of a map with one entry.
const MAP_BYTES: usize = 600;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The nodes, operands and turns of loops, and the values that are printed, compared or copied.
    steps: usize,
    /// The bytes that functions read and make, in all.
    work_bytes: usize,
    /// The length of the output, and of any string that a function makes.
    text_bytes: usize,
}

impl Limits {
    pub(super) const NAME: Self = Self { steps: 10_000, work_bytes: 1 << 20, text_bytes: 8 << 10 };
    pub(super) const PATCH: Self = Self { steps: 1_000_000, work_bytes: 64 << 20, text_bytes: 2 << 20 };
}

pub(super) struct Run {
    limits: Limits,
    steps: Cell<usize>,
    work_bytes: Cell<usize>,
    depth: Cell<usize>,
    /// The current entries of each changed map. Holding the map keeps its address from being used again.
    changed_maps: BTreeMap<*const Map, (Arc<Map>, Entries)>,
    /// The regular expressions that this run has paid for.
    pub(super) patterns: BTreeMap<Text, Arc<Pattern>>,
}

#[cold]
fn exceeded(cause: std::fmt::Arguments<'_>) -> TemplateError {
    ErrorKind::Limit.because(cause.to_string())
}

#[cold]
fn too_deep() -> TemplateError {
    exceeded(format_args!("its calls or its values nest more than {MAX_DEPTH} levels deep"))
}

impl Run {
    pub(super) fn new(limits: Limits) -> Self {
        let [steps, work_bytes, depth] = Default::default();
        Self { limits, steps, work_bytes, depth, changed_maps: BTreeMap::new(), patterns: BTreeMap::new() }
    }

    pub(super) fn step(&self) -> Result<()> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > self.limits.steps {
            return Err(exceeded(format_args!("it takes more than {} steps", self.limits.steps)));
        }
        Ok(())
    }

    /// Pays for reading or making some bytes, or for work that takes as long.
    pub(super) fn spend(&self, bytes: usize) -> Result<()> {
        self.work_bytes.set(self.work_bytes.get().saturating_add(bytes));
        if self.work_bytes.get() > self.limits.work_bytes {
            return Err(exceeded(format_args!("it works through more than {} MiB", self.limits.work_bytes >> 20)));
        }
        Ok(())
    }

    /// Checks the length of a text, best before it is made.
    pub(super) fn check_length(&self, bytes: usize) -> Result<()> {
        if bytes > self.limits.text_bytes {
            return Err(exceeded(format_args!("it makes a text of more than {} KiB", self.limits.text_bytes >> 10)));
        }
        Ok(())
    }

    /// Goes one level deeper, until [`Self::ascend`]. An error ends the run, and so needs no ascent.
    pub(super) fn descend(&self) -> Result<()> {
        self.depth.set(self.depth.get() + 1);
        if self.depth.get() > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    pub(super) fn ascend(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    /// Takes a step into a part of a value.
    pub(super) fn visit<T>(&self, visit: impl FnOnce() -> Result<T>) -> Result<T> {
        self.step()?;
        self.descend()?;
        let result = visit();
        self.ascend();
        result
    }

    /// Makes a list, and pays for each item before it takes the next.
    pub(super) fn list(&self, element: Element, items: impl IntoIterator<Item = Value>) -> Result<Value> {
        let items = items.into_iter().map(|item| self.spend(ITEM_BYTES).map(|()| item));
        self.spend(size_of::<List>())?;
        within_depth(List::new(element, items.collect::<Result<_>>()?).into())
    }

    /// Makes a map, and pays for each entry before it takes the next. The last value of a key counts.
    pub(super) fn map(&self, element: Element, entries: impl IntoIterator<Item = (Text, Value)>) -> Result<Value> {
        let entries = entries.into_iter().map(|entry| self.spend(ENTRY_BYTES + entry.0.len()).map(|()| entry));
        self.spend(MAP_BYTES)?;
        within_depth(Map::new(element, entries.collect::<Result<_>>()?).into())
    }

    pub(super) fn entries<'a>(&'a self, map: &'a Arc<Map>) -> &'a Entries {
        self.changed_maps.get(&Arc::as_ptr(map)).map_or(&map.first_entries, |(_, entries)| entries)
    }

    /// The entries as they are now, for a loop that may change the map.
    pub(super) fn snapshot(&self, map: &Arc<Map>) -> Result<Vec<(Text, Value)>> {
        let entries = self.entries(map);
        self.spend(entries.len() * ITEM_BYTES)?;
        Ok(entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    /// The entries of a map, for changing one of them.
    pub(super) fn entries_mut(&mut self, map: &Arc<Map>) -> Result<&mut Entries> {
        let is_copied = self.changed_maps.contains_key(&Arc::as_ptr(map));
        self.spend(if is_copied { ENTRY_BYTES } else { MAP_BYTES + map.first_entries.len() * ENTRY_BYTES })?;
        let copy = || (map.clone(), map.first_entries.clone());
        Ok(&mut self.changed_maps.entry(Arc::as_ptr(map)).or_insert_with(copy).1)
    }
}

fn within_depth(value: Value) -> Result<Value> {
    if value.depth() > MAX_DEPTH { Err(too_deep()) } else { Ok(value) }
}
