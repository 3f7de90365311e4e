//! A rendering together with the inputs that it was made from, so that a change can be traced to one of them.

use std::{cell::RefCell, collections::BTreeMap, iter, sync::Arc};

use capikit_validate::{Lookup, Related, Source};

use super::{
    change::{Cause, Change, Effect, Side, Subject},
};
use crate::{renderer::Renderer, rendering::Rendering};

/// What a lookup gave for each group, kind, namespace and name that it was asked for.
type Answers = BTreeMap<[String; 4], Option<Arc<Related>>>;

/// One side for [`Differ::renderings`](super::Differ::renderings), which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderedCluster {
    /// The Cluster.
    pub cluster: Arc<Related>,
    /// What the topology controller makes of it.
    pub rendering: Rendering,
    answers: Answers,
}

impl RenderedCluster {
    /// Renders a Cluster as [`Renderer::render`] does, and remembers the class and the templates that it took.
    pub fn new(renderer: &Renderer<'_>, cluster: &Arc<Related>, lookup: &dyn Lookup) -> Self {
        let recorder = Recorder { lookup, answers: RefCell::default() };
        let rendering = renderer.render(cluster, &recorder);
        Self { cluster: cluster.clone(), rendering, answers: recorder.answers.into_inner() }
    }

    /// The Cluster, and each object that was looked up for it.
    pub fn inputs(&self) -> impl Iterator<Item = &Arc<Related>> {
        iter::once(&self.cluster).chain(self.answers.values().flatten())
    }

    /// Whether another lookup has an equal class and equal templates for the Cluster, and lacks the same ones.
    pub fn finds_the_same_in(&self, lookup: &dyn Lookup) -> bool {
        self.answers.iter().all(|([group, kind, namespace, name], own)| {
            lookup.get(group, kind, namespace, name).as_deref().map(Related::json) == own.as_deref().map(Related::json)
        })
    }

    /// Whether the rendering has every object, with every patch applied.
    pub fn is_complete(&self) -> bool {
        let Rendering { objects, is_incomplete, is_input_missing, .. } = &self.rendering;
        !objects.is_empty() && !is_incomplete && !is_input_missing
    }

    /// A change for each reason why the controller would get stuck on the Cluster, or one of its objects be refused.
    pub fn refusals(&self) -> Vec<Change> {
        // An input that is not at hand may well exist in the cluster.
        let errors = self.rendering.problems.iter().filter(|problem| problem.finding.is_error());
        let errors = errors.filter(|_| !self.rendering.is_input_missing);
        let refusals = errors.map(|problem| {
            let cause = Cause { side: Side::New, origin: problem.origin.clone() };
            Change::of_finding(Effect::Refused, Subject::of(self.cluster.json()), cause, &problem.finding)
        });
        refusals.collect()
    }
}

/// A lookup that notes what another one finds.
struct Recorder<'a> {
    lookup: &'a dyn Lookup,
    answers: RefCell<Answers>,
}

impl Lookup for Recorder<'_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        let found = self.lookup.get(group, kind, namespace, name);
        self.answers.borrow_mut().insert([group, kind, namespace, name].map(str::to_owned), found.clone());
        found
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.lookup.list(group, kind, namespace)
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.lookup.in_cluster(group, kind, namespace, cluster)
    }

    fn source(&self) -> Source {
        self.lookup.source()
    }
}
