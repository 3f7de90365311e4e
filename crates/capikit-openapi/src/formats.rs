//! Checks strings against the `format` of a schema, such as `date` or `ipv4`, as Kubernetes does for custom resources.
//! A format's name and a string come in, and whether the string is valid goes out.

mod checksum;
mod network;
mod text;
mod time;

use capikit_go::{mail, url};
use capikit_machinery::names;

use self::text::{is_hex, is_match, is_space};
pub(crate) use self::time::parse_duration;

/// Whether text fits a format. A format that Kubernetes does not know accepts anything.
pub fn accepts(format: &str, text: &str) -> bool {
    test_for(format).is_none_or(|fits| fits(text))
}

/// Whether Kubernetes knows a format.
pub fn is_known(format: &str) -> bool {
    test_for(format).is_some()
}

/// The function that checks a format, or `None` if Kubernetes does not know it. Dashes in the name are ignored.
fn test_for(format: &str) -> Option<fn(&str) -> bool> {
    Some(match &*format.replace('-', "") {
        "bsonobjectid" => |text| is_hex(text, &[24]),
        "byte" => is_base64,
        "cidr" => network::is_cidr,
        "creditcard" => checksum::is_credit_card,
        "date" => time::is_date,
        "datetime" => time::is_date_time,
        "duration" => |text| parse_duration(text).is_some(),
        "email" => mail::is_address,
        "hexcolor" => |text| is_hex(text.strip_prefix('#').unwrap_or(text), &[3, 6]),
        "hostname" => network::is_hostname,
        "ipv4" => network::is_ipv4,
        "ipv6" => |text| text.parse::<std::net::Ipv6Addr>().is_ok(),
        "isbn" => |text| checksum::is_isbn10(text) || checksum::is_isbn13(text),
        "isbn10" => checksum::is_isbn10,
        "isbn13" => checksum::is_isbn13,
        "k8slongname" => |text| names::dns_subdomain(text).is_ok(),
        "k8sshortname" => |text| names::dns_label(text).is_ok(),
        "mac" => network::is_mac,
        "password" => |_| true,
        "rgbcolor" => is_rgb_color,
        "ssn" => |text| is_match!("^[0-9]{3}[- ][0-9]{2}[- ][0-9]{4}$", text),
        "uri" => |text| url::parse_request_uri(text).is_ok(),
        "uuid" => |text| uuid(text).is_some(),
        "uuid3" => |text| matches!(uuid(text), Some((3, _))),
        "uuid4" => |text| matches!(uuid(text), Some((4, 8..=0xB))),
        "uuid5" => |text| matches!(uuid(text), Some((5, 8..=0xB))),
        _ => return None,
    })
}

/// Whether a text is base64: padded, on one line, and not empty.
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

/// The version digit and the variant digit of a UUID; `None` if the text is not one. Each dash may be left out.
fn uuid(text: &str) -> Option<(u32, u32)> {
    is_match!("^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$", text).then_some(())?;
    let digit = |index| text.chars().filter_map(|c| c.to_digit(16)).nth(index);
    digit(12).zip(digit(16))
}
