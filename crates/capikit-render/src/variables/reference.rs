//! The syntax of `valueFrom.variable`, such as `network.subnets[0].id`.

use capikit_meta::{FieldPath, Segment};
use serde_json::Value;

use crate::json::type_in_words;

/// A variable, and the steps to a part of its value.
pub(crate) struct Reference<'a> {
    pub(crate) name: &'a str,
    steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    /// A key of an object. On a list, a key of digits is an index.
    Key(&'a str),
    Index(usize),
}

/// Why a reference has no value.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unresolved {
    #[error("{0:?} is malformed; write a name, or a name and an index such as subnets[0]")]
    Syntax(String),
    #[error("{0} has no value here; set it, give it a default, or guard the patch with enabledIf")]
    Unset(FieldPath),
    #[error("{0} is {1}, not a list")]
    NotAList(FieldPath, &'static str),
    #[error("{0} does not exist, because the list has {1} items")]
    PastTheEnd(FieldPath, usize),
}

impl<'a> Reference<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Unresolved> {
        let (mut name, mut steps) = (None, Vec::new());
        for segment in text.split('.') {
            let (key, index) = split_index(segment).ok_or_else(|| Unresolved::Syntax(segment.to_owned()))?;
            match name {
                None => name = Some(key),
                Some(_) => steps.push(Step::Key(key)),
            }
            steps.extend(index.map(Step::Index));
        }
        Ok(Self { name: name.unwrap_or_default(), steps })
    }

    /// The key right after the name.
    pub(super) fn first_key(&self) -> Option<&'a str> {
        match self.steps.first()? {
            Step::Key(key) => Some(key),
            Step::Index(_) => None,
        }
    }

    /// The steps after the name.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> {
        self.steps.iter().map(|step| match *step {
            Step::Key(key) => key.into(),
            Step::Index(index) => index.into(),
        })
    }

    /// Takes the remaining steps from `start`, which is the value after the first `taken` steps.
    pub(super) fn follow<'v>(&self, taken: usize, start: Option<&'v Value>) -> Result<&'v Value, Unresolved> {
        let after = |count| FieldPath::from_iter([self.name]).join_all(self.segments().take(count));
        let mut value = start.ok_or_else(|| Unresolved::Unset(after(taken)))?;
        for (done, step) in self.steps.iter().enumerate().skip(taken) {
            value = match (*step, value) {
                (Step::Index(index), Value::Array(items)) => {
                    items.get(index).ok_or_else(|| Unresolved::PastTheEnd(after(done + 1), items.len()))?
                }
                (Step::Index(_), other) => return Err(Unresolved::NotAList(after(done), type_in_words(other))),
                (Step::Key(key), parent) => {
                    let item = || parent.get(key.parse::<usize>().ok()?);
                    parent.get(key).or_else(item).ok_or_else(|| Unresolved::Unset(after(done + 1)))?
                }
            };
        }
        Ok(value)
    }
}

/// `key` or `key[index]`. As in Cluster API, whatever follows the first index is ignored.
fn split_index(segment: &str) -> Option<(&str, Option<usize>)> {
    let Some((indexed, _)) = segment.split_once(']') else {
        return (!segment.contains('[')).then_some((segment, None));
    };
    let (key, index) = indexed.split_once('[')?;
    Some((key, Some(usize::try_from(index.parse::<i64>().ok()?).ok()?)))
}
