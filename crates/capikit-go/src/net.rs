//! IP addresses and ranges, as Go's `net` and `netip` read them.

use std::net::IpAddr;

/// Reads an address. Unlike Rust's parser, Go's allows a zone after an IPv6 address, as in `fe80::1%eth0`.
pub fn parse_address(text: &str) -> Option<IpAddr> {
    match text.split_once('%') {
        None => text.parse().ok(),
        Some((_, "")) => None,
        Some((address, _)) => address.parse().ok().map(IpAddr::V6),
    }
}

/// Whether a text is a range such as `10.0.0.0/8`. Bits of the host may be set, and zeros may lead the prefix length.
///
/// `parse_address` reads the part before the `/`, because callers differ in which addresses they allow.
pub fn is_cidr(text: &str, parse_address: impl FnOnce(&str) -> Option<IpAddr>) -> bool {
    let Some((address, length)) = text.split_once('/').filter(|(_, length)| !length.starts_with('+')) else {
        return false;
    };
    let bits = parse_address(address).map(|address| if address.is_ipv4() { 32 } else { 128 });
    bits.zip(length.parse::<u8>().ok()).is_some_and(|(bits, length)| length <= bits)
}
