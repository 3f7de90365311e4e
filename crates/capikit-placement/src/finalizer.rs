//! Keeping a Topology from being deleted while something refers to it.

use std::fmt;

use capikit_machinery::names;

use crate::{hash::hex_digest, reference::TopologyRef};

/// The most characters that a finalizer may have after its `/`.
const MAX_NAME: usize = 63;
const DIGEST_BYTES: usize = 8;

/// The finalizer that one object puts on the Topology that it refers to.
///
/// ```
/// # use capikit::placement::{Finalizer, TopologyRef};
/// let finalizer = Finalizer::new("openstack.org", "Galera", "cell1")?;
/// assert_eq!(finalizer.as_str(), "openstack.org/galera-cell1");
///
/// let (hosts, zones) = (TopologyRef::new("hosts"), TopologyRef::new("zones"));
/// let plan = finalizer.plan(Some(&hosts), Some(&zones));
/// assert_eq!((plan.add_to, plan.remove_from), (Some("zones"), Some("hosts")));
/// # Ok::<(), capikit::placement::FinalizerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finalizer(String);

/// The API server would refuse a finalizer made of the given parts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the finalizer {finalizer:?} {reason}")]
pub struct FinalizerError {
    finalizer: String,
    reason: String,
}

/// The result of [`Finalizer::plan`]. Both Topologies are in the referrer's namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct FinalizerPlan<'a> {
    /// The entry of `metadata.finalizers`.
    pub finalizer: &'a str,
    /// The name of the Topology that must have it.
    pub add_to: Option<&'a str>,
    /// The name of the Topology that must no longer have it.
    pub remove_from: Option<&'a str>,
}

impl Finalizer {
    /// `domain/kind-name`, from the operator's domain and the referrer's kind and name.
    ///
    /// One that would be too long is cut and ends in a hash, so that long names still get finalizers of their own.
    ///
    /// # Errors
    ///
    /// A part has characters that no finalizer can have.
    pub fn new(domain: &str, kind: &str, name: &str) -> Result<Self, FinalizerError> {
        let mut referrer = format!("{}-{name}", kind.to_lowercase());
        if referrer.len() > MAX_NAME {
            let start: String = referrer.chars().take(MAX_NAME - 2 * DIGEST_BYTES - 1).collect();
            referrer = format!("{start}-{}", hex_digest(&referrer, DIGEST_BYTES));
        }
        let finalizer = format!("{domain}/{referrer}");
        match names::label_key(&finalizer) {
            Ok(()) => Ok(Self(finalizer)),
            Err(reason) => Err(FinalizerError { finalizer, reason }),
        }
    }

    /// The entry of `metadata.finalizers`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Where the finalizer goes, from the reference that was `last` applied to the one that is `wanted` now.
    ///
    /// Keep `last` in the referrer's status, and pass no `wanted` once the referrer is being deleted. An unchanged
    /// reference is still in `add_to`, so that each reconciliation restores a finalizer that has gone missing.
    pub fn plan<'a>(&'a self, last: Option<&'a TopologyRef>, wanted: Option<&'a TopologyRef>) -> FinalizerPlan<'a> {
        let [last, wanted] =
            [last, wanted].map(|reference| Some(reference?.name.as_str()).filter(|name| !name.is_empty()));
        FinalizerPlan { finalizer: &self.0, add_to: wanted, remove_from: last.filter(|_| last != wanted) }
    }
}

impl fmt::Display for Finalizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
