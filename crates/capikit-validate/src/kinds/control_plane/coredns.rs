//! The table of CoreDNS releases whose Corefile Cluster API can migrate, and the parsing of an image tag into a
//! release. The rules in `components` and `update` use both.

use std::{fmt, ops::RangeInclusive};

use capikit_meta::KubernetesVersion;
use capikit_v1beta2::bootstrap::ClusterConfiguration;

/// The path of CoreDNS's image tag in a kubeadm config.
pub(super) const TAG: &str = "clusterConfiguration.dns.imageTag";

/// The newest release that Cluster API v1.14.0 knows, through corefile-migration 1.0.34.
pub(super) const LATEST: Release = Release(1, 14, 6);

/// The releases that the library corefile-migration knows, as a minor of 1.x and a range of its patch releases.
const KNOWN: [(u64, RangeInclusive<u64>); 17] = [
    (1, 3..=4),
    (2, 0..=6),
    (3, 0..=1),
    (4, 0..=0),
    (5, 0..=2),
    (6, 0..=7),
    (6, 9..=9),
    (7, 0..=1),
    (8, 0..=0),
    (8, 3..=7),
    (9, 0..=4),
    (10, 0..=1),
    (11, 0..=1),
    (11, 3..=4),
    (12, 0..=4),
    (13, 0..=2),
    (LATEST.1, 0..=LATEST.2),
];

pub(super) fn tag(cluster: Option<&ClusterConfiguration>) -> Option<&str> {
    cluster?.dns.as_ref()?.image_tag.as_deref().filter(|tag| !tag.is_empty())
}

/// The major, minor and patch number of a tag. A vendor's suffix makes no difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Release(u64, u64, u64);

impl Release {
    pub(super) fn of(tag: &str) -> Option<Self> {
        let version = KubernetesVersion::parse_tolerant(&tag.replace('_', "+")).ok()?;
        Some(Self(version.major(), version.minor(), version.patch()))
    }

    pub(super) fn is_known(self) -> bool {
        self.0 == 1 && KNOWN.iter().any(|(minor, patches)| *minor == self.1 && patches.contains(&self.2))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}
