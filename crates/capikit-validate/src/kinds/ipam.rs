use capikit_v1beta2::{IPAddress, IPAddressClaim};

use crate::rule::{CheckRule, Rules, rules};

impl Rules for IPAddress {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}

impl Rules for IPAddressClaim {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![]
    }
}
