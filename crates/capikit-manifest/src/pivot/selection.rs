//! Decides which objects move, which of those the source keeps as well, and why the others stay.
//!
//! The search starts from the objects that move by themselves: Clusters, ClusterClasses, ClusterResourceSets and
//! objects with a move label. It follows owner references downwards, and adds whatever a moving object refers to:
//!
//! ```text
//! Cluster edge              moves: its kind always does
//!   Machine edge-0          moves: the Cluster owns it
//!     -> Secret site-login  moves: the Machine refers to it; what the Secret owns stays
//! ```

use std::collections::{HashSet, VecDeque};

use capikit_v1beta2::{Cluster, ClusterResourceSetBinding};

use super::{
    dependencies::Relation,
    dump::Dump,
    kinds::MoveRule,
    plan::{Move, Stay},
    reason::{MoveReason, StayReason},
    scope::Scope,
};
use crate::object_id::SECRET;

/// The decision on each object of a dump. Each vector has one element for each object.
pub(super) struct Selection<'d, 'a> {
    scope: &'d Scope,
    dump: &'d Dump<'a>,
    /// Why an object moves; `None` if it stays.
    reasons: Vec<Option<MoveReason>>,
    /// Whether an object takes its dependents along.
    takes_dependents: Vec<bool>,
    /// Whether the source keeps an object that moves.
    is_copy: Vec<bool>,
}

/// The work that is left. Parents go first, so that an object gets a weak reason only if it has no better one.
#[derive(Default)]
struct Pending {
    /// The objects whose dependents are still to be selected.
    parents: VecDeque<usize>,
    /// The objects that move only because they are referred to, or name a moving Cluster in their spec.
    weak: VecDeque<(usize, MoveReason)>,
}

impl<'d, 'a> Selection<'d, 'a> {
    pub(super) fn new(scope: &'d Scope, dump: &'d Dump<'a>) -> Self {
        let count = dump.entries.len();
        let mut selection = Self {
            scope,
            dump,
            reasons: vec![None; count],
            takes_dependents: vec![false; count],
            is_copy: vec![false; count],
        };
        let mut pending = Pending::default();
        selection.select_roots(&mut pending);
        loop {
            if let Some(parent) = pending.parents.pop_front() {
                selection.select_dependents(parent, &mut pending);
            } else if let Some((index, reason)) = pending.weak.pop_front() {
                selection.select(index, reason, &mut pending);
            } else {
                break;
            }
        }
        selection.find_copies();
        selection
    }

