//! What Go's `url.ParseRequestURI` accepts.
//!
//! It follows neither standard that the URL crates do: it takes a space in a path, which RFC 3986 refuses, and refuses
//! a broken `%`, which WHATWG takes.

use crate::kinds::ipam::parse_address;

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("must start with https://")]
    Scheme,
    #[error("must start with `/`")]
    Relative,
    #[error("has a line break or another control character; remove it")]
    Control,
    #[error("has a `%` without two hexadecimal digits after it; write %25 for the sign itself")]
    Escape,
    #[error("has a character before the `@` that must be percent-encoded")]
    User,
    #[error("must have a host name, an IPv4 address, or an IPv6 address in brackets after https://")]
    Host,
    #[error("must have only the digits of a port after the host and `:`")]
    Port,
}

/// The host of an `https` URL, which may be empty.
pub(super) fn https_host(url: &str) -> Result<&str, Problem> {
    let rest = match without_query(url)?.split_once(':') {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("https") => rest,
        _ => return Err(Problem::Scheme),
    };
    let Some(rest) = rest.strip_prefix("//") else {
        // Without a `/`, the rest is opaque.
        return if rest.starts_with('/') { check_escapes(rest).and(Ok("")) } else { Ok("") };
    };
    check_escapes(rest)?;
    let authority = rest.split('/').next().unwrap_or_default();
    let (user, address) = authority.rsplit_once('@').unwrap_or(("", authority));
    require(user.chars().all(|c| is_plain(c) || "%@".contains(c)), Problem::User)?;
    host(address)
}

pub(super) fn check_path(path: &str) -> Result<(), Problem> {
    require(path.starts_with('/'), Problem::Relative)?;
    check_escapes(without_query(path)?)
}

/// The host of `host:port`, whose escapes are well-formed.
fn host(address: &str) -> Result<&str, Problem> {
    let (host, port) = if let Some(literal) = address.strip_prefix('[') {
        let (host, port) = literal.rsplit_once(']').ok_or(Problem::Host)?;
        require(parse_address(&host.replacen("%25", "%", 1)).is_some_and(|ip| ip.is_ipv6()), Problem::Host)?;
        (host, port)
    } else {
        address.split_at(address.find(':').unwrap_or(address.len()))
    };
    let is_allowed = |c: char| !c.is_ascii() || is_plain(c) || "%]<>\"".contains(c);
    // Escapes are for what is not ASCII, and for the `%` before a zone.
    let is_needed = |escape: &str| escape.starts_with("25") || !escape.starts_with(|c: char| c.is_digit(8));
    require(host.chars().all(is_allowed) && host.split('%').skip(1).all(is_needed), Problem::Host)?;
    let is_port = port.strip_prefix(':').is_some_and(|digits| digits.bytes().all(|c| c.is_ascii_digit()));
    require(port.is_empty() || is_port, Problem::Port).and(Ok(host))
}

/// Nothing but control characters is refused in a query.
fn without_query(uri: &str) -> Result<&str, Problem> {
    require(!uri.contains(|c: char| c.is_ascii_control()), Problem::Control)?;
    Ok(uri.split('?').next().unwrap_or_default())
}

fn check_escapes(text: &str) -> Result<(), Problem> {
    let is_escape = |after: &str| after.get(..2).is_some_and(|digits| digits.bytes().all(|c| c.is_ascii_hexdigit()));
    require(text.split('%').skip(1).all(is_escape), Problem::Escape)
}

/// Whether a character can stand for itself both before and after the `@`.
fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-._~!$&'()*+,;=:".contains(c)
}

fn require(holds: bool, otherwise: Problem) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(otherwise) }
}
