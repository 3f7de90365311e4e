//! The `Paused` condition.

use capikit_meta::Condition;
use kube_core::{Resource, ResourceExt};

use super::{reasons, types};
use crate::{Cluster, annotations};

/// The `Paused` condition of an object. It is `True` when [`is_paused`](crate::relations::is_paused) is, and its
/// message then names each cause.
///
/// The message names the object's kind, so the object's Rust type must know it, which `DynamicObject` does not.
///
/// ```
/// use capikit::v1beta2::{Cluster, Machine, conditions};
///
/// let cluster: Cluster = capikit::from_json(r#"{"spec": {"paused": true}}"#)?;
/// assert_eq!(conditions::paused(&cluster, &Machine::default()).message, "Cluster spec.paused is set to true");
/// assert_eq!(conditions::paused(None, &Machine::default()).reason, "NotPaused");
/// # Ok::<(), capikit::ReadError>(())
/// ```
pub fn paused<'a>(cluster: impl Into<Option<&'a Cluster>>, object: &impl Resource<DynamicType: Default>) -> Condition {
    let mut causes = Vec::new();
    if cluster.into().is_some_and(|cluster| cluster.spec.paused == Some(true)) {
        causes.push("Cluster spec.paused is set to true".to_owned());
    }
    if object.annotations().contains_key(annotations::PAUSED) {
        causes.push(format!("{} has the {} annotation", kind_of(object), annotations::PAUSED));
    }
    let reason = if causes.is_empty() { reasons::NOT_PAUSED } else { reasons::PAUSED };
    Condition::new(types::PAUSED, !causes.is_empty(), reason).with_message(causes.join(", "))
}

fn kind_of<K: Resource<DynamicType: Default>>(_: &K) -> String {
    K::kind(&Default::default()).into_owned()
}
