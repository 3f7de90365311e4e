//! The entry point, and its options.

use std::{collections::BTreeMap, fmt, sync::Arc};

use capikit_meta::FieldPath;
use capikit_validate::{CrdValidator, Lookup, Related, RuleInfo, Validator};
use serde_json::Value;

use crate::{extension::Extension, rendering::Rendering};

/// Renders Clusters as the topology controller of Cluster API v1.14 does when it creates them.
///
/// It prepares each class once, and knows it again by the `Arc`s that the lookup returns. So share one renderer, also
/// between threads.
pub struct Renderer<'a> {
    pub(crate) validator: &'a Validator,
    pub(crate) crds: CrdValidator,
    pub(crate) extensions: BTreeMap<String, Box<dyn Extension + 'a>>,
    pub(crate) explains: bool,
    pub(crate) validates_results: bool,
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
        }
    }

    /// Uses the CRDs of providers' kinds, for their contract versions, their defaults and the validation of results.
    #[must_use]
    pub fn with_crds(self, crds: CrdValidator) -> Self {
        Self { crds, ..self }
    }

    /// Calls `extension` wherever an external patch names the handler `name`, such as `generate-patches.my-extension`.
    #[must_use]
    pub fn with_extension(mut self, name: impl Into<String>, extension: impl Extension + 'a) -> Self {
        self.extensions.insert(name.into(), Box::new(extension));
        self
    }

    /// Whether to fill in [`Rendering::patches`].
    #[must_use]
    pub fn with_explanations(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Whether to report what the API server would say to the rendered objects.
    #[must_use]
    pub fn with_result_validation(self, validates_results: bool) -> Self {
        Self { validates_results, ..self }
    }

    /// Renders a Cluster of any API version, with the class and the templates that `lookup` finds.
    ///
    /// For a Cluster without a topology, and for any other object, the result is empty.
    pub fn render(&self, _cluster: &Arc<Related>, _lookup: &dyn Lookup) -> Rendering {
        Rendering::default()
    }

    /// The value at a path of any object, rendered or not, if it is a single value and known to be no secret.
    pub fn public_value(&self, _object: &Value, _path: &FieldPath) -> Option<Value> {
        None
    }

    /// Every rule of its own. A rendered object that would be refused is reported under the validator's rule.
    pub fn rules() -> Vec<RuleInfo> {
        Vec::new()
    }
}

impl fmt::Debug for Renderer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extensions = Vec::from_iter(self.extensions.keys());
        f.debug_struct("Renderer").field("crds", &self.crds).field("extensions", &extensions).finish_non_exhaustive()
    }
}
