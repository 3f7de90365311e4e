//! URLs, as Go's `url.ParseRequestURI` and `url.Parse` read them.
//!
//! It follows neither of the standards that Rust's URL crates do: it takes a space in a path, which RFC 3986 refuses,
//! and refuses a broken `%`, which WHATWG takes.

mod parts;

use std::net::Ipv6Addr;

pub use self::parts::Url;
pub(crate) use self::parts::unescape;

/// Why Go refuses a URL. The message follows a field's path, and quotes nothing, since a URL can hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    /// It has neither a scheme nor a leading `/`.
    #[error("must start with `/`")]
    Relative,
    /// It has an ASCII control character.
    #[error("has a line break or another control character; remove it")]
    ControlCharacter,
    /// A `%` does not start an escape.
    #[error("has a `%` without two hexadecimal digits after it; write %25 for the sign itself")]
    Escape,
    /// The user name or the password has a character that may not stand there.
    #[error("has a character before the `@` that must be percent-encoded")]
    UserInfo,
    /// The host is malformed.
    #[error("must have a host name, an IPv4 address, or an IPv6 address in brackets after https://")]
    Host,
    /// The port is not a number.
    #[error("must have only the digits of a port after the host and `:`")]
    Port,
}

/// Reads an absolute URL, an absolute path, or `*`, and gives its host without port and brackets; empty if it has none.
///
/// Go does not look at the query, and gives `#` no meaning.
///
/// # Errors
///
/// The first thing that Go would refuse.
pub fn parse_request_uri(text: &str) -> Result<&str, UrlError> {
    require(!text.contains(|c: char| c.is_ascii_control()), UrlError::ControlCharacter)?;
    let before_query = text.split('?').next().unwrap_or_default();
    let Some((scheme, rest)) = split_scheme(before_query) else {
        require(text == "*" || text.starts_with('/'), UrlError::Relative)?;
        return check_escapes(before_query).map(|()| "");
    };
    // Without a `/` after the scheme, as in `mailto:a@b`, the rest is opaque.
    if rest.starts_with('/') {
        check_escapes(rest)?;
    }
    let Some(authority) = rest.strip_prefix("//").and_then(|rest| rest.split('/').next()) else {
        return Ok("");
    };
    check_authority(authority, scheme)
}

/// Checks `user@host:port`, whose escapes are well-formed, and gives its host.
fn check_authority<'a>(authority: &'a str, scheme: &str) -> Result<&'a str, UrlError> {
    let (user_info, address) = authority.rsplit_once('@').unwrap_or(("", authority));
    require(user_info.bytes().all(|byte| is_unreserved(byte) || b"%@".contains(&byte)), UrlError::UserInfo)?;
    host_of(address, scheme)
}

/// The scheme, and what follows its `:`.
fn split_scheme(text: &str) -> Option<(&str, &str)> {
    text.split_once(':').filter(|(scheme, _)| is_scheme(scheme))
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c))
}

/// The host of `host:port`, whose escapes are well-formed.
fn host_of<'a>(address: &'a str, scheme: &str) -> Result<&'a str, UrlError> {
    let (host, port) = if let Some(bracketed) = address.strip_prefix('[') {
        bracketed.rsplit_once(']').filter(|(host, _)| is_ipv6_literal(host)).ok_or(UrlError::Host)?
    } else {
        // Other schemes may list several hosts, each with its port.
        let is_http = ["http", "https"].iter().any(|http| scheme.eq_ignore_ascii_case(http));
        let colon = if is_http { address.find(':') } else { address.rfind(':') };
        let (host, port) = address.split_at(colon.unwrap_or(address.len()));
        require(is_host_text(host, |escaped| escaped == b'%' || !escaped.is_ascii()), UrlError::Host)?;
        (host, port)
    };
    let is_port = port.strip_prefix(':').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    require(port.is_empty() || is_port, UrlError::Port).map(|()| host)
}

/// An IPv6 address, which may have a zone after an escaped `%`.
fn is_ipv6_literal(text: &str) -> bool {
    let is_zone =
        |zone: &str| !zone.is_empty() && is_host_text(zone, |byte| b" %[".contains(&byte) || is_host_byte(byte));
    let (address, zone) = text.split_once("%25").map_or((text, None), |(address, zone)| (address, Some(zone)));
    address.parse::<Ipv6Addr>().is_ok() && zone.is_none_or(is_zone)
}

/// Whether a text has only the bytes of a host, and escapes only those for which `may_escape` holds.
fn is_host_text(text: &str, may_escape: fn(u8) -> bool) -> bool {
    text.bytes().all(|byte| !byte.is_ascii() || byte == b'%' || is_host_byte(byte))
        && escaped_bytes(text).all(|byte| byte.is_some_and(may_escape))
}

fn is_host_byte(byte: u8) -> bool {
    is_unreserved(byte) || b"]<>\"".contains(&byte)
}

/// Whether a byte can stand for itself both before and after the `@`.
fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:".contains(&byte)
}

fn check_escapes(text: &str) -> Result<(), UrlError> {
    require(escaped_bytes(text).all(|byte| byte.is_some()), UrlError::Escape)
}

/// The byte that each `%` stands for; `None` for one without two hexadecimal digits.
fn escaped_bytes(text: &str) -> impl Iterator<Item = Option<u8>> {
    text.split('%').skip(1).map(|rest| u8::from_str_radix(rest.get(..2).filter(|hex| !hex.starts_with('+'))?, 16).ok())
}

fn require(holds: bool, otherwise: UrlError) -> Result<(), UrlError> {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[cfg(test)]
mod tests {
    use super::{UrlError, parse_request_uri};

    #[test]
    fn the_host_is_found_or_the_fault_named() {
        for (text, expected) in [
            ("https://me:p%40ss@example.com:8443/a b?%", Ok("example.com")),
            ("https://[fe80::1%25eth0]:443", Ok("fe80::1%25eth0")),
            ("mongodb://a:1,b:2", Ok("a:1,b")),
            ("mailto:a%", Ok("")),
            ("/hooks", Ok("")),
            ("hooks", Err(UrlError::Relative)),
            ("https://a/\n", Err(UrlError::ControlCharacter)),
            ("https://a/%zz", Err(UrlError::Escape)),
            ("https://m e@a", Err(UrlError::UserInfo)),
            ("https://[10.0.0.1]", Err(UrlError::Host)),
            ("https://%61", Err(UrlError::Host)),
            ("https://a:1,b:2", Err(UrlError::Port)),
        ] {
            assert_eq!(parse_request_uri(text), expected, "{text}");
        }
    }
}
