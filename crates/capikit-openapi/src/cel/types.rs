//! The types of CEL expressions.

use std::{fmt, sync::Arc};

use super::shape::Shape;

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    /// Known only when the expression runs.
    Dyn,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    Url,
    Ip,
    Cidr,
    Quantity,
    Semver,
    Format,
    /// An object with declared fields. Two places in a schema have different types, even if their fields are the same.
    Object(Arc<Shape>),
    Generic(Generic, Arc<[Type]>),
    /// A parameter in a signature, or a type that the checker has yet to infer.
    Variable(usize),
}

/// The types that have parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Generic {
    List,
    Map,
    Optional,
    /// The type of a type, such as that of the expression `int`.
    Type,
}

pub(super) fn list(item: Type) -> Type {
    Type::Generic(Generic::List, [item].into())
}

pub(super) fn map(key: Type, value: Type) -> Type {
    Type::Generic(Generic::Map, [key, value].into())
}

pub(super) fn optional(inner: Type) -> Type {
    Type::Generic(Generic::Optional, [inner].into())
}

pub(super) fn type_of(inner: Type) -> Type {
    Type::Generic(Generic::Type, [inner].into())
}

impl Type {
    /// The type that a rule can refer to by this name.
    pub(super) fn named(name: &str) -> Option<Self> {
        use Type::{Bool, Bytes, Cidr, Double, Duration, Dyn, Int, Ip, Null, String, Timestamp, Uint};
        let plain = [Null, Bool, Int, Uint, Double, String, Bytes, Duration, Timestamp, Ip, Cidr];
        let generic = [list(Dyn), map(Dyn, Dyn), optional(Dyn), type_of(Dyn)];
        plain.into_iter().chain(generic).find(|known| known.name() == name)
    }

    /// CEL's name for the type, without its parameters.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Dyn | Self::Variable(_) => "dyn",
            Self::Null => "null_type",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Duration => "google.protobuf.Duration",
            Self::Timestamp => "google.protobuf.Timestamp",
            Self::Url => "kubernetes.URL",
            Self::Ip => "net.IP",
            Self::Cidr => "net.CIDR",
            Self::Quantity => "kubernetes.Quantity",
            Self::Semver => "kubernetes.Semver",
            Self::Format => "kubernetes.NamedFormat",
            Self::Object(_) => "object",
            Self::Generic(generic, _) => generic.name(),
        }
    }

    pub(super) fn parameters(&self) -> &[Self] {
        if let Self::Generic(_, parameters) = self { parameters } else { &[] }
    }

    pub(super) fn is(&self, generic: Generic) -> bool {
        matches!(self, Self::Generic(own, _) if *own == generic)
    }

    /// The type inside an optional.
    pub(super) fn as_optional(&self) -> Option<&Self> {
        self.parameters().first().filter(|_| self.is(Generic::Optional))
    }

    /// Whether all values of the type have the same size.
    pub(super) fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool | Self::Int | Self::Uint | Self::Double | Self::Duration | Self::Timestamp)
            || self.as_optional().is_some_and(Self::is_scalar)
    }

    /// Whether a value of the type can be compared with `null`.
    pub(super) fn is_nullable(&self) -> bool {
        use Type::{Bool, Bytes, Double, Int, String, Uint};
        match self {
            Bool | Int | Uint | Double | String | Bytes => false,
            Self::Generic(generic, _) => *generic == Generic::Optional,
            _ => true,
        }
    }
}

impl Generic {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Map => "map",
            Self::Optional => "optional_type",
            Self::Type => "type",
        }
    }
}

/// A short form for messages, such as `list(duration)`.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name().rsplit('.').next().unwrap_or_default();
        f.write_str(&name.trim_end_matches("_type").to_lowercase())?;
        if self.parameters().is_empty() { Ok(()) } else { write!(f, "({})", listed(self.parameters())) }
    }
}

/// The types with commas between them.
pub(super) fn listed(types: &[Type]) -> String {
    Vec::from_iter(types.iter().map(Type::to_string)).join(", ")
}
