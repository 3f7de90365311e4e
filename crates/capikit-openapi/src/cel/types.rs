//! The CEL types that the type checker works with, and how they are derived from a schema.

use std::{fmt, ptr, rc::Rc};

use capikit_structural::Schema;

use super::{field_names::spellings, kind::Kind, size};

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
    pub(super) kind: Kind,
    /// The most bytes, items or entries that Kubernetes assumes for a value. Where capikit cannot tell, it is lower.
    pub(super) size: u64,
    /// The kind of a list's index or a map's keys.
    pub(super) key: Kind,
    item: Option<Rc<Self>>,
    fields: Option<Fields<'a>>,
}

impl From<Kind> for Type<'_> {
    fn from(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl<'a> Type<'a> {
    /// The type of a schema's values; `None` if the schema, or that of its items or values, has no `type`.
    pub(super) fn of(schema: &'a Schema) -> Option<Self> {
        let bare = match Kind::of(schema)? {
            Kind::List => Self::list(Self::of(schema.items.as_ref()?)?),
            Kind::Map => Self::map(Kind::String, Self::of(schema.additional_properties.as_ref()?)?),
            Kind::Object => Self::object(Fields::Declared(schema)),
            kind => kind.into(),
        };
        Some(bare.sized(size::max_size(schema)))
    }

    /// The type of `self` at the top level of a variable. When a cluster admits a ClusterClass, it treats that level as
    /// a whole Kubernetes resource, so an object also has `apiVersion`, `kind` and `metadata`.
    pub(super) fn of_root(schema: &'a Schema) -> Option<Self> {
        match Kind::of(schema)? {
            Kind::Object => Some(Self::object(Fields::Resource(schema))),
            Kind::List => None,
            _ => Self::of(schema),
        }
    }

    pub(super) fn list(item: Self) -> Self {
        Self { key: Kind::Int, item: Some(Rc::new(item)), ..Kind::List.into() }
    }

    pub(super) fn map(key: Kind, value: Self) -> Self {
        Self { key, item: Some(Rc::new(value)), ..Kind::Map.into() }
    }

    pub(super) fn optional(value: Self) -> Self {
        Self { item: Some(Rc::new(value)), ..Kind::Optional.into() }
    }

    fn object(fields: Fields<'a>) -> Self {
        Self { fields: Some(fields), ..Kind::Object.into() }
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
                Some(Kind::String.into())
            }
            (Some(Fields::Resource(schema)), "metadata") if !declares_resource(schema) => {
                Some(Self::object(Fields::Metadata))
            }
            (Some(Fields::Declared(schema) | Fields::Resource(schema)), _) => {
                let mut properties = schema.properties.iter();
                Self::of(properties.find(|(property, _)| spellings(property).any(|known| known == name))?.1)
            }
            _ => self.kind.fits(Kind::Map).then(|| self.item()),
        }
    }

    /// Whether the two types are compatible. Objects from different places in a schema never are, even if they have the
    /// same fields.
    pub(super) fn fits(&self, other: &Self) -> bool {
        match (self.fields, other.fields, &self.item, &other.item) {
            _ if self.kind == Kind::Null => other.kind.is_nullable(),
            _ if other.kind == Kind::Null => self.kind.is_nullable(),
            (Some(Fields::Declared(ours)), Some(Fields::Declared(theirs)), ..) => ptr::eq(ours, theirs),
            (.., Some(ours), Some(theirs)) => self.kind == other.kind && self.key.fits(other.key) && ours.fits(theirs),
            _ => self.kind.fits(other.kind),
        }
    }

    /// The common type of two compatible types, as for the branches of `?:`. Parts in which they differ become `dyn`.
    pub(super) fn or(&self, other: &Self) -> Self {
        if self.kind != other.kind {
            return Self::default();
        }
        let item = self.item.as_ref().zip(other.item.as_ref()).map(|(ours, theirs)| Rc::new(ours.or(theirs)));
        let key = if self.key == other.key { self.key } else { Kind::Dyn };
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
        let word = |kind: Kind| format!("{kind:?}").to_lowercase();
        match &self.item {
            Some(item) => write!(f, "{} of {}", word(self.kind), word(item.kind)),
            None => f.write_str(&word(self.kind)),
        }
    }
}
