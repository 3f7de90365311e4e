//! The variables of a ClusterClass, and the values that a Cluster gives them.

use capikit_v1beta2::{Cluster, ClusterClass};

use crate::rule::{CheckRule, DefaultRule, rules};

pub(crate) fn class_checks() -> Vec<CheckRule<ClusterClass>> {
    rules![]
}

pub(crate) fn cluster_defaults() -> Vec<DefaultRule<Cluster>> {
    rules![]
}

pub(crate) fn cluster_checks() -> Vec<CheckRule<Cluster>> {
    rules![]
}
