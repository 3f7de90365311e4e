use capikit_v1beta2::ExtensionConfig;

use crate::rule::{CheckRule, Rules, rules};

impl Rules for ExtensionConfig {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
