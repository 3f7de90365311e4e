//! Values that stand in for unfilled placeholders, to find out which findings depend on them.

use std::collections::{HashMap, HashSet};

use capikit_meta::{FieldPath, Finding, Segment};
use serde_json::{Value, json};

use super::holes::Holes;
use crate::template::Unfilled;

/// Stands in for text. It is valid in names and labels, and odd enough to be found again in a message.
pub(super) const WORD: &str = "q0zq";

/// Gives each field that refuses its placeholder as text a value of another type, if it takes one. A wrong type would
/// hide the findings of the rules that read the object. `findings` are those on the object as it is `written`.
pub(super) fn with_types(
    written: &Value,
    holes: &Holes<'_>,
    findings: &[Finding],
    validate: impl Fn(&Value) -> Vec<Finding>,
) -> Value {
    let refused_in = |findings: &[Finding]| -> HashSet<&FieldPath> {
        findings.iter().filter(|finding| finding.is_error()).filter_map(|error| holes.around(&error.path)).collect()
    };
    let (mut typed, mut refused) = (written.clone(), refused_in(findings));
    // A placeholder with text beside it is part of a string. Without its `apiVersion` and `kind` an object is not
    // checked, which would look as if every value were taken.
    let is_alone = |text: &str| holes.unfilled.replace(text, "").is_empty();
    refused.retain(|field| field.find(written).and_then(Value::as_str).is_some_and(is_alone));
    refused.retain(|field| !matches!(field.segments(), [Segment::Key(key)] if key == "apiVersion" || key == "kind"));
    for candidate in [json!(1), json!(true), json!([]), json!({})] {
        if refused.is_empty() {
            break;
        }
        let mut trial = typed.clone();
        refused.iter().for_each(|field| set(&mut trial, field, Some(candidate.clone())));
        let findings = validate(&trial);
        let still_refused = refused_in(&findings);
        refused.difference(&still_refused).for_each(|field| set(&mut typed, field, Some(candidate.clone())));
        refused.retain(|field| still_refused.contains(field));
    }
    typed
}

/// One way to vary all unknown fields of an object. Each lets another sort of comparison succeed.
#[derive(Clone, Copy)]
pub(super) enum Trial {
    /// Zero, false and [`WORD`], for upper bounds and for rules of syntax.
    Low,
    /// A large number, true and another word, for lower bounds.
    High,
    /// No field at all, for rules that apply only if it is there.
    Absent,
    /// The field's old value, or else that of another field with the same key, for rules that want two to be equal.
    Equal,
}

impl Trial {
    /// Varies an object that comes from [`with_types`].
    pub(super) fn apply(self, typed: &Value, holes: &Holes<'_>, old: Option<&Value>) -> Value {
        let (mut varied, mut known) = (typed.clone(), HashMap::new());
        if matches!(self, Self::Equal) {
            collect_known(typed, &FieldPath::default(), holes, &mut known);
        }
        for field in &holes.fields {
            let Some(current) = field.find(typed) else { continue };
            let of_same_type = |number: u32, flag: bool, word: &str| match current {
                Value::Number(_) => number.into(),
                Value::Bool(_) => flag.into(),
                Value::String(text) => holes.unfilled.replace(text, word).into(),
                _ => current.clone(),
            };
            let key = match field.segments().last() {
                Some(Segment::Key(key)) => Some(key.as_str()),
                _ => None,
            };
            let stand_in = match self {
                Self::Low => Some(of_same_type(0, false, WORD)),
                Self::High => Some(of_same_type(1001, true, "b")),
                Self::Absent => None,
                Self::Equal => old.and_then(|old| field.find(old)).or_else(|| known.get(key?).copied()).cloned(),
            };
            // An item is never removed, because that would change the paths of those after it.
            set(&mut varied, field, stand_in.or_else(|| key.is_none().then(|| of_same_type(1, true, "c"))));
        }
        varied
    }
}

/// Collects, for each key in an object, the first scalar under it that has no placeholder.
fn collect_known<'v>(value: &'v Value, path: &FieldPath, holes: &Holes<'_>, known: &mut HashMap<&'v str, &'v Value>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        collect_known(item, &path.join(index), holes, known);
    }
    for (key, child) in value.as_object().into_iter().flatten() {
        let path = path.join(key.as_str());
        if child.is_array() || child.is_object() {
            collect_known(child, &path, holes, known);
        } else if holes.around(&path).is_none() {
            known.entry(key).or_insert(child);
        }
    }
}

/// An old object in which each field with a placeholder has the value of the `new` object, and so is unchanged. `None`
/// if that makes no difference.
pub(super) fn completed_by(old: &Value, new: &Value) -> Option<Value> {
    fn complete(old: &mut Value, new: &Value) {
        match old {
            Value::String(text) if Unfilled::All.is_in(text) => old.clone_from(new),
            Value::Array(items) => items.iter_mut().enumerate().for_each(|(index, item)| complete(item, &new[index])),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| complete(field, &new[key])),
            _ => {}
        }
    }

    let mut completed = old.clone();
    complete(&mut completed, new);
    (completed != *old).then_some(completed)
}

/// Changes a field that exists, or removes it for `None`.
fn set(object: &mut Value, field: &FieldPath, value: Option<Value>) {
    if let Some(value) = value {
        if let Some(place) = object.pointer_mut(&field.to_json_pointer()) {
            *place = value;
        }
    } else if let [parent @ .., Segment::Key(key)] = field.segments()
        && let Some(Value::Object(fields)) = object.pointer_mut(&FieldPath::from_iter(parent).to_json_pointer())
    {
        fields.remove(key);
    }
}
