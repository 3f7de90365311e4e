//! The rules of ClusterClass for `spec.kubernetesVersions`: the versions parse, are in order, and skip no minor.

use capikit_meta::{FieldPath, KubernetesVersion};
use capikit_v1beta2::ClusterClass;

use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
    version_order::is_later,
};

pub(super) const VERSIONS: &str = "spec.kubernetesVersions";

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// Each of `kubernetesVersions` is a semantic version. The `v`, the minor and the patch may be left out.
        versions_format,
        /// `kubernetesVersions` go from oldest to newest, without repeats. Build parts count.
        versions_order,
        /// `kubernetesVersions` leave out no minor release.
        versions_gap,
    ]
}

fn versions_format(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (index, text) in class.spec.kubernetes_versions.iter().enumerate() {
        if let Err(error) = KubernetesVersion::parse_tolerant(text) {
            check.error(path(VERSIONS).join(index), error.to_string());
        }
    }
}

fn versions_order(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, previous, version) in consecutive_versions(class) {
        if !is_later(&version, &previous) {
            check.error(at, format!("must be later than {previous}; list each version once, oldest first"));
        }
    }
}

fn versions_gap(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, previous, version) in consecutive_versions(class) {
        if !matches!(version.minor().checked_sub(previous.minor()), Some(0 | 1)) {
            check.error(at, format!("must be of the same minor release as {previous} before it, or of the next"));
        }
    }
}

/// Each pair of consecutive versions, as the path of the second, the first version and the second version. Versions
/// that do not parse are skipped.
fn consecutive_versions(
    class: &ClusterClass,
) -> impl Iterator<Item = (FieldPath, KubernetesVersion, KubernetesVersion)> {
    let mut previous = None;
    class.spec.kubernetes_versions.iter().enumerate().filter_map(move |(index, text)| {
        let version = KubernetesVersion::parse_tolerant(text).ok()?;
        Some((path(VERSIONS).join(index), previous.replace(version.clone())?, version))
    })
}
