//! Builds a reference to a provider's object, and finds the API resource that a reference leads to.

use kube_core::{ApiResource, Resource};

use super::versions::{CrdVersions, ResolveError};
use crate::cluster::{ContractVersionedObjectReference, TemplateReference};

impl ContractVersionedObjectReference {
    /// A reference to any resource that has a name. As in kube, `of_type` is `&()` unless the object is dynamic.
    ///
    /// ```
    /// # use capikit::v1beta2::{KubeadmConfig, cluster::ContractVersionedObjectReference};
    /// let config: KubeadmConfig = capikit::from_json(r#"{"metadata": {"name": "edge-0"}}"#)?;
    /// let reference = ContractVersionedObjectReference::to(&config, &()).unwrap();
    /// assert_eq!(reference.api_group, "bootstrap.cluster.x-k8s.io");
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    pub fn to<K: Resource>(object: &K, of_type: &K::DynamicType) -> Option<Self> {
        let name = object.meta().name.clone()?;
        Some(Self { api_group: K::group(of_type).into(), kind: K::kind(of_type).into(), name })
    }

    /// What `kube::Api<DynamicObject>` needs to reach the object.
    pub fn api_resource(&self, versions: &CrdVersions) -> Result<ApiResource, ResolveError> {
        versions.api_resource(&self.api_group, &self.kind)
    }
}

impl TemplateReference {
    /// As [`ContractVersionedObjectReference::to`], at the version of the template's type.
    pub fn to<K: Resource>(template: &K, of_type: &K::DynamicType) -> Option<Self> {
        let name = template.meta().name.clone()?;
        Some(Self { api_version: K::api_version(of_type).into(), kind: K::kind(of_type).into(), name })
    }
}
