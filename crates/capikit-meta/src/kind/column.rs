//! The printer columns of a kind, which `kubectl get` shows.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceColumnDefinition;

/// A column of `kubectl get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Column {
    name: &'static str,
    value: ColumnValue,
    priority: Option<i32>,
    description: Option<&'static str>,
    format: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ColumnValue {
    String(&'static str),
    Integer(&'static str),
    Number(&'static str),
    Boolean(&'static str),
    Date(&'static str),
    Condition(&'static str),
}

impl Column {
    /// The time since the object was created.
    pub const AGE: Self = Self::date("Age", ".metadata.creationTimestamp");

    const fn new(name: &'static str, value: ColumnValue) -> Self {
        Self { name, value, priority: None, description: None, format: None }
    }

    /// The string at a JSON path like `.spec.version`.
    pub const fn string(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::String(path))
    }

    /// The integer at a JSON path.
    pub const fn integer(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Integer(path))
    }

    /// The number, which may have a fraction, at a JSON path.
    pub const fn number(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Number(path))
    }

    /// The time since the timestamp at a JSON path.
    pub const fn date(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Date(path))
    }

    /// The boolean at a JSON path.
    pub const fn boolean(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Boolean(path))
    }

    /// The status of the condition of this type.
    pub const fn condition(name: &'static str, r#type: &'static str) -> Self {
        Self::new(name, ColumnValue::Condition(r#type))
    }

    /// Sets the text that tells a reader what the column shows.
    pub const fn description(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Sets the OpenAPI format of the value, such as `int64` or `password`.
    pub const fn format(self, format: &'static str) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Shown only with `-o wide`.
    pub const fn wide(self) -> Self {
        self.priority(10)
    }

    /// Sets the `priority` that the CRD states. A column with one above 0 is shown only with `-o wide`.
    pub const fn priority(self, priority: i32) -> Self {
        Self { priority: Some(priority), ..self }
    }
}

impl From<&Column> for CustomResourceColumnDefinition {
    fn from(column: &Column) -> Self {
        let (type_, json_path) = match column.value {
            ColumnValue::String(path) => ("string", path.to_owned()),
            ColumnValue::Integer(path) => ("integer", path.to_owned()),
            ColumnValue::Number(path) => ("number", path.to_owned()),
            ColumnValue::Boolean(path) => ("boolean", path.to_owned()),
            ColumnValue::Date(path) => ("date", path.to_owned()),
            ColumnValue::Condition(name) => ("string", format!(".status.conditions[?(@.type==\"{name}\")].status")),
        };
        Self {
            name: column.name.to_owned(),
            type_: type_.to_owned(),
            json_path,
            priority: column.priority,
            description: column.description.map(str::to_owned),
            format: column.format.map(str::to_owned),
        }
    }
}
