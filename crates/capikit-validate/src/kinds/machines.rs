use capikit_v1beta2::{Machine, MachineDeployment, MachineDrainRule, MachineHealthCheck, MachinePool, MachineSet};

use crate::rule::{CheckRule, Rules, rules};

impl Rules for Machine {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for MachineSet {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for MachineDeployment {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for MachinePool {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for MachineHealthCheck {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for MachineDrainRule {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
