//! The hooks that the external patch of a ClusterClass names.

use capikit_meta::{Base64, Json, api};
use capikit_v1beta2::cluster::ClusterClassVariable;

use super::{
    CommonResponse, PatchType,
    declare::{confidential, request, response},
};

request! {
    /// Asks for patches to the templates of one Cluster. [`templates`](Self::templates) gives them for editing.
    pub struct GeneratePatchesRequest {
        /// The Cluster's values of the variables that this patch defines, and `builtin`.
        pub variables: Vec<Variable>,
        /// Each template, once for each use of it, with what earlier patches did to it.
        pub items: Vec<TemplateItem>,
    }
    Hook(GeneratePatches) -> GeneratePatchesResponse;
    Debug(items);

    /// Asks whether the templates of one Cluster are acceptable after all patches. A failure refuses them.
    pub struct ValidateTopologyRequest {
        /// The Cluster's values of the variables that this patch defines, and `builtin`.
        pub variables: Vec<Variable>,
        /// Each template, once for each use of it.
        pub items: Vec<TemplateItem>,
    }
    Hook(ValidateTopology) -> CommonResponse;
    Debug(items);

    /// Asks which variables a patch takes, each time that its class is reconciled.
    pub struct DiscoverVariablesRequest {}
    Hook(DiscoverVariables) -> DiscoverVariablesResponse;
    Debug();
}

response! {
    /// The patches to a Cluster's templates. [`from_edits`](Self::from_edits) computes them.
    pub struct GeneratePatchesResponse {
        /// The patches, in the order in which they are applied.
        pub items: Vec<GeneratePatchesResponseItem>,
    }

    /// The variables that a patch takes. [`of`](Self::of) derives them from a struct.
    pub struct DiscoverVariablesResponse {
        /// Their definitions, which join those of the class.
        pub variables: Vec<ClusterClassVariable>,
    }
}

confidential! {
    /// One use of a template, as it is sent.
    pub struct TemplateItem {
        /// What a patch to this item names. It is empty in a [`ValidateTopologyRequest`].
        pub uid: String,
        /// Where the object that is made from the template is referred to.
        pub holder_reference: HolderReference,
        /// The template.
        pub object: Json,
        /// The overrides for this use, and the part of `builtin` that is about its control plane or worker.
        pub variables: Vec<Variable>,
    }
    Debug(uid, holder_reference);

    /// The patch to one template.
    pub struct GeneratePatchesResponseItem {
        /// The [`TemplateItem::uid`] of the template.
        pub uid: String,
        /// The format of the patch.
        pub patch_type: PatchType,
        /// Its JSON text.
        pub patch: Base64,
    }
    Debug(uid, patch_type);

    /// The value of one variable.
    pub struct Variable {
        /// The name of the variable.
        pub name: String,
        /// Its value.
        pub value: Json,
    }
    Debug(name);
}

/// The field of an object that refers to what is made from a template.
#[api]
pub struct HolderReference {
    /// The `apiVersion` of the object.
    pub api_version: String,
    /// Its kind, such as `Cluster` or `MachineDeployment`.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// The field, such as `spec.template.spec.infrastructureRef`.
    pub field_path: String,
}
