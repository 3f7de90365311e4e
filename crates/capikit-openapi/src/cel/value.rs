//! The values of CEL. Each is cheap to clone.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc};

use capikit_go::url::Url;
use capikit_meta::Duration;

use super::{
    field_names::escape,
    library::{Cidr, NamedFormat, Quantity, Timestamp},
    meter::{Fault, Outcome},
    types::{self, Type},
};

#[derive(Clone, Default)]
pub(super) enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Arc<str>),
    Bytes(Arc<[u8]>),
    Duration(Duration),
    Timestamp(Timestamp),
    List(Arc<List>),
    /// A map, or an object.
    Map(Arc<Map>),
    Optional(Option<Arc<Value>>),
    /// A type, by its name.
    Type(&'static str),
    Url(Arc<Url>),
    Ip(IpAddr),
    Cidr(Cidr),
    Quantity(Arc<Quantity>),
    Semver(Arc<semver::Version>),
    Format(&'static NamedFormat),
    /// JSON that has no type in its schema, and can only be compared. The number is its weight.
    Untyped(Arc<serde_json::Value>, u64),
    /// JSON that does not fit its schema. It is an error only for a rule that reads it.
    Unreadable,
}

/// What identifies an item of a list, which decides what `==` and `+` do with the list.
#[derive(Clone, Default)]
pub(super) enum ListKind {
    /// Its place.
    #[default]
    Atomic,
    /// Its value.
    Set,
    /// The values of these properties.
    Map(Arc<[String]>),
}

#[derive(Clone, Default)]
pub(super) struct List {
    pub(super) kind: ListKind,
    /// Whether it is part of `self` or `oldSelf`, as opposed to built by a rule.
    pub(super) is_from_json: bool,
    items: Vec<Value>,
    bulk: Bulk,
}

#[derive(Clone, Default)]
pub(super) struct Map {
    /// Whether the keys are the escaped names of declared properties.
    is_object: bool,
    /// Whether it is part of `self` or `oldSelf`, as opposed to built by a rule.
    pub(super) is_from_json: bool,
    entries: BTreeMap<Key, Value>,
    /// The nulls and the undeclared fields of an object. Rules cannot read them, but they count for `==`.
    hidden: BTreeMap<Key, Value>,
    bulk: Bulk,
}

/// The key of a map.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Bool(bool),
    Int(i64),
    Uint(u64),
    /// A double, by its bits.
    Double(u64),
    String(Arc<str>),
}

/// The total weight and the greatest depth of the members of a list or a map.
#[derive(Clone, Copy, Default)]
struct Bulk {
    weight: u64,
    depth: u16,
}

impl Bulk {
    fn add(&mut self, member: &Value) {
        self.weight = self.weight.saturating_add(member.weight());
        self.depth = self.depth.max(member.depth());
    }
}

impl Value {
    pub(super) fn optional(inner: Option<Self>) -> Self {
        Self::Optional(inner.map(Arc::new))
    }

    /// The type, with `dyn` for its parameters.
    pub(super) fn ty(&self) -> Type {
        match self {
            Self::Null => Type::Null,
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Uint(_) => Type::Uint,
            Self::Double(_) => Type::Double,
            Self::String(_) => Type::String,
            Self::Bytes(_) => Type::Bytes,
            Self::Duration(_) => Type::Duration,
            Self::Timestamp(_) => Type::Timestamp,
            Self::List(_) => types::list(Type::Dyn),
            Self::Map(_) => types::map(Type::Dyn, Type::Dyn),
            Self::Optional(_) => types::optional(Type::Dyn),
            Self::Type(_) => types::type_of(Type::Dyn),
            Self::Url(_) => Type::Url,
            Self::Ip(_) => Type::Ip,
            Self::Cidr(_) => Type::Cidr,
            Self::Quantity(_) => Type::Quantity,
            Self::Semver(_) => Type::Semver,
            Self::Format(_) => Type::Format,
            Self::Untyped(..) | Self::Unreadable => Type::Dyn,
        }
    }

    /// A copy of a member of a list or a map, for a rule to work with.
    pub(super) fn read(&self) -> Outcome {
        match self {
            Self::Unreadable => Err(Fault::failed("it reads a value that does not fit its type or format")),
            _ => Ok(self.clone()),
        }
    }

