//! Lets the renderer call a handler: turns its requests into those of the hooks, and the responses back.

use std::{collections::BTreeMap, time::Duration};

use capikit_render::{Extension, ExtensionError, Holder, Patch, TemplatePatch, TopologyRequest};
use capikit_v1beta2::cluster::ClusterClassVariable;
use serde_json::{Map, Value};

use super::{CallError, Client};
use crate::{
    hook::{Hook, handler_path},
    v1alpha1::{
        DiscoverVariablesRequest, GeneratePatchesRequest, GeneratePatchesResponseItem, HolderReference, PatchType,
        TemplateItem, ValidateTopologyRequest, Variable,
    },
};

/// How long the renderer waits beyond the client's timeout, so that the call normally ends itself.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct RendererExtension {
    pub(super) client: Client,
    pub(super) handler: String,
}

impl RendererExtension {
    fn call<H: Hook>(&self, request: H) -> Result<H::Response, ExtensionError> {
        let (client, handler, path) = (self.client.clone(), self.handler.clone(), handler_path(H::NAME, &self.handler));
        let call = async move { client.call(&handler, request).await };
        let result = match self.client.background.wait_for(call, self.client.timeout + GRACE) {
            Ok(result) => result.unwrap_or_else(|| Err(self.client.late(&path))),
            Err(error) => Err(CallError::no_response(self.client.place(&path), format!("no thread starts: {error}"))),
        };
        result.map_err(|error| ExtensionError::new(error.to_string()))
    }
}

impl Extension for RendererExtension {
    fn generate_patches(&self, request: &TopologyRequest) -> Result<Vec<TemplatePatch>, ExtensionError> {
        let (settings, variables, items) = (request.settings.clone(), variables(&request.variables), items(request));
        let response = self.call(GeneratePatchesRequest { settings, variables, items, ..Default::default() })?;
        response.items.into_iter().map(template_patch).collect()
    }

    fn validate_topology(&self, request: &TopologyRequest) -> Result<(), ExtensionError> {
        let (settings, variables) = (request.settings.clone(), variables(&request.variables));
        let items = items(request).into_iter().map(|item| TemplateItem { uid: String::new(), ..item }).collect();
        self.call(ValidateTopologyRequest { settings, variables, items, ..Default::default() }).map(drop)
    }

    fn discover_variables(
        &self,
        settings: &BTreeMap<String, String>,
    ) -> Result<Vec<ClusterClassVariable>, ExtensionError> {
        Ok(self.call(DiscoverVariablesRequest { settings: settings.clone(), ..Default::default() })?.variables)
    }
}

fn variables(values: &Map<String, Value>) -> Vec<Variable> {
    values.iter().map(|(name, value)| Variable { name: name.clone(), value: value.clone().into() }).collect()
}

fn items(request: &TopologyRequest) -> Vec<TemplateItem> {
    let item = |item: &capikit_render::TemplateItem| {
        let Holder { api_version, kind, namespace, name, field_path, .. } = item.holder.clone();
        TemplateItem {
            uid: item.uid.clone(),
            holder_reference: HolderReference { api_version, kind, namespace, name, field_path },
            object: item.object.clone().into(),
            variables: variables(&item.variables),
        }
    };
    request.items.iter().map(item).collect()
}

fn template_patch(item: GeneratePatchesResponseItem) -> Result<TemplatePatch, ExtensionError> {
    let json = serde_json::from_slice(&item.patch.0).map_err(|_| ExtensionError::new("one of its patches is not JSON"));
    let patch = match item.patch_type {
        PatchType::JsonPatch => Patch::Json(json?),
        // The controller takes an empty merge patch for no change.
        PatchType::JsonMergePatch if item.patch.0.is_empty() => Patch::Merge(Map::new().into()),
        PatchType::JsonMergePatch => Patch::Merge(json?),
        PatchType::Other(_) => return Err(ExtensionError::new("a patchType is neither JSONPatch nor JSONMergePatch")),
    };
    Ok(TemplatePatch::new(item.uid, patch))
}
