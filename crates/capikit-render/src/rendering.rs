//! The result of rendering one Cluster.

use std::fmt;

use capikit_meta::{FieldPath, Finding};
use serde_json::Value;

use crate::{
    explanation::PatchReport,
    origin::{Origin, Provenance},
    role::Role,
};

/// What the topology controller makes of one Cluster.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Rendering {
    /// The Cluster, its infrastructure, its control plane, and then its workers in the order of the topology.
    ///
    /// Empty if the Cluster has no topology, or if the controller gets stuck before it has computed them. Objects that
    /// the API server would refuse are here.
    pub objects: Vec<RenderedObject>,
    /// Why the controller gets stuck or an object is refused, and what could not be told.
    pub problems: Vec<Problem>,
    /// Whether something was left out because it cannot run offline, such as an external patch, so that the real objects may differ.
    pub is_incomplete: bool,
    /// Whether the class or one of its templates was not found. A problem says which.
    pub is_input_missing: bool,
    /// What became of each patch, up to one that failed. Empty without
    /// [`Renderer::explain`](crate::Renderer::explain).
    pub patches: Vec<PatchReport>,
}

impl Rendering {
    /// Whether the controller would get stuck, or the API server would refuse an object.
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.finding.is_error())
    }

    /// The object that has a role.
    pub fn object(&self, role: &Role) -> Option<&RenderedObject> {
        self.objects.iter().find(|object| object.role == *role)
    }
}

/// One object, as the controller sends it to the API server.
#[derive(Clone)]
#[non_exhaustive]
pub struct RenderedObject {
    /// What the object is to its Cluster.
    pub role: Role,
    /// The object. Where the controller picks five random characters, it has `xxxxx`.
    pub json: Value,
    pub(crate) provenance: Provenance,
}

impl RenderedObject {
    /// The written places that decided a field, the most direct first. The object need not have the field.
    ///
    /// These are the operations that wrote at, above or below the field, from the last to the first, each followed by
    /// the variables that it read; and then the field of the Cluster, the class or the template that it is copied from.
    pub fn origins(&self, path: &FieldPath) -> Vec<Origin> {
        self.provenance.origins(&self.role, path)
    }
}

/// Objects hold secrets, so this shows only the role, the kind and the name.
impl fmt::Debug for RenderedObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RenderedObject({}: {} {})", self.role, self.json["kind"], self.json["metadata"]["name"])
    }
}

/// A finding, and the place in the inputs that it is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// An error if the controller gets stuck or an object is refused, and [unchecked](Finding::is_unchecked) if that
    /// cannot be told offline. Its path is that of the origin, and its message names the Cluster.
    pub finding: Finding,
    /// Where to mend it.
    pub origin: Origin,
    /// Whether validating the origin's object reports this too. A caller that does both can leave it out.
    pub is_from_admission: bool,
}
