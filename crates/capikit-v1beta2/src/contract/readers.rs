//! Reads from a provider's object the fields that Cluster API relies on, under either version of the contract.

use capikit_meta::{Condition, ReadError};
use serde::Serialize;

use super::{fields::Fields, versions::Contract};
use crate::cluster::{APIEndpoint, FailureDomain, MachineAddress, StatusVersion};

/// How any of a provider's objects is doing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Health {
    /// `status.v1beta2.conditions` where a provider has them, or else `status.conditions`.
    pub conditions: Vec<Condition>,
    /// `status.failureReason`, with which v1beta1 reports a fault that will not mend.
    pub failure_reason: Option<String>,
    /// `status.failureMessage`, the same for people.
    pub failure_message: Option<String>,
}

impl Health {
    fn read(fields: &Fields) -> Result<Self, ReadError> {
        let conditions = match fields.get("status.v1beta2.conditions")? {
            Some(conditions) => conditions,
            None => fields.get("status.conditions")?.unwrap_or_default(),
        };
        Ok(Self {
            conditions,
            failure_reason: fields.text("status.failureReason")?,
            failure_message: fields.text("status.failureMessage")?,
        })
    }
}

/// The object behind a Cluster's `infrastructureRef`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InfrastructureCluster {
    /// `status.initialization.provisioned`, or `status.ready` under v1beta1.
    pub provisioned: bool,
    /// `spec.controlPlaneEndpoint`, once it has both a host and a port.
    pub control_plane_endpoint: Option<APIEndpoint>,
    /// `status.failureDomains`, which is a map under v1beta1, in the order of their names.
    pub failure_domains: Vec<FailureDomain>,
    /// Its conditions and failures.
    pub health: Health,
}

impl InfrastructureCluster {
    /// Reads a `DynamicObject`, a JSON value or a typed object. Only a field of the wrong type is an error.
    pub fn read(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let fields = Fields::new(object, contract)?;
        Ok(Self {
            provisioned: fields.provisioned()?.unwrap_or_default(),
            control_plane_endpoint: fields.endpoint()?,
            failure_domains: fields.failure_domains()?,
            health: Health::read(&fields)?,
        })
    }
}

/// The object behind a Machine's `infrastructureRef`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InfrastructureMachine {
    /// `status.initialization.provisioned`, or `status.ready` under v1beta1.
    pub provisioned: bool,
    /// `spec.providerID`, which the Node has too.
    pub provider_id: Option<String>,
    /// `status.addresses`.
    pub addresses: Vec<MachineAddress>,
    /// `status.failureDomain`, or else the older `spec.failureDomain`.
    pub failure_domain: Option<String>,
    /// `status.interruptible`: whether the cloud may take the instance back.
    pub interruptible: bool,
    /// Its conditions and failures.
    pub health: Health,
}

impl InfrastructureMachine {
    /// As [`InfrastructureCluster::read`].
    pub fn read(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let fields = Fields::new(object, contract)?;
        Ok(Self {
            provisioned: fields.provisioned()?.unwrap_or_default(),
            provider_id: fields.text("spec.providerID")?,
            addresses: fields.get("status.addresses")?.unwrap_or_default(),
            failure_domain: fields.text("status.failureDomain")?.or(fields.text("spec.failureDomain")?),
            interruptible: fields.get("status.interruptible")?.unwrap_or_default(),
            health: Health::read(&fields)?,
        })
    }
}

/// The object behind a MachinePool's `infrastructureRef`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InfrastructureMachinePool {
    /// `status.initialization.provisioned` under v1beta2 where it is set, or else `status.ready`.
    ///
    /// This is what the contract describes, but Cluster API v1.14 reads only `status.ready` of a machine pool. To know
    /// whether it will go on, use [`Self::ready`].
    pub provisioned: bool,
    /// `status.ready`, which Cluster API v1.14 waits for under either contract.
    pub ready: bool,
    /// `spec.providerIDList`.
    pub provider_ids: Vec<String>,
    /// `status.replicas`.
    pub replicas: Option<i32>,
    /// Its conditions and failures.
    pub health: Health,
}

