//! Words the message of an aggregate, which stays short however many objects there are.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use capikit_meta::Condition;

use crate::conditions::{Priority, bullet};

/// How many groups a message shows, over all kinds.
const MAX_GROUPS: usize = 3;
/// How many objects of a group are named.
const MAX_NAMES: usize = 3;

/// One object's part in an aggregate.
#[derive(Debug)]
pub(super) struct Source {
    pub(super) kind: KindName,
    pub(super) name: String,
    pub(super) is_control_plane_machine: bool,
    pub(super) condition: Condition,
}

/// What a message calls one object of a kind, and several.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct KindName {
    pub(super) singular: String,
    plural: String,
}

impl KindName {
    /// Gives the resource's name the capitals of its kind: `IPAddress` and `ipaddresses` make `IPAddresses`.
    ///
    /// Cluster API inflects the kind by the rules that kubebuilder names a resource by, so the two agree.
    pub(super) fn new(kind: &str, resource: &str) -> Self {
        let stem = kind.chars().zip(resource.chars()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
        let plural = kind.chars().take(stem).chain(resource.chars().skip(stem)).collect();
        Self { singular: kind.to_owned(), plural }
    }

    fn for_count(&self, count: usize) -> &str {
        if count == 1 { &self.singular } else { &self.plural }
    }
}

/// The objects of one kind that have the same message.
struct Group<'a> {
    message: &'a str,
    /// The worst priority with which an object of any kind has this message.
    priority: Priority,
    names: Vec<&'a str>,
}

/// The message that mentions these sources, kind by kind.
pub(super) fn compose(sources: Vec<(&Source, Priority)>) -> String {
    let control_plane = || sources.iter().map(|(source, _)| *source).filter(|source| source.is_control_plane_machine);
    let leading_names: HashSet<_> = control_plane().map(|source| &*source.name).collect();
    let leading_messages: HashSet<_> = control_plane().map(|source| &*source.condition.message).collect();

    let (mut lines, mut room) = (Vec::new(), MAX_GROUPS);
    for (kind, mut groups) in group_by_kind(sources) {
        groups.sort_by_cached_key(|Group { message, priority, names }| {
            (!leading_messages.contains(message), *priority, Reverse(names.len()), names.join(","))
        });
        let hidden = groups.split_off(room.min(groups.len()));
        room -= groups.len();
        for Group { message, mut names, .. } in groups {
            names.sort_by_cached_key(|name| (!leading_names.contains(name), *name));
            lines.push(bullet::item(&label(kind, &names), message));
        }
        lines.extend(count_lines(kind, &hidden));
    }
    lines.join("\n")
}

fn group_by_kind<'a>(mut sources: Vec<(&'a Source, Priority)>) -> BTreeMap<&'a KindName, Vec<Group<'a>>> {
    // A group's names break ties between groups, and Cluster API compares them in this order. It also makes the first
    // priority that is seen for a message its worst.
    sources.sort_by_key(|(source, priority)| (*priority, source.condition.last_transition_time));
    let mut worst = HashMap::new();
    let mut groups = BTreeMap::new();
    for (source, priority) in sources {
        let message = &*source.condition.message;
        let priority = *worst.entry(message).or_insert(priority);
        let group = groups.entry((&source.kind, message)).or_insert(Group { message, priority, names: Vec::new() });
        group.names.push(&source.name);
    }
    let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for ((kind, _), group) in groups {
        by_kind.entry(kind).or_default().push(group);
    }
    by_kind
}

/// Such as `Machine a` or `Machines a, b, c, ... (2 more)`.
fn label(kind: &KindName, names: &[&str]) -> String {
    let (shown, hidden) = names.split_at(MAX_NAMES.min(names.len()));
    let label = format!("{} {}", kind.for_count(names.len()), shown.join(", "));
    if hidden.is_empty() { label } else { format!("{label}, ... ({} more)", hidden.len()) }
}

/// A line for each priority among the groups that are not shown, with the number of their objects.
fn count_lines(kind: &KindName, hidden: &[Group<'_>]) -> impl Iterator<Item = String> {
    let mut counts: BTreeMap<Priority, usize> = BTreeMap::new();
    for group in hidden {
        *counts.entry(group.priority).or_default() += group.names.len();
    }
    counts.into_iter().map(|(priority, count)| {
        let what = match priority {
            Priority::Issue => "other issues",
            Priority::Unknown => "status unknown",
            Priority::Info => "additional info",
        };
        format!("And {count} {} with {what}", kind.for_count(count))
    })
}
