//! URIs, as Go reads the target of an HTTP request.

use std::net::Ipv6Addr;

/// An absolute URI, an absolute path, or `*`. The query is not looked at, and `#` has no meaning.
pub(super) fn is_request_uri(text: &str) -> bool {
    let before_query = text.split_once('?').map_or(text, |(before, _)| before);
    let is_well_formed = match before_query.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
        Some((scheme, rest)) => match rest.strip_prefix("//") {
            Some(rest) => {
                let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
                is_authority(scheme, authority) && has_escapes(path, |_| true)
            }
            None => !rest.starts_with('/') || has_escapes(rest, |_| true),
        },
        None => text == "*" || text.starts_with('/') && has_escapes(before_query, |_| true),
    };
    is_well_formed && !text.contains(|c: char| c.is_ascii_control())
}

fn is_scheme(text: &str) -> bool {
    is_match!("^[A-Za-z][A-Za-z0-9+.-]*$", text)
}

/// Whether each `%` is followed by the digits of a byte that may be written so.
fn has_escapes(text: &str, may_escape: fn(u8) -> bool) -> bool {
    text.split('%').skip(1).all(|rest| {
        let digits = rest.get(..2).filter(|digits| !digits.starts_with('+'));
        digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).is_some_and(may_escape)
    })
}

fn is_authority(scheme: &str, authority: &str) -> bool {
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    is_match!("^[A-Za-z0-9._:~!$&'()*+,;=%@-]*$", user) && has_escapes(user, |_| true) && is_host(scheme, host)
}

fn is_host(scheme: &str, host: &str) -> bool {
    let is_port = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(bracketed) = host.strip_prefix('[') {
        return bracketed.rsplit_once(']').is_some_and(|(address, rest)| {
            is_ip_literal(address) && (rest.is_empty() || rest.strip_prefix(':').is_some_and(is_port))
        });
    }
    // Other schemes may list several hosts, each with its port.
    let is_http = ["http", "https"].iter().any(|http| scheme.eq_ignore_ascii_case(http));
    let port = if is_http { host.split_once(':') } else { host.rsplit_once(':') };
    port.is_none_or(|(_, port)| is_port(port))
        && is_host_text(host)
        && has_escapes(host, |byte| byte == b'%' || !byte.is_ascii())
}

fn is_ip_literal(text: &str) -> bool {
    let is_zone = |zone: &str| {
        !zone.is_empty() && is_host_text(zone) && has_escapes(zone, |byte| b" %[".contains(&byte) || is_host_byte(byte))
    };
    let (address, zone) = text.split_once("%25").map_or((text, None), |(address, zone)| (address, Some(zone)));
    address.parse::<Ipv6Addr>().is_ok() && zone.is_none_or(is_zone)
}

fn is_host_text(text: &str) -> bool {
    text.bytes().all(|byte| !byte.is_ascii() || byte == b'%' || is_host_byte(byte))
}

fn is_host_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:]<>\"".contains(&byte)
}
