//! What the stages share while one Cluster is rendered: the problems so far, and the budget of work.

use std::sync::Arc;

use capikit_validate::Related;

use crate::{
    json::{name_of, path},
    origin::Origin,
    renderer::Renderer,
    rendering::{Problem, RenderedObject, Rendering},
    rule::Rule,
};

/// The work for one Cluster, in bytes that are copied. Workers times patches is quadratic in the size of the input, so
/// the limits on single objects do not bound it. This is enough for a few thousand workers of a real class.
pub(crate) const BUDGET: usize = 512 << 20;

/// The end of a run. Its reason is among the run's problems.
#[derive(Debug)]
pub(crate) struct Stuck(());

/// One call of [`Renderer::render`].
pub(crate) struct Run<'a> {
    pub(crate) renderer: &'a Renderer<'a>,
    pub(crate) cluster: &'a Arc<Related>,
    pub(crate) rendering: Rendering,
    budget: usize,
}

impl<'a> Run<'a> {
    pub(crate) fn new(renderer: &'a Renderer<'a>, cluster: &'a Arc<Related>) -> Self {
        Self { renderer, cluster, rendering: Rendering::default(), budget: BUDGET }
    }

    pub(crate) fn report(&mut self, problem: Problem) {
        self.rendering.problems.push(problem);
    }

    /// Reports that something was left out of the objects.
    pub(crate) fn left_out(&mut self, problem: Problem) {
        self.rendering.is_incomplete = true;
        self.report(problem);
    }

    pub(crate) fn stuck(&mut self, problem: Problem) -> Stuck {
        self.stuck_on_all([problem])
    }

    pub(crate) fn stuck_on_all(&mut self, problems: impl IntoIterator<Item = Problem>) -> Stuck {
        self.rendering.problems.extend(problems);
        Stuck(())
    }

    /// Counts work against the budget.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Stuck> {
        let Some(left) = self.budget.checked_sub(bytes) else {
            let origin = Origin { object: self.cluster.clone(), path: path("spec.topology"), patch: None };
            let message = "rendering it takes more work than capikit does for one Cluster; it has too many workers, \
                           or its templates and patches are too large";
            return Err(self.stuck(Rule::TooLarge.error(origin, message)));
        };
        self.budget = left;
        Ok(())
    }

    /// The result. Problems of a class are shared by its Clusters, so only here do messages get the Cluster's name.
    pub(crate) fn finish(mut self, objects: Vec<RenderedObject>) -> Rendering {
        for Problem { finding, .. } in &mut self.rendering.problems {
            finding.message = format!("Cluster {}: {}", qualified_name(self.cluster), finding.message);
        }
        Rendering { objects, ..self.rendering }
    }
}

/// `namespace/name`, or the name alone.
fn qualified_name(object: &Related) -> String {
    let name = name_of(object.json());
    match object.json()["metadata"]["namespace"].as_str() {
        None | Some("") => name.to_owned(),
        Some(namespace) => format!("{namespace}/{name}"),
    }
}
