//! The signatures of the functions and operators that Kubernetes declares for validation rules. The type checker passes
//! in a name and argument types, and gets the result type.

use super::{
    kind::Kind::{self, *},
    types::Type,
};

/// How the result type of a call follows from its arguments.
#[derive(Clone, Copy)]
enum ResultType {
    /// Always this kind.
    A(Kind),
    ListOf(Kind),
    OptionalOf(Kind),
    /// The type of the first argument.
    Same,
    /// The type of the items of the first argument, which is a list or an optional.
    Item,
    /// What both arguments have in common. They must fit each other.
    Common,
    /// A boolean, for arguments that fit each other.
    Equality,
    /// A boolean, if the first argument fits the items or keys of the second.
    Membership,
}
use ResultType::*;

/// Function names separated by spaces, the parameter lists (overloads) that each of them has, and the result type.
type Signature = (&'static str, &'static [&'static [Kind]], ResultType);

const ORDERINGS: &str = "_<_ _<=_ _>_ _>=_";

#[rustfmt::skip]
const FUNCTIONS: &[Signature] = &[
    ("!_", &[&[Bool]], A(Bool)),
    ("-_", &[&[Int], &[Double]], Same),
    ("_==_ _!=_", &[&[Dyn, Dyn]], Equality),
    ("@in", &[&[Dyn, List], &[Dyn, Map]], Membership),
    (ORDERINGS, &[&[Int, Int], &[Int, Uint], &[Int, Double], &[Uint, Int], &[Uint, Uint], &[Uint, Double]], A(Bool)),
    (ORDERINGS, &[&[Double, Int], &[Double, Uint], &[Double, Double], &[Bool, Bool], &[String, String]], A(Bool)),
    (ORDERINGS, &[&[Bytes, Bytes], &[Duration, Duration], &[Timestamp, Timestamp]], A(Bool)),
    ("_+_ _-_ _*_ _/_ _%_", &[&[Int, Int], &[Uint, Uint]], Common),
    ("_+_ _-_ _*_ _/_", &[&[Double, Double]], Common),
    ("_+_", &[&[String, String], &[Bytes, Bytes], &[List, List]], Common),
    ("_+_ _-_", &[&[Duration, Duration]], A(Duration)),
    ("_+_ _-_", &[&[Timestamp, Duration]], A(Timestamp)),
    ("_+_", &[&[Duration, Timestamp]], A(Timestamp)),
    ("_-_", &[&[Timestamp, Timestamp]], A(Duration)),

    ("size", &[&[String], &[Bytes], &[List], &[Map]], A(Int)),
    ("matches", &[&[String, String]], A(Bool)),
    ("dyn", &[&[Dyn]], A(Dyn)),
    ("type", &[&[Dyn]], A(Kind::Type)),
    ("bool", &[&[Bool], &[String]], A(Bool)),
    ("bytes", &[&[Bytes], &[String]], A(Bytes)),
    ("int", &[&[Int], &[Uint], &[Double], &[String], &[Duration], &[Timestamp]], A(Int)),
    ("uint", &[&[Int], &[Uint], &[Double], &[String]], A(Uint)),
    ("double", &[&[Int], &[Uint], &[Double], &[String]], A(Double)),
    ("string", &[&[Bool], &[Int], &[Uint], &[Double], &[String], &[Bytes], &[Duration], &[Timestamp]], A(String)),
    ("string", &[&[Ip], &[Cidr]], A(String)),
    ("duration", &[&[Duration], &[String], &[Int]], A(Duration)),
    ("timestamp", &[&[Timestamp], &[String], &[Int]], A(Timestamp)),

    ("optional.none", &[&[]], A(Optional)),
    ("optional.of optional.ofNonZeroValue", &[&[Dyn]], A(Optional)),
    ("optional.unwrap", &[&[List]], A(List)),
    ("lists.range", &[&[Int]], ListOf(Int)),
    ("sets.contains sets.equivalent sets.intersects", &[&[List, List]], Equality),
    ("strings.quote", &[&[String]], A(String)),
    ("isURL isQuantity isIP isCIDR ip.isCanonical", &[&[String]], A(Bool)),
    ("url", &[&[String]], A(Url)),
    ("quantity", &[&[String]], A(Quantity)),
    ("sign", &[&[Quantity]], A(Int)),
    ("ip", &[&[String]], A(Ip)),
    ("cidr", &[&[String]], A(Cidr)),
    ("isSemver", &[&[String], &[String, Bool]], A(Bool)),
    ("semver", &[&[String], &[String, Bool]], A(Semver)),
    ("format.named", &[&[String]], OptionalOf(Format)),
    ("format.dns1123Label format.dns1123Subdomain format.dns1035Label format.qualifiedName", &[&[]], A(Format)),
    ("format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix", &[&[]], A(Format)),
    ("format.labelValue format.uri format.uuid format.byte format.date format.datetime", &[&[]], A(Format)),
];

#[rustfmt::skip]
const METHODS: &[Signature] = &[
    ("size", &[&[String], &[Bytes], &[List], &[Map]], A(Int)),
    ("contains startsWith endsWith matches", &[&[String, String]], A(Bool)),
    ("lowerAscii upperAscii trim", &[&[String]], Same),
    ("substring", &[&[String, Int], &[String, Int, Int]], Same),
    ("charAt", &[&[String, Int]], A(String)),
    ("indexOf lastIndexOf", &[&[String, String], &[String, String, Int], &[List, Dyn]], A(Int)),
    ("replace", &[&[String, String, String], &[String, String, String, Int]], A(String)),
    ("split findAll", &[&[String, String], &[String, String, Int]], ListOf(String)),
    ("find", &[&[String, String]], A(String)),
    ("format", &[&[String, List]], A(String)),

    ("join", &[&[List], &[List, String]], A(String)),
    ("isSorted", &[&[List]], A(Bool)),
    ("sum min max", &[&[List]], Item),
    ("first last", &[&[List]], A(Optional)),
    ("distinct reverse sort", &[&[List]], Same),
    ("slice", &[&[List, Int, Int]], Same),
    ("flatten", &[&[List], &[List, Int]], A(List)),
    ("unwrapOpt", &[&[List]], A(List)),
    ("hasValue", &[&[Optional]], A(Bool)),
    ("value", &[&[Optional]], Item),
    ("orValue", &[&[Optional, Dyn]], Item),
    ("or", &[&[Optional, Optional]], Common),

    ("getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear", &[&[Timestamp], &[Timestamp, String]], A(Int)),
    ("getHours getMinutes getSeconds getMilliseconds", &[&[Timestamp], &[Timestamp, String], &[Duration]], A(Int)),
    ("getScheme getHost getHostname getPort getEscapedPath", &[&[Url]], A(String)),
    ("getQuery", &[&[Url]], A(Map)),
    ("isGreaterThan isLessThan", &[&[Quantity, Quantity], &[Semver, Semver]], A(Bool)),
    ("compareTo", &[&[Quantity, Quantity], &[Semver, Semver]], A(Int)),
    ("add sub", &[&[Quantity, Quantity], &[Quantity, Int]], A(Quantity)),
    ("isInteger", &[&[Quantity]], A(Bool)),
    ("asInteger sign", &[&[Quantity]], A(Int)),
    ("asApproximateFloat", &[&[Quantity]], A(Double)),
    ("major minor patch", &[&[Semver]], A(Int)),
    ("family", &[&[Ip]], A(Int)),
    ("isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast", &[&[Ip]], A(Bool)),
    ("containsIP", &[&[Cidr, Ip], &[Cidr, String]], A(Bool)),
    ("containsCIDR", &[&[Cidr, Cidr], &[Cidr, String]], A(Bool)),
    ("ip", &[&[Cidr]], A(Ip)),
    ("masked", &[&[Cidr]], A(Cidr)),
    ("prefixLength", &[&[Cidr]], A(Int)),
    ("validate", &[&[Format, String]], A(Optional)),
];

fn named(table: &'static [Signature], name: &str) -> impl Iterator<Item = &'static Signature> {
    table.iter().filter(move |(names, ..)| names.split(' ').any(|known| known == name))
}

pub(super) fn is_declared(name: &str) -> bool {
    named(FUNCTIONS, name).chain(named(METHODS, name)).next().is_some()
}

/// The type of a call, if any overload takes these arguments.
pub(super) fn result<'a>(name: &str, is_method: bool, args: &[Type<'a>]) -> Option<Type<'a>> {
    let takes = |params: &&[Kind]| {
        params.len() == args.len() && params.iter().zip(args).all(|(param, arg)| param.fits(arg.kind))
    };
    named(if is_method { METHODS } else { FUNCTIONS }, name)
        .filter(|(_, overloads, _)| overloads.iter().any(takes))
        .filter_map(|(.., gives)| gives.given(args))
        .reduce(|one, other| one.or(&other))
}

impl ResultType {
    /// The result type for these arguments; `None` if they do not fit each other.
    fn given<'a>(self, args: &[Type<'a>]) -> Option<Type<'a>> {
        match (self, args) {
            (A(kind), _) => Some(kind.into()),
            (ListOf(kind), _) => Some(Type::list(kind.into())),
            (OptionalOf(kind), _) => Some(Type::optional(kind.into())),
            (Same, [first, ..]) => Some(first.clone()),
            (Item, [optional, fallback]) => optional.item().fits(fallback).then(|| optional.item().or(fallback)),
            (Item, [first]) => Some(first.item().sized(0)),
            (Common, [left, right]) => left.fits(right).then(|| left.or(right)),
            (Equality, [left, right]) => left.fits(right).then(|| Bool.into()),
            (Membership, [key, map]) if map.kind == Map => key.kind.fits(map.key).then(|| Bool.into()),
            (Membership, [item, list]) => item.fits(&list.item()).then(|| Bool.into()),
            _ => None,
        }
    }
}
