//! What a run of rendering has to say at its end.

use std::fmt;

use capikit_render::Rendering;

use crate::{
    diagnostic::Diagnostic,
    files::Broken,
    words::{count, listed},
};

/// The result of rendering files, apart from the objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderReport {
    /// The files that do not parse, those with CRDs included.
    pub broken: Vec<Broken>,
    /// The errors and warnings. A fault that several Clusters share is here once, and names them.
    pub findings: Vec<Diagnostic>,
    /// The counts.
    pub summary: RenderSummary,
    /// Whether the run fails: for a broken file, for an error, or for what `strict` does not let through.
    pub is_refused: bool,
}

/// What a run has rendered, and what it has left out. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderSummary {
    /// Clusters with a topology, whether or not they gave objects.
    pub clusters: usize,
    /// The objects of those, with the Clusters themselves.
    pub objects: usize,
    /// The Clusters on which the controller gets stuck, or of which an object is refused.
    pub failed: usize,
    /// The Clusters whose real objects may differ, for a patch that cannot run offline or an unfilled placeholder.
    pub incomplete: usize,
    /// Clusters that were passed over because they have no topology.
    pub without_topology: usize,
    /// The documents in files that a kustomization names as patches. They were not applied.
    pub kustomize_patches: usize,
}

impl RenderSummary {
    pub(super) fn of(rendering: &Rendering) -> Self {
        let (failed, incomplete) = (rendering.has_errors().into(), rendering.is_incomplete.into());
        Self { clusters: 1, objects: rendering.objects.len(), failed, incomplete, ..Self::default() }
    }

    /// Adds the counts of one more Cluster.
    pub(super) fn add(&mut self, other: &Self) {
        self.clusters += other.clusters;
        self.objects += other.objects;
        self.failed += other.failed;
        self.incomplete += other.incomplete;
    }
}

impl fmt::Display for RenderSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clusters = |number| count(number, "Cluster", "Clusters");
        if self.clusters == 0 {
            f.write_str("rendered nothing: the input has no Cluster with a topology")?;
        } else {
            write!(f, "rendered {} for {}", count(self.objects, "object", "objects"), clusters(self.clusters))?;
        }
        if self.failed > 0 {
            write!(f, "; {} with errors", clusters(self.failed))?;
        }
        if self.incomplete > 0 {
            write!(f, "; {} incomplete", clusters(self.incomplete))?;
        }
        if self.without_topology > 0 {
            write!(f, "; passed over {} without a topology", clusters(self.without_topology))?;
        }
        if self.kustomize_patches > 0 {
            let patches = count(self.kustomize_patches, "kustomize patch", "kustomize patches");
            write!(f, "; did not apply {patches}: render what `kustomize build` prints")?;
        }
        Ok(())
    }
}

/// A name that no Cluster with a topology has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no Cluster with a topology is called {name}; the input has {}", self.alternatives())]
#[non_exhaustive]
pub struct UnknownClusterError {
    /// The name as it was given.
    pub name: String,
    /// The Clusters with a topology, each as `namespace/name`, or by its name if it has no namespace.
    pub known: Vec<String>,
}

impl UnknownClusterError {
    fn alternatives(&self) -> String {
        if self.known.is_empty() { "none".into() } else { listed(self.known.iter().cloned(), self.known.len()) }
    }
}
