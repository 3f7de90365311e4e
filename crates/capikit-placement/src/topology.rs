//! The Topology kind, and how its spec is applied to the template of a pod.

use std::collections::BTreeMap;

use capikit_meta::{api, kind, kind::Definition};
use k8s_openapi::{
    api::core::v1::{Affinity, PodTemplateSpec, TopologySpreadConstraint},
    apimachinery::pkg::apis::meta::v1::LabelSelector,
};

kind! {
    /// Where the pods of the services that refer to it may run.
    pub struct Topology { spec: TopologySpec, status: TopologyStatus }
    const DEFINITION =
        Definition::new("topology.openstack.org/v1beta1", "Topology", "topologies").categories(&[]).optional_spec();
}

/// Two fields of a pod. One that is set, even to nothing, replaces the pod's own.
#[api]
pub struct TopologySpec {
    /// The nodes to run on, and the pods to be near or far from.
    pub affinity: Option<Affinity>,
    /// How evenly to spread pods. A constraint without a selector counts the pods of the service that uses it.
    pub topology_spread_constraints: Option<Vec<TopologySpreadConstraint>>,
}

/// A Topology has no controller, so it reports nothing.
#[api]
pub struct TopologyStatus {}

impl TopologySpec {
    /// Replaces each of the two fields of a pod template that is set here, whole, and leaves an unset one alone.
    ///
    /// A spread constraint of this spec that has no selector gets `default_selector`, which should pick the
    /// template's own pods. An empty selector is kept.
    ///
    /// The API server refuses a label that is both in `matchLabelKeys` and in the selector. Where `default_selector`
    /// would cause that, the redundant one of the two is left out, so set the template's labels first.
    ///
    /// ```
    /// # use capikit::placement::{PreferredAntiAffinity, TopologySpec};
    /// # use k8s_openapi::{api::core::v1::PodTemplateSpec, apimachinery::pkg::apis::meta::v1::LabelSelector};
    /// # let own_pods = LabelSelector::default();
    /// let mut template = PodTemplateSpec::default();
    /// template.spec.get_or_insert_default().affinity = Some(PreferredAntiAffinity::new(own_pods.clone()).build());
    ///
    /// let no_spreading = TopologySpec { topology_spread_constraints: Some(Vec::new()), ..Default::default() };
    /// no_spreading.apply_to(&mut template, &own_pods);
    /// assert!(template.spec.unwrap().affinity.is_some());
    /// ```
    pub fn apply_to(&self, template: &mut PodTemplateSpec, default_selector: &LabelSelector) {
        if let Some(affinity) = &self.affinity {
            template.spec.get_or_insert_default().affinity = Some(affinity.clone());
        }
        if let Some(mut constraints) = self.topology_spread_constraints.clone() {
            let pod_labels = template.metadata.as_ref().and_then(|metadata| metadata.labels.as_ref());
            for constraint in constraints.iter_mut().filter(|constraint| constraint.label_selector.is_none()) {
                supply_selector(constraint, default_selector.clone(), pod_labels);
            }
            template.spec.get_or_insert_default().topology_spread_constraints = Some(constraints);
        }
    }
}

/// Gives a constraint the selector of the pod's own service, so that no label is in both that and `matchLabelKeys`.
fn supply_selector(
    constraint: &mut TopologySpreadConstraint,
    mut selector: LabelSelector,
    pod_labels: Option<&BTreeMap<String, String>>,
) {
    if let Some(keys) = &mut constraint.match_label_keys {
        let has = |labels: Option<&BTreeMap<_, _>>, key: &String| labels.is_some_and(|labels| labels.contains_key(key));
        // A key asks for the pod's own value, which is at least as narrow as any expression that the pod satisfies.
        if let Some(tests) = &mut selector.match_expressions {
            tests.retain(|test| !(keys.contains(&test.key) && has(pod_labels, &test.key)));
        }
        // A key adds nothing if `matchLabels` fixes its value already, or if the pod lacks the label.
        let is_tested = |key: &String| selector.match_expressions.iter().flatten().any(|test| test.key == *key);
        keys.retain(|key| !has(selector.match_labels.as_ref(), key) && !is_tested(key));
    }
    constraint.label_selector = Some(selector);
}
