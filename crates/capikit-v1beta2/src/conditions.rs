//! Reading and setting the conditions of an object, and deriving one condition from others.
//!
//! | To | Use |
//! | --- | --- |
//! | Read or set a condition | [`HasConditions`], which [`has_conditions!`] gives your own kind |
//! | Merge several conditions of one object | [`Summary`] |
//! | Copy a condition from another object | [`Mirror`] |
//! | Merge one condition of many objects | [`Aggregate`] |
//! | Say whether an object is paused | [`paused`] |
//! | Order conditions as Cluster API does | [`sort`] |
//!
//! A derived condition has the status, reason and message that Cluster API gives for the same input.

mod access;
mod aggregate;
mod bullet;
mod merge;
mod mirror;
mod order;
mod pause;
pub mod reasons;
mod summary;
pub mod types;

// The output of `has_conditions!` names this type, in crates that do not depend on capikit-meta.
#[doc(hidden)]
pub use capikit_meta::Condition as __Condition;

pub use self::{
    access::HasConditions, aggregate::Aggregate, merge::Priority, mirror::Mirror, order::sort, pause::paused,
    summary::Summary,
};
#[doc(inline)]
pub use crate::__has_conditions as has_conditions;
