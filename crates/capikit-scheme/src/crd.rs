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

use capikit_codec::ext::{CrdVersion, DefinitionExt};
use capikit_machinery::numbers::whole_numbers;
use capikit_meta::kind::Definition;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    CustomResourceDefinition, JSONSchemaProps, ValidationRule,
};
use serde_json::{Value, json};

pub use self::{
    error::Error,
    options::{Options, Versions, Webhook},
};
use crate::{
    size,
    table::{KindInfo, Scheme, VersionInfo},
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
    /// Generates a CRD for each chosen kind that has one of the chosen versions.
    ///
    /// The stored version is the one marked with [`Definition::stored`]. If the CRD has none, it is the hub, and if the
    /// hub is not served, the newest version that is.
    ///
    /// # Errors
    ///
    /// The options name a kind or version that there is not, or leave a named kind with nothing to serve. Or a
    /// kind marks several versions as stored.
    pub fn crds(&self, options: &Options) -> Result<Generated, Error> {
        let mut generated = Generated::default();
        let mut unconverted = Vec::new();
        for kind in options.chosen_kinds(self)? {
            let options = &options.for_kind(kind);
            let versions: Vec<_> = kind.versions().filter(|version| options.includes(kind, version)).collect();
            let Some(stored) = stored(kind, &versions, options)? else {
                if options.kinds.is_empty() && versions.is_empty() {
                    continue;
                }
                return Err(Error::NothingServed(kind.name()));
            };
            if versions.len() > 1 && options.webhook.is_none() {
                unconverted.push(kind.name());
            }
            generated.crds.push(with_clusterctl_labels(crd(&versions, stored, options)?, kind));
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

/// The version to store, among those that a CRD includes. `None` if the CRD would serve no version.
fn stored<'a>(
    kind: &KindInfo,
    versions: &[&'a VersionInfo],
    options: &Options,
) -> Result<Option<&'a Definition>, Error> {
    let served = || versions.iter().filter(|version| options.serves(version)).map(|version| version.definition());
    let Some(newest) = served().next_back() else { return Ok(None) };
    let mut marked = versions.iter().map(|version| version.definition()).filter(|own| own.is_marked_as_stored());
    match (marked.next(), marked.next()) {
        (Some(_), Some(_)) => Err(Error::SeveralStored(kind.name())),
        (marked, _) => Ok(marked.or_else(|| served().find(|own| *own == kind.hub())).or(Some(newest))),
    }
}

/// The CRD of some versions of one kind, which come oldest first.
fn crd(versions: &[&VersionInfo], stored: &Definition, options: &Options) -> Result<CustomResourceDefinition, Error> {
    let (mut entries, mut is_older) = (Vec::new(), true);
    for info in versions {
        let (definition, served) = (info.definition(), options.serves(info));
        let storage = definition == stored;
        is_older &= !storage;
        let superseded = is_older || !served && !storage;
        entries.push(CrdVersion { definition, schema: schema(info, options)?, served, storage, superseded });
    }
    let mut crd = stored.crd(entries, options.contract.as_deref());
    crd.spec.conversion = options.webhook.as_ref().filter(|_| versions.len() > 1).map(Webhook::conversion);
    if options.controller_gen_layout {
        crd.spec.versions.sort_by(|a, b| a.name.cmp(&b.name));
        for version in crd.spec.versions.iter_mut().filter(|version| version.additional_printer_columns.is_some()) {
            version.subresources.get_or_insert_default();
        }
    }
    Ok(crd)
}

/// Adds the labels that `clusterctl init` leaves on upstream's CRDs. `clusterctl move` sees no kind without the first.
fn with_clusterctl_labels(mut crd: CustomResourceDefinition, kind: &KindInfo) -> CustomResourceDefinition {
    if let Some(provider) = kind.provider {
        let labels = [("clusterctl.cluster.x-k8s.io", ""), (capikit_v1beta2::labels::PROVIDER, provider)];
        crd.metadata.labels.get_or_insert_default().extend(labels.map(|(key, value)| (key.into(), value.into())));
    }
    crd
}

/// The CRD in a group that a kind has left, for the time until its objects have moved. It has no clusterctl labels,
/// because it refuses the objects that `clusterctl move` would create in the target cluster.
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

fn schema(info: &VersionInfo, options: &Options) -> Result<JSONSchemaProps, Error> {
    let node = (info.node)().published();
    let mut schema = Value::from(if options.descriptions { node } else { node.undescribed() });
    if let Some(max) = options.max_description {
        shorten::descriptions(&mut schema, max);
    }
    Ok(serde_json::from_value(schema)?)
}
