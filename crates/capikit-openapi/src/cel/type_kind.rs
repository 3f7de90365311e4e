//! The basic CEL types, such as int, list and map, and the mapping from a schema's `type` and `format` to them.

use capikit_structural::{Schema, Type};

/// A CEL type, without the types of its items or fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum TypeKind {
    /// Any type. The actual type is known only when the rule runs.
    #[default]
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
    List,
    Map,
    Object,
    Optional,
    Type,
    Cidr,
    Format,
    Ip,
    Quantity,
    Semver,
    Url,
}

impl TypeKind {
    /// The kind of a schema's values. `None` if the schema has no `type`; CEL rules cannot access such a value.
    pub(super) fn of(schema: &Schema) -> Option<Self> {
        if schema.int_or_string {
            return Some(Self::Dyn);
        }
        Some(match (schema.r#type?, schema.format.as_deref()) {
            (Type::Boolean, _) => Self::Bool,
            (Type::Integer, _) => Self::Int,
            (Type::Number, _) => Self::Double,
            (Type::String, Some("byte")) => Self::Bytes,
            (Type::String, Some("duration")) => Self::Duration,
            (Type::String, Some("date" | "date-time")) => Self::Timestamp,
            (Type::String, _) => Self::String,
            (Type::Array, _) => Self::List,
            (Type::Object, _) if schema.additional_properties.is_some() => Self::Map,
            (Type::Object, _) => Self::Object,
            _ => return None,
        })
    }

    pub(super) fn is_nullable(self) -> bool {
        use TypeKind::*;
        !matches!(self, Bool | Int | Uint | Double | String | Bytes | List | Map)
    }

    /// Whether the two kinds are compatible: they are equal, or one is `Dyn`.
    pub(super) fn fits(self, other: Self) -> bool {
        self == other || self == Self::Dyn || other == Self::Dyn
    }
}
