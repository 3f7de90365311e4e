//! Values that Kubernetes fixes for the scheduling of pods.

use std::ops::RangeInclusive;

/// The label of nodes that tells one host from another.
pub(crate) const HOSTNAME: &str = "kubernetes.io/hostname";

/// The weights that a preferred affinity term may have.
pub(crate) const WEIGHTS: RangeInclusive<i32> = 1..=100;
