//! Judges whether an unknown `apiVersion` and `kind` are a slip of the pen, or belong to someone else.
//!
//! A false alarm fails a valid file, so each case needs evidence. Only some groups are ours alone, providers add kinds
//! to the others, and names such as `Cluster` are used by many projects.

use capikit_meta::{Finding, Severity};
use capikit_scheme::{KindInfo, Scheme};

use crate::{
    check::path,
    rule_id::{RuleInfo, Stage, rule_ids},
};

rule_ids! {
    /// An unknown kind is not a misspelling of a known one, nor a known one under a wrong `apiVersion`.
    MISSPELT_KIND,
}

/// The first half of the rule's id. The object's own kind cannot be, since it may be any text.
const RULE_PREFIX: &str = "manifest";

/// The groups in which no provider has kinds.
const CLOSED_GROUPS: [&str; 2] = ["cluster.x-k8s.io", "runtime.cluster.x-k8s.io"];

/// The groups in which providers have kinds.
const SHARED_GROUPS: [&str; 7] = [
    "addons.cluster.x-k8s.io",
    "bootstrap.cluster.x-k8s.io",
    "controlplane.cluster.x-k8s.io",
    "exp.cluster.x-k8s.io",
    "exp.infrastructure.cluster.x-k8s.io",
    "infrastructure.cluster.x-k8s.io",
    "ipam.cluster.x-k8s.io",
];

/// The first API of Cluster API, which `convert` imports, and its kinds.
const LEGACY_API_VERSION: &str = "cluster.k8s.io/v1alpha1";
const LEGACY_KINDS: [&str; 5] = ["Cluster", "Machine", "MachineClass", "MachineDeployment", "MachineSet"];

/// How the names of those kinds start that no other project is known to use.
const DISTINCTIVE_PREFIXES: [&str; 3] = ["ClusterResourceSet", "Kubeadm", "MachineDrainRule"];

/// The most edits that still make a typo.
const MAX_EDITS: usize = 2;

pub(crate) fn rule() -> RuleInfo {
    MISSPELT_KIND.info(RULE_PREFIX, Stage::Files)
}

/// The finding on an `apiVersion` and a `kind` that were probably meant to name a kind of the scheme. One that the
/// object lacks is empty.
///
/// This is for `capikit-manifest`, which has a scheme and no validator when it converts.
pub fn misspelt_kind_in(scheme: &Scheme, api_version: &str, kind: &str) -> Option<Finding> {
    let item_kind = kind.strip_suffix("List").unwrap_or(kind);
    if has_placeholder(api_version) || has_placeholder(kind) || scheme.kind(api_version, item_kind).is_some() {
        return None;
    }
    if api_version == "v1" && kind != "List" && kind.eq_ignore_ascii_case("List") {
        return Some(finding(Severity::Error, "kind", "is no kind of v1; did you mean List?".to_owned()));
    }
    let (group, version) = split_api_version(api_version);
    if api_version == LEGACY_API_VERSION {
        return (!LEGACY_KINDS.contains(&item_kind)).then(|| no_such_kind(group, nearest(kind, LEGACY_KINDS)));
    }
    let is_closed = CLOSED_GROUPS.contains(&group) && scheme.kinds().iter().any(|info| is_in(info, group));
    let is_cluster_api = is_closed || SHARED_GROUPS.contains(&group);
    if kind.is_empty() {
        return is_cluster_api.then(|| finding(Severity::Error, "kind", "is required".to_owned()));
    }

    let likely = nearest(kind, scheme.kinds().iter().map(KindInfo::name));
    let Some(likely) = scheme.kinds().iter().find(|info| Some(info.name()) == likely) else {
        return is_closed.then(|| no_such_kind(group, None));
    };
    if is_in(likely, group) {
        return Some(no_such_kind(group, Some(likely.name())));
    }

    let is_same_name = likely.name().eq_ignore_ascii_case(kind);
    let is_distinctive = DISTINCTIVE_PREFIXES.iter().any(|prefix| likely.name().starts_with(prefix));
    let is_certain = if is_cluster_api {
        // A provider's kind can be near a common name, as VCluster is.
        is_closed || is_same_name || is_distinctive
    } else {
        // The group of a CRD has a dot, so one without is built in or is none at all.
        edits(group, likely.hub().group()).is_some() || is_same_name && !group.contains('.')
    };
    let severity = match (is_certain, is_same_name && is_distinctive) {
        (true, _) => Severity::Error,
        (false, true) => Severity::Warning,
        (false, false) => return None,
    };
    let meant = likely.version(version).map_or(likely.hub(), |version| version.definition()).api_version;
    let fault = if api_version.is_empty() { "is required" } else { "has no such kind" };
    let message = if likely.name() == kind {
        format!("{fault}; did you mean {meant}?")
    } else {
        format!("{fault}; did you mean {} of {meant}?", likely.name())
    };
    Some(finding(severity, "apiVersion", message))
}

/// The finding on a kind that is near one of the `known` kinds, which CRDs define in its group.
///
/// It may be a real kind whose CRD was not given. So it is an error only if it differs in nothing but case.
pub(crate) fn near_miss<'a>(kind: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Finding> {
    let likely = nearest(kind, known).filter(|likely| *likely != kind && !has_placeholder(kind))?;
    let severity = if likely.eq_ignore_ascii_case(kind) { Severity::Error } else { Severity::Warning };
    Some(finding(severity, "kind", format!("is in none of the CRDs; did you mean {likely}?")))
}

/// The group and the version. Without a slash, a text with a dot is taken for a group, and any other for a version.
pub(crate) fn split_api_version(api_version: &str) -> (&str, &str) {
    let alone = if api_version.contains('.') { (api_version, "") } else { ("", api_version) };
    api_version.split_once('/').unwrap_or(alone)
}

/// Whether clusterctl, kustomize or a template engine has yet to fill in a text.
fn has_placeholder(text: &str) -> bool {
    text.contains(['$', '{'])
}

fn is_in(info: &KindInfo, group: &str) -> bool {
    info.hub().group() == group || info.retired().is_some_and(|retired| retired.definition().group() == group)
}

/// The known kind that a name is a typo of.
///
/// Providers' kinds often differ only in a short prefix, as GCPCluster and OCICluster do. So two edits count only in a
/// name that starts right.
fn nearest<'a>(kind: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let starts_alike = |known: &str| kind.get(..3).zip(known.get(..3)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    let near = known.into_iter().filter_map(|known| Some((edits(kind, known)?, known)));
    near.filter(|(edits, known)| *edits < MAX_EDITS || starts_alike(known)).min().map(|(_, known)| known)
}

/// The number of edits between two names, whatever their case. `None` if they are too many for a typo.
fn edits(written: &str, known: &str) -> Option<usize> {
    let is_of_like_length = written.len().abs_diff(known.len()) <= MAX_EDITS;
    let edits = is_of_like_length.then(|| strsim::osa_distance(&written.to_lowercase(), &known.to_lowercase()))?;
    (edits <= MAX_EDITS).then_some(edits)
}

fn no_such_kind(group: &str, likely: Option<&str>) -> Finding {
    let advice =
        likely.map_or_else(|| "check its spelling and its group".to_owned(), |kind| format!("did you mean {kind}?"));
    finding(Severity::Error, "kind", format!("{group} has no such kind; {advice}"))
}

fn finding(severity: Severity, field: &str, message: String) -> Finding {
    Finding::new(severity, MISSPELT_KIND.for_kind(RULE_PREFIX), path(field), message)
}
