//! Strips a typed object of the fields that its caller did not set, for server-side apply.

use capikit_machinery::json::{drop_nulls, is_zero};
use capikit_meta::FieldPath;
use kube::Resource;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::error::Error;

/// The JSON of an object without the fields that its type fills in, as the body of a server-side apply.
///
/// Whoever applies a field owns it. But a type writes each required field, so a MachineDeployment that is only meant to
/// set `replicas` also sends `selector: {}`, and takes the selector from its owner.
///
/// ```
/// use capikit::{Kind, runtime::only_set, v1beta2::{MachineDeployment, cluster::MachineDeploymentSpec}};
///
/// let scaled = MachineDeployment::new("web", MachineDeploymentSpec { replicas: Some(0), ..Default::default() });
/// let body = only_set(&scaled)?;
/// assert_eq!(body["spec"].to_string(), r#"{"replicas":0}"#);
/// let patch = kube::api::Patch::Apply(body);
/// # Ok::<(), capikit::runtime::Error>(())
/// ```
///
/// A zero, `false` or empty value is left out if the type reads the same without it. So `Some(0)` stays, while a `0` in
/// a field that is no `Option` counts as unset: to apply that, put it into the result. The items of a list stay whole,
/// and no field is `null`. The object is read once for each zero outside lists, labels and annotations.
///
/// # Errors
///
/// The type cannot be written as JSON.
pub fn only_set<K: Resource + Serialize + DeserializeOwned>(object: &K) -> Result<Value, Error> {
    let written = serde_json::to_value(object).map_err(|error| Error::unusable("write an object as JSON", error))?;
    let means_the_same =
        |body: &Value| K::deserialize(body).and_then(serde_json::to_value).is_ok_and(|again| again == written);
    let mut body = written.clone();
    drop_nulls(&mut body);

    // Zeros are tried one at a time, because whether a type writes a block can depend on its other zeros.
    let mut fields = Vec::new();
    list_fields(&body, "", &mut fields);
    for (block, key) in fields {
        if body.pointer(&block).is_some_and(|block| is_zero(&block[&key])) {
            let mut without = body.clone();
            without.pointer_mut(&block).and_then(Value::as_object_mut).and_then(|block| block.remove(&key));
            if means_the_same(&without) {
                body = without;
            }
        }
    }
    Ok(body)
}

/// Lists each field outside lists, labels and annotations, as the pointer to its block and its key. A block
/// follows its own fields, since it may be empty once those are gone.
fn list_fields(block: &Value, pointer: &str, fields: &mut Vec<(String, String)>) {
    for (key, value) in block.as_object().into_iter().flatten() {
        if !matches!(&**key, "labels" | "annotations") {
            list_fields(value, &format!("{pointer}{}", FieldPath::from_iter([&**key]).to_json_pointer()), fields);
        }
        fields.push((pointer.to_owned(), key.clone()));
    }
}
