use capikit_v1beta2::{KubeadmConfig, KubeadmConfigTemplate};

use crate::rule::{CheckRule, Rules, rules};

impl Rules for KubeadmConfig {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for KubeadmConfigTemplate {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
