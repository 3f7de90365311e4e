use capikit_meta::kind;
use capikit_v1beta2 as hub;

use super::{API_VERSION, MachineDrainRuleSpec};

kind! {
    /// An exception to how pods are evicted when a Machine's node is drained.
    pub struct MachineDrainRule { spec: MachineDrainRuleSpec }

    const DEFINITION = hub::MachineDrainRule::DEFINITION.at(API_VERSION)
        .required(&["metadata", "spec"])
        .columns(hub::MachineDrainRule::DEFINITION.columns);
}
