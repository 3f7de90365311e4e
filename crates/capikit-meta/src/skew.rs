//! Kubernetes' policy on how far the versions within one cluster may be apart.
//!
//! ```
//! use capikit::skew::{self, Minor};
//!
//! let api_server = Minor::new(1, 34);
//! assert_eq!(skew::kubelets_for(api_server).to_string(), "v1.31 to v1.34");
//! assert!(!skew::kubelets_for(api_server).contains(Minor::new(1, 35)));
//! ```

use std::fmt;

use crate::version::KubernetesVersion;

/// The first kubelet that may be three minors behind, and not only two.
const FIRST_WITH_THREE: Minor = Minor::new(1, 25);

/// The first two numbers of a version, which are all that the policy looks at. It displays as `v1.34`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Minor {
    /// The first number.
    pub major: u64,
    /// The second number.
    pub minor: u64,
}

impl Minor {
    /// The minor version `major.minor`.
    pub const fn new(major: u64, minor: u64) -> Self {
        Self { major, minor }
    }

    const fn shifted(self, minors: i64) -> Self {
        Self { minor: self.minor.saturating_add_signed(minors), ..self }
    }
}

impl From<&KubernetesVersion> for Minor {
    fn from(version: &KubernetesVersion) -> Self {
        Self::new(version.major(), version.minor())
    }
}

impl fmt::Display for Minor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{}.{}", self.major, self.minor)
    }
}

/// The minors that the policy allows for something, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowed {
    /// The lowest.
    pub oldest: Minor,
    /// The highest.
    pub newest: Minor,
}

impl Allowed {
    /// Whether a minor, or a version's, is among them.
    pub fn contains(self, minor: impl Into<Minor>) -> bool {
        (self.oldest..=self.newest).contains(&minor.into())
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.oldest, self.newest)
    }
}

/// The kubelets that an API server works with: none newer than itself, and up to three minors older; two before v1.25.
pub fn kubelets_for(api_server: impl Into<Minor>) -> Allowed {
    let newest = api_server.into();
    let oldest = if newest.shifted(-3) >= FIRST_WITH_THREE { newest.shifted(-3) } else { newest.shifted(-2) };
    Allowed { oldest, newest }
}

/// The API servers that a kubelet works with: [`kubelets_for`], seen from the other side.
pub fn api_servers_for(kubelet: impl Into<Minor>) -> Allowed {
    let oldest = kubelet.into();
    Allowed { oldest, newest: oldest.shifted(if oldest >= FIRST_WITH_THREE { 3 } else { 2 }) }
}

/// The API servers that can run beside one in the same cluster: those within one minor.
pub fn peers_for(api_server: impl Into<Minor>) -> Allowed {
    let own = api_server.into();
    Allowed { oldest: own.shifted(-1), newest: own.shifted(1) }
}

/// Whether a control plane can go from one version to another in one rollout, during which both run side by side.
pub fn control_plane_can_move(from: impl Into<Minor>, to: impl Into<Minor>) -> bool {
    peers_for(from).contains(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn v(minor: u64) -> Minor {
        Minor::new(1, minor)
    }

    #[test]
    fn a_kubelet_may_be_three_minors_behind_from_v1_25_on() {
        for (api_server, oldest) in [(34, 31), (28, 25), (27, 25), (26, 24), (22, 20), (1, 0)] {
            assert_eq!(kubelets_for(v(api_server)), Allowed { oldest: v(oldest), newest: v(api_server) });
        }
        assert!(!kubelets_for(Minor::new(2, 30)).contains(v(30)));
    }

    #[test]
    fn both_sides_see_the_same_policy() {
        for (kubelet, api_server) in (0..40).flat_map(|a| (0..40).map(move |b| (v(a), v(b)))) {
            assert_eq!(kubelets_for(api_server).contains(kubelet), api_servers_for(kubelet).contains(api_server));
        }
    }

    #[test]
    fn a_control_plane_moves_one_minor_at_a_time() {
        assert_eq!(
            [31, 32, 33, 34, 35].map(|to| control_plane_can_move(v(33), v(to))),
            [false, true, true, true, false]
        );
    }
}
