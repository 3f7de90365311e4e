//! One kind as its CRD defines it, and the way of a request for that kind through the API server.

use capikit_meta::{FieldPath, Finding};
use capikit_openapi::Problem;
use capikit_structural::Schema;
use serde_json::Value;

use super::version::CustomVersion;
use crate::{
    admission::Admission,
    check::{finding_on, path},
    misspelt::split_api_version,
    rule_id::RuleId,
    schema::{
        resource::{ResourceSchema, Scope},
        rules, suggest,
    },
    secret,
    validator::type_of,
};

/// Why a value defines no kind.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidCrdError {
    /// It has another `apiVersion` or `kind`.
    #[error("this is no CustomResourceDefinition of apiextensions.k8s.io/v1")]
    NotACrd,
    /// It lacks its group, its kind or its versions, as a patch for a CRD does.
    #[error("the CRD has no {path}")]
    #[non_exhaustive]
    Missing {
        /// The field that is missing, empty or of the wrong type.
        path: FieldPath,
    },
    /// The `Serialize` of a typed CRD failed.
    #[error("cannot write the CRD as JSON")]
    Serialize(#[from] serde_json::Error),
}

/// What a CRD says about one version of its kind.
#[derive(Clone, Copy, Debug)]
pub struct CrdFacts<'a> {
    /// The labels of the CRD, or null. `None` if it comes straight from controller-gen, and so has yet to get them.
    pub labels: Option<&'a Value>,
    /// Whether the version exists and is served.
    pub is_served: bool,
    /// Its schema, unless the API server would refuse that.
    pub schema: Option<&'a Schema>,
}

/// The kind that a CRD defines.
pub(super) struct CustomKind {
    pub(super) group: String,
    pub(super) name: String,
    labels: Option<Value>,
    scope: Scope,
    /// Without a webhook, converting an object changes only its `apiVersion`.
    has_conversion_webhook: bool,
    versions: Vec<CustomVersion>,
}

impl CustomKind {
    pub(super) fn new(mut crd: Value) -> Result<Self, InvalidCrdError> {
        if type_of(&crd) != ["apiextensions.k8s.io/v1", "CustomResourceDefinition"] {
            return Err(InvalidCrdError::NotACrd);
        }
        let text_at = |field: FieldPath| match field.find(&crd).and_then(Value::as_str) {
            Some(text) if !text.is_empty() => Ok(text.to_owned()),
            _ => Err(InvalidCrdError::Missing { path: field }),
        };
        let (group, name) = (text_at(path("spec.group"))?, text_at(path("spec.names.kind"))?);
        let scope = if crd["spec"]["scope"] == "Cluster" { Scope::Cluster } else { Scope::Namespaced };
        let has_conversion_webhook = crd["spec"]["conversion"]["strategy"] == "Webhook";

        let entries = match crd["spec"]["versions"].take() {
            Value::Array(entries) if !entries.is_empty() => entries,
            _ => return Err(InvalidCrdError::Missing { path: path("spec.versions") }),
        };
        let version = |(index, entry): (usize, Value)| {
            let unnamed = || InvalidCrdError::Missing { path: path("spec.versions").join(index).join("name") };
            CustomVersion::new(entry, scope).ok_or_else(unnamed)
        };
        let versions = entries.into_iter().enumerate().map(version).collect::<Result<_, _>>()?;
        let labels = &crd["metadata"]["labels"];
        let is_generated = crd["metadata"]["annotations"]["controller-gen.kubebuilder.io/version"].is_string();
        let labels = (!is_generated || !labels.is_null()).then(|| labels.clone());
        Ok(Self { group, name, labels, scope, has_conversion_webhook, versions })
    }

