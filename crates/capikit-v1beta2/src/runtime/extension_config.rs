//! The ExtensionConfig kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{
    Base64, Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{
    api_version,
    cluster::{DeprecatedStatus, V1Beta1ConditionsStatus},
};

kind! {
    /// The registration of a server whose handlers Cluster API calls at hooks.
    pub struct ExtensionConfig { spec: ExtensionConfigSpec, status: ExtensionConfigStatus }

    const DEFINITION = Definition::new(api_version::RUNTIME, "ExtensionConfig", "extensionconfigs")
        .short_names(&["ext"])
        .cluster_scoped()
        .columns(&[
            columns::PAUSED,
            Column::condition("Discovered", "Discovered"),
            Column::AGE,
        ]);
}

/// How an extension is reached, and for which objects.
#[api]
pub struct ExtensionConfigSpec {
    /// Where the server is, and how to trust it.
    pub client_config: ClientConfig,
    /// The namespaces whose objects it is called for; all if unset.
    pub namespace_selector: Option<LabelSelector>,
    /// Passed with each call.
    pub settings: BTreeMap<String, String>,
}

/// The address of an extension: a URL or a Service, but not both.
#[api(non_empty)]
pub struct ClientConfig {
    /// An HTTPS URL, without user, query or fragment.
    #[garde(length(chars, min = 1, max = 512))]
    pub url: Option<String>,
    /// A Service of the management cluster.
    pub service: Option<ServiceReference>,
    /// The authorities that may have signed its certificate, in PEM.
    #[garde(length(chars, min = 1, max = 51_200))]
    pub ca_bundle: Option<Base64>,
}

/// A Service that fronts an extension.
#[api]
pub struct ServiceReference {
    /// The namespace of the Service.
    #[garde(length(chars, min = 1, max = 63))]
    pub namespace: String,
    /// The name of the Service.
    #[garde(length(chars, min = 1, max = 63))]
    pub name: String,
    /// What the paths of all handlers start with.
    #[garde(length(chars, min = 1, max = 512))]
    pub path: Option<String>,
    /// The port of the Service; 443 if unset.
    pub port: Option<i32>,
}

/// What an extension said about itself.
#[api(non_empty)]
pub struct ExtensionConfigStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The handlers that it offers.
    #[garde(length(max = 512))]
    #[api(keys(name))]
    pub handlers: Vec<ExtensionHandler>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1ConditionsStatus>>,
}

/// One endpoint of an extension.
#[api]
pub struct ExtensionHandler {
    /// Its name, followed by a dot and that of the ExtensionConfig.
    #[garde(length(chars, min = 1, max = 512))]
    pub name: String,
    /// The hook at which it is called.
    pub request_hook: GroupVersionHook,
    /// How long to wait for its answer; ten seconds if unset.
    #[garde(range(min = 1))]
    pub timeout_seconds: Option<i32>,
    /// What happens when it cannot be reached; `Fail` if unset.
    pub failure_policy: Option<FailurePolicy>,
}

/// A hook, at one version of its request and response.
#[api]
pub struct GroupVersionHook {
    /// The group and version of the messages.
    #[garde(length(chars, min = 1, max = 512))]
    pub api_version: String,
    /// The name of the hook, like `BeforeClusterUpgrade`.
    #[garde(length(chars, min = 1, max = 256))]
    pub hook: String,
}

open_enum! {
    /// What a failed call to an extension means for the operation.
    pub enum FailurePolicy {
        /// It goes on.
        Ignore,
        /// It stops, and is tried again later.
        Fail,
    }
}
