//! The functions and operators that Kubernetes gives to the rules of a schema.
//!
//! Each overload is declared once, in the module of its topic, with its signature, its cost and its code.

mod conversions;
mod lists;
mod named_formats;
mod network;
mod operators;
mod optionals;
mod patterns;
pub(super) mod printf;
mod quantity;
mod strings;
mod time;
mod timestamp;
mod versions;

use std::{
    collections::BTreeMap,
    net::IpAddr,
    sync::{LazyLock, OnceLock},
};

use capikit_go::url::Url;
use capikit_meta::Duration;
use regex::Regex;

pub(super) use self::{named_formats::NamedFormat, network::Cidr, quantity::Quantity, timestamp::Timestamp};
use super::{
    cost::Cost,
    meter::{Fault, Meter, Outcome},
    syntax::Access,
    types::{Generic, Type},
    value::{Map, Value},
};

/// The type parameters that a signature can have.
const A: Type = Type::Variable(0);
const B: Type = Type::Variable(1);

/// The types that have an order.
const ORDERED: [Type; 8] =
    [Type::Int, Type::Uint, Type::Double, Type::Bool, Type::Duration, Type::Timestamp, Type::String, Type::Bytes];

/// The overloads of a function or an operator; none if there is no such function.
pub(super) fn overloads(name: &str) -> &'static [Overload] {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        let mut library = Library::default();
        operators::declare(&mut library);
        conversions::declare(&mut library);
        optionals::declare(&mut library);
        strings::declare(&mut library);
        patterns::declare(&mut library);
        lists::declare(&mut library);
        time::declare(&mut library);
        network::declare(&mut library);
        quantity::declare(&mut library);
        versions::declare(&mut library);
        named_formats::declare(&mut library);
        library
    });
    LIBRARY.by_name.get(name).map_or(&[], Vec::as_slice)
}

pub(super) struct Overload {
    pub(super) name: &'static str,
    pub(super) is_method: bool,
    /// For a method, the first is its receiver.
    pub(super) parameters: Vec<Type>,
    pub(super) result: Type,
    pub(super) cost: Cost,
    pub(super) body: Body,
    /// Whether it is worked out in advance if its argument is a constant.
    pub(super) is_conversion: bool,
    /// Whether its second argument is a regular expression.
    pub(super) takes_pattern: bool,
    /// Whether it came with Kubernetes 1.34, so that only 1.35 allows it in a new CRD.
    pub(super) is_recent: bool,
}

type Function = fn(&mut Args<'_>) -> Outcome;

/// How an overload is run. All but a plain function decide for themselves which arguments to evaluate.
#[derive(Clone, Copy)]
pub(super) enum Body {
    Function(Function),
    Conditional,
    Index(Access),
    /// `or`, and `orValue`, which unwraps the optional.
    Fallback {
        unwraps: bool,
    },
    /// Whether a loop goes on: it does after an error, which a later step may overrule.
    NotFalse,
}

impl Overload {
    /// Whether the values have the types of the parameters. As in Kubernetes, a list is judged by its first item.
    pub(super) fn accepts(&self, values: &[Value]) -> bool {
        self.parameters.iter().zip(values).all(|(ty, value)| is_instance(value, ty))
    }
}

fn is_instance(value: &Value, ty: &Type) -> bool {
    match (value, ty) {
        (_, Type::Dyn | Type::Variable(_)) => true,
        (Value::List(list), Type::Generic(Generic::List, item_type)) => {
            list.items().iter().zip(item_type.iter()).all(|(first, ty)| is_instance(first, ty))
        }
        (Value::Map(_), _) => ty.is(Generic::Map),
        (Value::Optional(_), _) => ty.is(Generic::Optional),
        _ => value.ty() == *ty,
    }
}

#[derive(Default)]
struct Library {
    by_name: BTreeMap<&'static str, Vec<Overload>>,
}

/// The types of an overload's parameters, and that of its result.
type Signature<const N: usize> = ([Type; N], Type);

impl Library {
    fn function<const N: usize>(
        &mut self,
        name: &'static str,
        types: Signature<N>,
        cost: Cost,
        run: Function,
    ) -> &mut Overload {
        self.special(name, types, cost, Body::Function(run))
    }

    fn method<const N: usize>(
        &mut self,
        name: &'static str,
        types: Signature<N>,
        cost: Cost,
        run: Function,
    ) -> &mut Overload {
        let overload = self.function(name, types, cost, run);
        overload.is_method = true;
        overload
    }

    fn special<const N: usize>(
        &mut self,
        name: &'static str,
        types: Signature<N>,
        cost: Cost,
        body: Body,
    ) -> &mut Overload {
        let (parameters, result) = (types.0.into(), types.1);
        let (is_method, is_conversion, takes_pattern, is_recent) = Default::default();
        let overload =
            Overload { name, is_method, parameters, result, cost, body, is_conversion, takes_pattern, is_recent };
        self.by_name.entry(name).or_default().push_mut(overload)
    }
}

/// What a function is called with.
pub(super) struct Args<'a> {
    pub(super) values: &'a mut [Value],
    /// Where to keep the second argument as a compiled regular expression, if it is a constant.
    pub(super) regex: Option<&'a OnceLock<Regex>>,
    pub(super) meter: &'a mut Meter,
}

/// Defines a method for each type, which gives the argument at an index as that type.
macro_rules! typed_arguments {
    ($($name:ident -> $ty:ty: $pattern:pat => $inner:expr,)*) => {$(
        fn $name(&self, index: usize) -> Outcome<$ty> {
            if let $pattern = self.value(index)? { Ok($inner) } else { Err(Fault::WRONG_TYPE) }
        }
    )*};
}

impl Args<'_> {
    fn value(&self, index: usize) -> Outcome<&Value> {
        self.values.get(index).ok_or(Fault::WRONG_TYPE)
    }

    typed_arguments! {
        bool -> bool: Value::Bool(truth) => *truth,
        int -> i64: Value::Int(number) => *number,
        uint -> u64: Value::Uint(number) => *number,
        double -> f64: Value::Double(number) => *number,
        text -> &str: Value::String(text) => text,
        bytes -> &[u8]: Value::Bytes(bytes) => bytes,
        duration -> Duration: Value::Duration(duration) => *duration,
        timestamp -> Timestamp: Value::Timestamp(timestamp) => *timestamp,
        items -> &[Value]: Value::List(list) => list.items(),
        map -> &Map: Value::Map(map) => map,
        optional -> Option<&Value>: Value::Optional(inner) => inner.as_deref(),
        url -> &Url: Value::Url(url) => url,
        ip -> IpAddr: Value::Ip(address) => *address,
        cidr -> Cidr: Value::Cidr(cidr) => *cidr,
        quantity -> &Quantity: Value::Quantity(quantity) => quantity,
        semver -> &semver::Version: Value::Semver(version) => version,
        format -> &NamedFormat: Value::Format(format) => format,
    }

    /// The limit on a number of results that some overloads have as an argument. A negative one is no limit.
    fn limit(&self, index: usize) -> usize {
        self.int(index).ok().and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
    }
}

/// The result of a function that cannot fail.
fn ok(value: impl Into<Value>) -> Outcome {
    Ok(value.into())
}

/// The result of checked arithmetic.
fn in_range(value: Option<impl Into<Value>>) -> Outcome {
    value.map(Into::into).ok_or(Fault::OUT_OF_RANGE)
}

/// An index as CEL gives it, which is -1 for none.
fn found_at(index: Option<usize>) -> Outcome {
    ok(index.and_then(|index| i64::try_from(index).ok()).unwrap_or(-1))
}
