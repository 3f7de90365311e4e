//! What a version's schema says about the value at a place.

use capikit_meta::{__private::Hint, FieldPath, Segment};
use capikit_scheme::VersionInfo;
use serde_json::Value as Schema;

use crate::tree::{Node, Value};

#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    /// A whole object.
    Root(&'a Schema),
    /// Its metadata, of which a CRD says nothing.
    Metadata,
    /// Its labels, or its annotations.
    Strings,
    Typed {
        schema: &'a Schema,
        /// The struct that it is a field of, which a hint may refer to.
        holder: &'a Schema,
    },
    /// Anything goes.
    Free,
}

impl<'a> Shape<'a> {
    pub(super) fn of(version: &'a VersionInfo) -> Self {
        Self::Root(version.hinted_schema())
    }

    fn schema(self) -> &'a Schema {
        match self {
            Self::Root(schema) | Self::Typed { schema, .. } => schema,
            _ => &Schema::Null,
        }
    }

    /// The shape one step further down; `None` for a field that the version does not have.
    pub(super) fn child(self, step: &Segment) -> Option<Self> {
        match step {
            Segment::Key(key) => self.field(key),
            Segment::Index(_) => Some(self.element()),
        }
    }

    pub(super) fn field(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::Root(_), "metadata") => Some(Self::Metadata),
            (Self::Metadata, "labels" | "annotations") => Some(Self::Strings),
            _ if !self.is_struct() => Some(self.element()),
            _ => {
                let (holder, own) = (self.schema(), self.schema()["properties"].get(key)?);
                Some(Self::Typed { schema: if Hint::of(own) == Some(Hint::Nested) { holder } else { own }, holder })
            }
        }
    }

    /// The shape of a list's items, or of a map's values.
    pub(super) fn element(self) -> Self {
        let Self::Typed { schema, holder } = self else { return Self::Free };
        let own = || schema.get("items").or(schema.get("additionalProperties"));
        let nested = matches!(Hint::of(schema), Some(Hint::NestedList | Hint::NestedMap)).then_some(holder);
        nested.or_else(own).map_or(Self::Free, |schema| Self::Typed { schema, holder })
    }

    pub(super) fn at(self, path: &FieldPath) -> Option<Self> {
        path.segments().iter().try_fold(self, Self::child)
    }

    pub(super) fn is_struct(self) -> bool {
        self.schema().get("properties").is_some()
    }

    pub(super) fn requires(self, key: &str) -> bool {
        self.schema()["required"].as_array().is_some_and(|keys| keys.iter().any(|required| required == key))
    }

    pub(super) fn is_list(self) -> bool {
        self.schema()["type"] == "array" || Hint::of(self.schema()) == Some(Hint::NestedList)
    }

    pub(super) fn is_map(self) -> bool {
        let schema = self.schema();
        matches!(self, Self::Strings)
            || schema["additionalProperties"].is_object()
            || Hint::of(schema) == Some(Hint::NestedMap)
    }

    pub(super) fn is_duration(self) -> bool {
        Hint::of(self.schema()) == Some(Hint::Duration)
    }

    /// Whether a value of any type can stand here.
    pub(super) fn is_free(self) -> bool {
        let is_untyped = |schema: &Schema| schema.get("type").is_none() && schema.get("anyOf").is_none();
        matches!(self, Self::Free)
            || is_untyped(self.schema()) && !self.is_list() && !self.is_map() && !matches!(self, Self::Metadata)
    }

    /// Whether any string can be read here.
    pub(super) fn takes_text(self) -> bool {
        let schema = self.schema();
        let is_text = schema["type"] == "string" && schema.get("format").is_none() && !self.is_duration();
        is_text || schema.get("anyOf").is_some() || self.is_free()
    }

    pub(super) fn required(self) -> impl Iterator<Item = &'a str> {
        self.schema()["required"].as_array().into_iter().flatten().filter_map(Schema::as_str)
    }

    /// A value for the field with this key that has something in every place. What conversion does to it shows what
    /// it does to any other.
    pub(super) fn sample(self, key: &str) -> Node {
        let schema = self.schema();
        match (schema["type"].as_str(), schema["format"].as_str()) {
            _ if self.is_struct() => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                let finite = properties.filter(|(_, own)| Hint::of(own).is_none_or(|hint| hint == Hint::Duration));
                Node::map(finite.filter_map(|(key, _)| Some((key.as_str(), self.field(key)?.sample(key)))))
            }
            _ if matches!(self, Self::Metadata) => Node::map([("name", "sample".into())]),
            _ if self.is_list() => Node::list([self.element().sample("")]),
            _ if self.is_map() => Node::map([("sample", self.element().sample(""))]),
            _ if self.is_duration() => "7s".into(),
            (Some("object"), _) => Node::map([]),
            (Some("boolean"), _) => Value::Bool(true).into(),
            (Some("integer" | "number"), _) => Value::Number("7".into()).into(),
            (_, Some("date-time")) => "2007-07-07T07:07:07Z".into(),
            (_, Some("byte")) => "c2FtcGxl".into(),
            _ if key == "apiVersion" => "example.com/v7".into(),
            _ => "sample".into(),
        }
    }
}
