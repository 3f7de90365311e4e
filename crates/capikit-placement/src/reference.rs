//! The reference to a Topology that an operator embeds in its own API.

use capikit_machinery::names;
use capikit_meta::api;

/// Names a Topology in the namespace of the object that refers to it.
#[api]
pub struct TopologyRef {
    /// The name of the Topology.
    #[garde(length(chars, min = 1, max = 253))]
    pub name: String,
    /// If set, it must be the namespace of the object that holds this reference.
    #[garde(length(chars, max = 63))]
    pub namespace: Option<String>,
}

/// Why a [`TopologyRef`] cannot be followed. The message starts with the reference's field that is at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReferenceError {
    /// No object can have this name.
    #[error("name: {name:?} {reason}")]
    #[non_exhaustive]
    InvalidName {
        /// The name in the reference.
        name: String,
        /// What a name must be like.
        reason: String,
    },
    /// The reference leaves the referrer's namespace.
    #[error("namespace: must be unset or the referrer's own, {own:?}, and is {named:?}")]
    #[non_exhaustive]
    OtherNamespace {
        /// The namespace in the reference.
        named: String,
        /// The referrer's namespace.
        own: String,
    },
}

impl TopologyRef {
    /// A reference without a namespace.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), namespace: None }
    }

    /// The name of the Topology to get from the referrer's namespace. An empty namespace counts as unset.
    ///
    /// ```
    /// # use capikit::placement::TopologyRef;
    /// let reference = TopologyRef { namespace: Some("openstack".into()), ..TopologyRef::new("zones") };
    /// assert_eq!(reference.resolve("openstack"), Ok("zones"));
    /// assert!(reference.resolve("staging").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// The name is malformed, or the reference names another namespace.
    pub fn resolve(&self, own_namespace: &str) -> Result<&str, ReferenceError> {
        names::dns_subdomain(&self.name)
            .map_err(|reason| ReferenceError::InvalidName { name: self.name.clone(), reason })?;
        match self.namespace.as_deref() {
            Some(named) if !named.is_empty() && named != own_namespace => {
                Err(ReferenceError::OtherNamespace { named: named.into(), own: own_namespace.into() })
            }
            _ => Ok(&self.name),
        }
    }
}
