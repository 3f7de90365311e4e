//! The validator for kinds that are known only by their CRDs.

mod kind;
mod version;

use std::{collections::BTreeMap, fmt, sync::Arc};

use capikit_meta::Finding;
use serde::Serialize;
use serde_json::Value;

use self::kind::CustomKind;
pub use self::kind::{CrdFacts, InvalidCrdError};
use crate::{
    admission::Admission,
    misspelt::{self, split_api_version},
    rule_id::{RuleInfo, Stage},
    schema::rules,
    typed::{self, AdmitTypedError},
    validator::{UnknownKindError, type_of},
};

/// Defaults and validates objects of any kind as kube-apiserver 1.34 would, given the kind's CRD.
///
/// It knows nothing of a kind's webhooks. A version's schema is compiled when an object first needs it, and clones
/// share that work.
///
/// ```
/// use capikit::validate::CrdValidator;
///
/// let mut validator = CrdValidator::default();
/// validator.add(capikit::from_json(r#"{
///     "apiVersion": "apiextensions.k8s.io/v1",
///     "kind": "CustomResourceDefinition",
///     "spec": {
///         "group": "example.com",
///         "names": {"kind": "Kettle"},
///         "versions": [{"name": "v1", "served": true, "schema": {"openAPIV3Schema": {
///             "type": "object",
///             "properties": {"litres": {"type": "integer", "maximum": 2}, "lid": {"type": "boolean", "default": true}}
///         }}}]
///     }
/// }"#)?)?;
/// let kettle = r#"{"apiVersion": "example.com/v1", "kind": "Kettle", "metadata": {"name": "a"}, "litres": 3}"#;
/// let admission = validator.admit(&capikit::from_json(kettle)?, None)?;
///
/// assert_eq!(admission.findings[0].rule, "kettle/schema-range");
/// assert_eq!(admission.defaulted.unwrap()["lid"], true);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct CrdValidator {
    /// The kinds by group, and then by name.
    groups: BTreeMap<String, BTreeMap<String, Arc<CustomKind>>>,
}

impl CrdValidator {
    /// Adds the kind of a CRD, in place of any with the same group and name.
    ///
    /// Its schemas are not looked at yet. One that the API server would refuse is a finding on each object that needs it.
    ///
    /// # Errors
    ///
    /// It is no CustomResourceDefinition of `apiextensions.k8s.io/v1` with a group, a kind and versions.
    pub fn add(&mut self, crd: Value) -> Result<(), InvalidCrdError> {
        let kind = CustomKind::new(crd)?;
        self.groups.entry(kind.group.clone()).or_default().insert(kind.name.clone(), Arc::new(kind));
        Ok(())
    }

    /// Like [`Self::add`], for a typed CRD such as k8s-openapi's. [`Self::admit_typed`] has an example.
    ///
    /// # Errors
    ///
    /// As for [`Self::add`], or it cannot be serialized.
    pub fn add_typed(&mut self, crd: &impl Serialize) -> Result<(), InvalidCrdError> {
        self.add(serde_json::to_value(crd)?)
    }

    /// Defaults an object and validates the result; as an update if there is an `old` one.
    ///
    /// Unknown fields are errors, as under kubectl's strict field validation, and the defaulted object lacks them. On an
    /// update, a value that breaks the schema passes if it is unchanged.
    ///
    /// # Errors
    ///
    /// No CRD was added for the object's group and kind.
    pub fn admit(&self, object: &Value, old: Option<&Value>) -> Result<Admission, UnknownKindError> {
        Ok(self.kind_of(object)?.admit(object, old))
    }

    /// Like [`Self::admit`], for a typed object. With this, an operator's tests need no API server:
    ///
    /// ```
    /// use capikit::{Kind, kit::*, validate::CrdValidator};
    ///
    /// // Any type with a CRD will do, such as one that derives kube's `CustomResource`.
    /// kind! {
    ///     /// A recurring backup.
    ///     pub struct Backup { spec: BackupSpec }
    ///     const DEFINITION = Definition::new("example.com/v1", "Backup", "backups");
    /// }
    ///
    /// /// What a backup keeps.
    /// #[api]
    /// pub struct BackupSpec {
    ///     /// How many copies to keep.
    ///     #[garde(range(max = 30))]
    ///     pub copies: Option<i32>,
    /// }
    ///
    /// let mut validator = CrdValidator::default();
    /// validator.add_typed(&Backup::crd())?;
    /// let backup = |copies| Backup::new("nightly", BackupSpec { copies: Some(copies) });
    ///
    /// assert!(validator.admit_typed(&backup(7), None)?.is_allowed());
    /// assert_eq!(validator.admit_typed(&backup(99), Some(&backup(7)))?.findings[0].rule, "backup/schema-range");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The object cannot be serialized, or no CRD was added for its group and kind.
    pub fn admit_typed<K: Serialize>(&self, object: &K, old: Option<&K>) -> Result<Admission, AdmitTypedError> {
        let (object, old) = typed::to_request(object, old)?;
        Ok(self.admit(&object, old.as_ref())?)
    }

    /// The findings on a strategic-merge patch, as [`Validator::validate_patch`](crate::Validator::validate_patch)
    /// describes them.
    ///
    /// # Errors
    ///
    /// No CRD was added for the patch's group and kind.
    pub fn validate_patch(&self, patch: &Value) -> Result<Vec<Finding>, UnknownKindError> {
        Ok(self.kind_of(patch)?.check_patch(patch))
    }

    /// The finding on an object whose unknown kind is nearly that of a CRD in its group.
    ///
    /// It is a warning, because the group may have more kinds than were added, unless only the case is wrong.
    pub fn misspelt_kind(&self, object: &Value) -> Option<Finding> {
        let [api_version, kind] = type_of(object);
        let known = self.groups.get(split_api_version(api_version).0).filter(|known| !known.contains_key(kind))?;
        misspelt::near_miss(kind, known.keys().map(String::as_str))
    }

    /// Every rule that it reports. In an id, `*` stands for the object's kind in lower case.
    pub fn rules() -> Vec<RuleInfo> {
        let of_kinds = rules::ALL.iter().chain(rules::FOR_CRDS).map(|rule| rule.info("*", Stage::Schema));
        of_kinds.chain([misspelt::rule()]).collect()
    }

    /// What the CRD of a kind says about one version, if that CRD was added.
    #[doc(hidden)]
    pub fn facts(&self, api_version: &str, kind: &str) -> Option<CrdFacts<'_>> {
        let (group, version) = split_api_version(api_version);
        Some(self.groups.get(group)?.get(kind)?.facts(version))
    }

    fn kind_of(&self, object: &Value) -> Result<&CustomKind, UnknownKindError> {
        let [api_version, kind] = type_of(object);
        let found = self.groups.get(split_api_version(api_version).0).and_then(|kinds| kinds.get(kind));
        found.map(Arc::as_ref).ok_or_else(|| UnknownKindError::of(object))
    }
}

impl fmt::Debug for CrdValidator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.groups.values().flat_map(BTreeMap::values).map(|kind| format!("{}.{}", kind.name, kind.group));
        f.debug_struct("CrdValidator").field("kinds", &Vec::from_iter(kinds)).finish()
    }
}
