//! Decides which of two Kubernetes versions is the later one, as Cluster API does.
//!
//! A word in the build part (after the `+`) may be a commit hash, so Cluster API never orders such words
//! alphabetically. Only the order of a ClusterClass's `kubernetesVersions` tells whether `+zeta` comes before or after
//! `+alpha`.

use std::cmp::Ordering;

use capikit_meta::{KubernetesVersion, skew::Minor};

/// The `kubernetesVersions` of a class, in the order of its list. An empty list means that any version will do.
pub(crate) struct ClassVersions(Vec<KubernetesVersion>);

impl ClassVersions {
    /// Whether the class allows a version: the list has it, or is empty.
    pub(crate) fn offers(&self, version: &KubernetesVersion) -> bool {
        self.is_empty() || self.0.contains(version)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The latest release of a minor, and of its builds the one that is listed last.
    pub(crate) fn latest_of(&self, minor: Minor) -> Option<&KubernetesVersion> {
        self.0.iter().filter(|version| Minor::from(*version) == minor).max_by(|a, b| a.cmp_release(b))
    }

    /// The earliest release of this or a later minor, and of its builds the one that is listed first.
    pub(crate) fn earliest_from(&self, minor: Minor) -> Option<&KubernetesVersion> {
        self.0.iter().filter(|version| Minor::from(*version) >= minor).min_by(|a, b| a.cmp_release(b))
    }

    /// Whether `a` is a later release than `b`, or a later build of the same release.
    ///
    /// Two builds that are both in the list are ordered by their positions in it. Otherwise they are ordered only if
    /// both versions have a build part.
    pub(crate) fn is_above(&self, a: &KubernetesVersion, b: &KubernetesVersion) -> bool {
        let place = |version| self.0.iter().position(|listed| listed == version);
        match a.cmp_release(b) {
            Ordering::Equal => match place(a).zip(place(b)) {
                Some((place_of_a, place_of_b)) => place_of_a > place_of_b,
                None => !a.build().is_empty() && !b.build().is_empty() && is_certainly_later(a, b),
            },
            order => order.is_gt(),
        }
    }
}

impl FromIterator<KubernetesVersion> for ClassVersions {
    fn from_iter<I: IntoIterator<Item = KubernetesVersion>>(versions: I) -> Self {
        Self(Vec::from_iter(versions))
    }
}

/// Whether going from `other` to `version` is an upgrade.
///
/// This is not an ordering: of two builds that first differ in a word, like `+a` and `+b`, each is later than the
/// other.
pub(crate) fn is_later(version: &KubernetesVersion, other: &KubernetesVersion) -> bool {
    let builds = || {
        let (ours, theirs) = (build(version), build(other));
        match ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs) {
            Some((Identifier::Word(_), _)) => Ordering::Greater,
            _ => ours.cmp(&theirs),
        }
    };
    version.cmp_release(other).then_with(builds).is_gt()
}

/// Like [`is_later`], but false for two builds that each count as later than the other.
pub(crate) fn is_certainly_later(version: &KubernetesVersion, other: &KubernetesVersion) -> bool {
    is_later(version, other) && !is_later(other, version)
}

/// One dot-separated piece of a build part: `vmware.2` has a word and a number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identifier<'a> {
    Number(u64),
    Word(&'a str),
}

fn build(version: &KubernetesVersion) -> Vec<Identifier<'_>> {
    let parts = version.build().split_terminator('.');
    parts.map(|part| part.parse().map_or(Identifier::Word(part), Identifier::Number)).collect()
}
