//! A rendering together with the inputs that it was made from, so that a change can be traced to one of them.

use std::{iter, sync::Arc};

use capikit_validate::Related;

use super::change::{Cause, Change, Effect, Side, Subject};
use crate::rendering::Rendering;

/// One side for [`Differ::renderings`](super::Differ::renderings), which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Rendered<'a> {
    pub(super) cluster: &'a Arc<Related>,
    pub(super) rendering: &'a Rendering,
    /// The class and the templates.
    pub(super) sources: Vec<&'a Arc<Related>>,
}

impl<'a> Rendered<'a> {
    /// A Cluster, and what the renderer made of it.
    pub fn new(cluster: &'a Arc<Related>, rendering: &'a Rendering) -> Self {
        Self { cluster, rendering, sources: Vec::new() }
    }

    /// Adds the class and the templates, as the very `Arc`s that the lookup gave. With those of both sides, the cause
    /// of a change is the origin that was edited. Without them it may be any origin of the field.
    pub fn sources(mut self, sources: impl IntoIterator<Item = &'a Arc<Related>>) -> Self {
        self.sources.extend(sources);
        self
    }

    /// Whether the rendering has every object, with every patch applied.
    #[doc(hidden)]
    pub fn is_complete(&self) -> bool {
        let Rendering { objects, is_incomplete, is_input_missing, .. } = self.rendering;
        !objects.is_empty() && !is_incomplete && !is_input_missing
    }

    /// A change for each reason why the controller would get stuck on the Cluster, or one of its objects be refused.
    /// There is none if an input is missing, because the cluster may well have it.
    #[doc(hidden)]
    pub fn refusals(&self) -> Vec<Change> {
        if self.rendering.is_input_missing { Vec::new() } else { self.errors() }
    }

    pub(super) fn errors(&self) -> Vec<Change> {
        let errors = self.rendering.problems.iter().filter(|problem| problem.finding.is_error());
        let refusals = errors.map(|problem| {
            let cause = Cause { side: Side::New, origin: problem.origin.clone() };
            Change::of_finding(Effect::Refused, Subject::of(self.cluster.json()), cause, &problem.finding)
        });
        refusals.collect()
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &'a Arc<Related>> {
        iter::once(self.cluster).chain(self.sources.iter().copied())
    }
}
