//! Checks the string formats `ipv4`, `cidr`, `mac` and `hostname`.

use std::net::IpAddr;

use capikit_go::net;

use super::text::{is_hex, is_match, lazy_regex};

/// Whether a text is an IP address that contains a dot. As in Kubernetes, `::ffff:192.0.2.1` therefore counts.
pub(super) fn is_ipv4(text: &str) -> bool {
    text.contains('.') && padded_ip(text).is_some()
}

pub(super) fn is_cidr(text: &str) -> bool {
    net::is_cidr(text, padded_ip)
}

/// Parses an IP address whose numbers may have leading zeros, which Kubernetes still allows.
fn padded_ip(text: &str) -> Option<IpAddr> {
    lazy_regex!("(^|[.:])0+([[:xdigit:]])")?.replace_all(text, "$1$2").parse().ok()
}

/// Whether a text is a MAC address of 6, 8 or 20 bytes. The hexadecimal digits may be in pairs separated by `:` or `-`,
/// in fours separated by dots, or not separated at all.
pub(super) fn is_mac(text: &str) -> bool {
    const DIGITS: [usize; 3] = [12, 16, 40];
    let is_grouped = |(separator, width): (char, usize)| {
        text.split(separator).all(|group| is_hex(group, &[width]))
            && DIGITS.contains(&(text.split(separator).count() * width))
    };
    is_hex(text, &DIGITS) || [(':', 2), ('-', 2), ('.', 4)].into_iter().any(is_grouped)
}

/// Whether a text is a host name. Letters and symbols of any script are allowed. If there are several labels, the last
/// must be two or more letters. A name of one label may have a dash only as its second character.
pub(super) fn is_hostname(text: &str) -> bool {
    let is_label =
        |label: &str| is_match!(r"^[0-9\pL\pS-]+$", label) && !label.starts_with('-') && !label.ends_with('-');
    let has_shape = match text.rsplit_once('.') {
        Some((labels, last)) => labels.split('.').all(is_label) && is_match!(r"^\pL{2,}$", last),
        None => is_match!(r"^[0-9\pL\pS]-?[0-9\pL\pS]*$", text),
    };
    has_shape && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}
