//! The patches so far, replayed on the templates to see what the next one meets.

use std::ptr;

use capikit_meta::{FieldPath, Segment};

use super::{
    Definition,
    operation::{Change, Effect, Risk},
    pointer,
    user::User,
};
use crate::{
    migrate::{hold::Keep, route::Route},
    tree::Node,
};

pub(super) struct Record<'a> {
    pub(super) definition: Definition<'a>,
    /// Where it stands in the definition's translated list.
    pub(super) position: usize,
    /// The users whose templates it changes.
    pub(super) users: Vec<usize>,
    pub(super) effect: Effect,
    pub(super) is_left: bool,
}

/// Which of the earlier patches a replay takes to be enabled. What holds at both extremes is taken to hold between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enabled {
    /// Those without a condition, and those with the same as the patch in question.
    Certain,
    All,
}

pub(super) struct History<'a> {
    pub(super) users: &'a [User<'a>],
    /// Each user's template at the new version.
    converted: Vec<Option<Node>>,
    pub(super) records: Vec<Record<'a>>,
}

impl<'a> History<'a> {
    pub(super) fn new(users: &'a [User<'a>]) -> Self {
        let converted = users.iter().map(|user| user.template.and_then(|(template, route)| convert(template, route)));
        Self { users, converted: converted.collect(), records: Vec::new() }
    }

    pub(super) fn selected_by(&self, selector: Option<&Node>) -> Vec<usize> {
        (0..self.users.len())
            .filter(|&user| selector.is_some_and(|selector| self.users[user].is_selected_by(selector)))
            .collect()
    }

    pub(super) fn push(&mut self, record: Record<'a>) {
        self.records.push(record);
    }

    pub(super) fn patches(&self, user: &User<'_>) -> bool {
        self.records.iter().flat_map(|record| &record.users).any(|&index| ptr::eq(&self.users[index], user))
    }

    /// The records that come before one, which may not be in the history yet.
    pub(super) fn before(
        &self,
        record: &Record<'_>,
        user: usize,
        enabled: Enabled,
    ) -> impl Iterator<Item = &Record<'a>> {
        self.records.iter().take_while(move |earlier| !ptr::addr_eq(*earlier, record)).filter(move |earlier| {
            let condition = earlier.definition.condition;
            earlier.users.contains(&user)
                && (enabled == Enabled::All || condition.is_none() || condition == record.definition.condition)
        })
    }

    /// A user's template at the new version, as a record meets it; `None` if it is not among the inputs.
    pub(super) fn new_state(&self, record: &Record<'_>, user: usize, enabled: Enabled) -> Option<Node> {
        let mut state = self.converted[user].clone()?;
        self.before(record, user, enabled)
            .flat_map(|earlier| &earlier.effect.new)
            .for_each(|change| apply(change, &mut state));
        Some(state)
    }

    /// The same at the version that the record was written for. An unseen template counts as empty.
    fn old_state(&self, record: &Record<'_>, user: usize, enabled: Enabled) -> Node {
        let route = record.definition.route;
        let template =
            self.users[user].template.and_then(|(template, own)| convert(template, own.between(own.from, route.from)));
        let mut state = template.unwrap_or_else(|| route.probe(&FieldPath::from_iter(["spec"]), Node::default()));
        let alike =
            self.before(record, user, enabled).filter(|earlier| ptr::eq(earlier.definition.route.from, route.from));
        alike.flat_map(|earlier| &earlier.effect.old).for_each(|change| apply(change, &mut state));
        state
    }

    pub(super) fn may_lack(&self, record: &Record<'_>, path: &FieldPath) -> bool {
        let mut states = record.users.iter().filter_map(|&user| self.new_state(record, user, Enabled::Certain));
        states.any(|state| state.find(path.segments()).is_none())
    }

    /// Checks a translation against each template that it will meet.
    pub(super) fn confirm(&self, record: &Record<'_>) -> Result<(), String> {
        let (Effect { old: Some(old), new, risk }, route) = (&record.effect, record.definition.route) else {
            return Ok(());
        };
        let target = new.first().map(|change| change.path.clone()).unwrap_or_default();
        let states =
            record.users.iter().flat_map(|&user| [Enabled::Certain, Enabled::All].map(|enabled| (user, enabled)));
        for (user, enabled) in states.filter(|_| *risk != Risk::None || old.value.is_none()) {
            let state = self.old_state(record, user, enabled);
            let is_there = state.find(old.path.segments()).is_some();
            if *risk == Risk::Duplicate && is_there {
                let list = pointer::text(&target.parent().unwrap_or_default());
                return Err(format!(
                    "the template or an earlier patch sets this name too, and an append to {list} would repeat it; set it in one place"
                ));
            }
            if old.value.is_none()
                && is_there
                && self.new_state(record, user, enabled).is_some_and(|new| new.find(target.segments()).is_none())
            {
                return Err(
                    "what it removes is empty, and so is gone from the converted template; remove the patch".to_owned()
                );
            }
            if *risk == Risk::Overlap && commutes(state, old, new, route) == Some(false) {
                let (version, target) = (route.version(), pointer::text(&target));
                return Err(format!(
                    "in {version}, {target} holds other settings of the template than it did; patch the single fields instead"
                ));
            }
        }
        Ok(())
    }
}

fn convert(template: &Node, route: Route<'_>) -> Option<Node> {
    route.convert(template, Keep::default()).ok().map(|carried| carried.node)
}

/// Makes whatever parents are missing: they are provided for separately.
pub(super) fn apply(Change { path, value }: &Change, template: &mut Node) {
    match (value, path.segments().split_last()) {
        (Some(value), _) => *template.open(path.segments()) = value.clone(),
        (None, Some((Segment::Key(key), parent))) => _ = template.find_mut(parent).map(|parent| parent.remove(key)),
        (None, _) => {}
    }
}

/// Whether patching and then converting gives the same as converting and then patching.
fn commutes(mut template: Node, old: &Change, new: &[Change], route: Route<'_>) -> Option<bool> {
    let mut converted_first = convert(&template, route)?;
    new.iter().for_each(|change| apply(change, &mut converted_first));
    apply(old, &mut template);
    let mut patched_first = convert(&template, route)?;
    [&mut converted_first, &mut patched_first].into_iter().for_each(prune);
    Some(converted_first.get("spec") == patched_first.get("spec"))
}

fn prune(node: &mut Node) {
    node.children_mut().for_each(prune);
    if node.is_map() {
        node.entries_mut().edit(|entries| entries.retain(|entry| !entry.node.is_blank()));
    }
}
