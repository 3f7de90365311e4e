use capikit_v1beta2::Cluster;

use crate::rule::{CheckRule, Rules, rules};

impl Rules for Cluster {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
