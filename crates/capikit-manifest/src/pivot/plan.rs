//! The result of planning a pivot: the objects that move, in stages, and those that stay.

use super::{
    problem::Problem,
    reason::{MoveReason, StayReason},
    selector::Selector,
};
use crate::{manifest::Object, object_id::ObjectId};

/// What becomes of each object of a dump. Objects are sorted by their [`ObjectId`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<'a> {
    /// Create these in the target from first to last, then delete them at the source from last to first. The objects
    /// of one stage do not wait for each other.
    pub stages: Vec<Vec<Move<'a>>>,
    /// The objects that do not reach the target.
    pub staying: Vec<Stay<'a>>,
    /// The problems that do not prevent the move but may do harm, in the order of the files.
    pub warnings: Vec<Problem>,
    /// The selectors that pick no object, and so may be mistyped.
    pub unused_selectors: Vec<Selector>,
}

/// An object to create in the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    /// The object's group, kind, namespace and name.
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
    /// The object's group, kind, namespace and name.
    pub id: ObjectId,
    /// The object in its file.
    pub object: Object<'a>,
    /// Why it stays.
    pub reason: StayReason,
}
