//! Checks that the rules of several kinds are made of.

pub(crate) mod machine;
pub(crate) mod metadata;
pub(crate) mod selector;

pub(crate) use capikit_meta::__private::names;
use capikit_meta::Kind;
use capikit_v1beta2::{Cluster, ClusterClass};

use crate::{lookup::Found, rule::Check};

/// The class that a Cluster's topology names, if the lookup has it.
pub(crate) fn class_of<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<Found<ClusterClass>> {
    let class = &cluster.spec.topology.as_ref()?.class_ref;
    check.get(
        class.namespace.as_deref().filter(|namespace| !namespace.is_empty()).unwrap_or(check.namespace),
        &class.name,
    )
}
