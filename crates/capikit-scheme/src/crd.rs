//! CustomResourceDefinitions, generated from the Rust types.
//!
//! ```
//! use capikit::scheme::{Scheme, crd::{Options, Versions, Webhook}};
//!
//! let options = Options::default()
//!     .kinds(["Machine"])
//!     .versions(Versions::All)
//!     .webhook(Webhook::service("capi-system", "capikit"));
//! let generated = Scheme::cluster_api().crds(&options)?;
//!
//! assert_eq!(generated.crds[0].metadata.name.as_deref(), Some("machines.cluster.x-k8s.io"));
//! assert!(generated.warnings.is_empty());
//! # Ok::<(), capikit::scheme::crd::Error>(())
//! ```

mod error;
mod options;
mod shorten;

use std::collections::BTreeMap;

use capikit_codec::ext::DefinitionExt;
use capikit_machinery::numbers::whole_numbers;
use capikit_meta::kind::Definition;
use k8s_openapi::{
    apiextensions_apiserver::pkg::apis::apiextensions::v1::{
        CustomResourceDefinition, CustomResourceDefinitionNames, CustomResourceDefinitionSpec,
        CustomResourceDefinitionVersion, CustomResourceSubresources, CustomResourceValidation, ValidationRule,
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde_json::{Value, json};

pub use self::{
    error::Error,
    options::{Options, Versions, Webhook},
};
use crate::{
    size,
    table::{Scheme, VersionInfo},
};

/// The result of [`Scheme::crds`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// One for each kind, in the scheme's order.
    pub crds: Vec<CustomResourceDefinition>,
    /// Reasons not to install them as they are.
    pub warnings: Vec<Warning>,
}

/// A danger in generated CRDs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// These kinds have several versions, and nothing converts between them.
    #[error(
        "several versions without a conversion webhook LOSE DATA: the API server only relabels an object, \
         and then prunes every field that the other version lacks. This concerns {}",
        .0.join(", ")
    )]
    NoWebhook(Vec<&'static str>),
    /// A CRD is beyond [`size::Limit::ClientSideApply`].
    #[error(
        "{name} has {bytes} bytes, too large for client-side apply, which copies it into an annotation of at most \
         256 KiB. Use `kubectl apply --server-side` or `kubectl create`, or shrink it with --max-description, \
         --no-descriptions or fewer --versions"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The name of the CRD.
        name: String,
        /// Its size.
        bytes: usize,
    },
}

impl Scheme {
    /// Generates a CRD for each chosen kind that has one of the chosen versions. The newest served one is stored.
    ///
    /// # Errors
    ///
    /// The options name a kind or version that there is not, or leave a named kind with nothing to serve.
    pub fn crds(&self, options: &Options) -> Result<Generated, Error> {
        let mut generated = Generated::default();
        let mut unconverted = Vec::new();
        for kind in options.chosen_kinds(self)? {
            let options = &options.for_kind(kind);
            let versions: Vec<_> = kind.versions().filter(|version| options.includes(kind, version)).collect();
            let Some(stored) = versions.iter().rfind(|version| options.serves(version)) else {
                if options.kinds.is_empty() && versions.is_empty() {
                    continue;
                }
                return Err(Error::NothingServed(kind.name()));
            };
            if versions.len() > 1 && options.webhook.is_none() {
                unconverted.push(kind.name());
            }
            generated.crds.push(crd(&versions, stored.definition(), options)?);
            if let Some(old) = kind.retired().filter(|_| options.retired) {
                generated.crds.push(retired(old, kind.hub(), options)?);
            }
        }
        generated.warnings.extend((!unconverted.is_empty()).then_some(Warning::NoWebhook(unconverted)));
        generated.warnings.extend(generated.crds.iter().filter_map(too_large));
        Ok(generated)
    }
}

/// A CRD as the API server would print it. k8s-openapi alone writes the limit `7` as `7.0`.
pub fn to_value(crd: &CustomResourceDefinition) -> Value {
    let mut value = json!(crd);
    whole_numbers(&mut value);
    value
}

fn too_large(crd: &CustomResourceDefinition) -> Option<Warning> {
    let bytes = size::beyond_client_side_apply(&to_value(crd))?;
    Some(Warning::TooLarge { name: crd.metadata.name.clone()?, bytes })
}

