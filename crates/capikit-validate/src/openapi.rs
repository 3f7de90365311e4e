//! The keywords that Kubernetes takes from JSON Schema, for CRDs and ClusterClass variables alike.

pub(crate) mod formats;
pub(crate) mod re2;

use std::sync::OnceLock;

use capikit_meta::{FieldPath, Segment, Severity};
use jsonschema::{Draft, ValidationError, error::ValidationErrorKind as Kind};
use serde_json::Value;

/// `pattern` under another name, for sources that the jsonschema crate would refuse as not being ECMAScript.
pub(crate) const GO_PATTERN: &str = "x-go-pattern";

/// A keyword to put beside `type: integer`, which the jsonschema crate grants to any float beyond `i64`.
pub(crate) const FITS_INT64: &str = "x-fits-int64";

const PATTERN_TOO_LARGE: &str = "is not checked against its pattern, which is too large to compile";

/// A schema that is ready to check values.
pub(crate) struct Compiled(jsonschema::Validator);

/// A keyword that a value breaks.
pub(crate) struct Violation {
    /// A warning if the keyword could not be checked.
    pub(crate) severity: Severity,
    pub(crate) keyword: Keyword,
    /// From the checked value.
    pub(crate) path: FieldPath,
    /// It never quotes the value.
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Type,
    Required,
    PropertyCount,
    Enum,
    MinLength,
    MaxLength,
    Pattern,
    Format,
    Range,
    ItemCount,
    UniqueItems,
    Combinator,
}

impl Compiled {
    pub(crate) fn new(schema: &Value) -> Result<Self, String> {
        let options = jsonschema::options()
            .with_draft(Draft::Draft4)
            .with_keyword("pattern", |_, source, _| Ok(Box::new(Pattern::new(source))))
            .with_keyword(GO_PATTERN, |_, source, _| Ok(Box::new(Pattern::new(source))))
            .with_keyword(FITS_INT64, |_, _, _| Ok(Box::new(FitsInt64)))
            .with_keyword("format", |_, name, _| Ok(Box::new(Format(name.as_str().unwrap_or_default().into()))));
        options.build(schema).map(Self).map_err(|error| error.to_string())
    }

    /// Whole numbers must be integers already: see [`whole_numbers`].
    pub(crate) fn check(&self, value: &Value) -> Vec<Violation> {
        self.0.iter_errors(value).map(|error| describe(&error, value)).collect()
    }
}

/// Patterns are Go's, and are compiled only when a value needs them.
struct Pattern {
    source: String,
    regex: OnceLock<Result<regex::Regex, String>>,
}

impl Pattern {
    fn new(source: &Value) -> Self {
        Self { source: source.as_str().unwrap_or_default().into(), regex: OnceLock::new() }
    }

    /// `None` if Go would compile the pattern and we cannot.
    fn accepts(&self, value: &Value) -> Option<bool> {
        let Some(text) = value.as_str() else { return Some(true) };
        match self.regex.get_or_init(|| re2::compile(&self.source)) {
            Ok(regex) => Some(regex.is_match(text)),
            Err(_) => re2::check(&self.source).is_err().then_some(false),
        }
    }
}

impl<'i> jsonschema::Keyword<'i> for Pattern {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        match self.accepts(value) {
            Some(true) => Ok(()),
            Some(false) => Err(ValidationError::custom(format!("must match {}", self.source))),
            None => Err(ValidationError::custom(PATTERN_TOO_LARGE)),
        }
    }

    fn is_valid(&self, value: &'i Value) -> bool {
        self.accepts(value) != Some(false)
    }
}

/// Formats are those of Kubernetes, which differ from JSON Schema's.
struct Format(String);

impl<'i> jsonschema::Keyword<'i> for Format {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) {
            Ok(())
        } else {
            Err(ValidationError::custom(format!("must be in the format {}", self.0)))
        }
    }

    fn is_valid(&self, value: &'i Value) -> bool {
        value.as_str().is_none_or(|text| formats::accepts(&self.0, text))
    }
}

struct FitsInt64;

impl<'i> jsonschema::Keyword<'i> for FitsInt64 {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) { Ok(()) } else { Err(ValidationError::custom("is too large for a 64-bit integer")) }
    }

    fn is_valid(&self, value: &'i Value) -> bool {
        value.is_i64() || value.as_f64().is_none_or(|float| float.abs() < i64::MAX as f64)
    }
}

