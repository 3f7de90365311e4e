//! Tells which fields of a template a patch has changed.

use capikit_meta::{FieldPath, Segment};
use serde_json::Value;

use super::{Patcher, target::Target};
use crate::{
    diff::Difference,
    explanation::{FieldChange, TemplateChange},
    json::{name_of, text},
    run::Stuck,
};

impl Patcher<'_, '_> {
    /// A copy of a template as it is now.
    pub(super) fn snapshot(&mut self, target: &mut Target<'_>) -> Result<Value, Stuck> {
        self.run.spend(target.weight)?;
        Ok(target.document(self.run)?.clone())
    }

    /// The fields of a template that differ from a snapshot. If an explanation is wanted, they go into it.
    pub(super) fn record_changes(&mut self, target: &mut Target<'_>, before: &Value) -> Result<Vec<FieldPath>, Stuck> {
        let (renderer, role) = (self.run.renderer, target.object.role.clone());
        let after = target.document(self.run)?;
        let mut found = Vec::new();
        compare(&mut Vec::new(), Some(before), Some(after), &mut found);
        if renderer.explains {
            let fields = found.iter().map(|(path, difference)| FieldChange {
                path: path.clone(),
                difference: *difference,
                before: renderer.public_value(before, path).filter(|_| *difference != Difference::Added),
                after: renderer.public_value(after, path).filter(|_| *difference != Difference::Removed),
            });
            let (kind, name) = (text(&after["kind"]).to_owned(), name_of(after).to_owned());
            self.changes.push(TemplateChange { role, kind, name, fields: fields.collect() });
        }
        Ok(found.into_iter().map(|(path, _)| path).collect())
    }
}

fn compare(
    path: &mut Vec<Segment>,
    before: Option<&Value>,
    after: Option<&Value>,
    found: &mut Vec<(FieldPath, Difference)>,
) {
    let mut inside = |step: Segment, before, after| {
        path.push(step);
        compare(path, before, after, found);
        path.pop();
    };
    let difference = match (before, after) {
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            let added = new.keys().filter(|key| !old.contains_key(*key));
            return old.keys().chain(added).for_each(|key| inside(key.as_str().into(), old.get(key), new.get(key)));
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            // Without their common end, an item that is added at the start does not show as a change to all others.
            let common = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
            let (old, new) = (&old[..old.len() - common], &new[..new.len() - common]);
            return (0..old.len().max(new.len()))
                .for_each(|index| inside(index.into(), old.get(index), new.get(index)));
        }
        _ if before == after => return,
        (None, _) => Difference::Added,
        (_, None) => Difference::Removed,
        _ => Difference::Changed,
    };
    found.push((path.iter().collect(), difference));
}