/// The CRD of some versions of one kind, oldest first.
fn crd(versions: &[&VersionInfo], stored: &Definition, options: &Options) -> Result<CustomResourceDefinition, Error> {
    // Cluster API reads these labels to learn at which version to refer to a provider's kind.
    let served =
        versions.iter().filter(|version| options.serves(version)).map(|version| version.definition().version());
    let served: Vec<_> = served.collect();
    let own =
        served.iter().filter(|_| stored.kind.starts_with("Kubeadm")).map(|&version| (version, version.to_owned()));
    let contracts = own.chain(options.contract.as_deref().map(|contract| (contract, served.join("_"))));
    let labels =
        BTreeMap::from_iter(contracts.map(|(contract, versions)| (format!("cluster.x-k8s.io/{contract}"), versions)));

    let versions = versions.iter().map(|info| version(info, info.definition() == stored, options));
    let versions: Vec<_> = versions.collect::<Result<_, _>>()?;
    Ok(CustomResourceDefinition {
        metadata: ObjectMeta {
            name: Some(format!("{}.{}", stored.plural, stored.group())),
            labels: Some(labels).filter(|labels| !labels.is_empty()),
            ..ObjectMeta::default()
        },
        spec: CustomResourceDefinitionSpec {
            group: stored.group().into(),
            names: CustomResourceDefinitionNames {
                categories: some(stored.categories.iter().map(|&name| name.into())),
                kind: stored.kind.into(),
                list_kind: Some(format!("{}List", stored.kind)),
                plural: stored.plural.into(),
                short_names: some(stored.short_names.iter().map(|&name| name.into())),
                singular: Some(stored.kind.to_lowercase()),
            },
            scope: if stored.namespaced { "Namespaced" } else { "Cluster" }.into(),
            conversion: options.webhook.as_ref().filter(|_| versions.len() > 1).map(Webhook::conversion),
            versions,
            preserve_unknown_fields: None,
        },
        status: None,
    })
}

/// The CRD in a group that a kind has left, for the time until its objects have moved.
fn retired(old: &VersionInfo, new: &Definition, options: &Options) -> Result<CustomResourceDefinition, Error> {
    let message = format!("{} has moved to {}; create it there, after `capikit convert`", new.kind, new.api_version);
    let refuse_creation = ValidationRule {
        rule: "oldSelf.hasValue()".into(),
        optional_old_self: Some(true),
        message: Some(message.clone()),
        ..ValidationRule::default()
    };
    // Its one version must be served, whatever goes for the version of that name in the new group.
    let mut crd = crd(&[old], old.definition(), &options.clone().unserved(None::<String>))?;
    // In kubectl, the abbreviation should mean the new kind alone.
    crd.spec.names.short_names = None;
    for version in &mut crd.spec.versions {
        (version.deprecated, version.deprecation_warning) = (Some(true), Some(message.clone()));
        if let Some(schema) = version.schema.as_mut().and_then(|schema| schema.open_api_v3_schema.as_mut()) {
            schema.x_kubernetes_validations = Some(vec![refuse_creation.clone()]);
        }
    }
    Ok(crd)
}

fn version(info: &VersionInfo, storage: bool, options: &Options) -> Result<CustomResourceDefinitionVersion, Error> {
    let definition = info.definition();
    let node = (info.node)().published();
    let mut schema = Value::from(if options.descriptions { node } else { node.undescribed() });
    if let Some(max) = options.max_description {
        shorten::descriptions(&mut schema, max);
    }
    let subresources = definition.subresources(schema["properties"].get("status").is_some());
    Ok(CustomResourceDefinitionVersion {
        name: definition.version().into(),
        served: options.serves(info),
        storage,
        deprecated: (!storage).then_some(true),
        additional_printer_columns: some(definition.columns.iter().map(Into::into)),
        schema: Some(CustomResourceValidation { open_api_v3_schema: Some(serde_json::from_value(schema)?) }),
        subresources: (subresources != CustomResourceSubresources::default()).then_some(subresources),
        ..CustomResourceDefinitionVersion::default()
    })
}

fn some<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty())
}
