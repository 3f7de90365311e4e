//! The result.

use std::fmt;

use serde::Serialize;

use super::{EXCLUDE_ANNOTATION, ObjectId, Problem, Selector};
use crate::Object;

/// What becomes of each object of a dump. Objects are sorted by their [`ObjectId`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<'a> {
    /// Create these in the target from first to last, then delete them at the source from last to first. The objects
    /// of one stage do not wait for each other.
    pub stages: Vec<Vec<Move<'a>>>,
    /// What does not reach the target.
    pub staying: Vec<Stay<'a>>,
    /// What allows the move and may hurt, in the order of the files.
    pub warnings: Vec<Problem>,
    /// The selectors that pick no object, and so may be mistyped.
    pub unused_selectors: Vec<Selector>,
}

/// An object to create in the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    /// Its name.
    pub id: ObjectId,
    /// The object in its file.
    pub object: Object<'a>,
    /// Why it moves.
    pub reason: MoveReason,
    /// Whether the source keeps it too, because it is cluster-scoped or shared with what stays.
    pub is_copy: bool,
}

/// An object that does not reach the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stay<'a> {
    /// Its name.
    pub id: ObjectId,
    /// The object in its file.
    pub object: Object<'a>,
    /// Why it stays.
    pub reason: StayReason,
}

/// Why an object moves. It displays as words that follow the object's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "rule", content = "by", rename_all = "camelCase")]
#[non_exhaustive]
pub enum MoveReason {
    /// It is a Cluster, a ClusterClass or a ClusterResourceSet.
    Root,
    /// It has the label `move` or `move-hierarchy`.
    Label,
    /// Its CRD has one of those labels.
    CrdLabel,
    /// This owner takes it along.
    Owner(ObjectId),
    /// It belongs to this Cluster by its own name or by its `spec.clusterName`.
    Cluster(ObjectId),
    /// This moving object refers to it.
    Needed(ObjectId),
}

/// Why an object stays. It displays as words that follow the object's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "rule", content = "by", rename_all = "camelCase")]
#[non_exhaustive]
pub enum StayReason {
    /// It has the [`EXCLUDE_ANNOTATION`].
    Annotation,
    /// This selector picks it.
    Selector(Selector),
    /// It is neither a Secret, a ConfigMap nor of a provider's kind.
    ForeignKind,
    /// It is outside the namespace that moves.
    OtherNamespace,
    /// This owner, or Cluster, stays.
    OwnerStays(ObjectId),
    /// This owner, or Cluster, is not in the dump.
    OwnerMissing(ObjectId),
    /// No rule moves it.
    Unclaimed,
}

impl fmt::Display for MoveReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("is of a kind that always moves"),
            Self::Label => f.write_str("has a move label"),
            Self::CrdLabel => f.write_str("has a move label on its CRD"),
            Self::Owner(owner) => write!(f, "is owned by {owner}"),
            Self::Cluster(cluster) => write!(f, "belongs to {cluster}"),
            Self::Needed(user) => write!(f, "is needed by {user}"),
        }
    }
}

impl fmt::Display for StayReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Annotation => write!(f, "is excluded by the annotation {EXCLUDE_ANNOTATION}"),
            Self::Selector(selector) => write!(f, "is excluded by the selector {selector}"),
            Self::ForeignKind => f.write_str("is of a kind that does not move"),
            Self::OtherNamespace => f.write_str("is in another namespace"),
            Self::OwnerStays(owner) => write!(f, "stays with {owner}"),
            Self::OwnerMissing(owner) => write!(f, "belongs to {owner}, which is not in the dump"),
            Self::Unclaimed => f.write_str("has no move label and no owner that takes it along"),
        }
    }
}
