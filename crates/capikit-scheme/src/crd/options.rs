//! The options of CRD generation: which kinds and versions to include, and which conversion webhook to call.

use std::collections::BTreeSet;

use capikit_codec::ext::DefinitionExt;
use k8s_openapi::{
    ByteString,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::{
        CustomResourceConversion, ServiceReference, WebhookClientConfig, WebhookConversion,
    },
};

use super::error::Error;
use crate::table::{KindInfo, Scheme, VersionInfo};

/// What goes into generated CRDs. The default is every kind at its hub version alone, with descriptions.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) kinds: Vec<String>,
    versions: Versions,
    unserved: Vec<String>,
    pub(super) descriptions: bool,
    pub(super) max_description: Option<usize>,
    pub(super) retired: bool,
    pub(super) contract: Option<String>,
    pub(super) controller_gen_layout: bool,
    pub(super) webhook: Option<Webhook>,
}

/// Which versions of each kind a CRD has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Versions {
    /// The hub, which needs no webhook.
    #[default]
    Hub,
    /// Every one.
    All,
    /// Those with these names.
    Only(Vec<String>),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kinds: Vec::new(),
            versions: Versions::Hub,
            unserved: Vec::new(),
            descriptions: true,
            max_description: None,
            retired: false,
            contract: None,
            controller_gen_layout: false,
            webhook: None,
        }
    }
}

impl Options {
    /// Only these kinds, each named by its kind, plural or short name in any case. None means all.
    pub fn kinds(self, kinds: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { kinds: kinds.into_iter().map(Into::into).collect(), ..self }
    }

    /// The versions to include.
    pub fn versions(self, versions: Versions) -> Self {
        Self { versions, ..self }
    }

    /// Versions to include without serving them, which the server needs while `managedFields` still name them.
    pub fn unserved(self, versions: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { unserved: versions.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether schemas have the descriptions that `kubectl explain` shows.
    pub fn descriptions(self, descriptions: bool) -> Self {
        Self { descriptions, ..self }
    }

    /// Shortens each description to at most this many bytes: after a sentence if one fits, and otherwise after a word.
    pub fn max_description(self, bytes: usize) -> Self {
        Self { max_description: Some(bytes), ..self }
    }

    /// Whether to add the CRDs of groups that a kind has left. They refuse new objects, and serve the existing ones.
    pub fn retired(self, retired: bool) -> Self {
        Self { retired, ..self }
    }

    /// For a provider's kinds: labels each CRD as meeting a contract of Cluster API, like `v1beta2`, at every version
    /// that it serves. Where versions meet different contracts, each names its own with
    /// [`Definition::contracts`](capikit_meta::kind::Definition::contracts).
    pub fn contract(self, contract: impl Into<String>) -> Self {
        Self { contract: Some(contract.into()), ..self }
    }

    /// Whether to lay CRDs out as controller-gen does, so that they compare equal to those of a Go provider.
    ///
    /// Versions are then in alphabetical order, which puts `v1` before `v1beta1`, and a version that has columns but no
    /// subresource says `subresources: {}`. Neither changes what the API server does.
    pub fn controller_gen_layout(self, controller_gen_layout: bool) -> Self {
        Self { controller_gen_layout, ..self }
    }

    /// The webhook that converts between versions.
    pub fn webhook(self, webhook: Webhook) -> Self {
        Self { webhook: Some(webhook), ..self }
    }

    /// The kinds that were asked for, after checking every name in the options.
    pub(super) fn chosen_kinds<'a>(&self, scheme: &'a Scheme) -> Result<Vec<&'a KindInfo>, Error> {
        let is_called = |kind: &KindInfo, name: &str| {
            let hub = kind.hub();
            [hub.kind, hub.plural].iter().chain(hub.short_names).any(|own| own.eq_ignore_ascii_case(name))
        };
        let all = || scheme.kinds().iter();
        if let Some(name) = self.kinds.iter().find(|name| !all().any(|kind| is_called(kind, name))) {
            return Err(Error::UnknownKind { name: name.clone(), available: all().map(KindInfo::name).collect() });
        }
        let is_chosen = |kind: &&KindInfo| self.kinds.is_empty() || self.kinds.iter().any(|name| is_called(kind, name));
        let chosen: Vec<_> = all().filter(is_chosen).collect();

        let available: BTreeSet<_> = chosen.iter().flat_map(|kind| kind.versions().map(name)).collect();
        let listed = if let Versions::Only(listed) = &self.versions { listed.as_slice() } else { &[] };
        if let Some(name) = listed.iter().chain(&self.unserved).find(|name| !available.contains(name.as_str())) {
            return Err(Error::UnknownVersion { name: name.clone(), available: available.into_iter().collect() });
        }
        Ok(chosen)
    }

