//! The ExtensionConfig kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::runtime::{ClientConfig, FailurePolicy, GroupVersionHook};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{
    api_version,
    cluster::{LegacyCondition, V1Beta2ConditionsStatus},
};

kind! {
    /// The registration of a server whose handlers Cluster API calls at hooks.
    pub struct ExtensionConfig { spec: ExtensionConfigSpec, status: ExtensionConfigStatus }

    const DEFINITION = hub::ExtensionConfig::DEFINITION.at(api_version::RUNTIME).columns(&[Column::AGE]);
}

/// How an extension is reached, and for which objects.
#[api]
pub struct ExtensionConfigSpec {
    /// Where the server is, and how to trust it.
    #[api(allow_empty)]
    pub client_config: ClientConfig,
    /// The namespaces whose objects it is called for; all if unset.
    pub namespace_selector: Option<LabelSelector>,
    /// Passed with each call.
    pub settings: BTreeMap<String, String>,
}

/// What an extension said about itself.
#[api]
pub struct ExtensionConfigStatus {
    /// The handlers that it offers.
    #[garde(length(max = 512))]
    #[api(keys(name))]
    pub handlers: Vec<ExtensionHandler>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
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
    pub timeout_seconds: Option<i32>,
    /// What happens when it cannot be reached; `Fail` if unset.
    pub failure_policy: Option<FailurePolicy>,
}
