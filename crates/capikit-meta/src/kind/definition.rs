//! The names, scope, printer columns and subresources of a kind: what its CRD says besides the schema.

use capikit_codec::ext::DefinitionExt;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    CustomResourceColumnDefinition, CustomResourceSubresourceScale, CustomResourceSubresourceStatus,
    CustomResourceSubresources,
};
use serde_json::json;

/// The names, scope, columns and subresources of a kind at one version.
///
/// ```
/// use capikit_meta::kind::{Column, Definition};
///
/// const POOL: Definition = Definition::new("example.com/v2", "Pool", "pools")
///     .columns(&[Column::integer("Replicas", ".spec.replicas"), Column::AGE])
///     .scalable();
///
/// assert_eq!((POOL.group(), POOL.at("example.com/v1").version()), ("example.com", "v1"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Definition {
    /// `group/version`.
    pub api_version: &'static str,
    /// The name in an object's `kind`.
    pub kind: &'static str,
    /// The name in URLs.
    pub plural: &'static str,
    /// Abbreviations for kubectl.
    pub short_names: &'static [&'static str],
    /// The groups of kinds that `kubectl get` lists it under.
    pub categories: &'static [&'static str],
    /// Whether objects live in a namespace.
    pub namespaced: bool,
    /// What `kubectl get` shows.
    pub columns: &'static [Column],
    pub(crate) required: &'static [&'static str],
    status_without_field: bool,
    scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Scale {
    selector: Option<&'static str>,
}

impl Definition {
    /// The API group.
    pub const fn group(&self) -> &'static str {
        self.api_version.split_at(self.slash()).0
    }

    /// The version, without the group.
    pub const fn version(&self) -> &'static str {
        self.api_version.split_at(self.slash() + 1).1
    }

    const fn slash(&self) -> usize {
        let mut position = 0;
        while self.api_version.as_bytes()[position] != b'/' {
            position += 1;
        }
        position
    }
}

/// For declaring a kind with [`kind!`](crate::kind!).
impl Definition {
    /// A namespaced kind in the category `cluster-api`, with a required spec.
    ///
    /// The `api_version` is `group/version`; without a slash, the kind does not compile.
    pub const fn new(api_version: &'static str, kind: &'static str, plural: &'static str) -> Self {
        Self {
            api_version,
            kind,
            plural,
            short_names: &[],
            categories: &["cluster-api"],
            namespaced: true,
            columns: &[],
            required: &["spec"],
            status_without_field: false,
            scale: None,
        }
    }

    /// The same kind at an older version, which brings its own columns and accepts objects without a spec.
    pub const fn at(self, api_version: &'static str) -> Self {
        Self { api_version, columns: &[], required: &[], ..self }
    }

    /// Sets the abbreviations for kubectl.
    pub const fn short_names(self, short_names: &'static [&'static str]) -> Self {
        Self { short_names, ..self }
    }

    /// Sets the groups of kinds that `kubectl get` lists it under.
    pub const fn categories(self, categories: &'static [&'static str]) -> Self {
        Self { categories, ..self }
    }

    /// Makes its objects live outside namespaces.
    pub const fn cluster_scoped(self) -> Self {
        Self { namespaced: false, ..self }
    }

    /// Sets what `kubectl get` shows.
    pub const fn columns(self, columns: &'static [Column]) -> Self {
        Self { columns, ..self }
    }

    /// Accepts objects without a spec.
    pub const fn optional_spec(self) -> Self {
        self.required(&[])
    }

    /// Sets the top-level fields that the schema requires, in place of `spec` alone.
    pub const fn required(self, required: &'static [&'static str]) -> Self {
        Self { required, ..self }
    }

    /// Serves `/status` although the kind has no such field. Kinds that have one always do.
    pub const fn status_subresource(self) -> Self {
        Self { status_without_field: true, ..self }
    }

    /// Serves `/scale`, from `spec.replicas` and `status.replicas`.
    pub const fn scalable(self) -> Self {
        Self { scale: Some(Scale { selector: None }), ..self }
    }

    /// The same, with the JSON path of the label selector by which an autoscaler finds the replicas.
    pub const fn scalable_with_selector(self, path: &'static str) -> Self {
        Self { scale: Some(Scale { selector: Some(path) }), ..self }
    }
}

impl DefinitionExt for Definition {
    fn is_scalable(&self) -> bool {
        self.scale.is_some()
    }

    fn subresources(&self, has_status_field: bool) -> CustomResourceSubresources {
        let scale = self.scale.map(|Scale { selector }| CustomResourceSubresourceScale {
            label_selector_path: selector.map(str::to_owned),
            spec_replicas_path: ".spec.replicas".to_owned(),
            status_replicas_path: ".status.replicas".to_owned(),
        });
        let serves_status = has_status_field || self.status_without_field;
        CustomResourceSubresources { scale, status: serves_status.then(|| CustomResourceSubresourceStatus(json!({}))) }
    }
}

/// A column of `kubectl get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Column {
    name: &'static str,
    value: ColumnValue,
    priority: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ColumnValue {
    String(&'static str),
    Integer(&'static str),
    Boolean(&'static str),
    Date(&'static str),
    Condition(&'static str),
}

impl Column {
    /// The time since the object was created.
    pub const AGE: Self = Self::new("Age", ColumnValue::Date(".metadata.creationTimestamp"));

    const fn new(name: &'static str, value: ColumnValue) -> Self {
        Self { name, value, priority: None }
    }

    /// The string at a JSON path like `.spec.version`.
    pub const fn string(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::String(path))
    }

    /// The integer at a JSON path.
    pub const fn integer(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Integer(path))
    }

    /// The boolean at a JSON path.
    pub const fn boolean(name: &'static str, path: &'static str) -> Self {
        Self::new(name, ColumnValue::Boolean(path))
    }

    /// The status of the condition of this type.
    pub const fn condition(name: &'static str, r#type: &'static str) -> Self {
        Self::new(name, ColumnValue::Condition(r#type))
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
            ColumnValue::Boolean(path) => ("boolean", path.to_owned()),
            ColumnValue::Date(path) => ("date", path.to_owned()),
            ColumnValue::Condition(name) => ("string", format!(".status.conditions[?(@.type==\"{name}\")].status")),
        };
        let (name, priority) = (column.name.to_owned(), column.priority);
        Self { name, type_: type_.to_owned(), json_path, priority, ..Self::default() }
    }
}
