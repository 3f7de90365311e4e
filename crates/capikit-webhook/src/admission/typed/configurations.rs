//! The objects that make an API server call the admission functions.

use k8s_openapi::{
    ByteString,
    api::admissionregistration::v1::{
        MutatingWebhook, MutatingWebhookConfiguration, RuleWithOperations, ServiceReference, ValidatingWebhook,
        ValidatingWebhookConfiguration, WebhookClientConfig,
    },
};
use kube::core::{ApiResource, ObjectMeta};

use super::{
    Webhooks,
    handler::{Handler, Phase},
};

/// The result of [`Webhooks::configurations`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Configurations {
    /// Has a webhook for each function that defaults.
    pub mutating: MutatingWebhookConfiguration,
    /// Has a webhook for each function that validates.
    pub validating: ValidatingWebhookConfiguration,
}

/// Where the API server finds the server. Each function has a path of its own there.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Address(WebhookClientConfig);

/// A URL that an API server would not call. The message does not quote it, since it may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the URL of a webhook starts with `https://` and a host, and has no user, query or fragment")]
#[non_exhaustive]
pub struct UrlError;

impl Address {
    /// Behind a Service, at port 443.
    pub fn service(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self::service_at(namespace, name, 443)
    }

    /// Behind a Service, at any port.
    pub fn service_at(namespace: impl Into<String>, name: impl Into<String>, port: u16) -> Self {
        let (namespace, name, port) = (namespace.into(), name.into(), Some(port.into()));
        let service = ServiceReference { namespace, name, port, path: None };
        Self(WebhookClientConfig { service: Some(service), ..Default::default() })
    }

    /// Below a URL, such as `https://127.0.0.1:9443`.
    ///
    /// # Errors
    ///
    /// It is not an HTTPS URL, or it has a user, a query or a fragment.
    pub fn url(url: impl Into<String>) -> Result<Self, UrlError> {
        let url = url.into();
        let host = url.strip_prefix("https://").and_then(|rest| rest.split('/').next()).unwrap_or_default();
        if host.is_empty() || host.contains('@') || url.contains(['?', '#']) {
            return Err(UrlError);
        }
        Ok(Self(WebhookClientConfig { url: Some(url.trim_end_matches('/').into()), ..Default::default() }))
    }

    /// The authorities, in PEM, that may have signed the server's certificate.
    pub fn ca_bundle(self, pem: impl Into<Vec<u8>>) -> Self {
        Self(WebhookClientConfig { ca_bundle: Some(ByteString(pem.into())), ..self.0 })
    }

    fn with_path(&self, path: &str) -> WebhookClientConfig {
        let WebhookClientConfig { ca_bundle, service, url } = self.0.clone();
        let service = service.map(|service| ServiceReference { path: Some(path.into()), ..service });
        WebhookClientConfig { ca_bundle, service, url: url.map(|url| url + path) }
    }
}

/// The two types of webhook have these fields in common, and no trait.
macro_rules! webhook {
    ($type:ident, $handler:expr, $address:expr) => {
        $type {
            name: name_of($handler),
            client_config: $address.with_path(&$handler.path()),
            rules: Some(vec![rule_of($handler)]),
            admission_review_versions: vec!["v1".into()],
            failure_policy: Some("Fail".into()),
            match_policy: Some("Equivalent".into()),
            side_effects: "None".into(),
            ..Default::default()
        }
    };
}

impl Webhooks {
    /// The two configurations, both with this name. While the server does not answer, they refuse what they match.
    pub fn configurations(&self, name: impl Into<String>, address: &Address) -> Configurations {
        let metadata = ObjectMeta { name: Some(name.into()), ..ObjectMeta::default() };
        let (mut mutating, mut validating) = (Vec::new(), Vec::new());
        for handler in &self.handlers {
            match handler.phase {
                Phase::Mutate => mutating.push(webhook!(MutatingWebhook, handler, address)),
                Phase::Validate | Phase::ValidateDelete => {
                    validating.push(webhook!(ValidatingWebhook, handler, address));
                }
            }
        }
        Configurations {
            mutating: MutatingWebhookConfiguration { metadata: metadata.clone(), webhooks: Some(mutating) },
            validating: ValidatingWebhookConfiguration { metadata, webhooks: Some(validating) },
        }
    }
}

fn name_of(Handler { phase, resource, .. }: &Handler) -> String {
    let ApiResource { group, version, plural, .. } = resource;
    // The core group has no name.
    format!("{}.{version}.{plural}.{group}", phase.name()).trim_end_matches('.').into()
}

fn rule_of(Handler { phase, resource, .. }: &Handler) -> RuleWithOperations {
    RuleWithOperations {
        api_groups: Some(vec![resource.group.clone()]),
        api_versions: Some(vec![resource.version.clone()]),
        resources: Some(vec![resource.plural.clone()]),
        operations: Some(phase.operations().iter().map(|operation| format!("{operation:?}").to_uppercase()).collect()),
        scope: None,
    }
}
