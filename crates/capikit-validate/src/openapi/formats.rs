//! String formats, as Kubernetes' validator of custom resources defines them.

/// Whether a fixed regular expression, compiled on first use, matches.
macro_rules! is_match {
    ($pattern:expr, $text:expr) => {
        lazy_regex!($pattern).is_some_and(|regex| regex.is_match($text))
    };
}

macro_rules! lazy_regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<Option<regex::Regex>> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).ok());
        REGEX.as_ref()
    }};
}

mod checksum;
mod email;
mod network;
mod time;
mod uri;

use crate::shared::names;

/// Whether text fits a format. A format that Kubernetes does not know accepts anything, as `password` does.
pub(crate) fn accepts(format: &str, text: &str) -> bool {
    match &*format.replace('-', "") {
        "bsonobjectid" => is_hex(text, &[24]),
        "byte" => is_base64(text),
        "cidr" => network::is_cidr(text),
        "creditcard" => checksum::is_credit_card(text),
        "date" => time::is_date(text),
        "datetime" => time::is_date_time(text),
        "duration" => time::is_duration(text),
        "email" => email::is_address(text),
        "hexcolor" => is_hex(text.strip_prefix('#').unwrap_or(text), &[3, 6]),
        "hostname" => network::is_hostname(text),
        "ipv4" => network::is_ipv4(text),
        "ipv6" => text.parse::<std::net::Ipv6Addr>().is_ok(),
        "isbn" => checksum::is_isbn10(text) || checksum::is_isbn13(text),
        "isbn10" => checksum::is_isbn10(text),
        "isbn13" => checksum::is_isbn13(text),
        "k8slongname" => names::dns_subdomain(text).is_ok(),
        "k8sshortname" => names::dns_label(text).is_ok(),
        "mac" => network::is_mac(text),
        "rgbcolor" => is_rgb_color(text),
        "ssn" => is_match!("^[0-9]{3}[- ][0-9]{2}[- ][0-9]{4}$", text),
        "uri" => uri::is_request_uri(text),
        "uuid" => uuid(text).is_some(),
        "uuid3" => matches!(uuid(text), Some((3, _))),
        "uuid4" => matches!(uuid(text), Some((4, 8..=0xB))),
        "uuid5" => matches!(uuid(text), Some((5, 8..=0xB))),
        _ => true,
    }
}

fn is_hex(text: &str, lengths: &[usize]) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What `\s` is to Go.
fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

/// Padded, on one line, and not empty.
fn is_base64(text: &str) -> bool {
    let data = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

fn is_rgb_color(text: &str) -> bool {
    let is_channel = |channel: &str| channel.parse::<u8>().is_ok_and(|number| number.to_string() == channel);
    text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).is_some_and(|channels| {
        channels.split(',').count() == 3
            && channels.split(',').all(|channel| is_channel(channel.trim_matches(is_space)))
    })
}

/// The digits of a UUID's version and variant. Each of its dashes may be left out.
fn uuid(text: &str) -> Option<(u32, u32)> {
    is_match!("^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$", text).then_some(())?;
    let digit = |index| text.chars().filter_map(|c| c.to_digit(16)).nth(index);
    digit(12).zip(digit(16))
}
