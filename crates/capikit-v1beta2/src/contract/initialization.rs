//! `status.initialization` of a provider's objects.

use std::borrow::Cow;

use capikit_meta::api;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Milestones in the first provisioning of infrastructure, which never go back.
///
/// For a machine pool this is not enough; embed [`MachinePoolProvisioning`] instead.
#[api(non_empty)]
pub struct InfrastructureInitialization {
    /// Whether the infrastructure exists, so that Cluster API may go on.
    pub provisioned: Option<bool>,
}

/// Whether the infrastructure of a machine pool exists.
///
/// The v1beta2 contract asks for `status.initialization.provisioned`, but Cluster API v1.14 reads only `status.ready`
/// of a machine pool. As a `#[serde(flatten)]` field of a provider's status, this writes both.
///
/// ```
/// use capikit::{Json, v1beta2::contract::MachinePoolProvisioning};
///
/// let written = Json::new(&MachinePoolProvisioning::new(true))?;
/// assert_eq!(written.as_str(), r#"{"initialization":{"provisioned":true},"ready":true}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Not an `#[api]` struct, because serde cannot flatten those when it reads.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct MachinePoolProvisioning {
    #[serde(skip_serializing_if = "Option::is_none")]
    initialization: Option<InfrastructureInitialization>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ready: Option<bool>,
}

impl MachinePoolProvisioning {
    /// Sets both fields to `provisioned`.
    pub fn new(provisioned: bool) -> Self {
        let provisioned = Some(provisioned);
        Self { initialization: Some(InfrastructureInitialization { provisioned }), ready: provisioned }
    }

    /// Whether both fields are true. A stored status that has only one of them needs to be written again.
    pub fn is_provisioned(&self) -> bool {
        *self == Self::new(true)
    }
}

impl JsonSchema for MachinePoolProvisioning {
    fn schema_name() -> Cow<'static, str> {
        "MachinePoolProvisioning".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "properties": {
                "initialization": generator.subschema_for::<InfrastructureInitialization>(),
                "ready": {"type": "boolean", "description": "The same as `initialization.provisioned`."},
            },
        })
    }
}

/// Milestones of a bootstrap configuration, which never go back.
#[api(non_empty)]
pub struct BootstrapInitialization {
    /// Whether the Secret that `status.dataSecretName` names has been written.
    pub data_secret_created: Option<bool>,
}

/// Milestones in the first provisioning of a control plane, which never go back.
#[api(non_empty)]
pub struct ControlPlaneInitialization {
    /// Whether the API server can take requests.
    pub control_plane_initialized: Option<bool>,
}