    pub(super) fn facts(&self, version: &str) -> CrdFacts<'_> {
        let served = self.versions.iter().find(|known| known.name == version && known.is_served());
        let resource = served.and_then(|version| version.compiled().resource.as_ref());
        CrdFacts {
            labels: self.labels.as_ref(),
            is_served: served.is_some(),
            schema: resource.map(ResourceSchema::schema),
        }
    }

    pub(super) fn admit(&self, written: &Value, old: Option<&Value>) -> Admission {
        let mut problems = Vec::new();
        let Some((version, resource)) = self.schema_for(written, &mut problems) else {
            return Admission { defaulted: None, findings: self.findings(problems, written, &Schema::default()) };
        };
        problems.extend(resource.unknown_fields(written, |field| unknown_field(version, resource, field)));
        let pruned = resource.pruned(written.clone());
        let written_status = pruned.get("status").cloned();
        let mut object = resource.decode(pruned);
        if self.scope == Scope::Cluster {
            object.get_mut("metadata").and_then(Value::as_object_mut).map(|metadata| metadata.remove("namespace"));
        }

        let stored = old.and_then(|old| self.as_stored(old, version, resource));
        // With the status subresource, a request cannot set the status: it stays as it is stored.
        if version.has_status_subresource() {
            set_status(&mut object, stored.as_ref().and_then(|stored| stored.get("status")).cloned());
        }
        if old.is_some() && stored.is_none() {
            let message = "differs from that of the stored object, which only the cluster can convert; so rules that \
                           compare the two were not run, and an error in an unchanged value may be tolerated";
            problems.push(Problem::unchecked(rules::STORED_VERSION, path("apiVersion"), message));
            problems.extend(resource.check_without_transitions(&object));
        } else {
            problems.extend(resource.check(&object, stored.as_ref()));
        }
        if version.has_status_subresource() {
            set_status(&mut object, written_status);
        }
        Admission { defaulted: Some(object), findings: self.findings(problems, written, resource.schema()) }
    }

    pub(super) fn check_patch(&self, patch: &Value) -> Vec<Finding> {
        let mut problems = Vec::new();
        let Some((version, resource)) = self.schema_for(patch, &mut problems) else {
            return self.findings(problems, patch, &Schema::default());
        };
        problems.extend(resource.check_patch(patch, |field| unknown_field(version, resource, field)));
        self.findings(problems, patch, resource.schema())
    }

    fn version_of(&self, object: &Value) -> Option<&CustomVersion> {
        let [api_version, _] = type_of(object);
        self.versions.iter().find(|version| (&*self.group, &*version.name) == split_api_version(api_version))
    }

    /// The version of an object and its schema, if it can be checked. Reports what is wrong with either.
    fn schema_for(
        &self,
        object: &Value,
        problems: &mut Vec<Problem<RuleId>>,
    ) -> Option<(&CustomVersion, &ResourceSchema)> {
        let version = self.version_of(object);
        let Some(version) = version.filter(|version| version.is_served()) else {
            let fault = if version.is_some() { "does not serve this version" } else { "has no such version" };
            let served = self.versions.iter().filter(|version| version.is_served());
            let served = Vec::from_iter(served.map(|version| &*version.name)).join(", ");
            let served = if served.is_empty() { "none" } else { &served };
            let message = format!("the CRD of {} {fault}; it serves {served}", self.name);
            problems.push(Problem::error(rules::API_VERSION, path("apiVersion"), message));
            return None;
        };
        problems.extend(
            version.deprecation().map(|message| Problem::warning(rules::API_VERSION, path("apiVersion"), message)),
        );
        let compiled = version.compiled();
        problems.extend(compiled.fault.clone());
        Some((version, compiled.resource.as_ref()?))
    }

    /// The old object as the server reads it for a request at the `wanted` version. `None` if we cannot tell.
    fn as_stored(&self, old: &Value, wanted: &CustomVersion, resource: &ResourceSchema) -> Option<Value> {
        let own = self.version_of(old).filter(|own| own.name == wanted.name || !self.has_conversion_webhook)?;
        let own = own.compiled().resource.as_ref()?;
        let mut stored = own.decode(own.pruned(old.clone()));
        stored["apiVersion"] = format!("{}/{}", self.group, wanted.name).into();
        Some(resource.pruned(stored))
    }

    fn findings(&self, problems: Vec<Problem<RuleId>>, written: &Value, schema: &Schema) -> Vec<Finding> {
        secret::with_public_values(problems.into_iter().map(|problem| finding_on(&self.name, problem)), written, schema)
    }
}

fn unknown_field(version: &CustomVersion, resource: &ResourceSchema, field: &FieldPath) -> String {
    format!("{} has no such field; {}", version.name, suggest::likely_field(resource.schema(), field))
}

fn set_status(object: &mut Value, status: Option<Value>) {
    let Some(fields) = object.as_object_mut() else { return };
    match status {
        Some(status) => fields.insert("status".to_owned(), status),
        None => fields.remove("status"),
    };
}