    /// The options as they apply to one kind: one that has a single version includes and serves it in any case.
    pub(super) fn for_kind(&self, kind: &KindInfo) -> Self {
        if kind.has_one_version() {
            Self { versions: Versions::All, unserved: Vec::new(), ..self.clone() }
        } else {
            self.clone()
        }
    }

    pub(super) fn includes(&self, kind: &KindInfo, version: &VersionInfo) -> bool {
        let is_listed = match &self.versions {
            Versions::Hub => version.definition() == kind.hub(),
            Versions::All => true,
            Versions::Only(listed) => listed.iter().any(|listed| listed == name(version)),
        };
        is_listed || self.lists_as_unserved(version)
    }

    pub(super) fn serves(&self, version: &VersionInfo) -> bool {
        version.definition().is_served() && !self.lists_as_unserved(version)
    }

    fn lists_as_unserved(&self, version: &VersionInfo) -> bool {
        self.unserved.iter().any(|unserved| unserved == name(version))
    }
}

fn name(version: &VersionInfo) -> &'static str {
    version.definition().version()
}

/// Where the API server finds the conversion webhook.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Webhook(WebhookClientConfig);

impl Webhook {
    /// Behind a Service, at port 443 and the path `/convert`.
    pub fn service(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self::service_at(namespace, name, 443, "/convert")
    }

    /// Behind a Service, at any port and path.
    pub fn service_at(
        namespace: impl Into<String>,
        name: impl Into<String>,
        port: u16,
        path: impl Into<String>,
    ) -> Self {
        let (namespace, name, port, path) = (namespace.into(), name.into(), Some(port.into()), Some(path.into()));
        Self(WebhookClientConfig {
            service: Some(ServiceReference { namespace, name, port, path }),
            ..Default::default()
        })
    }

    /// At a URL.
    ///
    /// # Errors
    ///
    /// It is not an HTTPS URL.
    pub fn url(url: impl Into<String>) -> Result<Self, Error> {
        match url.into() {
            url if url.starts_with("https://") => {
                Ok(Self(WebhookClientConfig { url: Some(url), ..Default::default() }))
            }
            url => Err(Error::InsecureUrl(url)),
        }
    }

    /// The authorities, in PEM, that may have signed the webhook's certificate.
    pub fn ca_bundle(self, pem: impl Into<Vec<u8>>) -> Self {
        Self(WebhookClientConfig { ca_bundle: Some(ByteString(pem.into())), ..self.0 })
    }

    /// The same server, at another path than that of conversion.
    #[doc(hidden)]
    pub fn client_config_at(&self, path: &str) -> WebhookClientConfig {
        let WebhookClientConfig { ca_bundle, service, url } = self.0.clone();
        let moved = |old: &str| format!("{}{path}", old.trim_end_matches('/').trim_end_matches("/convert"));
        let service = service.map(|old| ServiceReference { path: old.path.as_deref().map(moved), ..old });
        WebhookClientConfig { ca_bundle, service, url: url.as_deref().map(moved) }
    }

    pub(super) fn conversion(&self) -> CustomResourceConversion {
        let webhook =
            WebhookConversion { client_config: Some(self.0.clone()), conversion_review_versions: vec!["v1".into()] };
        CustomResourceConversion { strategy: "Webhook".into(), webhook: Some(webhook) }
    }
}
