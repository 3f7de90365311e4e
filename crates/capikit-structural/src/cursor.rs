//! Walks down a schema, also into the types that hold themselves.
//!
//! A CRD cannot be recursive, so it has free-form data where a variable's schema holds further schemas. The Rust types
//! do read those, and leave a [`Hint`] at each such place. A [`Cursor`] can follow these hints.

use capikit_codec::schema::Hint;
use capikit_meta::{FieldPath, Segment};

use crate::schema::Schema;

/// A place in a schema.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    schema: &'a Schema,
    /// The nearest object around the place, which a hint of recursion leads back to. `None` if hints are not followed.
    enclosing: Option<&'a Schema>,
}

impl<'a> Cursor<'a> {
    /// Sees a schema as the API server does.
    pub fn as_published(schema: &'a Schema) -> Self {
        Self { schema, enclosing: None }
    }

    /// Sees a schema as its Rust type reads it.
    pub fn as_typed(schema: &'a Schema) -> Self {
        Self { schema, enclosing: Some(schema) }
    }

    /// The schema of the value here.
    pub fn schema(self) -> &'a Schema {
        self.schema
    }

    /// The place of a declared field, or of a map's entry.
    pub fn field(self, key: &str) -> Option<Self> {
        let Some(property) = self.schema.properties.get(key) else { return self.map_values() };
        let enclosing = self.enclosing.and(Some(self.schema));
        let schema = enclosing.filter(|_| property.hint == Some(Hint::Nested)).unwrap_or(property);
        Some(Self { schema, enclosing })
    }

    /// The place of the values, if this is a map.
    pub fn map_values(self) -> Option<Self> {
        self.members(Hint::NestedMap, self.schema.additional_properties.as_deref())
    }

    /// The place of the items, if this is a list.
    pub fn items(self) -> Option<Self> {
        self.members(Hint::NestedList, self.schema.items.as_deref())
    }

    fn members(self, recursion: Hint, declared: Option<&'a Schema>) -> Option<Self> {
        let schema = self.enclosing.filter(|_| self.schema.hint == Some(recursion)).or(declared)?;
        Some(Self { schema, ..self })
    }

    /// The place one step further down.
    pub fn child(self, step: &Segment) -> Option<Self> {
        match step {
            Segment::Key(key) => self.field(key),
            Segment::Index(_) => self.items(),
        }
    }

    /// The place that a path leads to.
    pub fn at(self, path: &FieldPath) -> Option<Self> {
        path.segments().iter().try_fold(self, Self::child)
    }
}
