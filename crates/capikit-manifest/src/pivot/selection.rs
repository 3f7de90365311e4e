//! Which objects move, which of those the source keeps, and why the others stay.

use std::collections::{HashSet, VecDeque};

use capikit_v1beta2::{Cluster, ClusterResourceSetBinding};

use super::{Move, MoveReason, Pivot, Stay, StayReason, dump::Dump, id::SECRET, kinds::Reach, links::Role};

pub(super) struct Selection<'d, 'a> {
    pivot: &'d Pivot,
    dump: &'d Dump<'a>,
    reasons: Vec<Option<MoveReason>>,
    /// Whether an object takes its dependents along.
    carries: Vec<bool>,
    is_copy: Vec<bool>,
}

/// The work that is left. Owners go first, so that an object gets a weaker reason only if it has no better one.
#[derive(Default)]
struct Pending {
    carriers: VecDeque<usize>,
    weak: VecDeque<(usize, MoveReason)>,
}

impl<'d, 'a> Selection<'d, 'a> {
    pub(super) fn new(pivot: &'d Pivot, dump: &'d Dump<'a>) -> Self {
        let count = dump.entries.len();
        let mut selection =
            Self { pivot, dump, reasons: vec![None; count], carries: vec![false; count], is_copy: vec![false; count] };
        let mut pending = Pending::default();
        selection.take_roots(&mut pending);
        loop {
            if let Some(carrier) = pending.carriers.pop_front() {
                selection.take_dependents(carrier, &mut pending);
            } else if let Some((at, reason)) = pending.weak.pop_front() {
                selection.take(at, reason, &mut pending);
            } else {
                break;
            }
        }
        selection.find_copies();
        selection
    }

