//! The entry points: finds the pipeline for the kind of a JSON object, and runs it.

use std::fmt;

use capikit_meta::Finding;
use capikit_scheme::{KindInfo, Scheme};
use serde::Serialize;
use serde_json::Value;

use crate::{
    admission::Admission,
    feature_gates::FeatureGates,
    kinds,
    lookup::Lookup,
    misspelt,
    pipeline::{AnyPipeline, Goal},
    rule_id::RuleInfo,
    typed::{self, AdmitTypedError},
};

/// Defaults and validates objects of any kind and version. It compiles each schema once, so share one.
pub struct Validator {
    scheme: Scheme,
    kinds: Vec<Box<dyn AnyPipeline>>,
}

/// An object that the validator has no rules for. It is not known to be valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are no rules for the kind {kind:?} of {api_version:?}")]
#[non_exhaustive]
pub struct UnknownKindError {
    /// The object's `apiVersion`; empty if it has none.
    pub api_version: String,
    /// The object's `kind`; empty if it has none.
    pub kind: String,
}

impl UnknownKindError {
    pub(crate) fn of(object: &Value) -> Self {
        let [api_version, kind] = type_of(object).map(str::to_owned);
        Self { api_version, kind }
    }
}

/// The `apiVersion` and the `kind` of an object. One that is missing or no string is empty.
pub(crate) fn type_of(object: &Value) -> [&str; 2] {
    ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap_or_default())
}

impl Validator {
    /// The rules of Cluster API v1.14, with every feature gate on.
    pub fn cluster_api() -> Self {
        Self { scheme: Scheme::cluster_api(), kinds: kinds::all(FeatureGates::default()) }
    }

