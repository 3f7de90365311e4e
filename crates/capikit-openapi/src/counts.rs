//! The bounds on the length of a string, a list or an object, and the words for a length that is out of them.

use crate::problem::Constraint;

/// What a length is counted in.
pub(crate) struct Unit {
    pub(crate) too_few: Constraint,
    too_many: Constraint,
    singular: &'static str,
    plural: &'static str,
    /// What to do about a value that cannot be empty.
    advice: &'static str,
}

pub(crate) const CHARACTERS: Unit = Unit {
    too_few: Constraint::MinLength,
    too_many: Constraint::MaxLength,
    singular: "character",
    plural: "characters",
    advice: "fill it in",
};

pub(crate) const ITEMS: Unit = Unit {
    too_few: Constraint::MinItems,
    too_many: Constraint::MaxItems,
    singular: "item",
    plural: "items",
    advice: "add an item",
};

pub(crate) const ENTRIES: Unit = Unit {
    too_few: Constraint::MinProperties,
    too_many: Constraint::MaxProperties,
    singular: "entry",
    plural: "entries",
    advice: "fill it in",
};

impl Unit {
    /// The bound that a count breaks, and the message for that.
    pub(crate) fn problem(&self, count: usize, min: Option<i64>, max: Option<i64>) -> Option<(Constraint, String)> {
        let count = i64::try_from(count).unwrap_or(i64::MAX);
        match (min.filter(|min| count < *min), max.filter(|max| count > *max)) {
            (Some(1), _) => Some((self.too_few, format!("cannot be empty; {} or leave it out", self.advice))),
            (Some(min), _) => Some((self.too_few, format!("needs at least {min} {}", self.plural))),
            (None, Some(1)) => Some((self.too_many, format!("can have at most 1 {}", self.singular))),
            (None, Some(max)) => Some((self.too_many, format!("can have at most {max} {}", self.plural))),
            (None, None) => None,
        }
    }
}
