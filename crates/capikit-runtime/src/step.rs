//! The start that every reconciler of a provider shares.

use capikit_meta::{ConditionStatus, Time};
use capikit_v1beta2::{
    Cluster,
    conditions::{self, HasConditions},
    finalizers,
};
use kube::ResourceExt;

/// What a reconciler is to do with an object. The [module](crate) has an example.
///
/// Write the object back after each step, also after `Wait` and after an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Step {
    /// Nothing: the object is paused, has only just got its finalizer, or has already been released. Writing back a new
    /// finalizer starts the next reconciliation.
    Wait,
    /// Create or update what the object stands for. Its finalizer is stored, so a crash cannot leak anything.
    Provision,
    /// Delete what the object stands for, and remove the finalizer once that is gone.
    Delete,
}

impl Step {
    /// Sets the object's `Paused` condition, adds the finalizer if it is due, and tells what comes next.
    ///
    /// A pause holds up deletion too, because `clusterctl move` deletes paused objects whose infrastructure must stay.
    pub fn begin<K>(object: &mut K, cluster: Option<&Cluster>, finalizer: &str) -> Self
    where
        K: HasConditions<DynamicType = ()>,
    {
        let is_deleting = object.meta().deletion_timestamp.is_some();
        if is_deleting && !object.finalizers().iter().any(|held| held == finalizer) {
            return Self::Wait;
        }
        let paused = conditions::paused(cluster, object);
        let is_paused = paused.status == ConditionStatus::True;
        object.set_condition(paused, Time::now());

        if is_paused || finalizers::add(object, finalizer) {
            Self::Wait
        } else if is_deleting {
            Self::Delete
        } else {
            Self::Provision
        }
    }
}
