//! The objects that make an API server call the admission functions.

use capikit_scheme::crd::Webhook;
use k8s_openapi::api::admissionregistration::v1::{
    MutatingWebhook, MutatingWebhookConfiguration, RuleWithOperations, ServiceReference, ValidatingWebhook,
    ValidatingWebhookConfiguration, WebhookClientConfig,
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

/// The two types of webhook have these fields in common, and no trait.
macro_rules! webhook {
    ($type:ident, $handler:expr, $address:expr) => {
        $type {
            name: name_of($handler),
            client_config: client_config($address, &$handler.path()),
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
    ///
    /// The address is the one that CRDs take for conversion. Each function's own path replaces the `/convert` at its
    /// end, or follows its path if that ends otherwise.
    pub fn configurations(&self, name: impl Into<String>, address: &Webhook) -> Configurations {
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

/// CRDs and webhook configurations each have a type of their own for the same fields.
fn client_config(address: &Webhook, path: &str) -> WebhookClientConfig {
    let config = address.client_config_at(path);
    let service = config.service.map(|to| ServiceReference {
        namespace: to.namespace,
        name: to.name,
        port: to.port,
        path: to.path,
    });
    WebhookClientConfig { ca_bundle: config.ca_bundle, service, url: config.url }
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