fn describe(error: &ValidationError<'_>, root: &Value) -> Violation {
    let mut path = locate(error.instance_path().as_str(), root);
    let (keyword, message) = match error.kind() {
        Kind::Type { kind } => {
            (Keyword::Type, format!("must be {}, and is {}", wanted(kind), type_of(error.instance())))
        }
        Kind::Required { property } => {
            path = path.join(property.as_str().unwrap_or_default());
            (Keyword::Required, "is required".into())
        }
        Kind::MinProperties { limit: 1 } => {
            (Keyword::PropertyCount, "cannot be empty; fill it in or leave it out".into())
        }
        Kind::MinProperties { limit } => (Keyword::PropertyCount, format!("needs at least {limit} entries")),
        Kind::MaxProperties { limit } => (Keyword::PropertyCount, format!("can have at most {limit} entries")),
        Kind::Enum { options } => {
            let options = Vec::from_iter(options.as_array().into_iter().flatten().map(Value::to_string));
            (Keyword::Enum, format!("must be one of {}", options.join(", ")))
        }
        Kind::MinLength { limit: 1 } => (Keyword::MinLength, "cannot be empty; fill it in or leave it out".into()),
        Kind::MinLength { limit } => (Keyword::MinLength, format!("needs at least {limit} characters")),
        Kind::MaxLength { limit } => (Keyword::MaxLength, format!("can have at most {limit} characters")),
        Kind::Minimum { limit } => (Keyword::Range, format!("must be at least {limit}")),
        Kind::Maximum { limit } => (Keyword::Range, format!("must be at most {limit}")),
        Kind::ExclusiveMinimum { limit } => (Keyword::Range, format!("must be more than {limit}")),
        Kind::ExclusiveMaximum { limit } => (Keyword::Range, format!("must be less than {limit}")),
        Kind::MinItems { limit: 1 } => (Keyword::ItemCount, "cannot be empty; add an item or leave it out".into()),
        Kind::MinItems { limit } => (Keyword::ItemCount, format!("needs at least {limit} items")),
        Kind::MaxItems { limit } => (Keyword::ItemCount, format!("can have at most {limit} items")),
        Kind::UniqueItems => (Keyword::UniqueItems, "has the same item twice".into()),
        Kind::Custom { keyword, message } if keyword == "format" => (Keyword::Format, message.clone()),
        Kind::Custom { keyword, message } if keyword == FITS_INT64 => (Keyword::Type, message.clone()),
        Kind::Custom { message, .. } => (Keyword::Pattern, message.clone()),
        Kind::AnyOf { context } if context.iter().flatten().all(|error| matches!(error.kind(), Kind::Type { .. })) => {
            let types = context
                .iter()
                .flatten()
                .filter_map(|error| if let Kind::Type { kind } = error.kind() { Some(wanted(kind)) } else { None });
            (
                Keyword::Type,
                format!("must be {}, and is {}", Vec::from_iter(types).join(" or "), type_of(error.instance())),
            )
        }
        Kind::AnyOf { .. } => (Keyword::Combinator, "must fit at least one schema of anyOf".into()),
        Kind::OneOfNotValid { .. } | Kind::OneOfMultipleValid { .. } => {
            (Keyword::Combinator, "must fit exactly one schema of oneOf".into())
        }
        Kind::Not { .. } => (Keyword::Combinator, "must not fit the schema of not".into()),
        _ => (Keyword::Type, error.masked().to_string()),
    };
    let severity = if message == PATTERN_TOO_LARGE { Severity::Warning } else { Severity::Error };
    Violation { severity, keyword, path, message }
}

/// A JSON pointer as a path. Only the value can tell an index from a key that is a number.
fn locate(pointer: &str, root: &Value) -> FieldPath {
    let mut value = root;
    let segments = pointer.split('/').skip(1).map(|token| match token.parse::<usize>() {
        Ok(index) if value.is_array() => {
            value = &value[index];
            Segment::Index(index)
        }
        _ => {
            let key = token.replace("~1", "/").replace("~0", "~");
            value = &value[&key];
            Segment::Key(key)
        }
    });
    segments.collect()
}

fn wanted(kind: &jsonschema::error::TypeKind) -> String {
    let named = |json_type: jsonschema::JsonType| match json_type.to_string().as_str() {
        "array" => "a list".to_owned(),
        name @ ("integer" | "object") => format!("an {name}"),
        name => format!("a {name}"),
    };
    match kind {
        jsonschema::error::TypeKind::Single(one) => named(*one),
        jsonschema::error::TypeKind::Multiple(several) => Vec::from_iter(several.iter().map(named)).join(" or "),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_f64() => "a decimal number",
        Value::Number(_) => "an integer",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
