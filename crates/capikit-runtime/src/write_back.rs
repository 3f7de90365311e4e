//! Stores the changes that a reconciler made to an object.

mod merge;

use std::{fmt, time::Duration};

use capikit_machinery::{json::is_zero, typed_edit};
use kube::{Client, Resource};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::time;

use crate::{
    error::Error,
    location::{Location, Part},
};

/// How often a patch is sent before a conflict is an error.
const ATTEMPTS: u32 = 10;

/// The longest pause after the first conflict. It doubles with each further one.
const FIRST_PAUSE: Duration = Duration::from_millis(10);

/// The metadata that a controller may change. The rest is the API server's.
const WRITABLE_METADATA: [&str; 4] = ["labels", "annotations", "finalizers", "ownerReferences"];

/// Stores the difference between an object as it was read and as it was changed.
///
/// ```no_run
/// use capikit::{Condition, Time, runtime::WriteBack, v1beta2::{Machine, conditions::HasConditions}};
///
/// # async fn run(client: kube::Client, read: Machine) -> Result<(), capikit::runtime::Error> {
/// let mut machine = read.clone();
/// machine.spec.failure_domain = None;
/// machine.set_condition(Condition::new("Scanned", true, "Clean"), Time::now());
/// WriteBack::new(&read, &machine).send(&client).await?;
/// # Ok(())
/// # }
/// ```
///
/// # Flow
///
/// If the two objects are equal, nothing is sent. Otherwise the stored object is read, the changes are made to it, and
/// what then differs is sent: one merge patch for the metadata and spec, and then one for the status. For an object
/// that is being deleted the status goes first, since it may vanish with its last finalizer. After a conflict, the
/// stored object is read again.
///
/// # Guarantees
///
/// - A field that was not changed keeps its stored value, also one that the type does not know.
/// - A field that became `None` or empty is cleared.
/// - Conditions are merged by type, owner references by UID, and finalizers by name, so that those of other
///   controllers survive. Any other list that was changed replaces the stored one.
/// - If two writers change one field or one condition, the later one wins.
/// - An object that was deleted and created again under its name is not touched.
///
/// # Assumptions
///
/// The client may `get` and `patch` the kind, and `patch` its status. A kind with a status has that subresource.
#[must_use = "nothing is written without `send`"]
pub struct WriteBack<'a, K: Resource> {
    read: &'a K,
    changed: &'a K,
    of_type: K::DynamicType,
    is_observed: bool,
}

impl<'a, K: Resource + Serialize + DeserializeOwned> WriteBack<'a, K> {
    /// The changes that turn `read` into `changed`.
    pub fn new(read: &'a K, changed: &'a K) -> Self
    where
        K::DynamicType: Default,
    {
        Self::new_with(read, changed, K::DynamicType::default())
    }

    /// The same for a `DynamicObject`, with its `ApiResource`.
    pub fn new_with(read: &'a K, changed: &'a K, of_type: K::DynamicType) -> Self {
        Self { read, changed, of_type, is_observed: false }
    }

    /// Whether to set `status.observedGeneration` to the generation that was read, if the type has that field.
    ///
    /// This is off by default. Only the kind's own controller sets it, after it has acted on the spec without an error.
    pub fn observed(self, is_observed: bool) -> Self {
        Self { is_observed, ..self }
    }

    /// Writes the changes, and returns the object as it is then stored; as it was read if there are none.
    ///
    /// `None` means that the object was being deleted, and is now gone.
    ///
    /// # Errors
    ///
    /// The API server refuses a patch or cannot be reached, the object was gone before its deletion was seen, or
    /// other writers came first ten times in a row. If the first of two patches fails, the second is not sent.
    pub async fn send(self, client: &Client) -> Result<Option<K>, Error> {
        let changes = self.changes()?;
        if !changes.touch(Part::Main) && !changes.touch(Part::Status) {
            return changes.location.parse(&changes.before.to_string()).map(Some);
        }
        let is_deleting = self.read.meta().deletion_timestamp.is_some();
        let order = if is_deleting { [Part::Status, Part::Main] } else { [Part::Main, Part::Status] };
        match changes.store::<K>(client, order).await? {
            Some(stored) if is_released(&stored) => Ok(None),
            Some(stored) => changes.location.parse(&stored.to_string()).map(Some),
            None if is_deleting => Ok(None),
            None => Err(changes.failure("it has been deleted")),
        }
    }

    fn changes(&self) -> Result<Changes, Error> {
        let (read, changed) = (self.read.meta(), self.changed.meta());
        let name = read.name.as_deref().unwrap_or_default();
        let location = Location::new::<K>(&self.of_type, read.namespace.as_deref(), name)?;
        if (&read.namespace, &read.name) != (&changed.namespace, &changed.name) {
            return Err(Error::unusable(format!("write {location}"), "the changed object has another name"));
        }

        let (before, edited) = (to_json(self.read, &location)?, to_json(self.changed, &location)?);
        let mut after = edited.clone();
        after["metadata"] = before["metadata"].clone();
        for field in WRITABLE_METADATA {
            // kube's accessors, such as `labels_mut`, leave an empty map or list behind.
            if !(is_zero(&before["metadata"][field]) && is_zero(&edited["metadata"][field])) {
                after["metadata"][field] = edited["metadata"][field].clone();
            }
        }
        if let Some(generation) = read.generation.filter(|_| self.is_observed) {
            after = with_observed_generation::<K>(&after, generation).unwrap_or(after);
        }
        Ok(Changes { location, before, after })
    }
}

