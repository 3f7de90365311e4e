//! Validates the spec of a Topology.
//!
//! An error is what kube-apiserver would refuse in a pod, and a warning is what it would accept to no purpose.

mod label_keys;
mod lists;
mod node;
mod pod;
mod report;
mod requirement;
mod spread;
mod term;
mod topology_key;

use capikit_meta::{FieldPath, Finding};
use serde_json::json;

use self::{lists::list, report::Report};
use crate::topology::TopologySpec;

impl TopologySpec {
    /// Everything that is wrong with the spec, at paths that start with `spec`.
    ///
    /// An error is what kube-apiserver refuses in a Pod that [`Self::apply_to`] has given the spec. A warning is valid,
    /// and can never work or does nothing.
    ///
    /// ```
    /// # use capikit::placement::TopologySpec;
    /// let spec: TopologySpec = capikit::from_json(r#"{"topologySpreadConstraints": [
    ///     {"maxSkew": 0, "topologyKey": "topology.kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule"}
    /// ]}"#)?;
    /// let findings = spec.check();
    ///
    /// assert_eq!(findings[0].path.to_string(), "spec.topologySpreadConstraints[0].maxSkew");
    /// assert_eq!(findings[1].rule, "topology/key-near-miss");
    /// # Ok::<(), capikit::ReadError>(())
    /// ```
    #[must_use]
    pub fn check(&self) -> Vec<Finding> {
        let (mut report, at) = (Report::default(), FieldPath::from_iter(["spec"]));
        if let Some(affinity) = &self.affinity {
            let at = at.join("affinity");
            if let Some(nodes) = &affinity.node_affinity {
                node::check(nodes, &at.join("nodeAffinity"), &mut report);
            }
            pod::check(affinity, &at, &mut report);
        }
        spread::check(list(&self.topology_spread_constraints), &at.join("topologySpreadConstraints"), &mut report);

        let object = json!({"spec": self});
        for finding in &mut report.findings {
            finding.value = finding.path.find(&object).filter(|value| !value.is_object() && !value.is_array()).cloned();
        }
        report.findings
    }
}
