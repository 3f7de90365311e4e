//! The values that a template works with, each with its type in Go.
//!
//! A value never changes, so threads and runs can share it. What a run does to a map is kept in that [`Run`].

use std::{collections::BTreeMap, sync::Arc};

use super::{
    functions::{Time, Version},
    run::Run,
};

/// A string of Go's, which is any bytes.
pub(super) type Text = Arc<[u8]>;

pub(super) type Entries = BTreeMap<Text, Value>;

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// What a missing key gives. Its fields are missing too.
    Missing,
    /// JSON's `null` in a list or a map. It has no fields. At the end of a command it becomes [`Self::Missing`].
    Nil,
    Bool(bool),
    Int(i64),
    /// What Sprig's arithmetic gives. A function that wants an `int` refuses it.
    Int64(i64),
    Uint64(u64),
    Byte(u8),
    Float(f64),
    Complex(f64, f64),
    String(Text),
    List(Arc<List>),
    Map(Arc<Map>),
    Version(Arc<Version>),
    Time(Arc<Time>),
}

/// The type of a list's items or of a map's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Element {
    #[default]
    Any,
    String,
    Int,
    List,
}

#[derive(Debug, Default)]
pub(super) struct List {
    pub(super) items: Vec<Value>,
    pub(super) element: Element,
    /// A nil slice is empty, and is `null` in JSON.
    pub(super) is_nil: bool,
    /// How many nils follow the items in Go's memory. `slice` can reach them.
    pub(super) spare_capacity: usize,
    depth: usize,
}

#[derive(Debug, Default)]
pub(super) struct Map {
    /// The entries that it was made with. [`Run::entries`] has the current ones.
    pub(super) first_entries: Entries,
    pub(super) element: Element,
    /// A nil map is empty, is `null` in JSON, and cannot be changed.
    pub(super) is_nil: bool,
    depth: usize,
}

fn depth_around<'a>(values: impl IntoIterator<Item = &'a Value>) -> usize {
    values.into_iter().map(Value::depth).max().unwrap_or(0) + 1
}

impl List {
    pub(super) fn new(element: Element, items: Vec<Value>) -> Self {
        Self { depth: depth_around(&items), items, element, ..Self::default() }
    }

    pub(super) fn nil(element: Element) -> Self {
        Self { element, is_nil: true, ..Self::default() }
    }
}

impl Map {
    pub(super) fn new(element: Element, entries: Entries) -> Self {
        Self { depth: depth_around(entries.values()), first_entries: entries, element, is_nil: false }
    }

    pub(super) fn nil() -> Self {
        Self { is_nil: true, ..Self::default() }
    }
}

impl Value {
    pub(super) fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => Self::Float(number.as_f64().unwrap_or_default()),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => {
                // Go's decoder doubles a slice whenever it is full.
                let spare_capacity = items.len().next_power_of_two() - items.len();
                List { spare_capacity, ..List::new(Element::Any, items.iter().map(Self::from_json).collect()) }.into()
            }
            Json::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| (key.as_bytes().into(), Self::from_json(value)));
                Map::new(Element::Any, entries.collect()).into()
            }
        }
    }

    /// How many lists and maps it was made of, one inside the other. Dropping it recurses as deep.
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Map(map) => map.depth,
            _ => 0,
        }
    }

    pub(super) fn is_nil(&self) -> bool {
        matches!(self, Self::Missing | Self::Nil)
    }

    /// Its number, if it has any of the integer types.
    pub(super) fn as_integer(&self) -> Option<i128> {
        match *self {
            Self::Int(number) | Self::Int64(number) => Some(number.into()),
            Self::Uint64(number) => Some(number.into()),
            Self::Byte(number) => Some(number.into()),
            _ => None,
        }
    }

    /// Whether `if` takes it for true. Sprig calls any other value empty.
    pub(super) fn is_true(&self, run: &Run) -> bool {
        match self {
            Self::Missing | Self::Nil => false,
            Self::Bool(flag) => *flag,
            Self::Int(_) | Self::Int64(_) | Self::Uint64(_) | Self::Byte(_) => self.as_integer() != Some(0),
            Self::Float(number) => *number != 0.0,
            Self::Complex(real, imaginary) => *real != 0.0 || *imaginary != 0.0,
            Self::String(text) => !text.is_empty(),
            Self::List(list) => !list.items.is_empty(),
            Self::Map(map) => !run.entries(map).is_empty(),
            Self::Version(_) | Self::Time(_) => true,
        }
    }

    /// What `%T` prints.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Missing | Self::Nil => "<nil>",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Int64(_) => "int64",
            Self::Uint64(_) => "uint64",
            Self::Byte(_) => "uint8",
            Self::Float(_) => "float64",
            Self::Complex(..) => "complex128",
            Self::String(_) => "string",
            Self::List(list) => match list.element {
                Element::Any => "[]interface {}",
                Element::String => "[]string",
                Element::Int => "[]int",
                Element::List => "[][]interface {}",
            },
            Self::Map(map) if map.element == Element::String => "map[string]string",
            Self::Map(_) => "map[string]interface {}",
            Self::Version(version) if version.is_pointer => "*semver.Version",
            Self::Version(_) => "semver.Version",
            Self::Time(_) => "time.Time",
        }
    }

    /// The name of its `reflect.Kind`.
    pub(super) fn kind_name(&self) -> &'static str {
        match self {
            Self::Missing | Self::Nil => "invalid",
            Self::List(_) => "slice",
            Self::Map(_) => "map",
            Self::Version(version) if version.is_pointer => "ptr",
            Self::Version(_) | Self::Time(_) => "struct",
            _ => self.type_name(),
        }
    }

    /// Its type, as a message names it.
    pub(super) fn described(&self) -> String {
        match self {
            Self::Missing => "a missing value".into(),
            Self::Nil => "a value that is null or missing".into(),
            Self::List(_) => "a list".into(),
            Self::Map(map) if map.element == Element::Any => "a map".into(),
            Self::Int(_) | Self::Int64(_) => format!("an {}", self.type_name()),
            _ => format!("a {}", self.type_name()),
        }
    }
}

macro_rules! conversions {
    ($($source:ty => |$from:ident| $value:expr,)*) => {$(
        impl From<$source> for Value {
            fn from($from: $source) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    bool => |flag| Self::Bool(flag),
    f64 => |number| Self::Float(number),
    usize => |count| Self::Int(count as i64),
    &[u8] => |bytes| Self::String(bytes.into()),
    Vec<u8> => |bytes| Self::String(bytes.into()),
    &str => |text| text.as_bytes().into(),
    String => |text| text.as_bytes().into(),
    List => |list| Self::List(list.into()),
    Map => |map| Self::Map(map.into()),
    Version => |version| Self::Version(version.into()),
    Time => |time| Self::Time(time.into()),
}
