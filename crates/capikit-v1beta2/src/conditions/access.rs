//! Reads and sets the conditions of one object.

use capikit_meta::{Condition, ConditionStatus, Time};
use k8s_openapi::{apimachinery::pkg::apis::meta::v1 as meta, jiff::Timestamp};
use kube_core::Resource;

/// An object with `status.conditions`. Your own kind gets it from [`has_conditions!`](super::has_conditions), or
/// implements the first two methods.
///
/// ```
/// use capikit::{Condition, Time};
/// use capikit::v1beta2::{Machine, conditions::{HasConditions, reasons, types}};
///
/// let mut machine = Machine::default();
/// let ready = Condition::new(types::READY, true, reasons::READY);
/// machine.set_condition(ready, "2026-03-01T10:00:00Z".parse::<Time>()?);
///
/// assert!(machine.is_condition_true(types::READY) && machine.is_condition_current(types::READY));
/// # Ok::<(), capikit::ParseTimeError>(())
/// ```
pub trait HasConditions: Resource {
    /// All conditions; none if the object has no status.
    fn conditions(&self) -> &[Condition];

    /// All conditions, in a status that is created if need be.
    fn conditions_mut(&mut self) -> &mut Vec<Condition>;

    /// The condition of a type.
    fn condition(&self, r#type: &str) -> Option<&Condition> {
        self.conditions().iter().find(|condition| condition.r#type == r#type)
    }

    /// Whether the condition is there and `True`, for whichever generation.
    fn is_condition_true(&self, r#type: &str) -> bool {
        self.condition(r#type).is_some_and(|condition| condition.status == ConditionStatus::True)
    }

    /// Whether the condition is there and `False`, for whichever generation.
    fn is_condition_false(&self, r#type: &str) -> bool {
        self.condition(r#type).is_some_and(|condition| condition.status == ConditionStatus::False)
    }

    /// Whether the condition is there and was observed at the object's present generation.
    fn is_condition_current(&self, r#type: &str) -> bool {
        let generation = self.meta().generation.unwrap_or_default();
        self.condition(r#type).is_some_and(|condition| condition.observed_generation.unwrap_or_default() == generation)
    }

    /// Adds a condition or replaces that of its type, and tells whether anything changed.
    ///
    /// Two fields are overwritten. The observed generation becomes the object's. The transition time stays as it was
    /// unless the status changes, and then becomes `now` in whole seconds.
    fn set_condition(&mut self, mut condition: Condition, now: impl Into<Time>) -> bool {
        let same_status = self.condition(&condition.r#type).filter(|old| old.status == condition.status);
        let since = same_status.map(|old| old.last_transition_time).filter(|since| *since != Time::default());
        condition.last_transition_time = since.unwrap_or_else(|| whole_seconds(now.into()));
        condition.observed_generation = self.meta().generation;

        let conditions = self.conditions_mut();
        match conditions.iter_mut().find(|old| old.r#type == condition.r#type) {
            Some(old) if *old == condition => return false,
            Some(old) => *old = condition,
            None => conditions.push(condition),
        }
        true
    }

    /// Takes out the condition of a type.
    fn remove_condition(&mut self, r#type: &str) -> Option<Condition> {
        let removed = self.condition(r#type)?.clone();
        self.conditions_mut().retain(|condition| condition.r#type != r#type);
        Some(removed)
    }
}

/// Go's clients drop fractions when they write, which would look like a transition.
fn whole_seconds(time: Time) -> Time {
    Timestamp::from_second(meta::Time::from(time).0.as_second()).map_or(time, Time::from)
}

/// Implements [`HasConditions`] for each kind that it lists.
///
/// A kind needs an optional `status` that implements `Default` and has the field `conditions: Vec<Condition>`. It may
/// come from `kind!` or from kube's `CustomResource`.
///
/// ```
/// use capikit::{Condition, Time, kit::*, v1beta2::conditions::{HasConditions, has_conditions}};
///
/// kind! {
///     /// A load balancer.
///     pub struct Balancer { status: BalancerStatus }
///     const DEFINITION = Definition::new("example.com/v1", "Balancer", "balancers");
/// }
/// has_conditions!(Balancer);
///
/// /// What became of a balancer.
/// #[api]
/// pub struct BalancerStatus {
///     /// What its controller has observed.
///     #[api(keys(r#type))]
///     pub conditions: Vec<Condition>,
/// }
///
/// let mut balancer = Balancer::default();
/// balancer.set_condition(Condition::new("Ready", true, "Listening"), Time::now());
/// assert!(balancer.is_condition_true("Ready"));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __has_conditions {
    ($($kind:ty),+ $(,)?) => {$(
        impl $crate::conditions::HasConditions for $kind {
            fn conditions(&self) -> &[$crate::conditions::__Condition] {
                self.status.as_ref().map_or(&[], |status| &status.conditions)
            }

            fn conditions_mut(&mut self) -> &mut ::std::vec::Vec<$crate::conditions::__Condition> {
                &mut self.status.get_or_insert_default().conditions
            }
        }
    )+};
}

__has_conditions! {
    crate::Cluster, crate::ClusterClass, crate::ClusterResourceSet, crate::ExtensionConfig, crate::IPAddressClaim,
    crate::KubeadmConfig, crate::KubeadmControlPlane, crate::Machine, crate::MachineDeployment,
    crate::MachineHealthCheck, crate::MachinePool, crate::MachineSet,
}
