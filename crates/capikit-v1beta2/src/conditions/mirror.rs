//! Copies a condition from one object, for another to show.

use capikit_meta::{Condition, ConditionStatus, FieldPath, ReadError};
use kube_core::DynamicObject;
use serde_json::{Map, Value};

use super::{HasConditions, merge::not_yet_reported, reasons};
use crate::contract::fields::read_at;

/// Where an object may list its conditions. A v1beta1 object that has both lists keeps the newer form in the first.
const LISTS: [&[&str]; 2] = [&["status", "v1beta2", "conditions"], &["status", "conditions"]];

/// Copies a condition from another object: its status, reason, message and transition time.
///
/// If the object lacks the condition, the result is the [fallback](Self::fallback), or else `Unknown` with the reason
/// `NotYetReported`.
///
/// ```
/// use capikit::v1beta2::{KubeadmConfig, conditions::{Mirror, types}};
///
/// let mirrored = Mirror::new(types::READY).target_type(types::BOOTSTRAP_CONFIG_READY).of(&KubeadmConfig::default());
/// assert_eq!(mirrored.r#type, "BootstrapConfigReady");
/// assert_eq!(mirrored.message, "Condition Ready not yet reported");
/// ```
#[derive(Debug)]
#[must_use]
pub struct Mirror {
    source_type: String,
    target_type: String,
    fallback: Condition,
}

impl Mirror {
    /// A mirror of the condition of this type.
    pub fn new(source_type: impl Into<String>) -> Self {
        let source_type = source_type.into();
        Self { target_type: source_type.clone(), fallback: not_yet_reported(&source_type), source_type }
    }

    /// Gives the result another type than its source has.
    pub fn target_type(self, r#type: impl Into<String>) -> Self {
        Self { target_type: r#type.into(), ..self }
    }

    /// Sets the result for an object that lacks the condition.
    pub fn fallback(
        self,
        status: impl Into<ConditionStatus>,
        reason: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        Self { fallback: Condition::new(&self.source_type, status, reason).with_message(message), ..self }
    }

    /// The copy of an object's condition.
    #[must_use]
    pub fn of(self, object: &impl HasConditions) -> Condition {
        self.copy_from(object.conditions())
    }

    /// The copy of a condition of an untyped object, such as a provider's.
    ///
    /// It reads `status.v1beta2.conditions` where there is such a list, or else `status.conditions`. A condition
    /// without a reason, which v1beta1 allows, gets `NoReasonReported`.
    ///
    /// # Errors
    ///
    /// Any condition in the list has no type, a status other than `True`, `False` and `Unknown`, or a field that cannot
    /// be read.
    pub fn of_dynamic(self, object: &DynamicObject) -> Result<Condition, ReadError> {
        Ok(self.copy_from(&read_conditions(&object.data)?))
    }

    fn copy_from(self, conditions: &[Condition]) -> Condition {
        let source = conditions.iter().find(|condition| condition.r#type == self.source_type);
        // The source's generation means nothing on another object.
        Condition { r#type: self.target_type, observed_generation: None, ..source.cloned().unwrap_or(self.fallback) }
    }
}

/// Like Cluster API, this passes over a `conditions` that is no list, and over an item that is no object.
fn read_conditions(object: &Value) -> Result<Vec<Condition>, ReadError> {
    let list_at = |keys: &[&str]| keys.iter().try_fold(object, |value, key| value.get(key))?.as_array();
    let Some((keys, list)) = LISTS.into_iter().find_map(|keys| Some((keys, list_at(keys)?))) else {
        return Ok(Vec::new());
    };
    let path = FieldPath::from_iter(keys.iter().copied());
    let items = list.iter().enumerate();
    items.filter_map(|(index, item)| Some(read_condition(item.as_object()?, &path.join(index)))).collect()
}

fn read_condition(fields: &Map<String, Value>, at: &FieldPath) -> Result<Condition, ReadError> {
    // An empty string stands for unset, also where a time belongs.
    let set_fields = fields.clone().into_iter().filter(|(_, value)| value != "");
    let mut condition: Condition = read_at(&Value::from_iter(set_fields).to_string(), at)?;
    if condition.r#type.is_empty() {
        return Err(ReadError::new(at.join("type"), "a condition needs a type"));
    }
    if matches!(condition.status, ConditionStatus::Other(_)) {
        return Err(ReadError::new(at.join("status"), "expected True, False or Unknown"));
    }
    if condition.reason.is_empty() {
        condition.reason = reasons::NO_REASON_REPORTED.into();
    }
    Ok(condition)
}
