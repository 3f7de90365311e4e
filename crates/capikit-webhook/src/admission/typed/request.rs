//! What an admission function is asked, and the checks that compare the object with its stored form.

use std::fmt;

use capikit_machinery::json::keys_of_both;
use capikit_meta::{FieldPath, Finding, Segment, Severity};
use capikit_v1beta2::annotations::TOPOLOGY_DRY_RUN;
use k8s_openapi::api::authentication::v1::UserInfo;
use kube::{Resource, ResourceExt};
use serde::Serialize;
use serde_json::Value;

/// A create, an update or a delete that the API server asks about.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request<K> {
    /// The object to store; on delete, the stored one. It has no name yet if one is still to be generated.
    pub object: K,
    /// On update, the stored object.
    pub old: Option<K>,
    /// Who sent the request.
    pub user: UserInfo,
    /// Whether nothing will be stored.
    pub dry_run: bool,
}

impl<K> Request<K> {
    /// A create or a delete, for the test of a function.
    pub fn new(object: K) -> Self {
        Self { object, old: None, user: UserInfo::default(), dry_run: false }
    }

    /// An update, for the test of a function.
    pub fn update(old: K, object: K) -> Self {
        Self { old: Some(old), ..Self::new(object) }
    }
}

impl<K: Resource + Serialize> Request<K> {
    /// Whether the topology controller is only trying a change, to learn whether it must replace a template.
    ///
    /// Its annotation alone does not count, since anyone could set that on a real update.
    pub fn is_topology_dry_run(&self) -> bool {
        self.dry_run && self.object.annotations().contains_key(TOPOLOGY_DRY_RUN)
    }

    /// An error for each field at or below a path that an update sets, changes or removes. The path has JSON's names.
    pub fn check_immutable(&self, path: impl IntoIterator<Item: Into<Segment>>) -> Vec<Finding> {
        self.refuse_changes(&FieldPath::from_iter(path), "immutable", "cannot be changed")
    }

    /// An error for each change below `spec.template.spec`, unless this [is the topology controller's dry
    /// run](Self::is_topology_dry_run). The template's metadata may change.
    pub fn check_immutable_template(&self) -> Vec<Finding> {
        if self.is_topology_dry_run() {
            return Vec::new();
        }
        let path = FieldPath::from_iter(["spec", "template", "spec"]);
        self.refuse_changes(&path, "immutable-template", "cannot be changed; create a new template instead")
    }

    fn refuse_changes(&self, path: &FieldPath, rule: &str, message: &str) -> Vec<Finding> {
        let Some(old) = &self.old else { return Vec::new() };
        let error = |path, message: &str| Finding::new(Severity::Error, rule, path, message);
        let [Ok(old), Ok(new)] = [old, &self.object].map(serde_json::to_value) else {
            return vec![error(path.clone(), "cannot be compared, because the type cannot be written as JSON")];
        };
        let [old, new] = [&old, &new].map(|object| path.find(object).unwrap_or(&Value::Null));
        changed_fields(path, old, new).into_iter().map(|path| error(path, message)).collect()
    }
}

/// The deepest fields in which two values differ. A list counts as one field.
fn changed_fields(path: &FieldPath, old: &Value, new: &Value) -> Vec<FieldPath> {
    match (old, new) {
        (Value::Object(_), Value::Object(_)) => {
            let changed = |key: &String| changed_fields(&path.join(key.as_str()), &old[key], &new[key]);
            keys_of_both(old, new).flat_map(changed).collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![path.clone()],
    }
}

/// Leaves out the objects, which may hold secrets.
impl<K> fmt::Debug for Request<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut request = f.debug_struct("Request");
        request.field("username", &self.user.username).field("dry_run", &self.dry_run).finish_non_exhaustive()
    }
}
