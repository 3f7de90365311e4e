//! The names, scope, printer columns and subresources of a kind: what its CRD says besides the schema.

use super::column::Column;

/// The names, scope, columns and subresources of a kind at one version.
///
/// ```
/// use capikit::kind::{Column, Definition};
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
    pub(super) singular: Option<&'static str>,
    pub(super) labels: &'static [(&'static str, &'static str)],
    pub(super) annotations: &'static [(&'static str, &'static str)],
    /// Whether `/status` is served. `None` leaves that to whether the kind has a `status`.
    pub(super) serves_status: Option<bool>,
    pub(super) scale: Option<Scale>,
    pub(super) per_version: PerVersion,
}

/// The JSON paths that `/scale` reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    pub(super) spec_replicas: &'static str,
    pub(super) status_replicas: &'static str,
    pub(super) selector: Option<&'static str>,
}

impl Scale {
    const USUAL: Self = Self { spec_replicas: ".spec.replicas", status_replicas: ".status.replicas", selector: None };
}

/// The settings that hold for one version alone, and that [`Definition::at`] therefore resets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PerVersion {
    pub(super) served: bool,
    pub(super) stored: bool,
    pub(super) deprecation: Deprecation,
    pub(super) contracts: &'static [&'static str],
    pub(super) selectable_fields: &'static [&'static str],
}

impl PerVersion {
    const DEFAULT: Self = Self {
        served: true,
        stored: false,
        deprecation: Deprecation::IfSuperseded,
        contracts: &[],
        selectable_fields: &[],
    };
}

/// When a CRD marks a version as deprecated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deprecation {
    IfSuperseded,
    Never,
    Always { warning: Option<&'static str> },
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
        // The version is much shorter than the group.
        let mut position = self.api_version.len() - 1;
        while self.api_version.as_bytes()[position] != b'/' {
            position -= 1;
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
            singular: None,
            labels: &[],
            annotations: &[],
            serves_status: None,
            scale: None,
            per_version: PerVersion::DEFAULT,
        }
    }

    /// The same kind at another version, which accepts objects without a spec.
    ///
    /// It keeps the names, scope, labels, annotations and subresources. It starts without columns, selectable fields
    /// and contracts, and without what was said about serving, storing and deprecating.
    pub const fn at(self, api_version: &'static str) -> Self {
        Self { api_version, columns: &[], required: &[], per_version: PerVersion::DEFAULT, ..self }
    }

    /// Sets the singular name for kubectl, in place of the kind in lower case.
    pub const fn singular(self, singular: &'static str) -> Self {
        Self { singular: Some(singular), ..self }
    }

    /// Sets the labels of the CRD itself, such as `("clusterctl.cluster.x-k8s.io/move", "")`.
    pub const fn labels(self, labels: &'static [(&'static str, &'static str)]) -> Self {
        Self { labels, ..self }
    }

    /// Sets the annotations of the CRD itself.
    pub const fn annotations(self, annotations: &'static [(&'static str, &'static str)]) -> Self {
        Self { annotations, ..self }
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

    /// Serves `/status` even if the kind has no such field. A kind that has one serves it by default.
    pub const fn status_subresource(self) -> Self {
        Self { serves_status: Some(true), ..self }
    }

    /// Does not serve `/status`, so that the status is written together with the rest of an object.
    pub const fn no_status_subresource(self) -> Self {
        Self { serves_status: Some(false), ..self }
    }

    /// Serves `/scale`, from `spec.replicas` and `status.replicas`.
    pub const fn scalable(self) -> Self {
        Self { scale: Some(Scale::USUAL), ..self }
    }

    /// The same, with the JSON path of the label selector by which an autoscaler finds the replicas.
    pub const fn scalable_with_selector(self, path: &'static str) -> Self {
        Self { scale: Some(Scale { selector: Some(path), ..Scale::USUAL }), ..self }
    }

    /// Serves `/scale` from any JSON paths, such as `.spec.size`, `.status.size` and `.status.selector`.
    pub const fn scalable_at(
        self,
        spec_replicas: &'static str,
        status_replicas: &'static str,
        selector: Option<&'static str>,
    ) -> Self {
        Self { scale: Some(Scale { spec_replicas, status_replicas, selector }), ..self }
    }

    /// Sets the JSON paths, such as `.spec.clusterName`, that a field selector can ask for at this version.
    pub const fn selectable_fields(mut self, paths: &'static [&'static str]) -> Self {
        self.per_version.selectable_fields = paths;
        self
    }

    /// Sets the contracts of Cluster API, such as `v1beta2`, that this version meets.
    ///
    /// The CRD gets a label for each contract, which lists the served versions that meet it.
    pub const fn contracts(mut self, contracts: &'static [&'static str]) -> Self {
        self.per_version.contracts = contracts;
        self
    }

    /// Makes this the version that the API server stores, in place of the hub.
    pub const fn stored(mut self) -> Self {
        self.per_version.stored = true;
        self
    }

    /// Keeps this version in the CRD without serving it.
    pub const fn unserved(mut self) -> Self {
        self.per_version.served = false;
        self
    }

    /// Marks this version as deprecated, so that the API server warns its clients.
    pub const fn deprecated(mut self) -> Self {
        self.per_version.deprecation = Deprecation::Always { warning: None };
        self
    }

    /// Marks this version as deprecated, with a warning in place of the API server's own.
    pub const fn deprecated_with_warning(mut self, warning: &'static str) -> Self {
        self.per_version.deprecation = Deprecation::Always { warning: Some(warning) };
        self
    }

    /// Never marks this version as deprecated. By default, one that is older than the stored version or unserved is.
    pub const fn not_deprecated(mut self) -> Self {
        self.per_version.deprecation = Deprecation::Never;
        self
    }
}
