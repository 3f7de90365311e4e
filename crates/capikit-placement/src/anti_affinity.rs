//! Builds the preferred anti-affinity that a service usually gets when it refers to no Topology.

use k8s_openapi::{
    api::core::v1::{Affinity, PodAffinityTerm, PodAntiAffinity, WeightedPodAffinityTerm},
    apimachinery::pkg::apis::meta::v1::LabelSelector,
};

use crate::well_known::{HOSTNAME, WEIGHTS};

/// Builds an affinity that keeps pods apart where it can, and still schedules them where it cannot.
///
/// ```
/// # use capikit::placement::PreferredAntiAffinity;
/// # use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
/// let own_pods = LabelSelector { match_labels: Some([("app".into(), "db".into())].into()), ..Default::default() };
///
/// let across_hosts = PreferredAntiAffinity::new(own_pods.clone()).build();
/// let across_zones = PreferredAntiAffinity::new(own_pods).topology_key("topology.kubernetes.io/zone").build();
/// assert_ne!(across_hosts, across_zones);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct PreferredAntiAffinity(WeightedPodAffinityTerm);

impl PreferredAntiAffinity {
    /// Avoids the hosts of the pods that the selector picks, with the highest weight.
    pub fn new(pods: LabelSelector) -> Self {
        let term = PodAffinityTerm { label_selector: Some(pods), topology_key: HOSTNAME.into(), ..Default::default() };
        Self(WeightedPodAffinityTerm { pod_affinity_term: term, weight: *WEIGHTS.end() })
    }

    /// Avoids all nodes that have the same value of this label, and not only the same host.
    pub fn topology_key(mut self, key: impl Into<String>) -> Self {
        self.0.pod_affinity_term.topology_key = key.into();
        self
    }

    /// How much the wish counts. A number outside 1 to 100, which no pod may have, becomes the nearer of the two.
    pub fn weight(mut self, weight: i32) -> Self {
        self.0.weight = weight.clamp(*WEIGHTS.start(), *WEIGHTS.end());
        self
    }

    /// The value for a pod's or a Topology's `affinity`.
    pub fn build(self) -> Affinity {
        let apart = PodAntiAffinity {
            preferred_during_scheduling_ignored_during_execution: Some(vec![self.0]),
            ..Default::default()
        };
        Affinity { pod_anti_affinity: Some(apart), ..Default::default() }
    }
}
