//! The steps of checking a value against a variable's schema, besides that schema's plain keywords.

use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, Json, Segment};
use capikit_openapi::{Constraint, Problem};
use capikit_structural::{Cursor, Schema, read_literal, unknown_fields};
use serde_json::Value;

/// What `check` finds in a value, or a warning if the value cannot be read.
pub(super) fn read_and_check(
    json: &Json,
    check: impl FnOnce(&Value) -> Vec<Problem<Constraint>>,
) -> Vec<Problem<Constraint>> {
    match read_literal(json) {
        Some(value) => check(&value),
        None => {
            vec![Problem::unchecked(Constraint::Type, FieldPath::default(), "is not checked: it is nested too deeply")]
        }
    }
}

/// Adds what CEL rules find. They rely on the rest of the schema, so they run only on a value that keeps to it.
pub(super) fn add_broken_rules(
    run: impl FnOnce() -> Vec<Problem<Constraint>>,
    problems: &mut Vec<Problem<Constraint>>,
) {
    if !problems.iter().any(Problem::is_error) {
        problems.extend(run());
    }
}

/// Adds the fields that the schema does not declare.
pub(super) fn add_unknown_fields(schema: &Schema, value: &Value, problems: &mut Vec<Problem<Constraint>>) {
    for (path, _) in unknown_fields(Cursor::as_published(schema), value) {
        let (Some(Segment::Key(key)), Some(parent)) = (path.segments().last(), path.parent()) else { continue };
        let siblings = schema.at(&parent).into_iter().flat_map(|parent| parent.properties.keys());
        let message = format!("is not in the variable's schema; {}", advice_on_unknown(key, siblings));
        problems.push(Problem::error(Constraint::UnknownField, shown_path(&path), message));
    }
}

/// What to do about a name that the class does not have, given the names that it has there.
pub(super) fn advice_on_unknown<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> String {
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