impl InfrastructureMachinePool {
    /// As [`InfrastructureCluster::read`].
    pub fn read(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let fields = Fields::new(object, contract)?;
        let ready = fields.get("status.ready")?.unwrap_or_default();
        Ok(Self {
            provisioned: fields.provisioned()?.unwrap_or(ready),
            ready,
            provider_ids: fields.get("spec.providerIDList")?.unwrap_or_default(),
            replicas: fields.get("status.replicas")?,
            health: Health::read(&fields)?,
        })
    }
}

/// The object behind a Machine's `bootstrap.configRef`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BootstrapConfig {
    /// `status.initialization.dataSecretCreated`, or `status.ready` under v1beta1.
    pub data_secret_created: bool,
    /// `status.dataSecretName`.
    pub data_secret_name: Option<String>,
    /// Its conditions and failures.
    pub health: Health,
}

impl BootstrapConfig {
    /// As [`InfrastructureCluster::read`].
    pub fn read(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let fields = Fields::new(object, contract)?;
        let created = fields.moved("status.ready", "status.initialization.dataSecretCreated")?;
        Ok(Self {
            data_secret_created: created.unwrap_or_default(),
            data_secret_name: fields.text("status.dataSecretName")?,
            health: Health::read(&fields)?,
        })
    }
}

/// The object behind a Cluster's `controlPlaneRef`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ControlPlane {
    /// `status.initialization.controlPlaneInitialized`, or under v1beta1 `status.initialized`; never `status.ready`.
    pub initialized: bool,
    /// `spec.controlPlaneEndpoint`, once it has both a host and a port.
    pub control_plane_endpoint: Option<APIEndpoint>,
    /// `spec.version`: the Kubernetes version that it should run.
    pub desired_version: Option<String>,
    /// The lowest version that it does run: the first of `status.versions`, or else the older `status.version`.
    pub version: Option<String>,
    /// `status.versions`: each version that it runs, oldest first. Empty if the provider has only `status.version`.
    pub versions: Vec<StatusVersion>,
    /// `spec.replicas`.
    pub desired_replicas: Option<i32>,
    /// `status.replicas`.
    pub replicas: Option<i32>,
    /// `status.readyReplicas`.
    pub ready_replicas: Option<i32>,
    /// `status.availableReplicas`. Under v1beta1, `spec.replicas` less `status.unavailableReplicas` if both are set.
    pub available_replicas: Option<i32>,
    /// `status.upToDateReplicas`, or `status.updatedReplicas` under v1beta1.
    pub up_to_date_replicas: Option<i32>,
    /// `status.externalManagedControlPlane`: whether it runs without Nodes, as a hosted service does.
    pub externally_managed: bool,
    /// Its conditions and failures.
    pub health: Health,
}

impl ControlPlane {
    /// As [`InfrastructureCluster::read`].
    pub fn read(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let fields = Fields::new(object, contract)?;
        let initialized = fields.moved("status.initialized", "status.initialization.controlPlaneInitialized")?;
        let versions: Vec<StatusVersion> = fields.get("status.versions")?.unwrap_or_default();
        let version = match versions.first() {
            Some(oldest) => Some(oldest.version.clone()).filter(|version| !version.is_empty()),
            None => fields.text("status.version")?,
        };
        Ok(Self {
            initialized: initialized.unwrap_or_default(),
            control_plane_endpoint: fields.endpoint()?,
            desired_version: fields.text("spec.version")?,
            version,
            versions,
            desired_replicas: fields.get("spec.replicas")?,
            replicas: fields.get("status.replicas")?,
            ready_replicas: fields.get("status.readyReplicas")?,
            available_replicas: fields.available_replicas()?,
            up_to_date_replicas: fields.moved("status.updatedReplicas", "status.upToDateReplicas")?,
            externally_managed: fields.get("status.externalManagedControlPlane")?.unwrap_or_default(),
            health: Health::read(&fields)?,
        })
    }
}
