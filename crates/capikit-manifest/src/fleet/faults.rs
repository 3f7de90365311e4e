//! Collects the findings of many Clusters, so that a fault which they share is reported once.

use std::collections::{HashMap, HashSet};

use capikit_meta::{FieldPath, Finding};

use crate::{
    manifest::Object,
    words::{count, listed},
};

/// The findings so far, in the order in which they first came up.
#[derive(Default)]
pub(crate) struct Faults<'a> {
    groups: Vec<Group<'a>>,
    /// The index of each group.
    indexes: HashMap<Key, usize>,
    /// Whether like findings on the Clusters' own lines are grouped too, although each needs its own mending.
    groups_own_lines: bool,
}

/// What makes findings the same fault.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    rule: String,
    path: FieldPath,
    place: Place,
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    /// The object with this address.
    Object(usize),
    /// Each Cluster itself, with a message that is the same apart from the Cluster's name.
    OwnLine(String),
}

/// One fault, as the first Cluster that has it tells of it, and the other Clusters.
struct Group<'a> {
    object: Object<'a>,
    /// Several if the line is wrong in several ways, or for several workers.
    findings: Vec<Finding>,
    messages: HashSet<String>,
    clusters: Vec<Object<'a>>,
}

impl<'a> Faults<'a> {
    pub(crate) fn grouping_own_lines() -> Self {
        Self { groups_own_lines: true, ..Self::default() }
    }

    /// Adds a finding that stands in `object`, and that came up for `cluster`. Add those of one Cluster together.
    pub(crate) fn add(&mut self, cluster: Object<'a>, object: Object<'a>, finding: Finding) {
        let place = if self.groups_own_lines && object.address() == cluster.address() {
            Place::OwnLine(without_name(&finding.message, cluster))
        } else {
            Place::Object(object.address())
        };
        let key = Key { rule: finding.rule.clone(), path: finding.path.clone(), place };
        let index = *self.indexes.entry(key).or_insert(self.groups.len());
        if index == self.groups.len() {
            self.groups.push(Group { object, findings: Vec::new(), messages: HashSet::new(), clusters: Vec::new() });
        }
        let group = &mut self.groups[index];
        if group.clusters.last().is_none_or(|last| last.address() != cluster.address()) {
            group.clusters.push(cluster);
        }
        if group.clusters.len() == 1 && group.messages.insert(finding.message.clone()) {
            group.findings.push(finding);
        }
    }

    /// Each finding with its object. The last one of a fault names the other Clusters that have it.
    pub(crate) fn into_findings(self) -> impl Iterator<Item = (Object<'a>, Finding)> {
        self.groups.into_iter().flat_map(|Group { object, mut findings, clusters, .. }| {
            if let ([_, others @ ..], Some(last)) = (&*clusters, findings.last_mut())
                && !others.is_empty()
            {
                let names = listed(others.iter().map(Object::qualified_name), others.len());
                last.message +=
                    &format!("; likewise in {}: {names}", count(others.len(), "more Cluster", "more Clusters"));
            }
            findings.into_iter().map(move |finding| (object, finding))
        })
    }
}

/// A message without the namespace and the name of a Cluster, wherever those are whole words.
fn without_name(message: &str, cluster: Object<'_>) -> String {
    let remove = |message: String, name: &str| {
        let (mut kept, mut copied) = (String::new(), 0);
        for (start, _) in message.match_indices(name) {
            let (before, after) = (&message[..start], &message[start + name.len()..]);
            if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric) {
                kept += &before[copied..];
                copied = start + name.len();
            }
        }
        kept + &message[copied..]
    };
    [cluster.name(), cluster.namespace()].into_iter().flatten().fold(message.to_owned(), remove)
}