/// Leaves out the objects, which may hold secrets.
impl<K: Resource> fmt::Debug for WriteBack<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WriteBack").field("name", &self.read.meta().name).finish_non_exhaustive()
    }
}

/// One object before and after the reconciler, both as its type writes it.
struct Changes {
    location: Location,
    before: Value,
    after: Value,
}

impl Changes {
    fn touch(&self, part: Part) -> bool {
        !patch_of(part, &self.before, &self.after).is_empty()
    }

    /// Writes each part that has changed, and returns the stored object, or `None` if it is gone.
    async fn store<K>(&self, client: &Client, order: [Part; 2]) -> Result<Option<Value>, Error>
    where
        K: Serialize + DeserializeOwned,
    {
        let mut stored = self.read_stored(client).await?;
        for part in order.into_iter().filter(|&part| self.touch(part)) {
            let Some(current) = stored else { break };
            stored = self.store_part::<K>(client, part, current).await?;
        }
        Ok(stored)
    }

    async fn store_part<K>(&self, client: &Client, part: Part, mut stored: Value) -> Result<Option<Value>, Error>
    where
        K: Serialize + DeserializeOwned,
    {
        for attempt in 0..ATTEMPTS {
            let Some(patch) = self.patch_for::<K>(part, &stored)? else { return Ok(Some(stored)) };
            let error = match self.location.merge(client, part, &patch).await {
                Ok(written) => return Ok(Some(written)),
                Err(error) => error,
            };
            let is_conflict = error.status().is_some_and(|status| status.is_conflict());
            if is_conflict {
                // A random share keeps writers that collided from doing so again.
                time::sleep((FIRST_PAUSE * (1 << attempt)).mul_f64(fastrand::f64())).await;
            } else if !error.is_missing_object() {
                return Err(error);
            }
            match self.read_stored(client).await? {
                None => return Ok(None),
                Some(current) if is_conflict => stored = current,
                // The API server gives the same answer for a missing subresource as for a missing object.
                Some(_) => return Err(self.failure("its CRD has no status subresource")),
            }
        }
        Err(self.failure(&format!("other writers came first {ATTEMPTS} times in a row")))
    }

    /// The stored object, unless it is gone or another has taken its name.
    async fn read_stored(&self, client: &Client) -> Result<Option<Value>, Error> {
        let (stored, uid) = (self.location.find::<Value>(client).await?, &self.before["metadata"]["uid"]);
        Ok(stored.filter(|stored| uid.is_null() || stored["metadata"]["uid"] == *uid))
    }

    /// The patch that makes the changes to this very version of the stored object, unless it already has them.
    fn patch_for<K: Serialize + DeserializeOwned>(&self, part: Part, stored: &Value) -> Result<Option<Value>, Error> {
        let known = to_json(&self.location.parse::<K>(&stored.to_string())?, &self.location)?;
        let merged = merge::three_way(&self.before, &self.after, &known);
        let mut patch = patch_of(part, stored, &typed_edit::apply::<K>(stored, &known, &merged));
        if patch.is_empty() {
            return Ok(None);
        }
        patch.entry("metadata").or_insert(Value::Null)["resourceVersion"] =
            stored["metadata"]["resourceVersion"].clone();
        Ok(Some(patch.into()))
    }

    fn failure(&self, cause: &str) -> Error {
        Error::Failed { action: format!("write {}", self.location), cause: cause.into() }
    }
}

fn patch_of(part: Part, old: &Value, new: &Value) -> serde_json::Map<String, Value> {
    let mut patch = merge::patch(old, new);
    patch.retain(|field, _| (field == "status") == (part == Part::Status));
    patch
}

fn to_json(object: &impl Serialize, location: &Location) -> Result<Value, Error> {
    let json = serde_json::to_value(object).ok().filter(|json| json["metadata"].is_object());
    json.ok_or_else(|| Error::unusable(format!("write {location}"), "its type does not write a JSON object"))
}

/// `None` if the type lacks the field. The API server would prune it, and so it would be sent again and again.
fn with_observed_generation<K: Serialize + DeserializeOwned>(object: &Value, generation: i64) -> Option<Value> {
    let observed = merge::three_way(&Value::Null, &json!({"status": {"observedGeneration": generation}}), object);
    let reread = serde_json::to_value(K::deserialize(&observed).ok()?).ok()?;
    (reread["status"]["observedGeneration"] == generation).then_some(observed)
}

/// Whether the API server's answer is its last view of an object that nothing holds any more.
fn is_released(stored: &Value) -> bool {
    let metadata = &stored["metadata"];
    !metadata["deletionTimestamp"].is_null()
        && metadata["finalizers"].as_array().is_none_or(Vec::is_empty)
        && metadata["deletionGracePeriodSeconds"].as_i64().is_none_or(|seconds| seconds == 0)
}
