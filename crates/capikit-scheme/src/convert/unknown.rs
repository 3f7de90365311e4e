//! Reports the fields of an object that its version does not have. Reading skips them, so conversion loses them.

use capikit_machinery::redact::shown_path;
use capikit_meta::{FieldPath, convert::Loss};
use capikit_structural::{Cursor, Schema, Tree, unknown_fields};
use serde_json::value::RawValue;

/// What Go writes for a field that is unset, so that losing it loses nothing.
const ZERO_VALUES: [&str; 5] = ["null", "\"\"", "0", "[]", "\"0001-01-01T00:00:00Z\""];

/// A loss for each value in the unknown fields of an object's JSON.
pub(super) fn losses(json: &str, schema: &Schema) -> Vec<Loss> {
    let mut losses = Vec::new();
    if let Ok(object) = serde_json::from_str::<&RawValue>(json) {
        for (path, value) in unknown_fields(Cursor::as_typed(schema), object) {
            add_losses(shown_path(&path), value, &mut losses);
        }
    }
    losses
}

fn add_losses(path: FieldPath, value: &RawValue, losses: &mut Vec<Loss>) {
    if value.get().starts_with('{') {
        // In a block, `false` is a zero value too.
        for (key, inner) in value.members().into_iter().filter(|(_, inner)| inner.get() != "false") {
            add_losses(shown_path(&path.join(key)), inner, losses);
        }
    } else if !ZERO_VALUES.contains(&value.get()) {
        // Nothing says what an unknown field holds, so all but a boolean may be a secret.
        let shown = value.get().parse::<bool>().ok().map(Into::into);
        losses.push(Loss::new(path, shown, "the object's API version has no such field"));
    }
}
