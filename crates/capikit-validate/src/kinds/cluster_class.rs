use capikit_v1beta2::ClusterClass;

use crate::rule::{CheckRule, Rules, rules};

impl Rules for ClusterClass {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
