//! What a CRD says about a kind besides its schema.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    CustomResourceColumnDefinition, CustomResourceSubresourceScale,
};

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

    /// The fields of the root that the schema requires.
    #[doc(hidden)]
    pub const fn required(self, required: &'static [&'static str]) -> Self {
        Self { required, ..self }
    }

    /// Serves `/status` although the kind has no such field. Kinds that have one always do.
    #[doc(hidden)]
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

    #[doc(hidden)]
    pub const fn serves_status_without_field(&self) -> bool {
        self.status_without_field
    }

    #[doc(hidden)]
    pub fn scale_subresource(&self) -> Option<CustomResourceSubresourceScale> {
        self.scale.map(|Scale { selector }| CustomResourceSubresourceScale {
            label_selector_path: selector.map(str::to_owned),
            spec_replicas_path: ".spec.replicas".to_owned(),
            status_replicas_path: ".status.replicas".to_owned(),
        })
    }
}

/// A column of `kubectl get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Column {
    name: &'static str,
    source: Source,
    priority: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    String(&'static str),
    Integer(&'static str),
    Boolean(&'static str),
    Date(&'static str),
    Condition(&'static str),
}

impl Column {
    /// The time since the object was created.
    pub const AGE: Self = Self::new("Age", Source::Date(".metadata.creationTimestamp"));

    const fn new(name: &'static str, source: Source) -> Self {
        Self { name, source, priority: None }
    }

    /// The string at a JSON path like `.spec.version`.
    pub const fn string(name: &'static str, path: &'static str) -> Self {
        Self::new(name, Source::String(path))
    }

    /// The integer at a JSON path.
    pub const fn integer(name: &'static str, path: &'static str) -> Self {
        Self::new(name, Source::Integer(path))
    }

    /// The boolean at a JSON path.
    pub const fn boolean(name: &'static str, path: &'static str) -> Self {
        Self::new(name, Source::Boolean(path))
    }

    /// The status of the condition of this type.
    pub const fn condition(name: &'static str, r#type: &'static str) -> Self {
        Self::new(name, Source::Condition(r#type))
    }

    /// Shown only with `-o wide`.
    pub const fn wide(self) -> Self {
        self.priority(10)
    }

    /// Above 0, it is shown only with `-o wide`.
    #[doc(hidden)]
    pub const fn priority(self, priority: i32) -> Self {
        Self { priority: Some(priority), ..self }
    }
}

impl From<&Column> for CustomResourceColumnDefinition {
    fn from(column: &Column) -> Self {
        let (type_, json_path) = match column.source {
            Source::String(path) => ("string", path.to_owned()),
            Source::Integer(path) => ("integer", path.to_owned()),
            Source::Boolean(path) => ("boolean", path.to_owned()),
            Source::Date(path) => ("date", path.to_owned()),
            Source::Condition(name) => ("string", format!(".status.conditions[?(@.type==\"{name}\")].status")),
        };
        let (name, priority) = (column.name.to_owned(), column.priority);
        Self { name, type_: type_.to_owned(), json_path, priority, ..Self::default() }
    }
}
