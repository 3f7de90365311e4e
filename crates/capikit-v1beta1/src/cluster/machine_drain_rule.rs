//! The MachineDrainRule kind.

use capikit_meta::kind;
use capikit_v1beta2 as hub;
use capikit_v1beta2::cluster::MachineDrainRuleSpec;

use crate::api_version;

kind! {
    /// An exception to how pods are evicted when a Machine's node is drained.
    pub struct MachineDrainRule { spec: MachineDrainRuleSpec }

    const DEFINITION = hub::MachineDrainRule::DEFINITION.at(api_version::CLUSTER)
        .required(&["metadata", "spec"])
        .columns(hub::MachineDrainRule::DEFINITION.columns);
}
