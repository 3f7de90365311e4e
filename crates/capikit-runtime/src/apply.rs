//! Strips a typed object of the fields that its caller did not set, for server-side apply.

use capikit_machinery::json::{drop_nulls, is_zero};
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
/// and no field is `null`.
///
/// # Errors
///
/// The type cannot be written as JSON.
pub fn only_set<K: Resource + Serialize + DeserializeOwned>(object: &K) -> Result<Value, Error> {
    let mut body = serde_json::to_value(object).map_err(|error| Error::unusable("write an object as JSON", error))?;
    drop_nulls(&mut body);
    // Each round may leave blocks empty, which the next one tries to leave out.
    loop {
        let mut without_zeros = body.clone();
        remove_zeros(&mut without_zeros, None);
        // A type that refuses a missing field has filled in nothing there.
        let Ok(filled_in) = K::deserialize(&without_zeros).and_then(serde_json::to_value) else { return Ok(body) };
        let before = body.clone();
        remove_zeros(&mut body, Some(&filled_in));
        if body == before {
            return Ok(body);
        }
    }
}

/// Removes the fields that are zero; if `filled_in` is given, only those that it has too.
fn remove_zeros(value: &mut Value, filled_in: Option<&Value>) {
    let Value::Object(fields) = value else { return };
    fields.retain(|key, value| {
        let filled_in = filled_in.map(|filled_in| &filled_in[key]);
        if is_zero(value) {
            // An empty block comes back with the required fields inside it.
            return filled_in.is_some_and(|again| again != value && !(again.is_object() && value.is_object()));
        }
        remove_zeros(value, filled_in);
        true
    });
}
