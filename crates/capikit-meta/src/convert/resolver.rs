//! Supplies the API version of a reference when converting down, because references in the hub have none.

use std::collections::BTreeMap;

/// Knows at which API version to refer to a kind.
pub trait Resolver: Send + Sync {
    /// The version, such as `v1beta2`. For `None`, conversion takes the version it converts to and warns.
    fn version_of(&self, group: &str, kind: &str) -> Option<&str>;
}

/// The last resort: every reference gets the version that its object is converted to.
#[derive(Clone, Copy, Debug, Default)]
pub struct TargetVersion;

impl Resolver for TargetVersion {
    fn version_of(&self, _: &str, _: &str) -> Option<&str> {
        None
    }
}

/// A resolver that is told its answers.
///
/// ```
/// # use capikit::convert::{Resolver, VersionTable};
/// let mut table = VersionTable::default();
/// table.insert_group("infrastructure.cluster.x-k8s.io", "v1beta2");
/// table.insert("infrastructure.cluster.x-k8s.io", "DevMachine", "v1alpha1");
///
/// assert_eq!(table.version_of("infrastructure.cluster.x-k8s.io", "AWSMachine"), Some("v1beta2"));
/// assert_eq!(table.version_of("infrastructure.cluster.x-k8s.io", "DevMachine"), Some("v1alpha1"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct VersionTable(BTreeMap<String, Group>);

#[derive(Clone, Debug, Default)]
struct Group {
    kinds: BTreeMap<String, String>,
    others: Option<String>,
}

impl VersionTable {
    /// Sets the version of one kind.
    pub fn insert(&mut self, group: impl Into<String>, kind: impl Into<String>, version: impl Into<String>) {
        self.0.entry(group.into()).or_default().kinds.insert(kind.into(), version.into());
    }

    /// Sets the version of every kind in a group that has none of its own.
    pub fn insert_group(&mut self, group: impl Into<String>, version: impl Into<String>) {
        self.0.entry(group.into()).or_default().others = Some(version.into());
    }
}

impl Resolver for VersionTable {
    fn version_of(&self, group: &str, kind: &str) -> Option<&str> {
        let group = self.0.get(group)?;
        group.kinds.get(kind).or(group.others.as_ref()).map(String::as_str)
    }
}
