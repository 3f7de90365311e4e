//! Reads single fields of a provider's object, whose Rust type is not known.

use std::collections::BTreeMap;

use capikit_meta::{FieldPath, ReadError, from_json};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::versions::Contract;
use crate::cluster::{APIEndpoint, FailureDomain};

pub(super) struct Fields {
    object: Value,
    contract: Contract,
}

impl Fields {
    pub(super) fn new(object: &impl Serialize, contract: Contract) -> Result<Self, ReadError> {
        let object =
            serde_json::to_value(object).map_err(|error| ReadError::new(FieldPath::default(), error.to_string()))?;
        Ok(Self { object, contract })
    }

    /// The value at a dotted path. What is missing or `null` is `None`; what has another type is an error.
    pub(super) fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, ReadError> {
        let (mut value, mut at) = (&self.object, FieldPath::default());
        for key in path.split('.') {
            let object = value.as_object().ok_or_else(|| ReadError::new(at.clone(), "expected an object"))?;
            let Some(inner) = object.get(key).filter(|inner| !inner.is_null()) else { return Ok(None) };
            (value, at) = (inner, at.join(key));
        }
        read_at(&value.to_string(), &at).map(Some)
    }

    /// A field that the two contracts keep in different places.
    pub(super) fn moved<T: DeserializeOwned>(&self, v1beta1: &str, v1beta2: &str) -> Result<Option<T>, ReadError> {
        self.get(match self.contract {
            Contract::V1Beta1 => v1beta1,
            Contract::V1Beta2 => v1beta2,
        })
    }

    /// Go writes an unset string as an empty one unless told otherwise.
    pub(super) fn text(&self, path: &str) -> Result<Option<String>, ReadError> {
        Ok(self.get::<String>(path)?.filter(|text| !text.is_empty()))
    }

    pub(super) fn provisioned(&self) -> Result<Option<bool>, ReadError> {
        self.moved("status.ready", "status.initialization.provisioned")
    }

    pub(super) fn endpoint(&self) -> Result<Option<APIEndpoint>, ReadError> {
        Ok(self.get::<APIEndpoint>("spec.controlPlaneEndpoint")?.filter(|APIEndpoint { host, port }| {
            host.as_ref().is_some_and(|host| !host.is_empty()) && port.is_some_and(|port| port != 0)
        }))
    }

    pub(super) fn failure_domains(&self) -> Result<Vec<FailureDomain>, ReadError> {
        const PATH: &str = "status.failureDomains";
        let mut domains: Vec<FailureDomain> = match self.contract {
            Contract::V1Beta1 => {
                let by_name: BTreeMap<String, FailureDomain> = self.get(PATH)?.unwrap_or_default();
                by_name.into_iter().map(|(name, domain)| FailureDomain { name, ..domain }).collect()
            }
            Contract::V1Beta2 => self.get(PATH)?.unwrap_or_default(),
        };
        domains.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(domains)
    }

    /// The v1beta1 contract counts the unavailable replicas instead. In a rollout they can outnumber the desired ones.
    pub(super) fn available_replicas(&self) -> Result<Option<i32>, ReadError> {
        match self.contract {
            Contract::V1Beta1 => {
                let counts = self.get::<i32>("spec.replicas")?.zip(self.get("status.unavailableReplicas")?);
                Ok(counts.map(|(desired, unavailable)| desired.saturating_sub(unavailable).max(0)))
            }
            Contract::V1Beta2 => self.get("status.availableReplicas"),
        }
    }
}

/// Reads JSON that stands at `at` in some object, so that an error has the whole path.
pub(crate) fn read_at<T: DeserializeOwned>(json: &str, at: &FieldPath) -> Result<T, ReadError> {
    from_json(json).map_err(|error: ReadError| ReadError::new(at.join_all(error.path.segments()), error.message))
}