    fn take_roots(&mut self, pending: &mut Pending) {
        let entries = &self.dump.entries;
        let providers = entries.iter().filter(|entry| entry.is_infrastructure_provider);
        let provider_namespaces: HashSet<_> = providers.map(|entry| &entry.id.namespace).collect();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.reach() > Reach::Nothing) {
            let is_credential = entry.id.group_kind() == SECRET && provider_namespaces.contains(&entry.id.namespace);
            let reason = match (entry.traits.is_root, entry.own_reach) {
                (true, _) => MoveReason::Root,
                (false, Reach::Nothing) => MoveReason::CrdLabel,
                (false, _) => MoveReason::Label,
            };
            if !self.is_elsewhere(at) || is_credential {
                self.take(at, reason, pending);
            }
        }
    }

    fn take_dependents(&mut self, parent: usize, pending: &mut Pending) {
        let (dump, id) = (self.dump, &self.dump.entries[parent].id);
        for &(role, at) in dump.dependents(parent) {
            let entry = &dump.entries[at];
            // A cluster-scoped owner reaches into every namespace, where only its credentials are wanted.
            if self.is_elsewhere(at) && id.namespace.is_none() && entry.id.group_kind() != SECRET {
                continue;
            }
            // The sets that own a binding serve other clusters too, so it goes where its own Cluster goes.
            let is_binding = entry.id.is::<ClusterResourceSetBinding>();
            let is_bound = is_binding && dump.parents(at).any(|(link, _)| link.role == Role::Cluster);
            match role {
                Role::Owner if !is_bound => self.take(at, MoveReason::Owner(id.clone()), pending),
                Role::Cluster if is_binding || entry.id.group_kind() == SECRET => {
                    self.take(at, MoveReason::Cluster(id.clone()), pending);
                }
                Role::Cluster => pending.weak.push_back((at, MoveReason::Cluster(id.clone()))),
                _ => {}
            }
        }
    }

    fn take(&mut self, at: usize, reason: MoveReason, pending: &mut Pending) {
        let entry = &self.dump.entries[at];
        let (is_excluded, is_top) = (self.exclusion(at).is_some(), entry.reach() == Reach::Hierarchy);
        if !entry.traits.can_move || is_excluded && is_top {
            return;
        }
        // Below the top, an excluded object still passes the move on. Its dependents then ask for it, where
        // otherwise a running cluster would lose a branch without a word.
        let is_dependent = matches!(reason, MoveReason::Owner(_) | MoveReason::Cluster(_));
        if (is_top || is_dependent) && !std::mem::replace(&mut self.carries[at], true) {
            pending.carriers.push_back(at);
        }
        match &self.reasons[at] {
            None if !is_excluded => {
                let needed = self.shareable(at).map(|used| (used, MoveReason::Needed(entry.id.clone())));
                pending.weak.extend(needed);
                self.reasons[at] = Some(reason);
            }
            Some(MoveReason::Needed(_)) if is_dependent => self.reasons[at] = Some(reason),
            _ => {}
        }
    }

    /// What an object uses, but for Clusters: two management clusters must never run the same one.
    fn shareable(&self, at: usize) -> impl Iterator<Item = usize> + use<'d, 'a> {
        let dump = self.dump;
        dump.used(at).filter(move |&used| !dump.entries[used].id.is::<Cluster>())
    }

    fn find_copies(&mut self) {
        let dump = self.dump;
        let (moving, staying): (Vec<_>, Vec<_>) = dump.indices().partition(|&at| self.moves(at));
        let outside = moving.into_iter().filter(|&at| dump.entries[at].id.namespace.is_none() || self.is_elsewhere(at));
        let mut pending: Vec<_> = outside.chain(staying.into_iter().flat_map(|at| self.shareable(at))).collect();
        while let Some(at) = pending.pop() {
            if self.moves(at) && !std::mem::replace(&mut self.is_copy[at], true) {
                let owned = dump.dependents(at).iter().filter(|(role, _)| *role == Role::Owner && self.carries[at]);
                let owned = owned.map(|&(_, owned)| owned);
                pending.extend(owned.filter(|&owned| !dump.entries[owned].id.is::<ClusterResourceSetBinding>()));
                pending.extend(self.shareable(at));
            }
        }
    }

    fn is_elsewhere(&self, at: usize) -> bool {
        let namespaces = self.pivot.namespace.as_ref().zip(self.dump.entries[at].id.namespace.as_ref());
        namespaces.is_some_and(|(moving, own)| moving != own)
    }

    pub(super) fn exclusion(&self, at: usize) -> Option<StayReason> {
        let entry = &self.dump.entries[at];
        let selector = || self.pivot.excluded.iter().find(|selector| selector.matches(&entry.labels)).cloned();
        entry.is_annotated.then_some(StayReason::Annotation).or_else(|| selector().map(StayReason::Selector))
    }

    pub(super) fn moves(&self, at: usize) -> bool {
        self.reasons[at].is_some()
    }

    /// Whether an object is deleted at the source.
    pub(super) fn leaves(&self, at: usize) -> bool {
        self.moves(at) && !self.is_copy[at]
    }

    pub(super) fn move_reason(&self, at: usize) -> Option<&MoveReason> {
        self.reasons[at].as_ref()
    }

    /// Why an object stays, given that it does.
    pub(super) fn stay_reason(&self, at: usize) -> StayReason {
        let entry = &self.dump.entries[at];
        let mut owners = entry.links.iter().filter(|link| matches!(link.role, Role::Owner | Role::Cluster));
        let by_owner = || {
            owners.find_map(|link| match self.dump.target(link) {
                Some(owner) => {
                    (!self.moves(owner)).then(|| StayReason::OwnerStays(self.dump.entries[owner].id.clone()))
                }
                None => link.is_required.then(|| StayReason::OwnerMissing(link.target.clone())),
            })
        };
        self.exclusion(at)
            .or((!entry.traits.can_move).then_some(StayReason::ForeignKind))
            .or(self.is_elsewhere(at).then_some(StayReason::OtherNamespace))
            .or_else(by_owner)
            .unwrap_or(StayReason::Unclaimed)
    }

    pub(super) fn to_move(&self, at: usize) -> Option<Move<'a>> {
        let (entry, reason) = (&self.dump.entries[at], self.move_reason(at)?.clone());
        Some(Move { id: entry.id.clone(), object: entry.object, reason, is_copy: self.is_copy[at] })
    }

    pub(super) fn to_stay(&self, at: usize) -> Option<Stay<'a>> {
        let entry = &self.dump.entries[at];
        (!self.moves(at)).then(|| Stay { id: entry.id.clone(), object: entry.object, reason: self.stay_reason(at) })
    }
}
