//! The rules of IPAddress (a well-formed address from the pool of its claim) and of IPAddressClaim. The spec of both is
//! immutable.

use capikit_go::net::parse_address;
use capikit_v1beta2::{IPAddress, IPAddressClaim};

use crate::{
    check::{Check, path},
    rule::{CheckRule, Rules, rules},
    shared::immutable::forbid_changes,
};

const INVALID_ADDRESS: &str =
    "must be an address like 192.0.2.7 or 2001:db8::7, without a prefix, port or leading zeros";

impl Rules for IPAddress {
    fn checks() -> Vec<CheckRule<Self>> {
        rules![
            /// On create, `spec.address` is an IPv4 or IPv6 address.
            address,
            /// On create, `spec.prefix` is from 0 to the number of bits in the address.
            prefix,
            /// On create, `spec.gateway`, if set, is an address of either family.
            gateway,
            /// On create, `spec.poolRef` is the pool of the claim. A claim that cannot be found is a warning.
            pool_matches_claim,
            /// On update, `spec` stays the same.
            spec_immutable,
        ]
    }
}

fn address(ip: &IPAddress, check: &mut Check<'_, IPAddress>) {
    if check.old.is_none() && parse_address(&ip.spec.address).is_none() {
        check.error(path("spec.address"), INVALID_ADDRESS);
    }
}

fn prefix(ip: &IPAddress, check: &mut Check<'_, IPAddress>) {
    let bits = if parse_address(&ip.spec.address).is_some_and(|address| address.is_ipv4()) { 32 } else { 128 };
    if check.old.is_none() && !(0..=bits).contains(&ip.spec.prefix) {
        check.error(path("spec.prefix"), format!("must be from 0 to {bits} for this address"));
    }
}

fn gateway(ip: &IPAddress, check: &mut Check<'_, IPAddress>) {
    let gateway = ip.spec.gateway.as_deref().unwrap_or_default();
    if check.old.is_none() && !gateway.is_empty() && parse_address(gateway).is_none() {
        check.error(path("spec.gateway"), INVALID_ADDRESS);
    }
}

fn pool_matches_claim(ip: &IPAddress, check: &mut Check<'_, IPAddress>) {
    let name = &ip.spec.claim_ref.name;
    if check.old.is_some() || name.is_empty() {
        return;
    }
    let claim = check.find::<IPAddressClaim>(check.namespace, name);
    let Some(claim) = claim.and_then(|claim| claim.read::<IPAddressClaim>(check.scheme)) else {
        let message = "no such IPAddressClaim was found, so spec.poolRef was not compared with its pool";
        return check.unchecked(path("spec.claimRef.name"), message);
    };
    let pool = &claim.spec.pool_ref;
    if *pool != ip.spec.pool_ref {
        let (kind, name, group) = (&pool.kind, &pool.name, &pool.api_group);
        check.error(path("spec.poolRef"), format!("must be the pool of the claim: the {kind} {name} of {group}"));
    }
}

fn spec_immutable(ip: &IPAddress, check: &mut Check<'_, IPAddress>) {
    if let Some(old) = check.old {
        forbid_changes(&old.spec, &ip.spec, path("spec"), check);
    }
}

impl Rules for IPAddressClaim {
    fn checks() -> Vec<CheckRule<Self>> {
        fn spec_immutable(claim: &IPAddressClaim, check: &mut Check<'_, IPAddressClaim>) {
            if let Some(old) = check.old {
                forbid_changes(&old.spec, &claim.spec, path("spec"), check);
            }
        }
        rules![
            /// On update, `spec` stays the same, so `clusterName` cannot be added later.
            spec_immutable,
        ]
    }
}
