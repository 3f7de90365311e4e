//! The rules that MachineSet, MachineDeployment and MachinePool share: the default of `spec.replicas`, and the checks
//! of the Machine template.

use capikit_meta::Kind;
use capikit_openapi::Problem;
use capikit_v1beta2::annotations::{AUTOSCALER_MAX_SIZE, AUTOSCALER_MIN_SIZE};

use super::common;
use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, rules},
    rule_id::rule_ids,
    shared::{
        machine_kinds::{DescribesMachine, Replicated},
        metadata::{self, annotation},
    },
};

rule_ids! {
    /// Where the size annotations of the autoscaler decide `spec.replicas`, both are 32-bit integers.
    AUTOSCALER_ANNOTATION_INTEGER,
}

pub(super) fn defaults<K: Replicated>() -> Vec<DefaultRule<K>> {
    let own: Vec<DefaultRule<K>> = rules![
        /// `spec.replicas` is 1 unless set. With both size annotations of the autoscaler it is their minimum instead,
        /// or on update the stored count, brought within their range.
        default_replicas,
        AUTOSCALER_ANNOTATION_INTEGER,
    ];
    [common::cluster_defaults(), own].into_iter().flatten().collect()
}

pub(super) fn checks<K: Replicated>() -> Vec<CheckRule<K>> {
    let own: Vec<CheckRule<K>> = rules![
        /// The object and its template name the same Cluster.
        cluster_name_match,
        /// The labels and annotations of the template are well-formed.
        template_metadata,
    ];
    [common::cluster_checks(), common::machine_checks(), own].into_iter().flatten().collect()
}

fn default_replicas<K: Replicated>(object: &mut K, check: &mut Check<'_, K>) {
    if object.replicas().is_some() {
        return;
    }
    let count = match (autoscaler_range(object, check), check.old.and_then(K::replicas)) {
        (None, _) => 1,
        // `clamp` would panic if the annotations give a minimum above the maximum, which nothing prevents.
        (Some((min, max)), Some(old)) if old >= min => old.min(max),
        (Some((min, _)), _) => min,
    };
    object.set_replicas(count);
}

/// The least and the most replicas that the autoscaler may choose, if the annotations give both.
fn autoscaler_range<K: Kind>(object: &K, check: &mut Check<'_, K>) -> Option<(i32, i32)> {
    let annotated = |key| Some((key, annotation(object, key)?));
    let [min, max] = [annotated(AUTOSCALER_MIN_SIZE)?, annotated(AUTOSCALER_MAX_SIZE)?].map(|(key, text)| {
        let size = text.parse().ok();
        if size.is_none() {
            let (at, message) = (path("metadata.annotations").join(key), "must be a count of machines, like \"3\"");
            check.report(Problem::error(AUTOSCALER_ANNOTATION_INTEGER, at, message));
        }
        size
    });
    min.zip(max)
}

fn cluster_name_match<K: Replicated>(object: &K, check: &mut Check<'_, K>) {
    let inner = &object.machine().cluster_name;
    if inner != object.cluster_name() {
        let message = format!("must be the same as spec.template.spec.clusterName, which is {inner:?}");
        check.error(path("spec.clusterName"), message);
    }
}

fn template_metadata<K: Replicated>(object: &K, check: &mut Check<'_, K>) {
    metadata::check(object.template().metadata.as_ref(), &path("spec.template.metadata"), check);
}
