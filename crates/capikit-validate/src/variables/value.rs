//! Holding a value against a schema.

use std::collections::HashSet;

use capikit_meta::{
    __private::{shown_key, whole_numbers},
    FieldPath, Json, Segment, Severity,
};
use capikit_v1beta2::cluster::{JSONSchemaProps, JSONSchemaType};
use serde_json::Value;

use super::{
    Fault,
    keywords::{self, Subject},
    levels,
};
use crate::{
    cel,
    openapi::{Compiled, Keyword, Violation, formats},
};

/// Why [`read`] gives nothing.
pub(super) const UNREADABLE: &str = "it is nested too deeply";

/// A value with its numbers as the validator sees them.
pub(super) fn read(json: &Json) -> Option<Value> {
    let mut value = json.decode().ok()?;
    whole_numbers(&mut value);
    Some(value)
}

/// All that a schema demands but its CEL rules, ready to check values.
pub(super) struct Constraints(Result<Compiled, String>);

impl Constraints {
    pub(super) fn new(schema: &JSONSchemaProps, subject: Subject) -> Self {
        Self(Compiled::new(&keywords::of(schema, subject)))
    }

    /// The faults, each under the name of the Cluster's rule for its keyword. `schema` is the one that was compiled.
    pub(super) fn check(&self, schema: &JSONSchemaProps, value: &Value) -> Vec<Fault> {
        let Ok(compiled) = &self.0 else { return vec![Fault::unchecked("variable_type", "its schema cannot be used")] };
        let faults = compiled.check(value).into_iter().map(|violation| Fault {
            severity: if is_overlooked(&violation, schema, value) { Severity::Warning } else { violation.severity },
            rule: rule_for(violation.keyword),
            path: violation.path,
            message: violation.message,
        });
        faults.collect()
    }
}

/// Where a level has a known format and is not numeric, the server lets any string or list pass for its type.
fn is_overlooked(violation: &Violation, schema: &JSONSchemaProps, value: &Value) -> bool {
    let level = violation.path.segments().iter().try_fold(schema, |schema, segment| match segment {
        Segment::Key(key) => levels::child(schema, key),
        Segment::Index(_) => schema.items.as_deref(),
    });
    violation.keyword == Keyword::Type
        && matches!(violation.path.find(value), Some(Value::String(_) | Value::Array(_)))
        && level.is_some_and(|level| {
            level.format.as_deref().is_some_and(formats::is_known)
                && !levels::is_int_or_string(level)
                && !matches!(level.r#type, Some(JSONSchemaType::Integer | JSONSchemaType::Number))
        })
}

fn rule_for(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Type => "variable_type",
        Keyword::Enum => "variable_enum",
        Keyword::Pattern => "variable_pattern",
        Keyword::MinLength | Keyword::MaxLength => "variable_length",
        Keyword::Range => "variable_range",
        Keyword::Format => "variable_format",
        Keyword::ItemCount | Keyword::UniqueItems => "variable_array",
        Keyword::Required | Keyword::PropertyCount => "variable_object",
        Keyword::Combinator => "variable_combinators",
    }
}

/// Adds what CEL rules find. They rely on the rest of the schema, so they run only on a value that keeps to it.
pub(super) fn add_broken_rules(run: impl FnOnce() -> Vec<cel::Problem>, faults: &mut Vec<Fault>) {
    if !faults.iter().any(Fault::is_error) {
        faults.extend(run().into_iter().map(Fault::from));
    }
}

/// Adds the fields that the schema does not declare. What is inside a value of the wrong type is not looked at.
pub(super) fn add_unknown_fields(schema: &JSONSchemaProps, value: &Value, faults: &mut Vec<Fault>) {
    let mut unknown = Vec::new();
    find_unknown(schema, false, value, &FieldPath::default(), &mut unknown);
    let mistyped: HashSet<_> = faults
        .iter()
        .filter(|fault| fault.rule == "variable_type" && fault.is_error())
        .map(|fault| fault.path.segments())
        .collect();
    unknown.retain(|fault| {
        let path = fault.path.segments();
        !(0..path.len()).any(|end| mistyped.contains(&path[..end]))
    });
    faults.extend(unknown);
}

/// A list that keeps unknown fields passes that on to its items, as `is_open`.
fn find_unknown(schema: &JSONSchemaProps, is_open: bool, value: &Value, path: &FieldPath, found: &mut Vec<Fault>) {
    let is_open = is_open || levels::keeps_unknown_fields(schema);
    match (value, &schema.items) {
        (Value::Object(entries), _) => {
            for (key, value) in entries {
                match levels::child(schema, key) {
                    Some(schema) => find_unknown(schema, false, value, &path.join(&**key), found),
                    None if is_open => {}
                    None => {
                        let message =
                            format!("is not in the variable's schema; {}", advice(key, schema.properties.keys()));
                        found.push(Fault::error("variable_unknown_field", path.join(shown_key(key)), message));
                    }
                }
            }
        }
        (Value::Array(items), Some(schema)) => {
            for (index, item) in items.iter().enumerate() {
                find_unknown(schema, is_open, item, &path.join(index), found);
            }
        }
        _ => {}
    }
}

/// What to do about a name that the class does not have.
pub(super) fn advice<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> String {
    const MAX_EDITS: usize = 2;
    let name = name.to_lowercase();
    let close = known
        .filter(|known| known.len().abs_diff(name.len()) <= MAX_EDITS)
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .filter(|(edits, known)| *edits <= MAX_EDITS && *edits * 2 < known.len());
    close
        .min()
        .map_or_else(|| "remove it, or add it to the class".into(), |(_, known)| format!("did you mean {known}?"))
}
