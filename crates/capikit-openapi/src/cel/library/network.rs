//! Kubernetes' functions on URLs, IP addresses and CIDRs.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use capikit_go::url;

use super::{Function, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    types::{
        Type::{self, Bool, Int, Ip, String, Url},
        list, map,
    },
    value::{Key, Map, Value},
};

pub(super) fn declare(library: &mut Library) {
    declare_urls(library);
    declare_addresses(library);
    declare_ranges(library);
}

fn declare_urls(library: &mut Library) {
    library.function("isURL", ([String], Bool), Cost::Unit, |args| ok(url::parse_request_uri(args.text(0)?).is_ok()));
    library.function("url", ([String], Url), Cost::Rewrite, |args| {
        let text = args.text(0)?;
        let parsed = url::parse_request_uri(text).and_then(|_| url::Url::parse(text));
        parsed.map(|url| Value::Url(url.into())).map_err(|_| Fault::failed("url() gets a text that is no URL"))
    });
    let parts: [(_, Function); 5] = [
        ("getScheme", |args| ok(args.url(0)?.scheme())),
        ("getHost", |args| ok(args.url(0)?.host())),
        ("getHostname", |args| ok(args.url(0)?.host_and_port().0)),
        ("getPort", |args| ok(args.url(0)?.host_and_port().1)),
        ("getEscapedPath", |args| ok(args.url(0)?.escaped_path())),
    ];
    for (name, get) in parts {
        library.method(name, ([Url], String), Cost::Unit, get);
    }
    library.method("getQuery", ([Url], map(String, list(String))), Cost::Unit, |args| {
        let mut query = Map::default();
        for (name, values) in args.url(0)?.query() {
            query.insert(Key::String(name.into()), values.into_iter().map(Value::from).collect());
        }
        let query = Value::from(query);
        args.meter.work(query.weight()).map(|()| query)
    });
}

fn declare_addresses(library: &mut Library) {
    library.function("isIP", ([String], Bool), Cost::Scan(1), |args| ok(address(args.text(0)?).is_ok()));
    library.function("ip", ([String], Ip), Cost::Scan(1), |args| address(args.text(0)?).map(Value::Ip));
    library.function("ip.isCanonical", ([String], Bool), Cost::Scan(2), |args| {
        ok(address(args.text(0)?)?.to_string() == args.text(0)?)
    });
    library.method("family", ([Ip], Int), Cost::Unit, |args| Ok(Value::Int(if args.ip(0)?.is_ipv4() { 4 } else { 6 })));
    let tests: [(_, Function); 5] = [
        ("isUnspecified", |args| ok(args.ip(0)?.is_unspecified())),
        ("isLoopback", |args| ok(args.ip(0)?.is_loopback())),
        ("isLinkLocalUnicast", |args| ok(is_link_local_unicast(args.ip(0)?))),
        ("isLinkLocalMulticast", |args| match args.ip(0)? {
            IpAddr::V4(address) => ok(matches!(address.octets(), [224, 0, 0, _])),
            IpAddr::V6(address) => ok(address.segments()[0] & 0xff0f == 0xff02),
        }),
        ("isGlobalUnicast", |args| {
            let address = args.ip(0)?;
            let is_special = address.is_unspecified() || address.is_loopback() || address == Ipv4Addr::BROADCAST;
            ok(!is_special && !address.is_multicast() && !is_link_local_unicast(address))
        }),
    ];
    for (name, test) in tests {
        library.method(name, ([Ip], Bool), Cost::Unit, test);
    }
}

fn declare_ranges(library: &mut Library) {
    const CIDR: Type = Type::Cidr;
    library.function("isCIDR", ([String], Bool), Cost::Scan(1), |args| ok(Cidr::parse(args.text(0)?).is_ok()));
    library.function("cidr", ([String], CIDR), Cost::Scan(1), |args| Cidr::parse(args.text(0)?).map(Value::Cidr));
    library.method("ip", ([CIDR], Ip), Cost::Unit, |args| Ok(Value::Ip(args.cidr(0)?.address)));
    library.method("masked", ([CIDR], CIDR), Cost::Unit, |args| Ok(Value::Cidr(args.cidr(0)?.masked())));
    library.method("prefixLength", ([CIDR], Int), Cost::Unit, |args| ok(i64::from(args.cidr(0)?.prefix_length)));

    let mut contains = |name, inner: Type, is_range, test: Function| {
        let cost = Cost::InCidr { is_range, is_text: inner == String };
        library.method(name, ([CIDR, inner], Bool), cost, test);
    };
    contains("containsIP", String, false, |args| ok(args.cidr(0)?.has_address(address(args.text(1)?)?)));
    contains("containsIP", Ip, false, |args| ok(args.cidr(0)?.has_address(args.ip(1)?)));
    contains("containsCIDR", String, true, |args| ok(args.cidr(0)?.has_range(Cidr::parse(args.text(1)?)?)));
    contains("containsCIDR", CIDR, true, |args| ok(args.cidr(0)?.has_range(args.cidr(1)?)));
}

/// Reads an address. Kubernetes allows neither a zone, nor an IPv4 address in the form of an IPv6 one.
fn address(text: &str) -> Outcome<IpAddr> {
    let parsed = text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address);
    parsed.ok_or(Fault::failed("a text is no IP address"))
}

fn is_link_local_unicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// A range of addresses, such as `10.0.0.0/8`. Its address may have bits set after the prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cel) struct Cidr {
    pub(super) address: IpAddr,
    pub(in crate::cel) prefix_length: u8,
}

impl Cidr {
    fn parse(text: &str) -> Outcome<Self> {
        let read = || {
            let (start, digits) = text.split_once('/')?;
            let (address, prefix_length) = (address(start).ok()?, digits.parse::<u8>().ok()?);
            let bits = if address.is_ipv4() { 32 } else { 128 };
            (prefix_length <= bits && prefix_length.to_string() == digits).then_some(Self { address, prefix_length })
        };
        read().ok_or(Fault::failed("a text is no CIDR"))
    }

    fn masked(self) -> Self {
        let length = self.prefix_length.into();
        let address = match self.address {
            IpAddr::V4(address) => (address & !Ipv4Addr::from_bits(u32::MAX.unbounded_shr(length))).into(),
            IpAddr::V6(address) => (address & !Ipv6Addr::from_bits(u128::MAX.unbounded_shr(length))).into(),
        };
        Self { address, ..self }
    }

    fn has_address(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }

    fn has_range(self, other: Self) -> bool {
        self.prefix_length <= other.prefix_length && self.has_address(other.address)
    }
}
