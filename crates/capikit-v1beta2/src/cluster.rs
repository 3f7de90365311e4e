//! `cluster.x-k8s.io/v1beta2`: clusters, their classes and their machines.

mod cluster_class;
mod common;
mod deprecated;
mod machine;
mod machine_deployment;
mod machine_drain_rule;
mod machine_health_check;
mod machine_pool;
mod machine_set;
mod patch;
mod reference;
mod topology;
mod variable;
mod workload_cluster;

pub use self::{
    cluster_class::*, common::*, deprecated::*, machine::*, machine_deployment::*, machine_drain_rule::*,
    machine_health_check::*, machine_pool::*, machine_set::*, patch::*, reference::*, topology::*, variable::*,
    workload_cluster::*,
};