    /// Refuses what a management cluster with these feature gates refuses.
    ///
    /// ```
    /// use capikit::validate::{FeatureGate, FeatureGates, Objects, Validator};
    ///
    /// let gates = FeatureGates::default().with(FeatureGate::MachinePool, false);
    /// let pool = capikit::from_json(r#"{
    ///     "apiVersion": "cluster.x-k8s.io/v1beta2",
    ///     "kind": "MachinePool",
    ///     "spec": {"clusterName": "edge"}
    /// }"#)?;
    /// let findings = Validator::cluster_api().feature_gates(gates).validate_create(&pool, &Objects::default())?;
    ///
    /// assert!(findings.iter().any(|finding| finding.rule == "machinepool/kind-gate"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn feature_gates(self, gates: FeatureGates) -> Self {
        Self { kinds: kinds::all(gates), ..self }
    }

    /// The kinds and versions that it knows.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// All findings on the creation of an object.
    ///
    /// # Errors
    ///
    /// The object is of another kind.
    pub fn validate_create(&self, object: &Value, lookup: &dyn Lookup) -> Result<Vec<Finding>, UnknownKindError> {
        Ok(self.admit(object, None, lookup)?.findings)
    }

    /// All findings on replacing the stored object `old`, which may be of another version.
    ///
    /// ```
    /// # use capikit::validate::{Objects, Validator};
    /// let json = r#"{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine", "spec": {"clusterName": "core"}}"#;
    /// let (old, new) = (capikit::from_json(json)?, capikit::from_json(&json.replace("core", "edge"))?);
    /// let findings = Validator::cluster_api().validate_update(&new, &old, &Objects::default())?;
    ///
    /// assert!(findings.iter().any(|finding| finding.path.to_string() == "spec.clusterName"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The object is of another kind.
    pub fn validate_update(
        &self,
        object: &Value,
        old: &Value,
        lookup: &dyn Lookup,
    ) -> Result<Vec<Finding>, UnknownKindError> {
        Ok(self.admit(object, Some(old), lookup)?.findings)
    }

    /// All findings on the deletion of a stored object, such as of a ClusterClass that Clusters use.
    ///
    /// The object itself is not checked, so that one which is no longer valid can still be deleted.
    ///
    /// ```
    /// # use capikit::validate::{Objects, Validator};
    /// let class = capikit::from_json(r#"{
    ///     "apiVersion": "cluster.x-k8s.io/v1beta2",
    ///     "kind": "ClusterClass",
    ///     "metadata": {"name": "small"}
    /// }"#)?;
    /// let users = Objects::from_iter([capikit::from_json(r#"{
    ///     "apiVersion": "cluster.x-k8s.io/v1beta2",
    ///     "kind": "Cluster",
    ///     "metadata": {"name": "edge"},
    ///     "spec": {"topology": {"classRef": {"name": "small"}}}
    /// }"#)?]);
    ///
    /// assert!(Validator::cluster_api().validate_delete(&class, &users)?[0].is_error());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The object is of another kind.
    pub fn validate_delete(&self, stored: &Value, lookup: &dyn Lookup) -> Result<Vec<Finding>, UnknownKindError> {
        Ok(self.kind_of(stored)?.1.delete(&self.scheme, stored, lookup))
    }

    /// Defaults an object and validates the result; as an update if there is an `old` one.
    ///
    /// ```
    /// # use capikit::validate::{Objects, Validator};
    /// let set = capikit::from_json(r#"{
    ///     "apiVersion": "addons.cluster.x-k8s.io/v1beta2",
    ///     "kind": "ClusterResourceSet",
    ///     "metadata": {"name": "cni"},
    ///     "spec": {
    ///         "clusterSelector": {"matchLabels": {"cni": "calico"}},
    ///         "resources": [{"kind": "Secret", "name": "a"}]
    ///     }
    /// }"#)?;
    /// let admission = Validator::cluster_api().admit(&set, None, &Objects::default())?;
    ///
    /// assert!(admission.is_allowed());
    /// assert_eq!(admission.defaulted.unwrap()["spec"]["strategy"], "ApplyOnce");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The object is of another kind.
    pub fn admit(
        &self,
        object: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
    ) -> Result<Admission, UnknownKindError> {
        let (info, rules) = self.kind_of(object)?;
        Ok(rules.admit(&self.scheme, info, object, old, lookup, Goal::Verdict))
    }

    /// Like [`Self::admit`], but an object that can be defaulted is not checked, so only defaulting uses the lookup.
    #[doc(hidden)]
    pub fn admit_for_defaults(
        &self,
        object: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
    ) -> Result<Admission, UnknownKindError> {
        let (info, rules) = self.kind_of(object)?;
        Ok(rules.admit(&self.scheme, info, object, old, lookup, Goal::Defaults))
    }

    /// Like [`Self::admit`], for a typed object.
    ///
    /// ```
    /// use capikit::{v1beta2::Machine, validate::{Objects, Validator}};
    ///
    /// let admission = Validator::cluster_api().admit_typed(&Machine::default(), None, &Objects::default())?;
    ///
    /// assert!(admission.findings.iter().any(|finding| finding.path.to_string() == "metadata.name"));
    /// # Ok::<(), capikit::validate::AdmitTypedError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The object cannot be serialized, or is of another kind.
    pub fn admit_typed<K: Serialize>(
        &self,
        object: &K,
        old: Option<&K>,
        lookup: &dyn Lookup,
    ) -> Result<Admission, AdmitTypedError> {
        let (object, old) = typed::to_request(object, old)?;
        Ok(self.admit(&object, old.as_ref(), lookup)?)
    }

    /// The findings on a strategic-merge patch, such as kustomize applies.
    ///
    /// The fields that it sets must exist and keep to the schema. Nothing is asked for that its base could supply:
    /// required fields, minimum counts and a name. No CEL rule and no rule of a webhook runs. A `null`, which deletes a
    /// field, and directives such as `$patch` are no findings.
    ///
    /// ```
    /// let patch = capikit::from_json(r#"{
    ///     "apiVersion": "cluster.x-k8s.io/v1beta2",
    ///     "kind": "MachineDeployment",
    ///     "spec": {"replica": 3, "rollout": null}
    /// }"#)?;
    /// let findings = capikit::validate::Validator::cluster_api().validate_patch(&patch)?;
    ///
    /// assert_eq!(findings.len(), 1);
    /// assert!(findings[0].message.ends_with("did you mean replicas?"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The patch is for another kind.
    pub fn validate_patch(&self, patch: &Value) -> Result<Vec<Finding>, UnknownKindError> {
        let (info, rules) = self.kind_of(patch)?;
        Ok(rules.patch(&self.scheme, info, patch))
    }

    /// The finding on an object of an unknown kind that was probably meant to be one of ours.
    ///
    /// `None` if its kind is known, or may well be that of a provider or of another project.
    ///
    /// ```
    /// let object = capikit::from_json(r#"{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "MachineDeploymnet"}"#)?;
    /// let finding = capikit::validate::Validator::cluster_api().misspelt_kind(&object).unwrap();
    ///
    /// assert!(finding.message.ends_with("did you mean MachineDeployment?"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn misspelt_kind(&self, object: &Value) -> Option<Finding> {
        let [api_version, kind] = type_of(object);
        misspelt::misspelt_kind_in(&self.scheme, api_version, kind)
    }

    fn kind_of(&self, object: &Value) -> Result<(&KindInfo, &dyn AnyPipeline), UnknownKindError> {
        let [api_version, kind] = type_of(object);
        let found = self.scheme.kind(api_version, kind).zip(self.kinds.iter().find(|rules| rules.kind() == kind));
        let (info, rules) = found.ok_or_else(|| UnknownKindError::of(object))?;
        Ok((info, &**rules))
    }

    /// Every rule, by kind and in the order in which they run.
    pub fn rules(&self) -> Vec<RuleInfo> {
        self.kinds.iter().flat_map(|kind| kind.rules()).collect()
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validator").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
