//! What moves from one management cluster to another, and in what order, by the rules of `clusterctl move`.
//!
//! [`Pivot`] makes a [`Plan`] from a dump of the source. It talks to no cluster.

// A plan is made in four steps: `dump` reads the objects and the dependencies between them, `selection` decides which
// of them move, `order` sorts those into stages, and `checks` finds the errors and warnings.
mod checks;
mod dependencies;
mod dump;
mod entry;
mod kinds;
mod order;
mod plan;
mod problem;
mod readiness;
mod reason;
mod scope;
mod selection;
mod selector;

use self::{dump::Dump, scope::Scope, selection::Selection};
pub use self::{
    plan::{Move, Plan, Stay},
    problem::{Cause, Error, Problem},
    reason::{MoveReason, StayReason},
    scope::EXCLUDE_ANNOTATION,
    selector::{ParseSelectorError, Selector},
};
use crate::manifest::Manifest;
pub use crate::object_id::ObjectId;

/// Which part of a management cluster is to move; by default, all of it.
///
/// ```
/// use capikit::manifest::{Manifest, pivot::Pivot};
///
/// let dump = [Manifest::parse(b"
/// {apiVersion: v1, kind: Secret, metadata: {name: edge-ca}}
/// ---
/// {apiVersion: v1, kind: Secret, metadata: {name: edge-kubeconfig, labels: {scope: bootstrap}}}
/// ---
/// {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: edge}}
/// ")?];
/// let plan = Pivot::default().exclude("scope=bootstrap".parse()?).plan(&dump)?;
///
/// assert_eq!(plan.stages[0][0].id.to_string(), "Cluster default/edge");
/// assert_eq!(plan.stages[1][0].id.to_string(), "Secret default/edge-ca");
/// assert_eq!(plan.staying[0].reason.to_string(), "is excluded by the selector scope=bootstrap");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Pivot {
    scope: Scope,
}

impl Pivot {
    /// Moves one namespace. What its objects need from other namespaces is copied.
    ///
    /// [`Self::plan`] fails with [`Cause::UnknownNamespace`] if the dump has objects, and none of them is there.
    pub fn namespace(mut self, namespace: impl Into<String>) -> Self {
        self.scope.namespace = Some(namespace.into());
        self
    }

    /// Leaves behind the objects that a selector picks, besides those of earlier calls.
    pub fn exclude(mut self, selector: Selector) -> Self {
        self.scope.excluded.push(selector);
        self
    }

    /// Plans the move of the objects in these files, which may be at any API version and in any order.
    ///
    /// # Errors
    ///
    /// Everything that stands in the way: each [`Cause`] that is not described as a warning.
    pub fn plan<'a>(&self, files: &'a [Manifest]) -> Result<Plan<'a>, Error> {
        let (dump, mut errors) = Dump::read(files, self.scope.namespace.as_deref().unwrap_or("default"));
        errors.extend(self.scope.namespace.as_deref().and_then(|wanted| checks::unknown_namespace(wanted, &dump)));
        let selection = Selection::new(&self.scope, &dump);
        let (stages, cycles) = order::stages(&dump, &selection);
        errors.extend(checks::errors(&dump, &selection).into_iter().chain(cycles));
        if !errors.is_empty() {
            return Err(Error { problems: Problem::in_file_order(errors) });
        }

        let moves = |stage: Vec<usize>| stage.into_iter().filter_map(|index| selection.to_move(index)).collect();
        let is_unused = |selector: &&Selector| !dump.entries.iter().any(|entry| selector.matches(&entry.labels));
        Ok(Plan {
            stages: stages.into_iter().map(moves).collect(),
            staying: dump.indices().filter_map(|index| selection.to_stay(index)).collect(),
            warnings: Problem::in_file_order(checks::warnings(&dump, &selection)),
            unused_selectors: self.scope.excluded.iter().filter(is_unused).cloned().collect(),
        })
    }
}
