//! The patches of a ClusterClass.

use std::collections::BTreeMap;

use capikit_meta::api;
use capikit_v1beta2::cluster::{JSONPatch, PatchSelectorMatch};

/// A change to the templates of a class, written inline or computed by an extension.
#[api]
pub struct ClusterClassPatch {
    /// Tells it from the other patches.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// What it is for.
    #[garde(length(chars, min = 1, max = 1024))]
    pub description: Option<String>,
    /// A Go template over the variables; if set, the patch applies only where it yields `true`.
    #[garde(length(chars, min = 1, max = 256))]
    pub enabled_if: Option<String>,
    /// The inline changes, in order; not together with `external`.
    #[garde(length(max = 100))]
    pub definitions: Vec<PatchDefinition>,
    /// The extension that computes the changes; not together with `definitions`.
    pub external: Option<ExternalPatchDefinition>,
}

/// Changes to the templates that one selector picks.
#[api]
pub struct PatchDefinition {
    /// The templates to change.
    pub selector: PatchSelector,
    /// The changes, in order.
    #[garde(length(max = 100))]
    #[api(required)]
    pub json_patches: Vec<JSONPatch>,
}

/// Templates of one kind, in certain roles.
#[api]
pub struct PatchSelector {
    /// The group and version that the template must be referred to by.
    #[garde(length(chars, min = 1, max = 512))]
    pub api_version: String,
    /// The kind of the template.
    #[garde(length(chars, min = 1, max = 256))]
    pub kind: String,
    /// The roles in which the template is changed.
    #[api(allow_empty)]
    pub match_resources: PatchSelectorMatch,
}

/// The handlers of a runtime extension that patches a class.
#[api]
pub struct ExternalPatchDefinition {
    /// The handler that computes the patches.
    #[garde(length(chars, min = 1, max = 512))]
    pub generate_extension: Option<String>,
    /// The handler that checks the patched templates.
    #[garde(length(chars, min = 1, max = 512))]
    pub validate_extension: Option<String>,
    /// The handler that lists the variables it needs.
    #[garde(length(chars, min = 1, max = 512))]
    pub discover_variables_extension: Option<String>,
    /// Passed with each call, on top of the settings of the ExtensionConfig.
    pub settings: BTreeMap<String, String>,
}
