//! Small structs that several kinds embed.

use std::collections::BTreeMap;

use capikit_codec::patterns::CONDITION_TYPE;
use capikit_meta::{api, open_enum};

/// The metadata that is handed on to objects made from a template.
#[api(non_empty)]
pub struct ObjectMeta {
    /// Labels for each object.
    pub labels: BTreeMap<String, String>,
    /// Annotations for each object.
    pub annotations: BTreeMap<String, String>,
}

/// A further condition that counts toward an object's being ready or available.
#[api]
pub struct ConditionGate {
    /// The type of the condition, which some other controller sets on the object.
    #[garde(length(chars, min = 1, max = 316), pattern(CONDITION_TYPE))]
    pub condition_type: String,
    /// Which status is the good one; `Positive` if unset.
    pub polarity: Option<ConditionPolarity>,
}

/// How many machines run one Kubernetes version.
#[api]
pub struct StatusVersion {
    /// The version that their kubelets report.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: String,
    /// The number of machines.
    #[garde(range(min = 1))]
    pub replicas: Option<i32>,
}

open_enum! {
    /// Which status of a condition means that all is well.
    pub enum ConditionPolarity {
        /// `True` is good, as for `Ready`.
        Positive,
        /// `False` is good, as for `DiskPressure`.
        Negative,
    }
}
