//! The reasons that a plan gives for moving an object, or for leaving it behind.

use std::fmt;

use serde::Serialize;

use super::{scope::EXCLUDE_ANNOTATION, selector::Selector};
use crate::object_id::ObjectId;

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
            Self::Needed(referrer) => write!(f, "is needed by {referrer}"),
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
