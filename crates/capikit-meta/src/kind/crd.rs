//! Builds a CustomResourceDefinition from the [`Definition`]s and the schemas of a kind's versions.

use std::collections::BTreeMap;

use capikit_codec::ext::{CrdVersion, DefinitionExt};
use k8s_openapi::{
    apiextensions_apiserver::pkg::apis::apiextensions::v1::{
        CustomResourceDefinition, CustomResourceDefinitionNames, CustomResourceDefinitionSpec,
        CustomResourceDefinitionVersion, CustomResourceSubresourceScale, CustomResourceSubresourceStatus,
        CustomResourceSubresources, CustomResourceValidation, SelectableField,
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde_json::json;

use super::definition::{Definition, Deprecation};

#[doc(hidden)]
impl DefinitionExt for Definition {
    fn is_scalable(&self) -> bool {
        self.scale.is_some()
    }

    fn is_served(&self) -> bool {
        self.per_version.served
    }

    fn is_marked_as_stored(&self) -> bool {
        self.per_version.stored
    }

    fn crd(&self, versions: Vec<CrdVersion<'_, Self>>, shared_contract: Option<&str>) -> CustomResourceDefinition {
        let definitions = || versions.iter().map(|version| version.definition);
        let owned = |&(key, value): &(&str, &str)| (key.to_owned(), value.to_owned());
        let labels = definitions().flat_map(|definition| definition.labels).map(owned);
        CustomResourceDefinition {
            metadata: ObjectMeta {
                name: Some(format!("{}.{}", self.plural, self.group())),
                labels: unless_empty(labels.chain(contract_labels(&versions, shared_contract))),
                annotations: unless_empty(definitions().flat_map(|definition| definition.annotations).map(owned)),
                ..ObjectMeta::default()
            },
            spec: CustomResourceDefinitionSpec {
                group: self.group().into(),
                names: CustomResourceDefinitionNames {
                    categories: unless_empty(self.categories.iter().map(|&name| name.to_owned())),
                    kind: self.kind.into(),
                    list_kind: Some(format!("{}List", self.kind)),
                    plural: self.plural.into(),
                    short_names: unless_empty(self.short_names.iter().map(|&name| name.to_owned())),
                    singular: Some(self.singular.map_or_else(|| self.kind.to_lowercase(), str::to_owned)),
                },
                scope: if self.namespaced { "Namespaced" } else { "Cluster" }.into(),
                versions: versions.into_iter().map(version_entry).collect(),
                ..CustomResourceDefinitionSpec::default()
            },
            status: None,
        }
    }
}

/// The labels from which Cluster API learns at which version to refer to a provider's kind.
fn contract_labels(
    versions: &[CrdVersion<'_, Definition>],
    shared_contract: Option<&str>,
) -> impl Iterator<Item = (String, String)> {
    let mut versions_by_contract = BTreeMap::<&str, Vec<&str>>::new();
    for CrdVersion { definition, .. } in versions.iter().filter(|version| version.served) {
        for contract in definition.per_version.contracts.iter().copied().chain(shared_contract) {
            versions_by_contract.entry(contract).or_default().push(definition.version());
        }
    }
    versions_by_contract.into_iter().map(|(contract, mut names)| {
        names.dedup();
        (format!("cluster.x-k8s.io/{contract}"), names.join("_"))
    })
}

/// One item of `spec.versions`.
fn version_entry(version: CrdVersion<'_, Definition>) -> CustomResourceDefinitionVersion {
    let CrdVersion { definition, schema, served, storage, superseded } = version;
    let (deprecated, warning) = match definition.per_version.deprecation {
        Deprecation::IfSuperseded => (superseded, None),
        Deprecation::Never => (false, None),
        Deprecation::Always { warning } => (true, warning),
    };
    let has_status = schema.properties.as_ref().is_some_and(|fields| fields.contains_key("status"));
    let selectable = definition.per_version.selectable_fields.iter();
    CustomResourceDefinitionVersion {
        name: definition.version().into(),
        served,
        storage,
        deprecated: deprecated.then_some(true),
        deprecation_warning: warning.map(str::to_owned),
        additional_printer_columns: unless_empty(definition.columns.iter().map(Into::into)),
        selectable_fields: unless_empty(selectable.map(|&path| SelectableField { json_path: path.into() })),
        schema: Some(CustomResourceValidation { open_api_v3_schema: Some(schema) }),
        subresources: subresources(definition, has_status),
    }
}

fn subresources(definition: &Definition, has_status: bool) -> Option<CustomResourceSubresources> {
    let scale = definition.scale.map(|scale| CustomResourceSubresourceScale {
        spec_replicas_path: scale.spec_replicas.into(),
        status_replicas_path: scale.status_replicas.into(),
        label_selector_path: scale.selector.map(str::to_owned),
    });
    let status = definition.serves_status.unwrap_or(has_status).then(|| CustomResourceSubresourceStatus(json!({})));
    (scale.is_some() || status.is_some()).then_some(CustomResourceSubresources { scale, status })
}

/// Collects the items, or gives `None` if there are none, because a CRD leaves out an empty list or map.
fn unless_empty<T, C: FromIterator<T>>(items: impl Iterator<Item = T>) -> Option<C> {
    let mut items = items.peekable();
    items.peek().is_some().then(|| items.collect())
}
