//! The Clusters of a run that have a topology. Renders each with the class and the templates that its file sees, and
//! leads from the result back to the files.

pub(crate) mod faults;
pub(crate) mod kinds;
mod lookup;

use std::sync::Arc;

use capikit_meta::{Finding, Severity};
use capikit_render::{Origin, Renderer, Rendering};
use capikit_v1beta2::Cluster;
use capikit_validate::Related;

use self::lookup::{RecordingLookup, Sources};
use crate::{
    manifest::{MAX_SHOWN, Object},
    nearest::Located,
    object_id::group_kind,
    validate::{placeholders::Warnings, run::Run},
};

/// Renders the Clusters among the inputs of a [`Run`]. It can be shared between threads.
pub(crate) struct Fleet<'r, 'a> {
    run: &'r Run<'a>,
    pub(crate) renderer: Renderer<'r>,
    sources: Sources,
}

/// One Cluster of a file, and what the topology controller makes of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct RenderedCluster<'a> {
    /// The Cluster in its file.
    pub cluster: Object<'a>,
    /// The objects and the problems. If the Cluster, its class or a template has an unfilled placeholder, the result is
    /// incomplete and has no errors, because the missing value may be their only cause.
    pub rendering: Rendering,
    /// What was read: the Cluster, its class and the templates, each with the form in which the renderer got it.
    pub(crate) sources: Vec<(Arc<Related>, Object<'a>)>,
    /// The warnings on the unfilled placeholders of the sources.
    pub(crate) unfilled: Vec<(Object<'a>, Finding)>,
    /// The warnings, on the Cluster, that a source has a rival which is no further away.
    pub(crate) ambiguous: Vec<Finding>,
}

impl<'r, 'a> Fleet<'r, 'a> {
    /// Gives the renderer the CRDs of the run.
    pub(crate) fn new(run: &'r Run<'a>, renderer: Renderer<'r>) -> Self {
        Self { run, renderer: renderer.crds(run.kinds_for_rendering.clone()), sources: Sources::default() }
    }

    /// The Clusters with a topology, in the order of the inputs. Kustomize patches are not among them.
    pub(crate) fn clusters(&self) -> Vec<&'r Arc<Located<'a>>> {
        self.run.related.inputs.objects().iter().filter(|located| located.object.has_topology()).collect()
    }

    pub(crate) fn render(&self, cluster: &Located<'a>) -> RenderedCluster<'a> {
        let related = Arc::new(Related::new(cluster.object.to_value()));
        let lookup = RecordingLookup::new(self.run.related.seen_from(cluster), &self.sources);
        let mut rendering = self.renderer.render(&related, &lookup);
        let (found, ambiguous) = lookup.finish();
        let sources = Vec::from_iter([(related, cluster.object)].into_iter().chain(found));

        let (mut warnings, mut unfilled) = (Warnings::default(), Vec::new());
        for &(_, source) in &sources {
            unfilled.extend(warnings.on(source).into_iter().map(|warning| (source, warning)));
        }
        if !unfilled.is_empty() {
            doubt_errors(&mut rendering);
        }
        RenderedCluster { cluster: cluster.object, rendering, sources, unfilled, ambiguous }
    }
}

/// Takes the errors out of a rendering whose inputs are not all known. If there are no objects, they stay as warnings
/// that say where rendering stopped.
fn doubt_errors(rendering: &mut Rendering) {
    rendering.is_incomplete = true;
    if !rendering.objects.is_empty() {
        rendering.problems.retain(|problem| problem.finding.is_unchecked);
    }
    for finding in rendering.problems.iter_mut().map(|problem| &mut problem.finding).filter(|one| one.is_error()) {
        (finding.severity, finding.is_unchecked) = (Severity::Warning, true);
        finding.message.push_str("; an unfilled placeholder may be the cause");
    }
}

impl<'a> RenderedCluster<'a> {
    /// The object that an origin of this rendering is in, which gives the [position](Object::position) of its path.
    /// `None` for an origin of another Cluster.
    pub fn object_at(&self, origin: &Origin) -> Option<Object<'a>> {
        self.sources.iter().find(|(related, _)| Arc::ptr_eq(related, &origin.object)).map(|&(_, object)| object)
    }

    /// Each finding with the object that it stands in.
    pub(crate) fn findings(&self) -> impl Iterator<Item = (Object<'a>, &Finding)> {
        let unfilled = self.unfilled.iter().map(|(object, warning)| (*object, warning));
        let ambiguous = self.ambiguous.iter().map(|warning| (self.cluster, warning));
        let problems = self.rendering.problems.iter();
        let problems = problems.map(|one| (self.object_at(&one.origin).unwrap_or(self.cluster), &one.finding));
        unfilled.chain(ambiguous).chain(problems)
    }
}

impl Object<'_> {
    pub(crate) fn is_cluster(&self) -> bool {
        self.group_kind() == Some(group_kind::<Cluster>())
    }

    /// Whether it is a Cluster that a class manages.
    pub(crate) fn has_topology(&self) -> bool {
        let topology = || self.node.get("spec")?.get("topology");
        self.is_cluster() && topology().is_some_and(|topology| !topology.is_blank())
    }

    /// `namespace/name`, or the name alone if it has no namespace.
    pub(crate) fn qualified_name(&self) -> String {
        let name = self.name().unwrap_or_default();
        match self.namespace().filter(|namespace| !namespace.is_empty()) {
            Some(namespace) => format!("{namespace:.MAX_SHOWN$}/{name:.MAX_SHOWN$}"),
            None => format!("{name:.MAX_SHOWN$}"),
        }
    }

    /// What tells it from every other object of a run, even one with the same content.
    pub(crate) fn address(&self) -> usize {
        std::ptr::from_ref(self.node).addr()
    }
}
