//! Environment variables. k8s-openapi's types change with the Kubernetes version that a program picks; these do not.

use capikit_meta::api;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;

/// An environment variable of a static pod.
#[api]
pub struct EnvVar {
    /// Its name.
    pub name: String,
    /// Its value, in which `$(NAME)` stands for an earlier variable.
    pub value: Option<String>,
    /// Where the value comes from; not together with `value`.
    pub value_from: Option<EnvVarSource>,
}

/// The source of an environment variable. Exactly one field is set.
#[api]
pub struct EnvVarSource {
    /// A field of the pod.
    pub field_ref: Option<ObjectFieldSelector>,
    /// A request or limit of a container.
    pub resource_field_ref: Option<ResourceFieldSelector>,
    /// An entry of a ConfigMap.
    pub config_map_key_ref: Option<KeySelector>,
    /// An entry of a Secret.
    pub secret_key_ref: Option<KeySelector>,
    /// A line of an env file in a volume.
    pub file_key_ref: Option<FileKeySelector>,
}

/// A field of a pod.
#[api(atomic)]
pub struct ObjectFieldSelector {
    /// The version that the path is written for; `v1` if unset.
    pub api_version: Option<String>,
    /// The path, like `status.podIP`.
    pub field_path: String,
}

/// A request or limit of a container.
#[api(atomic)]
pub struct ResourceFieldSelector {
    /// The container; the variable's own if unset.
    pub container_name: Option<String>,
    /// Which figure, like `limits.memory`.
    pub resource: String,
    /// The unit to give it in; 1 if unset.
    pub divisor: Option<Quantity>,
}

/// An entry of a ConfigMap or Secret in the pod's namespace.
#[api(atomic)]
pub struct KeySelector {
    /// The name of the ConfigMap or Secret.
    #[api(default_value(""))]
    pub name: Option<String>,
    /// The key of the entry.
    pub key: String,
    /// Whether the pod may start without it.
    pub optional: Option<bool>,
}

/// A line of an env file.
#[api(atomic)]
pub struct FileKeySelector {
    /// The volume that holds the file.
    pub volume_name: String,
    /// The path of the file within the volume.
    pub path: String,
    /// The name on the line.
    pub key: String,
    /// Whether the pod may start without it.
    #[api(default_value(false))]
    pub optional: Option<bool>,
}