    /// The size that `size()` gives and that costs depend on; 1 for what has none.
    pub(super) fn size(&self) -> u64 {
        let size = match self {
            Self::String(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.items.len(),
            Self::Map(map) => map.entries.len() + map.hidden.len(),
            Self::Optional(Some(inner)) => return inner.size(),
            Self::Ip(IpAddr::V4(_)) => 4,
            Self::Ip(IpAddr::V6(_)) => 16,
            Self::Cidr(cidr) => cidr.prefix_length.div_ceil(8).into(),
            _ => 1,
        };
        size as u64
    }

    /// The work of visiting all of the value: 1 for it and each value inside, and 1 more for every 32 bytes of text.
    pub(super) fn weight(&self) -> u64 {
        let inside = match self {
            Self::String(text) => Self::text_weight(text.len()),
            Self::Bytes(bytes) => Self::text_weight(bytes.len()),
            Self::Url(url) => Self::text_weight(url.text_len()),
            Self::Semver(version) => Self::text_weight(version.pre.len()),
            Self::List(list) => list.bulk.weight,
            Self::Map(map) => map.bulk.weight,
            Self::Optional(Some(inner)) => inner.weight(),
            Self::Untyped(_, weight) => *weight,
            _ => 0,
        };
        inside.saturating_add(1)
    }

    pub(super) fn text_weight(bytes: usize) -> u64 {
        bytes as u64 / 32
    }

    /// How many lists, maps and optionals are inside one another.
    pub(super) fn depth(&self) -> u16 {
        match self {
            Self::List(list) => list.bulk.depth.saturating_add(1),
            Self::Map(map) => map.bulk.depth.saturating_add(1),
            Self::Optional(Some(inner)) => inner.depth().saturating_add(1),
            _ => 0,
        }
    }

    /// Whether it is a list or a map that something else refers to as well.
    pub(super) fn is_shared(&self) -> bool {
        match self {
            Self::List(list) => Arc::strong_count(list) > 1,
            Self::Map(map) => Arc::strong_count(map) > 1,
            _ => false,
        }
    }
}

impl List {
    pub(super) fn new(kind: ListKind, items: impl IntoIterator<Item = Value>) -> Self {
        let mut list = Self { kind, ..Self::default() };
        items.into_iter().for_each(|item| list.push(item));
        list
    }

    pub(super) fn items(&self) -> &[Value] {
        &self.items
    }

    pub(super) fn push(&mut self, item: Value) {
        self.bulk.add(&item);
        self.items.push(item);
    }
}

impl Map {
    pub(super) fn for_json(is_object: bool) -> Self {
        Self { is_object, is_from_json: true, ..Self::default() }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&Key, &Value)> {
        self.entries.iter()
    }

    pub(super) fn hidden(&self) -> &BTreeMap<Key, Value> {
        &self.hidden
    }

    /// Sets an entry, and says whether its key is new.
    pub(super) fn insert(&mut self, key: Key, value: Value) -> bool {
        self.bulk.add(&key.to_value());
        self.bulk.add(&value);
        self.entries.insert(key, value).is_none()
    }

    pub(super) fn hide(&mut self, key: Key, value: Value) {
        self.bulk.add(&value);
        self.hidden.insert(key, value);
    }

    /// The value under a key. A number finds an equal one of another type, and a property needs no escapes.
    pub(super) fn get(&self, key: &Key) -> Option<&Value> {
        let whole = |number: i128| {
            let keys = [number.try_into().ok().map(Key::Int), number.try_into().ok().map(Key::Uint)];
            keys.iter().flatten().find_map(|key| self.entries.get(key))
        };
        self.entries.get(key).or_else(|| match *key {
            Key::String(ref name) if self.is_object => self.entries.get(&Key::String(escape(name).into())),
            Key::Int(number) => whole(number.into()),
            Key::Uint(number) => whole(number.into()),
            Key::Double(bits) if f64::from_bits(bits).fract() == 0.0 => whole(f64::from_bits(bits) as i128),
            _ => None,
        })
    }
}

impl Key {
    pub(super) fn of(value: &Value) -> Outcome<Self> {
        Ok(match value {
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Int(number) => Self::Int(*number),
            Value::Uint(number) => Self::Uint(*number),
            Value::Double(number) => Self::Double(number.to_bits()),
            Value::String(text) => Self::String(text.clone()),
            _ => return Err(Fault::Unsupported("a key, or an item of a set, is no string, number or bool")),
        })
    }

    pub(super) fn to_value(&self) -> Value {
        match self {
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Int(number) => Value::Int(*number),
            Self::Uint(number) => Value::Uint(*number),
            Self::Double(bits) => Value::Double(f64::from_bits(*bits)),
            Self::String(text) => Value::String(text.clone()),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from! {
    bool => Bool,
    i64 => Int,
    u64 => Uint,
    f64 => Double,
    &str => String,
    String => String,
    Duration => Duration,
    Timestamp => Timestamp,
    List => List,
    Map => Map,
    Quantity => Quantity,
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        List::new(ListKind::Atomic, items).into()
    }
}
