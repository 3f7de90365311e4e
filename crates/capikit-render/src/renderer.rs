//! The entry point, and its options.

use std::{collections::BTreeMap, fmt, sync::Arc};

use capikit_meta::FieldPath;
use capikit_scheme::Scheme;
use capikit_structural::Schema;
use capikit_validate::{CrdValidator, Lookup, Related, RuleInfo, Validator};
use serde_json::Value;

use crate::{
    blueprint::Blueprint,
    cache::Cache,
    class::Class,
    extension::Extension,
    json::type_of,
    objects, patches,
    refusal::{self, Accepted},
    rendering::{Problem, RenderedObject, Rendering},
    rule::Rule,
    run::{Run, Stuck},
    served::ServedTemplate,
};

/// Renders Clusters as the topology controller of Cluster API v1.14 does when it creates them.
///
/// It prepares each class once, and knows it again by the `Arc`s that the lookup returns. So share one renderer, also
/// between threads.
///
/// ```
/// use std::sync::Arc;
///
/// use capikit::{render::{Renderer, Role}, validate::{Objects, Related, Validator}};
/// use serde_json::json;
///
/// let template = |kind| json!({"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "small"},
///     "spec": {"template": {"spec": {}}}});
/// let reference = |kind| json!({"templateRef": {"apiVersion": "example.com/v1", "kind": kind, "name": "small"}});
/// let class = json!({
///     "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "ClusterClass", "metadata": {"name": "small"},
///     "spec": {
///         "infrastructure": reference("BoxClusterTemplate"),
///         "controlPlane": reference("BoxControlPlaneTemplate"),
///         "patches": [{"name": "network", "definitions": [{
///             "selector": {"apiVersion": "example.com/v1", "kind": "BoxClusterTemplate",
///                 "matchResources": {"infrastructureCluster": true}},
///             "jsonPatches": [{"op": "add", "path": "/spec/template/spec/network",
///                 "valueFrom": {"template": "{{ .builtin.cluster.name }}-net"}}]
///         }]}]
///     }
/// });
/// let inputs = Objects::from_iter([class, template("BoxClusterTemplate"), template("BoxControlPlaneTemplate")]);
/// let cluster = Arc::new(Related::new(json!({
///     "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": "edge"},
///     "spec": {"topology": {"classRef": {"name": "small"}, "version": "v1.34.0"}}
/// })));
///
/// let validator = Validator::cluster_api();
/// let rendering = Renderer::new(&validator).render(&cluster, &inputs);
///
/// let infrastructure = rendering.object(&Role::InfrastructureCluster).unwrap();
/// assert_eq!(infrastructure.json["metadata"]["name"], "edge-xxxxx");
/// assert_eq!(infrastructure.json["spec"]["network"], "edge-net");
/// assert_eq!(infrastructure.origins(&"spec.network".parse()?)[0].patch.as_deref(), Some("network"));
/// # Ok::<(), capikit::ParseFieldPathError>(())
/// ```
pub struct Renderer<'a> {
    pub(crate) validator: &'a Validator,
    pub(crate) crds: CrdValidator,
    pub(crate) extensions: BTreeMap<String, Box<dyn Extension + 'a>>,
    pub(crate) explains: bool,
    validates_results: bool,
    /// The validator's kinds once more, for origins, which outlive the borrow of the validator.
    pub(crate) scheme: Arc<Scheme>,
    pub(crate) memory: Memory,
}

/// The work that Clusters share. It depends on the CRDs and the extensions, so it is forgotten when those change.
#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) classes: Cache<Result<Arc<Class>, Vec<Problem>>>,
    pub(crate) templates: Cache<Result<Arc<ServedTemplate>, Vec<Problem>>>,
    pub(crate) accepted: Accepted,
}

impl<'a> Renderer<'a> {
    /// A renderer without CRDs and extensions, which validates its results and records no explanations.
    pub fn new(validator: &'a Validator) -> Self {
        Self {
            validator,
            crds: CrdValidator::default(),
            extensions: BTreeMap::new(),
            explains: false,
            validates_results: true,
            scheme: Arc::new(Scheme::cluster_api()),
            memory: Memory::default(),
        }
    }

    /// Uses the CRDs of providers' kinds, for their contract versions, their defaults and the validation of results.
    #[must_use]
    pub fn crds(self, crds: CrdValidator) -> Self {
        Self { crds, memory: Memory::default(), ..self }
    }

    /// Calls `extension` wherever an external patch names the handler `name`, such as `generate-patches.my-extension`.
    #[must_use]
    pub fn extension(mut self, name: impl Into<String>, extension: impl Extension + 'a) -> Self {
        self.extensions.insert(name.into(), Box::new(extension));
        Self { memory: Memory::default(), ..self }
    }

    /// Whether to fill in [`Rendering::patches`].
    #[must_use]
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Whether to report what the API server would say to the rendered objects.
    #[must_use]
    pub fn validate_results(self, validates_results: bool) -> Self {
        Self { validates_results, ..self }
    }

    /// Renders a Cluster of any API version, with the class and the templates that `lookup` finds.
    ///
    /// For a Cluster without a topology, and for any other object, the result is empty.
    pub fn render(&self, cluster: &Arc<Related>, lookup: &dyn Lookup) -> Rendering {
        let mut run = Run::new(self, cluster);
        let objects = self.run_stages(&mut run, lookup).unwrap_or_default();
        run.finish(objects)
    }

    fn run_stages(&self, run: &mut Run<'_>, lookup: &dyn Lookup) -> Result<Vec<RenderedObject>, Stuck> {
        let Some(blueprint) = Blueprint::gather(run, lookup)?.map(Arc::new) else { return Ok(Vec::new()) };
        let mut objects = objects::unpatched(run, &blueprint)?;
        patches::apply(run, &blueprint, &mut objects)?;
        if self.validates_results {
            refusal::report(run, &mut objects);
        }
        Ok(objects)
    }

    /// The value at a path of any object, rendered or not, if it is a single value and known to be no secret.
    pub(crate) fn public_value(&self, object: &Value, path: &FieldPath) -> Option<Value> {
        capikit_validate::public_value(object, path, self.schema_of(object).unwrap_or(&Schema::default()))
    }

    /// The schema of an object's kind and version: our own, or else that of a given CRD.
    pub(crate) fn schema_of(&self, object: &Value) -> Option<&Schema> {
        let [api_version, kind] = type_of(object);
        match self.validator.scheme().kind(api_version, kind) {
            Some(info) => Some(info.written_in(api_version).ok()?.structure()),
            None => self.crds.facts(api_version, kind)?.schema,
        }
    }

    /// Every rule of its own. A rendered object that would be refused is reported under the validator's rule.
    pub fn rules() -> Vec<RuleInfo> {
        Rule::all()
    }
}

impl fmt::Debug for Renderer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extensions = Vec::from_iter(self.extensions.keys());
        f.debug_struct("Renderer").field("crds", &self.crds).field("extensions", &extensions).finish_non_exhaustive()
    }
}
