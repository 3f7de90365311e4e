//! Runs a rule with the cheapest lookup that cannot make it deny wrongly.
//!
//! Only the webhook server has a choice. An exact list may cost its API server a scan of the whole fleet, while its
//! watches cost nothing but may lag.

use std::sync::Arc;

use capikit_meta::{Finding, Kind};

use crate::{check::Check, lookup::Lookup, related::Related};

/// How current the objects must be that a rule looks up.
#[derive(Clone, Copy)]
pub(crate) enum Freshness {
    /// As they are stored.
    Exact,
    /// Its lists may lag by moments. An error is confirmed before it counts.
    RecentLists,
    /// As they were last seen, if at all. The rule must never report an error.
    Advisory,
}

/// A listed object in the namespace of the check, on which a rule's first error rests.
pub(crate) struct Suspect {
    group: &'static str,
    kind: &'static str,
    name: String,
}

impl Suspect {
    pub(crate) fn new<K: Kind>(name: &str) -> Self {
        Self { group: K::GROUP, kind: K::KIND, name: name.into() }
    }
}

impl Freshness {
    /// The findings of a rule.
    pub(crate) fn run<K: Kind>(self, rule: impl Fn(&mut Check<'_, K>), check: &Check<'_, K>) -> Vec<Finding> {
        let (exact, namespace) = (check.lookup, check.namespace);
        let run = |lookup: &dyn Lookup| {
            let mut attempt = Check { lookup, findings: Vec::new(), suspects: Vec::new(), ..*check };
            rule(&mut attempt);
            (attempt.findings, attempt.suspects)
        };
        let denies = |findings: &[Finding]| findings.iter().any(Finding::is_error);
        match self {
            Self::Advisory => {
                let (findings, _) = run(exact.for_warnings().unwrap_or(exact));
                debug_assert!(!denies(&findings));
                findings
            }
            Self::RecentLists if let Some(recent) = exact.with_recent_lists() => {
                let (findings, suspects) = run(recent);
                // Further objects in a list can only add errors to those of the suspects, so reading these is enough.
                let is_confirmed = |suspects: Vec<_>| {
                    !suspects.is_empty() && denies(&run(&OnlySuspects { suspects, namespace, exact }).0)
                };
                if !denies(&findings) || is_confirmed(suspects) { findings } else { run(exact).0 }
            }
            Self::RecentLists | Self::Exact => run(exact).0,
        }
    }
}

/// Lists nothing but the suspects, as they are stored.
struct OnlySuspects<'a> {
    suspects: Vec<Suspect>,
    namespace: &'a str,
    exact: &'a dyn Lookup,
}

impl Lookup for OnlySuspects<'_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.exact.get(group, kind, namespace, name)
    }

    fn list(&self, group: &str, kind: &str, _: Option<&str>) -> Vec<Arc<Related>> {
        let of_kind = self.suspects.iter().filter(|suspect| (suspect.group, suspect.kind) == (group, kind));
        of_kind.filter_map(|suspect| self.get(group, kind, self.namespace, &suspect.name)).collect()
    }
}
