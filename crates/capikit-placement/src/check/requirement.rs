//! Decides whether any set of labels can meet the requirements of a selector, and whether one selector covers another.
//!
//! This reasons about all possible labels. Matching a selector against given labels is done in capikit-machinery.

use std::{
    collections::{BTreeMap, BTreeSet},
    slice,
};

use k8s_openapi::{api::core::v1::NodeSelectorRequirement, apimachinery::pkg::apis::meta::v1::LabelSelector};

use super::lists::list;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
}

impl Operator {
    pub(super) fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "In" => Self::In,
            "NotIn" => Self::NotIn,
            "Exists" => Self::Exists,
            "DoesNotExist" => Self::DoesNotExist,
            "Gt" => Self::Gt,
            "Lt" => Self::Lt,
            _ => return None,
        })
    }

    fn opposite(self) -> Option<Self> {
        match self {
            Self::In => Some(Self::NotIn),
            Self::NotIn => Some(Self::In),
            Self::Exists => Some(Self::DoesNotExist),
            Self::DoesNotExist => Some(Self::Exists),
            Self::Gt | Self::Lt => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Requirement<'a> {
    key: &'a str,
    operator: Operator,
    values: &'a [String],
}

impl<'a> Requirement<'a> {
    fn parse(key: &'a str, operator: &str, values: &'a Option<Vec<String>>) -> Option<Self> {
        Some(Self { key, operator: Operator::parse(operator)?, values: list(values) })
    }
}

pub(super) fn of_nodes(tests: &[NodeSelectorRequirement]) -> Vec<Requirement<'_>> {
    tests.iter().filter_map(|test| Requirement::parse(&test.key, &test.operator, &test.values)).collect()
}

pub(super) fn of_selector(selector: &LabelSelector) -> Vec<Requirement<'_>> {
    let labels = selector.match_labels.iter().flatten();
    let labels = labels.map(|(key, value)| Requirement { key, operator: Operator::In, values: slice::from_ref(value) });
    let tests = list(&selector.match_expressions).iter();
    labels.chain(tests.filter_map(|test| Requirement::parse(&test.key, &test.operator, &test.values))).collect()
}

/// A key whose requirements no value meets, nor the lack of one.
pub(super) fn contradicted_key<'a>(requirements: &[Requirement<'a>]) -> Option<&'a str> {
    by_key(requirements).into_iter().find(|(_, label)| !label.is_possible()).map(|(key, _)| key)
}

/// Whether `wider` picks everything that `narrower` picks.
pub(super) fn covers(wider: &LabelSelector, narrower: &LabelSelector) -> bool {
    let known = by_key(&of_selector(narrower));
    of_selector(wider).into_iter().all(|requirement| {
        requirement.operator.opposite().is_some_and(|operator| {
            let mut exception = known.get(requirement.key).cloned().unwrap_or_default();
            exception.restrict(Requirement { operator, ..requirement });
            !exception.is_possible()
        })
    })
}

fn by_key<'a>(requirements: &[Requirement<'a>]) -> BTreeMap<&'a str, Label<'a>> {
    let mut labels = BTreeMap::<_, Label<'_>>::new();
    for &requirement in requirements {
        labels.entry(requirement.key).or_default().restrict(requirement);
    }
    labels
}

/// All that is demanded of one label.
#[derive(Clone, Default)]
struct Label<'a> {
    present: bool,
    absent: bool,
    one_of: Option<BTreeSet<&'a str>>,
    none_of: BTreeSet<&'a str>,
    above: Option<i64>,
    below: Option<i64>,
}

impl<'a> Label<'a> {
    fn restrict(&mut self, Requirement { operator, values, .. }: Requirement<'a>) {
        let number = values.first().and_then(|value| value.parse::<i64>().ok());
        let values = values.iter().map(String::as_str);
        self.present |= !matches!(operator, Operator::NotIn | Operator::DoesNotExist);
        match operator {
            Operator::In => {
                let is_left = |value: &&str| self.one_of.as_ref().is_none_or(|so_far| so_far.contains(value));
                self.one_of = Some(values.filter(is_left).collect());
            }
            Operator::NotIn => self.none_of.extend(values),
            Operator::Exists => {}
            Operator::DoesNotExist => self.absent = true,
            Operator::Gt => self.above = self.above.max(number),
            Operator::Lt => self.below = self.below.into_iter().chain(number).min(),
        }
    }

    fn is_possible(&self) -> bool {
        let is_in_range = |number: i64| {
            self.above.is_none_or(|above| number > above) && self.below.is_none_or(|below| number < below)
        };
        let is_unbounded = self.above.is_none() && self.below.is_none();
        let has_value = match &self.one_of {
            Some(listed) => {
                listed.difference(&self.none_of).any(|value| is_unbounded || value.parse().is_ok_and(is_in_range))
            }
            // No label is negative, and `NotIn` cannot rule out a number, which can be written with leading zeros.
            None => self.above.unwrap_or(-1).max(-1).checked_add(1).is_some_and(is_in_range),
        };
        !self.present || !self.absent && has_value
    }
}
