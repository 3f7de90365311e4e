//! Parses label selectors in the syntax of `kubectl -l`.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use capikit_machinery::selector;
use capikit_meta::FieldPath;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement};
use serde::{Serialize, Serializer};

/// A label selector as `kubectl -l` takes it. It cannot be empty.
///
/// ```
/// # use capikit::manifest::pivot::Selector;
/// assert!("scope=bootstrap,tier!=gold,zone in (a,b),!keep".parse::<Selector>().is_ok());
/// assert!("zone in (a".parse::<Selector>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Selector {
    text: Arc<str>,
    parsed: Arc<LabelSelector>,
}

/// Why text is not a [`Selector`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in {term:?}, {reason}")]
pub struct ParseSelectorError {
    term: String,
    reason: String,
}

impl Selector {
    pub(crate) fn matches(&self, labels: &BTreeMap<String, String>) -> bool {
        selector::matches(&self.parsed, labels)
    }
}

impl Eq for Selector {}

impl FromStr for Selector {
    type Err = ParseSelectorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut in_set = false;
        let terms = text.split(|c| {
            in_set = c == '(' || in_set && c != ')';
            c == ',' && !in_set
        });
        let requirements = terms.map(|term| {
            requirement(term.trim()).map_err(|reason| ParseSelectorError { term: term.trim().into(), reason })
        });
        Ok(Self { text: text.trim().into(), parsed: all_of(requirements.collect::<Result<_, _>>()?).into() })
    }
}

fn all_of(requirements: Vec<LabelSelectorRequirement>) -> LabelSelector {
    LabelSelector { match_expressions: Some(requirements), match_labels: None }
}

/// Parses one term of a selector, such as `tier!=gold` or `zone in (a,b)`.
fn requirement(term: &str) -> Result<LabelSelectorRequirement, String> {
    let (key, operator, values) = if let Some((head, set)) = term.split_once('(') {
        let values = set.strip_suffix(')').ok_or("the set must end with `)`")?.split(',').collect();
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            [key, "in"] => (key, "In", values),
            [key, "notin"] => (key, "NotIn", values),
            _ => return Err("a set must follow `KEY in` or `KEY notin`".into()),
        }
    } else if let Some((key, value)) = term.split_once("!=") {
        (key, "NotIn", vec![value])
    } else if let Some((key, value)) = term.split_once("==").or(term.split_once('=')) {
        (key, "In", vec![value])
    } else {
        term.strip_prefix('!').map_or((term, "Exists", Vec::new()), |key| (key, "DoesNotExist", Vec::new()))
    };
    let values = Some(values.into_iter().map(|value| value.trim().into()).collect());
    let requirement = LabelSelectorRequirement { key: key.trim().into(), operator: operator.into(), values };
    match selector::problems(&all_of(vec![requirement.clone()]), &FieldPath::default()).first() {
        Some((_, why)) => Err(format!("a label's key or value {why}")),
        None => Ok(requirement),
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for Selector {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.text)
    }
}
