//! The patches of a ClusterClass.

use std::collections::BTreeMap;

use capikit_codec::patterns::{GROUP_VERSION, KIND};
use capikit_meta::{Json, api, open_enum};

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
    #[garde(length(min = 1, max = 100))]
    #[api(required)]
    pub json_patches: Vec<JSONPatch>,
}

/// Templates of one kind, in certain roles.
#[api]
pub struct PatchSelector {
    /// The group and version that the template must be referred to by.
    #[garde(length(chars, min = 1, max = 317), pattern(GROUP_VERSION))]
    pub api_version: String,
    /// The kind of the template.
    #[garde(length(chars, min = 1, max = 63), pattern(KIND))]
    pub kind: String,
    /// The roles in which the template is changed.
    pub match_resources: PatchSelectorMatch,
}

/// Roles of templates in a class. Any one that is named is enough.
#[api(non_empty)]
pub struct PatchSelectorMatch {
    /// The control plane and its machine infrastructure.
    pub control_plane: Option<bool>,
    /// The shared infrastructure.
    pub infrastructure_cluster: Option<bool>,
    /// The templates of these sorts of MachineDeployment.
    pub machine_deployment_class: Option<PatchSelectorMatchClass>,
    /// The templates of these sorts of MachinePool.
    pub machine_pool_class: Option<PatchSelectorMatchClass>,
}

/// Worker classes, picked by name.
#[api]
pub struct PatchSelectorMatchClass {
    /// Their names, each with an optional `*` at the start or the end.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub names: Vec<String>,
}

/// One operation of a JSON patch.
#[api]
pub struct JSONPatch {
    /// What is done.
    pub op: JSONPatchOperation,
    /// Where it is done, as a JSON pointer below `/spec/`.
    #[garde(length(chars, min = 1, max = 512))]
    pub path: String,
    /// A fixed value to add or replace with; not together with `valueFrom`.
    pub value: Option<Json>,
    /// A value computed for each cluster; not together with `value`.
    pub value_from: Option<JSONPatchValue>,
}

/// The source of a computed value. Exactly one field is set.
#[api]
pub struct JSONPatchValue {
    /// A variable or a part of one, like `network.cidr` or `builtin.cluster.name`.
    #[garde(length(chars, min = 1, max = 256))]
    pub variable: Option<String>,
    /// A Go template over the variables that yields YAML or JSON.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub template: Option<String>,
}

/// The handlers of a runtime extension that patches a class.
#[api]
pub struct ExternalPatchDefinition {
    /// The handler that computes the patches.
    #[garde(length(chars, min = 1, max = 512))]
    pub generate_patches_extension: Option<String>,
    /// The handler that checks the patched templates.
    #[garde(length(chars, min = 1, max = 512))]
    pub validate_topology_extension: Option<String>,
    /// The handler that lists the variables it needs.
    #[garde(length(chars, min = 1, max = 512))]
    pub discover_variables_extension: Option<String>,
    /// Passed with each call, on top of the settings of the ExtensionConfig.
    pub settings: BTreeMap<String, String>,
}

open_enum! {
    /// The operations of JSON Patch that a class may use.
    pub enum JSONPatchOperation {
        /// Sets a field, or inserts into a list.
        Add = "add",
        /// Changes a value that must be there.
        Replace = "replace",
        /// Deletes a value that must be there.
        Remove = "remove",
    }
}