    /// Selects the objects that move by their kind or by a label. Outside the moving namespace, only the Secrets in an
    /// infrastructure provider's namespace do, which are its credentials.
    fn select_roots(&mut self, pending: &mut Pending) {
        let entries = &self.dump.entries;
        let providers = entries.iter().filter(|entry| entry.is_infrastructure_provider);
        let provider_namespaces: HashSet<_> = providers.map(|entry| &entry.id.namespace).collect();
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.move_rule() > MoveRule::Nothing) {
            let is_credential = entry.id.group_kind() == SECRET && provider_namespaces.contains(&entry.id.namespace);
            let reason = match (entry.traits.is_root, entry.own_move_rule) {
                (true, _) => MoveReason::Root,
                (false, MoveRule::Nothing) => MoveReason::CrdLabel,
                (false, _) => MoveReason::Label,
            };
            if !self.is_in_other_namespace(index) || is_credential {
                self.select(index, reason, pending);
            }
        }
    }

    /// Selects the objects that `parent` owns, or that belong to it.
    fn select_dependents(&mut self, parent: usize, pending: &mut Pending) {
        let (dump, id) = (self.dump, &self.dump.entries[parent].id);
        for &(relation, index) in dump.dependents(parent) {
            let entry = &dump.entries[index];
            // A cluster-scoped owner may own objects in any namespace. Outside the moving one, only its Secrets are
            // wanted.
            if self.is_in_other_namespace(index) && id.namespace.is_none() && entry.id.group_kind() != SECRET {
                continue;
            }
            // The ClusterResourceSets that own a binding serve other clusters too, so the binding follows its own
            // Cluster instead.
            let is_binding = entry.id.is::<ClusterResourceSetBinding>();
            let has_cluster =
                is_binding && dump.parents(index).any(|(dependency, _)| dependency.relation == Relation::Cluster);
            match relation {
                Relation::Owner if !has_cluster => self.select(index, MoveReason::Owner(id.clone()), pending),
                Relation::Cluster if is_binding || entry.id.group_kind() == SECRET => {
                    self.select(index, MoveReason::Cluster(id.clone()), pending);
                }
                Relation::Cluster => pending.weak.push_back((index, MoveReason::Cluster(id.clone()))),
                _ => {}
            }
        }
    }

    /// Selects an object unless it is excluded or cannot move, and queues what it takes along. A reason of ownership
    /// replaces an earlier [`MoveReason::Needed`].
    fn select(&mut self, index: usize, reason: MoveReason, pending: &mut Pending) {
        let entry = &self.dump.entries[index];
        let (is_excluded, is_hierarchy_root) =
            (self.exclusion(index).is_some(), entry.move_rule() == MoveRule::Hierarchy);
        if !entry.traits.can_move || is_excluded && is_hierarchy_root {
            return;
        }
        // An excluded object in the middle of a hierarchy still takes its dependents along. They then report that they
        // need it. Otherwise a running cluster would silently lose a whole branch.
        let is_dependent = matches!(reason, MoveReason::Owner(_) | MoveReason::Cluster(_));
        if (is_hierarchy_root || is_dependent) && !std::mem::replace(&mut self.takes_dependents[index], true) {
            pending.parents.push_back(index);
        }
        match &self.reasons[index] {
            None if !is_excluded => {
                let needed = self.shareable(index).map(|used| (used, MoveReason::Needed(entry.id.clone())));
                pending.weak.extend(needed);
                self.reasons[index] = Some(reason);
            }
            Some(MoveReason::Needed(_)) if is_dependent => self.reasons[index] = Some(reason),
            _ => {}
        }
    }

    /// The objects that an object refers to, except for Clusters: two management clusters must never run the same one.
    fn shareable(&self, index: usize) -> impl Iterator<Item = usize> + use<'d, 'a> {
        let dump = self.dump;
        dump.used(index).filter(move |&used| !dump.entries[used].id.is::<Cluster>())
    }

    /// Marks the moving objects that the source must keep: those that are cluster-scoped, are outside the moving
    /// namespace or are used by an object that stays, and all that such objects own or use.
    fn find_copies(&mut self) {
        let dump = self.dump;
        let (moving, staying): (Vec<_>, Vec<_>) = dump.indices().partition(|&index| self.moves(index));
        let outside = moving
            .into_iter()
            .filter(|&index| dump.entries[index].id.namespace.is_none() || self.is_in_other_namespace(index));
        let mut pending: Vec<_> = outside.chain(staying.into_iter().flat_map(|index| self.shareable(index))).collect();
        while let Some(index) = pending.pop() {
            if self.moves(index) && !std::mem::replace(&mut self.is_copy[index], true) {
                let owned = dump
                    .dependents(index)
                    .iter()
                    .filter(|(relation, _)| *relation == Relation::Owner && self.takes_dependents[index]);
                let owned = owned.map(|&(_, owned)| owned);
                pending.extend(owned.filter(|&owned| !dump.entries[owned].id.is::<ClusterResourceSetBinding>()));
                pending.extend(self.shareable(index));
            }
        }
    }

    /// Whether an object is in a namespace other than the one that moves.
    fn is_in_other_namespace(&self, index: usize) -> bool {
        let namespaces = self.scope.namespace.as_ref().zip(self.dump.entries[index].id.namespace.as_ref());
        namespaces.is_some_and(|(moving, own)| moving != own)
    }

    /// The annotation or the selector by which the user has excluded an object, if any.
    pub(super) fn exclusion(&self, index: usize) -> Option<StayReason> {
        let entry = &self.dump.entries[index];
        let selector = || self.scope.excluded.iter().find(|selector| selector.matches(&entry.labels)).cloned();
        entry.has_exclude_annotation.then_some(StayReason::Annotation).or_else(|| selector().map(StayReason::Selector))
    }

    pub(super) fn moves(&self, index: usize) -> bool {
        self.reasons[index].is_some()
    }

    /// Whether an object is deleted at the source.
    pub(super) fn leaves(&self, index: usize) -> bool {
        self.moves(index) && !self.is_copy[index]
    }

    pub(super) fn move_reason(&self, index: usize) -> Option<&MoveReason> {
        self.reasons[index].as_ref()
    }

    /// Why an object stays, given that it does.
    pub(super) fn stay_reason(&self, index: usize) -> StayReason {
        let entry = &self.dump.entries[index];
        let mut owners = entry
            .dependencies
            .iter()
            .filter(|dependency| matches!(dependency.relation, Relation::Owner | Relation::Cluster));
        let by_owner = || {
            owners.find_map(|dependency| match self.dump.target(dependency) {
                Some(owner) => {
                    (!self.moves(owner)).then(|| StayReason::OwnerStays(self.dump.entries[owner].id.clone()))
                }
                None => dependency.is_required.then(|| StayReason::OwnerMissing(dependency.target.clone())),
            })
        };
        self.exclusion(index)
            .or((!entry.traits.can_move).then_some(StayReason::ForeignKind))
            .or(self.is_in_other_namespace(index).then_some(StayReason::OtherNamespace))
            .or_else(by_owner)
            .unwrap_or(StayReason::Unclaimed)
    }

    /// The plan's record of an object that moves; `None` if it stays.
    pub(super) fn to_move(&self, index: usize) -> Option<Move<'a>> {
        let (entry, reason) = (&self.dump.entries[index], self.move_reason(index)?.clone());
        Some(Move { id: entry.id.clone(), object: entry.object, reason, is_copy: self.is_copy[index] })
    }

    /// The plan's record of an object that stays; `None` if it moves.
    pub(super) fn to_stay(&self, index: usize) -> Option<Stay<'a>> {
        let entry = &self.dump.entries[index];
        (!self.moves(index)).then(|| Stay {
            id: entry.id.clone(),
            object: entry.object,
            reason: self.stay_reason(index),
        })
    }
}
