//! How objects belong to each other. The functions take any kube resource, a provider's own too.
//!
//! ```
//! use capikit::v1beta2::{Machine, MachineSet, relations};
//!
//! let machine: Machine = capikit::from_json(r#"{
//!     "metadata": {
//!         "namespace": "prod",
//!         "ownerReferences": [
//!             {"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "MachineSet", "name": "a", "uid": "1"}
//!         ]
//!     },
//!     "spec": {"clusterName": "edge"}
//! }"#)?;
//!
//! assert_eq!(relations::cluster_of(&machine).unwrap().to_string(), "prod/edge");
//! assert_eq!(relations::owner::<MachineSet>(&machine).unwrap().name, "a");
//! assert!(!relations::is_control_plane(&machine) && !relations::is_paused(None, &machine));
//! # Ok::<(), capikit::ReadError>(())
//! ```

mod key;

use std::any::Any;

use capikit_machinery::selector;
use capikit_meta::{FieldPath, ReadError};
use kube_core::{DynamicObject, Resource, ResourceExt};

pub use self::key::Key;
use crate::{
    addons::{ClusterResourceSet, ClusterResourceSetBinding},
    annotations,
    cluster::{Cluster, Machine, MachineDeployment, MachineHealthCheck, MachinePool, MachineSet},
    ipam::IPAddressClaim,
    labels,
};

/// The spellings of the annotation that leads from a Node to its Machine, newest first.
const MACHINE_ANNOTATIONS: [&str; 3] = [annotations::MACHINE, "cluster.k8s.io/machine", "machine"];

/// Whether controllers must leave an object alone: its Cluster has `spec.paused`, or it has the annotation itself.
pub fn is_paused<'a>(cluster: impl Into<Option<&'a Cluster>>, object: &impl Resource) -> bool {
    cluster.into().is_some_and(|cluster| cluster.spec.paused == Some(true))
        || object.annotations().contains_key(annotations::PAUSED)
}

/// Whether an infrastructure cluster is annotated as managed by something other than its provider.
pub fn is_externally_managed(object: &impl Resource) -> bool {
    object.annotations().contains_key(annotations::MANAGED_BY)
}

/// Whether a Machine, or its infrastructure or bootstrap object, is labelled as part of the control plane.
pub fn is_control_plane(object: &impl Resource) -> bool {
    object.labels().contains_key(labels::CONTROL_PLANE)
}

/// The Cluster that an object belongs to.
///
/// The first that is set decides: `spec.clusterName` of a kind of this crate or of a `DynamicObject`, the label
/// [`labels::CLUSTER_NAME`], an owner that is a Cluster. A [`Cluster`] belongs to itself.
pub fn cluster_of(object: &(impl Resource + Any)) -> Option<Key<Cluster>> {
    let names = [declared_cluster(object), object.labels().get(labels::CLUSTER_NAME).map(String::as_str)];
    let name = names.into_iter().flatten().find(|name| !name.is_empty());
    name.map(|name| beside(object, name)).or_else(|| owner(object))
}

fn declared_cluster(object: &dyn Any) -> Option<&str> {
    macro_rules! first_of {
        ($($kind:ty),*) => { None$(.or_else(|| Some(&*object.downcast_ref::<$kind>()?.spec.cluster_name)))* };
    }
    first_of!(Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck, ClusterResourceSetBinding)
        .or_else(|| object.downcast_ref::<IPAddressClaim>()?.spec.cluster_name.as_deref())
        .or_else(|| object.downcast_ref::<Cluster>()?.metadata.name.as_deref())
        .or_else(|| object.downcast_ref::<DynamicObject>()?.data.pointer("/spec/clusterName")?.as_str())
}

/// An object's first owner of the kind `K`, such as [`Cluster`], [`Machine`] or [`MachinePool`], at any API version.
pub fn owner<K: Resource<DynamicType = ()>>(object: &impl Resource) -> Option<Key<K>> {
    let owner = object.owner_references().iter().find(|owner| {
        let group = owner.api_version.split_once('/').map_or("", |(group, _)| group);
        owner.kind == K::kind(&()) && group == K::group(&())
    })?;
    Some(beside(object, &owner.name))
}

fn beside<K>(object: &impl Resource, name: &str) -> Key<K> {
    Key::new(object.meta().namespace.as_deref(), name)
}

/// The Machine behind a Node, by the first that it has of the annotations `cluster.x-k8s.io/machine`,
/// `cluster.k8s.io/machine` and `machine`.
///
/// The value is `namespace/name`, or a name whose namespace is in [`annotations::CLUSTER_NAMESPACE`]. Any other value
/// is an error.
///
/// ```
/// # use k8s_openapi::api::core::v1::Node;
/// let node: Node = capikit::from_json(r#"{"metadata": {"annotations": {"machine": "prod/edge-0"}}}"#)?;
/// assert_eq!(capikit::v1beta2::relations::machine_of(&node)?.unwrap().name, "edge-0");
/// # Ok::<(), capikit::ReadError>(())
/// ```
pub fn machine_of(node: &impl Resource) -> Result<Option<Key<Machine>>, ReadError> {
    let annotation = |key: &str| node.annotations().get(key).map(String::as_str).filter(|value| !value.is_empty());
    let Some((key, value)) = MACHINE_ANNOTATIONS.into_iter().find_map(|key| Some((key, annotation(key)?))) else {
        return Ok(None);
    };
    match value.split_once('/') {
        None => Ok(Some(Key::new(annotation(annotations::CLUSTER_NAMESPACE), value))),
        Some((namespace, name)) if !namespace.is_empty() && !name.is_empty() && !name.contains('/') => {
            Ok(Some(Key::new(Some(namespace), name)))
        }
        Some(_) => Err(ReadError::new(
            FieldPath::from_iter(["metadata", "annotations", key]),
            format!("expected the name of a Machine or namespace/name, found {value:?}"),
        )),
    }
}

impl ClusterResourceSet {
    /// Whether the set applies to a Cluster: one in its namespace, with matching labels, that is not being deleted.
    ///
    /// An empty or malformed selector selects nothing.
    ///
    /// ```
    /// # use capikit::v1beta2::{Cluster, ClusterResourceSet};
    /// # use capikit::from_json;
    /// let set: ClusterResourceSet = from_json(r#"{"spec": {"clusterSelector": {"matchLabels": {"cni": "a"}}}}"#)?;
    /// let clusters: Vec<Cluster> = from_json(r#"[{"metadata": {"labels": {"cni": "a"}}}, {}]"#)?;
    /// assert_eq!(clusters.iter().filter(|cluster| set.selects(cluster)).count(), 1);
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    pub fn selects(&self, cluster: &Cluster) -> bool {
        let wanted = &self.spec.cluster_selector;
        cluster.metadata.namespace == self.metadata.namespace
            && cluster.metadata.deletion_timestamp.is_none()
            && !selector::is_empty(wanted)
            && selector::matches(wanted, cluster.labels())
            && selector::problems(wanted, &FieldPath::default()).is_empty()
    }
}
