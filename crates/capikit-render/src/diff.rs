//! Tells what a change does to a running cluster, above all whether it replaces machines.
//!
//! [`Differ`] compares two forms of one object, or two renderings of one Cluster, into a [`Change`] for each field.

mod cause;
mod change;
mod comparable;
mod control_plane;
mod edits;
mod effects;
mod objects;
mod rendered;
mod spelling;
mod topology;

use std::sync::Arc;

use capikit_meta::Finding;
use capikit_validate::{Lookup, Related};

use self::objects::ObjectPair;
#[doc(hidden)]
pub use self::objects::TopologyUse;
pub use self::{
    change::{Cause, Change, Difference, Effect, Machines, Side, Subject, WhichMachines},
    rendered::Rendered,
};
use crate::renderer::Renderer;

/// Compares objects as the controllers of Cluster API v1.14 do.
///
/// Both sides are compared at v1beta2, with the defaults that a cluster gives them. So neither another API version nor
/// a default that is written out is a change.
#[derive(Clone, Copy, Debug)]
pub struct Differ<'a> {
    renderer: &'a Renderer<'a>,
}

impl<'a> Differ<'a> {
    /// A differ that knows the same kinds and CRDs as the renderer.
    pub fn new(renderer: &'a Renderer<'a>) -> Self {
        Self { renderer }
    }

    /// The changes from one form of an object to another, and what the API server would refuse of that update.
    ///
    /// The effect of a change to a topology or a class is unknown here. [`Self::renderings`] tells it.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use capikit::render::{Renderer, diff::{Differ, Effect}};
    /// use capikit::validate::{Objects, Related, Validator};
    ///
    /// let old = r#"{
    ///     "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
    ///     "kind": "KubeadmControlPlane",
    ///     "metadata": {"name": "edge"},
    ///     "spec": {
    ///         "replicas": 3,
    ///         "version": "v1.34.1",
    ///         "machineTemplate": {"spec": {"infrastructureRef": {
    ///             "apiGroup": "infrastructure.cluster.x-k8s.io", "kind": "DockerMachineTemplate", "name": "small"
    ///         }}}
    ///     }
    /// }"#;
    /// let new = Arc::new(Related::new(capikit::from_json(&old.replace("small", "large"))?));
    /// let old = Arc::new(Related::new(capikit::from_json(old)?));
    ///
    /// let validator = Validator::cluster_api();
    /// let changes = Differ::new(&Renderer::new(&validator)).objects(&old, &new, &Objects::default());
    ///
    /// assert_eq!(changes[0].effect, Effect::Rollout);
    /// assert_eq!(changes[0].machines.as_ref().unwrap().count, Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objects(&self, old: &Arc<Related>, new: &Arc<Related>, lookup: &dyn Lookup) -> Vec<Change> {
        if old.json() == new.json() {
            return Vec::new();
        }
        let pair = ObjectPair::new(self.renderer, old.json(), new.json(), lookup);
        pair.written_changes([old, new], TopologyUse::None, &pair.new.errors)
    }

    /// Like [`Self::objects`], for a caller that has validated the update itself, and has rendered the topologies.
    #[doc(hidden)]
    pub fn validated_objects(
        &self,
        [old, new]: [&Arc<Related>; 2],
        lookup: &dyn Lookup,
        topology_use: TopologyUse,
        errors: &[Finding],
    ) -> Vec<Change> {
        ObjectPair::new(self.renderer, old.json(), new.json(), lookup).written_changes([old, new], topology_use, errors)
    }

    /// The changes to the topology controller's objects when a Cluster goes from one rendering to another.
    ///
    /// The Cluster's own fields are not among them; [`Self::objects`] compares those. If either rendering is
    /// incomplete, one of the changes says so, with the effect [`Effect::Unknown`].
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use capikit::render::{Renderer, diff::{Differ, Effect, Rendered}};
    /// use capikit::validate::{Objects, Related, Validator};
    ///
    /// let cluster = Arc::new(Related::new(capikit::from_json(r#"{
    ///     "apiVersion": "cluster.x-k8s.io/v1beta2",
    ///     "kind": "Cluster",
    ///     "metadata": {"name": "edge"},
    ///     "spec": {"topology": {"classRef": {"name": "small"}, "version": "v1.34.1"}}
    /// }"#)?));
    /// let validator = Validator::cluster_api();
    /// let renderer = Renderer::new(&validator);
    /// let rendering = renderer.render(&cluster, &Objects::default());
    /// let without_class = Rendered::new(&cluster, &rendering);
    ///
    /// let changes = Differ::new(&renderer).renderings(&without_class, &without_class);
    /// assert_eq!(changes[0].effect, Effect::Unknown);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn renderings(&self, old: &Rendered<'_>, new: &Rendered<'_>) -> Vec<Change> {
        topology::changes(self.renderer, old, new)
    }
}
