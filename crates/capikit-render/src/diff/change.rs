//! One difference between two sides, with its effect and its cause.

use std::{fmt, sync::Arc};

use capikit_meta::{FieldPath, Finding};
use capikit_validate::Related;
use serde_json::Value;

use crate::origin::Origin;

/// What a change does to a running cluster. The order is that of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// Machines are replaced.
    Rollout,
    /// The API server refuses the object, or the topology controller gets stuck.
    Refused,
    /// It cannot be told offline, most often because a provider decides.
    Unknown,
    /// The object is deleted.
    Deleted,
    /// The object is created.
    Created,
    /// The number of machines changes.
    Scale,
    /// The object is updated, and every machine stays.
    InPlace,
}

impl Effect {
    /// Its name in JSON, such as `in-place`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rollout => "rollout",
            Self::Refused => "refused",
            Self::Unknown => "unknown",
            Self::Deleted => "deleted",
            Self::Created => "created",
            Self::Scale => "scale",
            Self::InPlace => "in-place",
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// What happens to one field of an object, or to the object as a whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// What it does to a running cluster.
    pub effect: Effect,
    /// The object that changes.
    pub object: Subject,
    /// The field, by its path at v1beta2 for a kind of Cluster API. Empty for the object as a whole.
    pub path: FieldPath,
    /// The name of the list item that the field is in, such as that of a flag or a variable.
    pub item: Option<String>,
    /// How the field differs; `None` if the change is not that of a field.
    pub difference: Option<Difference>,
    /// The old value, if that is a single value and known to be no secret.
    pub before: Option<Value>,
    /// The new value, under the same condition.
    pub after: Option<Value>,
    /// The machines that a rollout replaces.
    pub machines: Option<Machines>,
    /// Why the effect is what it is, where that is not plain. It has no text from the input.
    pub note: Option<String>,
    /// What is refused, or what kept a Cluster from being rendered.
    pub finding: Option<Finding>,
    /// The written place that causes the change.
    pub cause: Cause,
}

impl Change {
    /// A change to an input as a whole, such as its deletion. `side` says which inputs the object is among.
    #[doc(hidden)]
    pub fn of_object(effect: Effect, object: &Arc<Related>, side: Side) -> Self {
        Self::new(effect, Subject::of(object.json()), Cause::at(side, object, FieldPath::default()))
    }

    /// The creation of an input, and its refusal for each of some errors.
    #[doc(hidden)]
    pub fn of_creation(object: &Arc<Related>, errors: &[Finding]) -> Vec<Self> {
        let refusals = errors.iter().map(|error| Self::of_refusal(object, error));
        [Self::of_object(Effect::Created, object, Side::New)].into_iter().chain(refusals).collect()
    }

    pub(super) fn of_refusal(input: &Arc<Related>, error: &Finding) -> Self {
        let cause = Cause::at(Side::New, input, error.path.clone());
        Self { path: error.path.clone(), ..Self::of_finding(Effect::Refused, Subject::of(input.json()), cause, error) }
    }

    pub(super) fn new(effect: Effect, object: Subject, cause: Cause) -> Self {
        let (path, item, difference, before, after, machines, note, finding) = Default::default();
        Self { effect, object, path, item, difference, before, after, machines, note, finding, cause }
    }

    /// The refusal of an object, or what else a finding says of it.
    pub(super) fn of_finding(effect: Effect, object: Subject, cause: Cause, finding: &Finding) -> Self {
        Self { finding: Some(finding.clone()), ..Self::new(effect, object, cause) }
    }

    pub(super) fn with_note(self, note: &str) -> Self {
        Self { note: Some(note.to_owned()), ..self }
    }
}

/// The object that a change is to. What the object lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Subject {
    /// Its `kind`.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name. That of a rendered object has `xxxxx` for the random part.
    pub name: String,
}

impl Subject {
    pub(super) fn of(object: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let metadata = &object["metadata"];
        Self { kind: text(&object["kind"]), namespace: text(&metadata["namespace"]), name: text(&metadata["name"]) }
    }
}

/// How a field differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difference {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// It has another value.
    Changed,
    /// It is a list, whose items are in another order.
    Reordered,
}

impl Difference {
    /// Its name in JSON, such as `added`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
            Self::Reordered => "reordered",
        }
    }
}

/// The machines that a rollout replaces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Machines {
    /// The control plane or the MachineDeployment that they belong to.
    pub owner: Subject,
    /// Which of the owner's machines they are.
    pub which: WhichMachines,
    /// How many they are at most; `None` if an autoscaler decides, or `replicas` is not written.
    pub count: Option<u64>,
}

/// A part of the machines of one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhichMachines {
    /// Every one.
    All,
    /// The machine on which `kubeadm init` ran, if it is still there.
    First,
    /// The machines on which `kubeadm join` ran. After any earlier rollout, that is all of them.
    Joined,
}

/// The place in the inputs that causes a change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// Which inputs the place is in: the old ones if what was written there is gone.
    pub side: Side,
    /// The place.
    pub origin: Origin,
}

impl Cause {
    pub(super) fn at(side: Side, object: &Arc<Related>, path: FieldPath) -> Self {
        Self { side, origin: Origin { object: object.clone(), path, patch: None } }
    }
}

/// One of the two things that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// What runs now.
    Old,
    /// What is to be applied.
    New,
}

impl Side {
    /// This side's one of two things, of which the first is the old one.
    pub(super) fn pick<T>(self, [old, new]: [T; 2]) -> T {
        if self == Self::Old { old } else { new }
    }
}
