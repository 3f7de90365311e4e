//! The CEL types that the type checker works with, and how they are derived from a schema.

use std::{fmt, ptr, rc::Rc};

use capikit_structural::Schema;

use super::{field_names::spellings, size, type_kind::TypeKind};

/// The names that stand for types, as in `type(self) == string`.
pub(super) const TYPE_NAMES: [&str; 11] =
    ["bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string", "type", "uint"];

/// Which fields an object type has.
#[derive(Clone, Copy)]
enum Fields<'a> {
    /// The `properties` of the schema.
    Declared(&'a Schema),
    /// The `properties` of the schema, plus `apiVersion`, `kind` and `metadata`.
    Resource(&'a Schema),
    /// `name` and `generateName`, which is all that CEL sees of a resource's `metadata`.
    Metadata,
}

/// A CEL type, with the types of what it holds and its greatest size.
#[derive(Clone, Default)]
pub(super) struct Type<'a> {
    pub(super) kind: TypeKind,
    /// The most bytes, items or entries that Kubernetes assumes for a value. Where capikit cannot tell, it is lower.
    pub(super) size: u64,
    /// The kind of a list's index or a map's keys.
    pub(super) key: TypeKind,
    item: Option<Rc<Self>>,
    fields: Option<Fields<'a>>,
}

impl From<TypeKind> for Type<'_> {
    fn from(kind: TypeKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl<'a> Type<'a> {
    /// The type of a schema's values; `None` if the schema, or that of its items or values, has no `type`.
    pub(super) fn of(schema: &'a Schema) -> Option<Self> {
        let bare = match TypeKind::of(schema)? {
            TypeKind::List => Self::list(Self::of(schema.items.as_ref()?)?),
            TypeKind::Map => Self::map(TypeKind::String, Self::of(schema.additional_properties.as_ref()?)?),
            TypeKind::Object => Self::object(Fields::Declared(schema)),
            kind => kind.into(),
        };
        Some(bare.sized(size::max_size(schema)))
    }

    /// The type of `self` at the top level of a variable. When a cluster admits a ClusterClass, it treats that level as
    /// a whole Kubernetes resource, so an object also has `apiVersion`, `kind` and `metadata`.
    pub(super) fn of_root(schema: &'a Schema) -> Option<Self> {
        match TypeKind::of(schema)? {
            TypeKind::Object => Some(Self::object(Fields::Resource(schema))),
            TypeKind::List => None,
            _ => Self::of(schema),
        }
    }

    pub(super) fn list(item: Self) -> Self {
        Self { key: TypeKind::Int, item: Some(Rc::new(item)), ..TypeKind::List.into() }
    }

    pub(super) fn map(key: TypeKind, value: Self) -> Self {
        Self { key, item: Some(Rc::new(value)), ..TypeKind::Map.into() }
    }

    pub(super) fn optional(value: Self) -> Self {
        Self { item: Some(Rc::new(value)), ..TypeKind::Optional.into() }
    }

    fn object(fields: Fields<'a>) -> Self {
        Self { fields: Some(fields), ..TypeKind::Object.into() }
    }

    pub(super) fn sized(self, size: u64) -> Self {
        Self { size, ..self }
    }

    /// What a list, a map or an optional holds.
    pub(super) fn item(&self) -> Self {
        self.item.as_deref().cloned().unwrap_or_default()
    }

    /// The type of the field `name`; `None` if a value of this type cannot have that field.
    pub(super) fn field(&self, name: &str) -> Option<Self> {
        match (self.fields, name) {
            (Some(Fields::Resource(_)), "apiVersion" | "kind") | (Some(Fields::Metadata), "name" | "generateName") => {
                Some(TypeKind::String.into())
            }
            (Some(Fields::Resource(schema)), "metadata") if !declares_resource(schema) => {
                Some(Self::object(Fields::Metadata))
            }
            (Some(Fields::Declared(schema) | Fields::Resource(schema)), _) => {
                let mut properties = schema.properties.iter();
                Self::of(properties.find(|(property, _)| spellings(property).any(|known| known == name))?.1)
            }
            _ => self.kind.fits(TypeKind::Map).then(|| self.item()),
        }
    }

    /// Whether the two types are compatible. Objects from different places in a schema never are, even if they have the
    /// same fields.
    pub(super) fn fits(&self, other: &Self) -> bool {
        match (self.fields, other.fields, &self.item, &other.item) {
            _ if self.kind == TypeKind::Null => other.kind.is_nullable(),
            _ if other.kind == TypeKind::Null => self.kind.is_nullable(),
            (Some(Fields::Declared(ours)), Some(Fields::Declared(theirs)), ..) => ptr::eq(ours, theirs),
            (.., Some(ours), Some(theirs)) => self.kind == other.kind && self.key.fits(other.key) && ours.fits(theirs),
            _ => self.kind.fits(other.kind),
        }
    }

    /// The common type of two compatible types, as for the branches of `?:`. Parts in which they differ become `dyn`.
    pub(super) fn common_with(&self, other: &Self) -> Self {
        if self.kind != other.kind {
            return Self::default();
        }
        let item = self.item.as_ref().zip(other.item.as_ref()).map(|(ours, theirs)| Rc::new(ours.common_with(theirs)));
        let key = if self.key == other.key { self.key } else { TypeKind::Dyn };
        Self { size: self.size.min(other.size), key, item, ..*self }
    }
}

/// Whether a schema itself declares `apiVersion`, `kind` and `metadata` with both names. If so, its own `metadata` is
/// used instead of the built-in one.
fn declares_resource(schema: &Schema) -> bool {
    let has = |of: &Schema, names: [&str; 2]| names.iter().all(|name| of.properties.contains_key(*name));
    has(schema, ["apiVersion", "kind"])
        && schema.properties.get("metadata").is_some_and(|metadata| has(metadata, ["name", "generateName"]))
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |kind: TypeKind| format!("{kind:?}").to_lowercase();
        match &self.item {
            Some(item) => write!(f, "{} of {}", word(self.kind), word(item.kind)),
            None => f.write_str(&word(self.kind)),
        }
    }
}
