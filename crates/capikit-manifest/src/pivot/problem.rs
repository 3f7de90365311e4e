//! The errors that prevent a plan and the warnings that come with one, each at a field of an object.

use std::fmt;

use capikit_meta::FieldPath;

use super::{
    kinds::{INSTALLED_LABEL, MOVE_LABEL},
    reason::StayReason,
};
use crate::{object_id::ObjectId, position::Position};

/// How many members of a cycle a message names.
const MEMBERS_SHOWN: usize = 8;

/// Why there is no plan. It displays as one line for each problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// At least one, in the order of the files.
    pub problems: Vec<Problem>,
}

/// An error or a warning. It displays as its object, field and cause, and holds no value but names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The index of the file among those given.
    pub file: usize,
    /// Where the field is in that file.
    pub position: Position,
    /// The object, unless the document lacks a kind or a name.
    pub object: Option<ObjectId>,
    /// The field at fault.
    pub path: FieldPath,
    /// What is wrong.
    pub cause: Cause,
}

/// What a [`Problem`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A field that names the object or its owners, or holds its labels or annotations, is missing or mistyped.
    Malformed,
    /// The dump has the object twice, and the copies differ in what the plan depends on.
    Conflict,
    /// The object needs this one, which the dump lacks.
    Missing(ObjectId),
    /// The dump has this owner with another uid than the reference has.
    Replaced(ObjectId),
    /// The object needs this one, which stays for this reason.
    LeftBehind(ObjectId, Box<StayReason>),
    /// Each of these has to be created after the next, and the last after the first.
    Cycle(Vec<ObjectId>),
    /// The object has the block-move annotation.
    Blocked,
    /// The Cluster's infrastructure is not provisioned yet.
    NoInfrastructure,
    /// The Cluster's control plane is not initialized yet.
    NoControlPlane,
    /// The Machine has no Node yet.
    NoNode,
    /// A warning: the Cluster or ClusterClass is paused.
    Paused,
    /// A warning: the object is being deleted.
    Deleting,
    /// A warning: the plan moves the object, and `clusterctl move` would not.
    MissedByClusterctl,
    /// A warning: the plan moves objects of this CRD, which `clusterctl move` does not look at.
    UnlabelledCrd,
    /// A warning: the object is excluded, and all its owners leave the source.
    Orphaned,
    /// No object is in the namespace that is to move. The problem points at an object that is elsewhere.
    UnknownNamespace {
        /// The name that was asked for.
        wanted: String,
        /// The namespaces that objects of the dump are in, sorted.
        existing: Vec<String>,
    },
}

impl Problem {
    /// Sorts problems by file and position, and drops repeated ones.
    pub(super) fn in_file_order(mut problems: Vec<Self>) -> Vec<Self> {
        problems.sort_by_key(|problem| (problem.file, problem.position));
        problems.dedup();
        problems
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.object {
            Some(object) => write!(f, "{object}: {}: {}", self.path, self.cause),
            None => write!(f, "document: {}: {}", self.path, self.cause),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("is missing, or not of the form that Kubernetes gives it"),
            Self::Conflict => f.write_str("is in the dump more than once, and the copies differ; keep one"),
            Self::Missing(needed) => write!(f, "needs {needed}, which is not in the dump"),
            Self::Replaced(owner) => write!(f, "needs {owner}, which has another uid in the dump"),
            Self::LeftBehind(needed, reason) => write!(f, "needs {needed}, which {reason}"),
            Self::Cycle(members) => {
                f.write_str("is in a cycle: ")?;
                members.iter().take(MEMBERS_SHOWN).try_for_each(|member| write!(f, "{member} comes after "))?;
                if members.len() > MEMBERS_SHOWN {
                    write!(f, "{} more, and those after ", members.len() - MEMBERS_SHOWN)?;
                }
                members.first().map_or(Ok(()), |first| first.fmt(f))
            }
            Self::Blocked => f.write_str("blocks the move; wait until its controller removes this annotation"),
            Self::NoInfrastructure => f.write_str("cannot move until its infrastructure is provisioned"),
            Self::NoControlPlane => f.write_str("cannot move until its control plane is initialized"),
            Self::NoNode => f.write_str("cannot move until it has a Node"),
            Self::Paused => f.write_str("is paused, and clusterctl refuses to start until it is resumed"),
            Self::Deleting => f.write_str("is being deleted, and would come back to life in the target"),
            Self::MissedByClusterctl => write!(f, "clusterctl would leave it behind; label it {MOVE_LABEL} or copy it"),
            Self::UnlabelledCrd => {
                write!(f, "clusterctl moves nothing of this kind until its CRD has {INSTALLED_LABEL}")
            }
            Self::Orphaned => f.write_str("stays while its owners leave, so the source will collect it as garbage"),
            Self::UnknownNamespace { wanted, existing } if existing.is_empty() => {
                write!(f, "no object is in the namespace {wanted}; all objects of the dump are cluster-scoped")
            }
            Self::UnknownNamespace { wanted, existing } => {
                write!(f, "no object is in the namespace {wanted}; choose from {}", existing.join(", "))
            }
        }
    }
}
