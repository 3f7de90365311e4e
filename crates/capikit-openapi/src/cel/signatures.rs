//! The signatures of the functions and operators that Kubernetes declares for validation rules. The type checker passes
//! in a name and argument types, and gets the result type.

use super::{
    type_kind::TypeKind::{self, *},
    types::Type,
};

/// How the result type of a call follows from its arguments.
#[derive(Clone, Copy)]
enum ResultType {
    /// Always this kind.
    Fixed(TypeKind),
    ListOf(TypeKind),
    OptionalOf(TypeKind),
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
type Signature = (&'static str, &'static [&'static [TypeKind]], ResultType);

const ORDERINGS: &str = "_<_ _<=_ _>_ _>=_";

#[rustfmt::skip]
const FUNCTIONS: &[Signature] = &[
    ("!_", &[&[Bool]], Fixed(Bool)),
    ("-_", &[&[Int], &[Double]], Same),
    ("_==_ _!=_", &[&[Dyn, Dyn]], Equality),
    ("@in", &[&[Dyn, List], &[Dyn, Map]], Membership),
    (ORDERINGS, &[&[Int, Int], &[Int, Uint], &[Int, Double], &[Uint, Int], &[Uint, Uint], &[Uint, Double]], Fixed(Bool)),
    (ORDERINGS, &[&[Double, Int], &[Double, Uint], &[Double, Double], &[Bool, Bool], &[String, String]], Fixed(Bool)),
    (ORDERINGS, &[&[Bytes, Bytes], &[Duration, Duration], &[Timestamp, Timestamp]], Fixed(Bool)),
    ("_+_ _-_ _*_ _/_ _%_", &[&[Int, Int], &[Uint, Uint]], Common),
    ("_+_ _-_ _*_ _/_", &[&[Double, Double]], Common),
    ("_+_", &[&[String, String], &[Bytes, Bytes], &[List, List]], Common),
    ("_+_ _-_", &[&[Duration, Duration]], Fixed(Duration)),
    ("_+_ _-_", &[&[Timestamp, Duration]], Fixed(Timestamp)),
    ("_+_", &[&[Duration, Timestamp]], Fixed(Timestamp)),
    ("_-_", &[&[Timestamp, Timestamp]], Fixed(Duration)),

    ("size", &[&[String], &[Bytes], &[List], &[Map]], Fixed(Int)),
    ("matches", &[&[String, String]], Fixed(Bool)),
    ("dyn", &[&[Dyn]], Fixed(Dyn)),
    ("type", &[&[Dyn]], Fixed(TypeKind::Type)),
    ("bool", &[&[Bool], &[String]], Fixed(Bool)),
    ("bytes", &[&[Bytes], &[String]], Fixed(Bytes)),
    ("int", &[&[Int], &[Uint], &[Double], &[String], &[Duration], &[Timestamp]], Fixed(Int)),
    ("uint", &[&[Int], &[Uint], &[Double], &[String]], Fixed(Uint)),
    ("double", &[&[Int], &[Uint], &[Double], &[String]], Fixed(Double)),
    ("string", &[&[Bool], &[Int], &[Uint], &[Double], &[String], &[Bytes], &[Duration], &[Timestamp]], Fixed(String)),
    ("string", &[&[Ip], &[Cidr]], Fixed(String)),
    ("duration", &[&[Duration], &[String], &[Int]], Fixed(Duration)),
    ("timestamp", &[&[Timestamp], &[String], &[Int]], Fixed(Timestamp)),

    ("optional.none", &[&[]], Fixed(Optional)),
    ("optional.of optional.ofNonZeroValue", &[&[Dyn]], Fixed(Optional)),
    ("optional.unwrap", &[&[List]], Fixed(List)),
    ("lists.range", &[&[Int]], ListOf(Int)),
    ("sets.contains sets.equivalent sets.intersects", &[&[List, List]], Equality),
    ("strings.quote", &[&[String]], Fixed(String)),
    ("isURL isQuantity isIP isCIDR ip.isCanonical", &[&[String]], Fixed(Bool)),
    ("url", &[&[String]], Fixed(Url)),
    ("quantity", &[&[String]], Fixed(Quantity)),
    ("sign", &[&[Quantity]], Fixed(Int)),
    ("ip", &[&[String]], Fixed(Ip)),
    ("cidr", &[&[String]], Fixed(Cidr)),
    ("isSemver", &[&[String], &[String, Bool]], Fixed(Bool)),
    ("semver", &[&[String], &[String, Bool]], Fixed(Semver)),
    ("format.named", &[&[String]], OptionalOf(Format)),
    ("format.dns1123Label format.dns1123Subdomain format.dns1035Label format.qualifiedName", &[&[]], Fixed(Format)),
    ("format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix", &[&[]], Fixed(Format)),
    ("format.labelValue format.uri format.uuid format.byte format.date format.datetime", &[&[]], Fixed(Format)),
];

#[rustfmt::skip]
const METHODS: &[Signature] = &[
    ("size", &[&[String], &[Bytes], &[List], &[Map]], Fixed(Int)),
    ("contains startsWith endsWith matches", &[&[String, String]], Fixed(Bool)),
    ("lowerAscii upperAscii trim", &[&[String]], Same),
    ("substring", &[&[String, Int], &[String, Int, Int]], Same),
    ("charAt", &[&[String, Int]], Fixed(String)),
    ("indexOf lastIndexOf", &[&[String, String], &[String, String, Int], &[List, Dyn]], Fixed(Int)),
    ("replace", &[&[String, String, String], &[String, String, String, Int]], Fixed(String)),
    ("split findAll", &[&[String, String], &[String, String, Int]], ListOf(String)),
    ("find", &[&[String, String]], Fixed(String)),
    ("format", &[&[String, List]], Fixed(String)),

    ("join", &[&[List], &[List, String]], Fixed(String)),
    ("isSorted", &[&[List]], Fixed(Bool)),
    ("sum min max", &[&[List]], Item),
    ("first last", &[&[List]], Fixed(Optional)),
    ("distinct reverse sort", &[&[List]], Same),
    ("slice", &[&[List, Int, Int]], Same),
    ("flatten", &[&[List], &[List, Int]], Fixed(List)),
    ("unwrapOpt", &[&[List]], Fixed(List)),
    ("hasValue", &[&[Optional]], Fixed(Bool)),
    ("value", &[&[Optional]], Item),
    ("orValue", &[&[Optional, Dyn]], Item),
    ("or", &[&[Optional, Optional]], Common),

    ("getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear", &[&[Timestamp], &[Timestamp, String]], Fixed(Int)),
    ("getHours getMinutes getSeconds getMilliseconds", &[&[Timestamp], &[Timestamp, String], &[Duration]], Fixed(Int)),
    ("getScheme getHost getHostname getPort getEscapedPath", &[&[Url]], Fixed(String)),
    ("getQuery", &[&[Url]], Fixed(Map)),
    ("isGreaterThan isLessThan", &[&[Quantity, Quantity], &[Semver, Semver]], Fixed(Bool)),
    ("compareTo", &[&[Quantity, Quantity], &[Semver, Semver]], Fixed(Int)),
    ("add sub", &[&[Quantity, Quantity], &[Quantity, Int]], Fixed(Quantity)),
    ("isInteger", &[&[Quantity]], Fixed(Bool)),
    ("asInteger sign", &[&[Quantity]], Fixed(Int)),
    ("asApproximateFloat", &[&[Quantity]], Fixed(Double)),
    ("major minor patch", &[&[Semver]], Fixed(Int)),
    ("family", &[&[Ip]], Fixed(Int)),
    ("isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast", &[&[Ip]], Fixed(Bool)),
    ("containsIP", &[&[Cidr, Ip], &[Cidr, String]], Fixed(Bool)),
    ("containsCIDR", &[&[Cidr, Cidr], &[Cidr, String]], Fixed(Bool)),
    ("ip", &[&[Cidr]], Fixed(Ip)),
    ("masked", &[&[Cidr]], Fixed(Cidr)),
    ("prefixLength", &[&[Cidr]], Fixed(Int)),
    ("validate", &[&[Format, String]], Fixed(Optional)),
];

fn named(table: &'static [Signature], name: &str) -> impl Iterator<Item = &'static Signature> {
    table.iter().filter(move |(names, ..)| names.split(' ').any(|known| known == name))
}

pub(super) fn is_declared(name: &str) -> bool {
    named(FUNCTIONS, name).chain(named(METHODS, name)).next().is_some()
}

/// The type of a call, if any overload takes these arguments.
pub(super) fn result<'a>(name: &str, is_method: bool, args: &[Type<'a>]) -> Option<Type<'a>> {
    let takes = |params: &&[TypeKind]| {
        params.len() == args.len() && params.iter().zip(args).all(|(param, arg)| param.fits(arg.kind))
    };
    named(if is_method { METHODS } else { FUNCTIONS }, name)
        .filter(|(_, overloads, _)| overloads.iter().any(takes))
        .filter_map(|(.., gives)| gives.given(args))
        .reduce(|one, other| one.common_with(&other))
}

impl ResultType {
    /// The result type for these arguments; `None` if they do not fit each other.
    fn given<'a>(self, args: &[Type<'a>]) -> Option<Type<'a>> {
        match (self, args) {
            (Fixed(kind), _) => Some(kind.into()),
            (ListOf(kind), _) => Some(Type::list(kind.into())),
            (OptionalOf(kind), _) => Some(Type::optional(kind.into())),
            (Same, [first, ..]) => Some(first.clone()),
            (Item, [optional, fallback]) => {
                optional.item().fits(fallback).then(|| optional.item().common_with(fallback))
            }
            (Item, [first]) => Some(first.item().sized(0)),
            (Common, [left, right]) => left.fits(right).then(|| left.common_with(right)),
            (Equality, [left, right]) => left.fits(right).then(|| Bool.into()),
            (Membership, [key, map]) if map.kind == Map => key.kind.fits(map.key).then(|| Bool.into()),
            (Membership, [item, list]) => item.fits(&list.item()).then(|| Bool.into()),
            _ => None,
        }
    }
}
