//! What MachineSet, MachineDeployment and MachinePool have in common: a template and a count.

use capikit_meta::Kind;
use capikit_v1beta2::{
    MachineDeployment, MachinePool, MachineSet,
    annotations::{AUTOSCALER_MAX_SIZE, AUTOSCALER_MIN_SIZE},
    cluster::{MachineSpec, MachineTemplateSpec},
};

use super::family::{self, DescribesMachine, InCluster};
use crate::{
    rule::{Check, CheckRule, DefaultRule, path, rules},
    shared::metadata::{self, annotation},
};

pub(super) trait Replicated: InCluster {
    fn template(&self) -> &MachineTemplateSpec;

    fn template_mut(&mut self) -> &mut MachineTemplateSpec;

    fn replicas(&self) -> Option<i32>;

    fn set_replicas(&mut self, count: i32);
}

macro_rules! replicated {
    ($($kind:ty),*) => {$(
        impl Replicated for $kind {
            fn template(&self) -> &MachineTemplateSpec {
                &self.spec.template
            }

            fn template_mut(&mut self) -> &mut MachineTemplateSpec {
                &mut self.spec.template
            }

            fn replicas(&self) -> Option<i32> {
                self.spec.replicas
            }

            fn set_replicas(&mut self, count: i32) {
                self.spec.replicas = Some(count);
            }
        }
    )*};
}
replicated!(MachineSet, MachineDeployment, MachinePool);

impl<K: Replicated> DescribesMachine for K {
    const MACHINE: &str = "spec.template.spec";

    fn machine(&self) -> &MachineSpec {
        &self.template().spec
    }

    fn machine_mut(&mut self) -> &mut MachineSpec {
        &mut self.template_mut().spec
    }
}

pub(super) fn defaults<K: Replicated>() -> Vec<DefaultRule<K>> {
    let own: Vec<DefaultRule<K>> = rules![
        /// `spec.replicas` is 1 unless set. With both size annotations of the autoscaler it is their minimum instead,
        /// or on update the stored count, brought within their range.
        default_replicas,
        /// Where the size annotations of the autoscaler decide `spec.replicas`, both are 32-bit integers.
        autoscaler_annotation_integer = elsewhere,
    ];
    [family::cluster_defaults(), own].into_iter().flatten().collect()
}

pub(super) fn checks<K: Replicated>() -> Vec<CheckRule<K>> {
    let own: Vec<CheckRule<K>> = rules![
        /// The object and its template name the same Cluster.
        cluster_name_match,
        /// The labels and annotations of the template are well-formed.
        template_metadata,
    ];
    [family::cluster_checks(), family::machine_checks(), own].into_iter().flatten().collect()
}

fn default_replicas<K: Replicated>(object: &mut K, check: &mut Check<'_, K>) {
    if object.replicas().is_some() {
        return;
    }
    let count = match (autoscaler_range(object, check), check.old.and_then(K::replicas)) {
        (None, _) => 1,
        // Not `clamp`: nothing keeps the minimum below the maximum.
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
            check.under("autoscaler_annotation_integer", |check| {
                check.error(path("metadata.annotations").join(key), "must be a count of machines, like \"3\"");
            });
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
