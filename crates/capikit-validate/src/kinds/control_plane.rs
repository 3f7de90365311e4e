use capikit_v1beta2::{KubeadmControlPlane, KubeadmControlPlaneTemplate};

use crate::rule::{CheckRule, Rules, rules};

impl Rules for KubeadmControlPlane {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for KubeadmControlPlaneTemplate {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
