//! External patches: what a Runtime Extension is asked and what it answers, as plain JSON.

use std::{collections::BTreeMap, fmt, sync::Arc};

use capikit_v1beta2::cluster::ClusterClassVariable;
use serde_json::{Map, Value};

/// A handler of a Runtime Extension that runs in this process, in place of the server that the controller would call.
///
/// ```
/// use capikit::render::{Extension, ExtensionError, Patch, Renderer, TemplatePatch, TopologyRequest};
/// use serde_json::json;
///
/// struct Region;
///
/// impl Extension for Region {
///     fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
///         let region = request.variables.get("region").ok_or(ExtensionError::new("the variable region is not set"))?;
///         let clusters = request.items.iter().filter(|item| item.holder.field_path == "spec.infrastructureRef");
///         let patch = Patch::Merge(json!({"spec": {"template": {"spec": {"region": region}}}}));
///         Ok(clusters.map(|item| TemplatePatch::new(&item.uid, patch.clone())).collect())
///     }
/// }
///
/// assert!(Region.generate_patches(&TopologyRequest::default()).is_err());
///
/// let validator = capikit::validate::Validator::cluster_api();
/// let renderer = Renderer::new(&validator).extension("region.my-extension", Region);
/// ```
pub trait Extension: Send + Sync {
    /// Answers for a patch's `generatePatchesExtension`. The templates have what earlier patches did to them.
    ///
    /// # Errors
    ///
    /// A failure, on which the controller gets stuck.
    fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError>;

    /// Answers for a patch's `validateTopologyExtension`, after all patches. By default it accepts everything.
    ///
    /// # Errors
    ///
    /// The topology is refused, and the controller gets stuck.
    fn validate_topology(&self, _request: &TopologyRequest) -> Result<(), ExtensionError> {
        Ok(())
    }

    /// Answers for a patch's `discoverVariablesExtension`, once for each class. By default there are no variables.
    ///
    /// # Errors
    ///
    /// A failure, which keeps the class from becoming ready.
    fn discover_variables(
        &self,
        _settings: &BTreeMap<String, String>,
    ) -> Result<Vec<ClusterClassVariable>, ExtensionError> {
        Ok(Vec::new())
    }
}

/// Lets one extension serve several renderers or names, and be looked at afterwards.
macro_rules! extension_behind {
    ($($pointer:ty),*) => {$(
        impl<T: Extension + ?Sized> Extension for $pointer {
            fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
                T::generate_patches(self, request)
            }

            fn validate_topology(&self, request: &TopologyRequest) -> Result<(), ExtensionError> {
                T::validate_topology(self, request)
            }

            fn discover_variables(
                &self,
                settings: &BTreeMap<String, String>,
            ) -> Result<Vec<ClusterClassVariable>, ExtensionError> {
                T::discover_variables(self, settings)
            }
        }
    )*};
}

extension_behind!(&T, Box<T>, Arc<T>);

/// What the hooks GeneratePatches and ValidateTopology get. To build one, start from its default and set fields.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TopologyRequest {
    /// The `settings` of the patch.
    pub settings: BTreeMap<String, String>,
    /// The Cluster's values of the variables that are defined for this patch, and `builtin`.
    pub variables: Map<String, Value>,
    /// Each template, once for each use of it.
    pub items: Vec<TemplateItem>,
}

/// One use of a template.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TemplateItem {
    /// What a [`TemplatePatch`] for this item names. It is unique in its request.
    pub uid: String,
    /// Where the object that is made from the template is referred to.
    pub holder: Holder,
    /// The template.
    pub object: Value,
    /// The overrides for this use, and the part of `builtin` that is about its control plane or worker.
    pub variables: Map<String, Value>,
}

/// The field of an object that refers to what is made from a template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holder {
    /// The `apiVersion` of the object.
    pub api_version: String,
    /// Its kind.
    pub kind: String,
    /// Its namespace; empty if the Cluster has none.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// The field, such as `spec.template.spec.infrastructureRef`.
    pub field_path: String,
}

/// An extension's patch for one template.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TemplatePatch {
    /// The [`TemplateItem::uid`] of the template.
    pub uid: String,
    /// The change.
    pub patch: Patch,
}

impl TemplatePatch {
    /// A patch for the item with this uid.
    pub fn new(uid: impl Into<String>, patch: Patch) -> Self {
        Self { uid: uid.into(), patch }
    }
}

/// A change to a template. It counts only under `spec.template.spec` and in the labels and annotations of
/// `spec.template.metadata`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patch {
    /// The list of operations of a JSON patch (RFC 6902).
    Json(Value),
    /// A JSON merge patch (RFC 7386).
    Merge(Value),
}

/// An extension's answer with the status `Failure`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ExtensionError {
    /// The reason. A problem quotes it, so it should hold no secret.
    pub message: String,
}

impl ExtensionError {
    /// A failure with its reason.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

// Settings, variables, templates and patches hold secrets, so `Debug` leaves them out.

impl fmt::Debug for TopologyRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TopologyRequest").field("items", &self.items).finish_non_exhaustive()
    }
}

impl fmt::Debug for TemplateItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TemplateItem").field("uid", &self.uid).field("holder", &self.holder).finish_non_exhaustive()
    }
}

impl fmt::Debug for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json(_) => "Json(..)",
            Self::Merge(_) => "Merge(..)",
        })
    }
}
