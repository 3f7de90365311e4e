//! Looks up what the schema of an API version says about a field: its type, and a sample value for it.

use capikit_codec::schema::Hint;
use capikit_meta::{FieldPath, Segment};
use capikit_scheme::VersionInfo;
use capikit_structural::{Cursor, Schema, Type};
use capikit_yaml::{Node, Value};

/// The schema of one field in one version. It holds `None` inside free-form data, where any value can stand.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a>(Option<Cursor<'a>>);

impl<'a> Shape<'a> {
    pub(super) const FREE_FORM: Self = Self(None);

    /// The shape of a whole object.
    pub(super) fn of(version: &'a VersionInfo) -> Self {
        Self::of_schema(version.structure())
    }

    /// The same for any kind that has a schema.
    pub(crate) fn of_schema(schema: &'a Schema) -> Self {
        Self(Some(Cursor::as_typed(schema)))
    }

    fn is(self, test: impl FnOnce(&Schema) -> bool) -> bool {
        self.0.map(Cursor::schema).is_some_and(test)
    }

    /// The shape one step further down; `None` for a field that the version does not have.
    pub(super) fn child(self, step: &Segment) -> Option<Self> {
        match step {
            Segment::Key(key) => self.field(key),
            Segment::Index(_) => Some(self.element()),
        }
    }

    /// The shape under a key; `None` if this is a struct without such a field.
    pub(super) fn field(self, key: &str) -> Option<Self> {
        if !self.is_struct() {
            return Some(self.element());
        }
        let declared = self.0?.field(key);
        (declared.is_some() || self.is(|schema| schema.preserve_unknown_fields)).then_some(Self(declared))
    }

    /// The shape of a list's items, or of a map's values.
    pub(super) fn element(self) -> Self {
        Self(self.0.and_then(|cursor| cursor.items().or(cursor.map_values())))
    }

    /// The shape at a path below this one; `None` if the version has no such field.
    pub(super) fn at(self, path: &FieldPath) -> Option<Self> {
        path.segments().iter().try_fold(self, Self::child)
    }

    /// Whether the value has a fixed set of fields.
    pub(super) fn is_struct(self) -> bool {
        self.is(|schema| !schema.properties.is_empty())
    }

    pub(super) fn is_list(self) -> bool {
        self.0.and_then(Cursor::items).is_some()
    }

    /// Whether the value has keys of the user's choice, as labels do.
    pub(super) fn is_map(self) -> bool {
        self.0.and_then(Cursor::map_values).is_some()
    }

    pub(super) fn is_duration(self) -> bool {
        self.is(|schema| schema.hint == Some(Hint::Duration))
    }

    /// Whether a value of any type can stand here.
    pub(super) fn is_free_form(self) -> bool {
        let is_typed = self.is(|schema| schema.r#type.is_some() || schema.int_or_string);
        !(is_typed || self.is_struct() || self.is_list() || self.is_map())
    }

    /// Whether any string can be read here.
    pub(super) fn takes_text(self) -> bool {
        let is_text = self.is(|schema| schema.is(Type::String) && schema.format.is_none()) && !self.is_duration();
        is_text || self.is(|schema| schema.int_or_string) || self.is_free_form()
    }

    /// Whether this is a struct that may have no fields, so that it can mean something by being there.
    pub(super) fn may_be_bare(self) -> bool {
        self.is_struct() && self.is(|schema| schema.min_properties.is_none() && schema.required.is_empty())
    }

    /// The empty or zero value of the field's type.
    pub(super) fn zero(self) -> Node {
        match self.sample("").value {
            Value::List(_) => Node::list([]),
            Value::Map(_) => Node::map([]),
            Value::Bool(_) => Value::Bool(false).into(),
            Value::Number(_) => Value::Number("0".into()).into(),
            _ if self.is_duration() => "0s".into(),
            _ => "".into(),
        }
    }

    /// The keys that a struct must have.
    pub(super) fn required(self) -> impl Iterator<Item = &'a str> {
        self.0.into_iter().flat_map(|cursor| &cursor.schema().required).map(String::as_str)
    }

    pub(super) fn requires(self, key: &str) -> bool {
        self.required().any(|required| required == key)
    }

    /// A value for the field with this key, in which every inner field is set. What conversion does to the sample shows
    /// what it does to any other value.
    pub(super) fn sample(self, key: &str) -> Node {
        let Some(schema) = self.0.map(Cursor::schema) else { return "sample".into() };
        match (schema.r#type, schema.format.as_deref()) {
            // The fields of an object's own metadata have no types, and conversion leaves them all alone.
            _ if schema.properties.contains_key("managedFields") => Node::map([("name", "sample".into())]),
            _ if self.is_struct() => {
                let fields = schema.properties.iter();
                // The other hints mark fields that hold their own struct again, so their sample would never end.
                let finite = fields.filter(|(_, field)| !field.hint.is_some_and(Hint::is_nested));
                Node::map(finite.filter_map(|(key, _)| Some((key.as_str(), self.field(key)?.sample(key)))))
            }
            _ if self.is_list() => Node::list([self.element().sample("")]),
            _ if self.is_map() => Node::map([("sample", self.element().sample(""))]),
            _ if self.is_duration() => "7s".into(),
            (Some(Type::Object), _) => Node::map([]),
            (Some(Type::Boolean), _) => Value::Bool(true).into(),
            (Some(Type::Integer | Type::Number), _) => Value::Number("7".into()).into(),
            (_, Some("date-time")) => "2007-07-07T07:07:07Z".into(),
            (_, Some("byte")) => "c2FtcGxl".into(),
            _ if key == "apiVersion" => "example.com/v7".into(),
            _ => "sample".into(),
        }
    }
}
