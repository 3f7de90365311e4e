//! Renders the Clusters of several files on all cores, and hands the results over in the order of the files.

mod explanation;
mod report;
mod text;

use std::{ops::ControlFlow, sync::Arc};

use capikit_meta::Finding;
use capikit_render::{Extension, Renderer};
use capikit_validate::Validator;

pub use self::report::{RenderReport, RenderSummary, UnknownClusterError};
use crate::{
    crds::Crds,
    files::Files,
    fleet::{Fleet, RenderedCluster, faults::Faults},
    manifest::{Manifest, Object},
    nearest::Located,
    parallel::{self, Workload},
    validate::{Validation, run::Run},
};

/// The most Clusters whose results are in memory together.
const BATCH: usize = 128;

/// Renders each Cluster with a topology in some files, with the class and the templates that are nearest to it.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use capikit::manifest::{Format, Render, files::{Files, Input}};
/// use capikit::validate::Validator;
///
/// let directory = tempfile::tempdir()?;
/// std::fs::write(directory.path().join("edge.yaml"), "
/// apiVersion: cluster.x-k8s.io/v1beta2
/// kind: Cluster
/// metadata: {name: edge}
/// spec: {topology: {classRef: {name: metal}, version: v1.34.1}}
/// ")?;
/// let files = Files::read(&[Input::Path(directory.path().into())])?;
///
/// let report = Render::new(&Validator::cluster_api()).run(&files, |cluster| cluster.text(Format::Yaml), |text| {
///     print!("{text}");
///     ControlFlow::Continue(())
/// })?;
///
/// // The class is missing.
/// assert!(report.is_refused);
/// assert!(report.findings[0].message.contains("metal"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Render<'v> {
    /// Holds the related objects and the CRDs.
    validation: Validation<'v>,
    renderer: Renderer<'v>,
    clusters: Vec<String>,
    is_strict: bool,
}

impl<'v> Render<'v> {
    /// Renders every Cluster as its creation.
    pub fn new(validator: &'v Validator) -> Self {
        let (validation, renderer) = (Validation::new(validator), Renderer::new(validator));
        Self { validation, renderer, clusters: Vec::new(), is_strict: false }
    }

    /// Adds classes, templates and CRDs. Clusters among these objects are not rendered.
    pub fn related(self, manifest: &Manifest) -> Self {
        Self { validation: self.validation.related(manifest), ..self }
    }

    /// Takes the contracts and schemas of providers' kinds from these CRDs. CRDs among the inputs and the related
    /// objects are always used, and win over these.
    pub fn crds(self, crds: Crds) -> Self {
        Self { validation: self.validation.crds(crds), ..self }
    }

    /// Calls `extension` wherever an external patch names the handler `name`.
    pub fn extension(self, name: impl Into<String>, extension: impl Extension + 'v) -> Self {
        Self { renderer: self.renderer.extension(name, extension), ..self }
    }

    /// Records what each patch did, for [`RenderedCluster::explanation`].
    pub fn explain(self, explains: bool) -> Self {
        Self { renderer: self.renderer.explain(explains), ..self }
    }

    /// Renders only the Clusters with this `NAME` or `NAMESPACE/NAME`, and those that other calls name.
    pub fn cluster(mut self, name: impl Into<String>) -> Self {
        self.clusters.push(name.into());
        self
    }

    /// Refuses the input also if a result is incomplete, if a check could not be made, or if nothing is rendered.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Renders the Clusters, a batch at a time. `convert` gets each on one of several threads, and `consume` gets what
    /// that returns, in the order of the files. If it breaks, the run ends, and the report covers the Clusters so far.
    ///
    /// Nothing is rendered if a file does not parse, because it may hold a nearer class or template.
    ///
    /// # Errors
    ///
    /// A name that was given to [`Self::cluster`] is not that of a Cluster with a topology.
    pub fn run<T: Send>(
        self,
        files: &Files,
        convert: impl Fn(&RenderedCluster<'_>) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<RenderReport, UnknownClusterError> {
        let run = Run::new(&self.validation, &files.manifests);
        let broken = [&*files.broken, &run.broken_crds].concat();
        if !broken.is_empty() {
            return Ok(RenderReport {
                broken,
                findings: Vec::new(),
                summary: RenderSummary::default(),
                is_refused: true,
            });
        }
        let fleet = Fleet::new(&run, self.renderer);
        let clusters = chosen(fleet.clusters(), &self.clusters)?;
        let mut summary = RenderSummary::default();
        if self.clusters.is_empty() {
            let inputs = run.related.inputs.objects().iter();
            summary.without_topology = inputs.filter(|located| located.object.is_cluster()).count() - clusters.len();
        }
        summary.kustomize_patches = run.patch_count();

        let (mut faults, workload) = (Faults::grouping_own_lines(), Workload::of(&files.manifests));
        let results = clusters.chunks(BATCH).flat_map(|batch| {
            parallel::map(batch, workload, |cluster| {
                let rendered = fleet.render(cluster);
                let findings = Vec::from_iter(rendered.findings().map(|(object, finding)| (object, finding.clone())));
                (findings, RenderSummary::of(&rendered.rendering), convert(&rendered))
            })
        });
        for (cluster, (findings, counts, converted)) in clusters.iter().zip(results) {
            summary.add(&counts);
            findings.into_iter().for_each(|(object, finding)| faults.add(cluster.object, object, finding));
            if consume(converted).is_break() {
                break;
            }
        }

        let findings = Vec::from_iter(overlooked(&run).chain(faults.into_findings()));
        let is_unsure = summary.incomplete > 0 || findings.iter().any(|(_, finding)| finding.is_unchecked);
        let is_refused = summary.failed > 0 || self.is_strict && (is_unsure || clusters.is_empty());
        let findings = findings.iter().map(|(object, finding)| object.diagnostic(finding)).collect();
        Ok(RenderReport { broken, findings, summary, is_refused })
    }
}

/// A warning for each input that may have been meant as a Cluster or a class, and so is missing from the result.
fn overlooked<'a>(run: &Run<'a>) -> impl Iterator<Item = (Object<'a>, Finding)> {
    run.related.inputs.objects().iter().filter_map(|located| {
        let Finding { rule, path, message, .. } = located.object.why_overlooked(run.validator.scheme())?;
        Some((located.object, Finding::unchecked(rule, path, message)))
    })
}

/// The Clusters that have one of some names; all of them if there is no name.
fn chosen<'r, 'a>(
    mut clusters: Vec<&'r Arc<Located<'a>>>,
    names: &[String],
) -> Result<Vec<&'r Arc<Located<'a>>>, UnknownClusterError> {
    let is_called = |cluster: Object<'_>, wanted: &str| match wanted.split_once('/') {
        // As in a lookup, a Cluster without a namespace may be meant for any.
        Some((namespace, name)) => {
            cluster.name() == Some(name) && cluster.namespace().is_none_or(|own| own.is_empty() || own == namespace)
        }
        None => cluster.name() == Some(wanted),
    };
    if let Some(name) = names.iter().find(|name| !clusters.iter().any(|cluster| is_called(cluster.object, name))) {
        let known = clusters.iter().map(|cluster| cluster.object.qualified_name()).collect();
        return Err(UnknownClusterError { name: name.clone(), known });
    }
    clusters.retain(|cluster| names.is_empty() || names.iter().any(|name| is_called(cluster.object, name)));
    Ok(clusters)
}
