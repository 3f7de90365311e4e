//! Traits for the fields that Machine, MachineSet, MachineDeployment, MachinePool and MachineHealthCheck have in
//! common, so that a rule on such a field is written once.

use capikit_meta::Kind;
use capikit_v1beta2::{
    Machine, MachineDeployment, MachineHealthCheck, MachinePool, MachineSet,
    cluster::{MachineSpec, MachineTemplateSpec},
    labels, relations,
};
use k8s_openapi::Resource;

use super::metadata::label;

/// A kind with a `spec.clusterName`.
pub(crate) trait InCluster: Kind {
    fn cluster_name(&self) -> &str;
}

macro_rules! in_cluster {
    ($($kind:ty),*) => {$(
        impl InCluster for $kind {
            fn cluster_name(&self) -> &str {
                &self.spec.cluster_name
            }
        }
    )*};
}
in_cluster!(Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck);

/// A Machine, or a kind with a template for Machines.
pub(crate) trait DescribesMachine: InCluster {
    /// The dotted path of the Machine's spec in the object.
    const MACHINE: &str;

    fn machine(&self) -> &MachineSpec;

    fn machine_mut(&mut self) -> &mut MachineSpec;

    /// Whether this is a Machine of a MachinePool, which needs no bootstrap settings of its own.
    fn is_pool_member(&self) -> bool {
        false
    }

    fn is_control_plane(&self) -> bool {
        false
    }
}

impl DescribesMachine for Machine {
    const MACHINE: &str = "spec";

    fn machine(&self) -> &MachineSpec {
        &self.spec
    }

    fn machine_mut(&mut self) -> &mut MachineSpec {
        &mut self.spec
    }

    fn is_pool_member(&self) -> bool {
        label(self, labels::POOL_NAME).is_some()
            || self.metadata.owner_references.iter().flatten().any(|owner| owner.kind == MachinePool::KIND)
    }

    fn is_control_plane(&self) -> bool {
        relations::is_control_plane(self)
    }
}

/// A kind that makes a number of Machines from a template.
pub(crate) trait Replicated: InCluster {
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
