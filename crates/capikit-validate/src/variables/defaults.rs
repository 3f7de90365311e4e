//! What is filled into a Cluster's variables.

use std::collections::HashSet;

use capikit_meta::{FieldPath, Json};
use capikit_v1beta2::{
    Cluster,
    cluster::{ClusterVariable, JSONSchemaProps},
};
use serde_json::{Number, Value};

use super::{cluster::VARIABLES, definitions::Definitions, levels, overrides, value};
use crate::rule::{Check, DefaultRule, path, rules};

/// The most that the API server reads of a request. Defaults inside defaults can multiply far beyond it.
const MAX_FILLED_BYTES: usize = 3 << 20;

pub(crate) fn rules() -> Vec<DefaultRule<Cluster>> {
    rules![
        /// Variables that have a `default` and no entry are added, in the order of their names. Given numbers pass
        /// through 64-bit floats, and an integer that this changes gets a warning.
        default_variables,
        /// A value that is null takes its `default`, and so does each missing or null part of a value that is there.
        default_variables_nested,
        /// The values of overrides are treated like the others, but no override is added.
        default_variable_overrides,
    ]
}

fn default_variables(cluster: &mut Cluster, check: &mut Check<'_, Cluster>) {
    let Some((definitions, topology)) = Definitions::in_force(cluster, check).zip(cluster.spec.topology.as_mut())
    else {
        return;
    };
    round_all(&mut topology.variables, &path(VARIABLES), check);
    let given: HashSet<_> = topology.variables.iter().map(|variable| variable.name.clone()).collect();
    for (name, definition) in definitions.by_name.iter().filter(|(name, _)| !given.contains(*name)) {
        if let Some(default) = &definition.schema.default {
            topology.variables.push(ClusterVariable { name: name.clone(), value: default.clone() });
        }
    }
}

fn default_variables_nested(cluster: &mut Cluster, check: &mut Check<'_, Cluster>) {
    if let Some((definitions, topology)) = Definitions::in_force(cluster, check).zip(cluster.spec.topology.as_mut()) {
        Filler::new().fill_all(&mut topology.variables, &path(VARIABLES), &definitions, check);
    }
}

fn default_variable_overrides(cluster: &mut Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = Definitions::in_force(cluster, check) else { return };
    let mut filler = Filler::new();
    for (_, at, list) in overrides::of_mut(cluster) {
        round_all(list, &at, check);
        filler.fill_all(list, &at, &definitions, check);
    }
}

fn round_all(list: &mut [ClusterVariable], at: &FieldPath, check: &mut Check<'_, Cluster>) {
    for (index, variable) in list.iter_mut().enumerate() {
        if let Ok(mut value) = variable.value.decode() {
            round(&mut value, &at.join(index).join("value"), check);
            variable.value = value.into();
        }
    }
}

/// Makes of each number what Go does by reading it as a float and writing the shortest digits that stand for it.
fn round(value: &mut Value, at: &FieldPath, check: &mut Check<'_, Cluster>) {
    match value {
        Value::Number(number) => {
            let Some(float) = number.as_f64() else { return };
            let whole = float.to_string().parse::<i64>().ok().map(Number::from);
            if !number.is_f64() && float.to_string() != number.to_string() {
                check.warning(at.clone(), "is beyond 2^53, so the cluster rounds it; use a string to keep every digit");
            }
            *value = whole.map_or(float.into(), Value::Number);
        }
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(index, item)| round(item, &at.join(index), check))
        }
        Value::Object(entries) => entries.iter_mut().for_each(|(key, entry)| round(entry, &at.join(&**key), check)),
        _ => {}
    }
}

/// Fills in defaults until it has written as much as a Cluster can hold.
struct Filler {
    bytes_left: usize,
}

struct TooLarge;

impl Filler {
    fn new() -> Self {
        Self { bytes_left: MAX_FILLED_BYTES }
    }

    fn fill_all(
        &mut self,
        list: &mut [ClusterVariable],
        at: &FieldPath,
        definitions: &Definitions,
        check: &mut Check<'_, Cluster>,
    ) {
        for (index, variable) in list.iter_mut().enumerate() {
            let Some(definition) = definitions.by_name.get(&variable.name) else { continue };
            let Some(mut value) = value::read(&variable.value) else { continue };
            match self.fill(&definition.schema, &mut value) {
                Ok(()) => variable.value = Json::from(value),
                Err(TooLarge) => check.error(
                    at.join(index).join("value"),
                    "makes the Cluster too large to store once its defaults are in; shorten it or the class's defaults",
                ),
            }
        }
    }

    fn fill(&mut self, schema: &JSONSchemaProps, value: &mut Value) -> Result<(), TooLarge> {
        if let (Value::Null, Some(default)) = (&value, &schema.default) {
            self.spend(default.as_str())?;
            *value = value::read(default).unwrap_or_default();
        }
        match (value, &schema.items) {
            (Value::Object(entries), _) => {
                for (name, property) in &schema.properties {
                    if property.default.is_some() && !entries.contains_key(name) {
                        self.spend(name)?;
                        entries.insert(name.clone(), Value::Null);
                    }
                }
                entries
                    .iter_mut()
                    .filter_map(|(key, entry)| Some((levels::child(schema, key)?, entry)))
                    .try_for_each(|(schema, entry)| self.fill(schema, entry))
            }
            (Value::Array(items), Some(schema)) => items.iter_mut().try_for_each(|item| self.fill(schema, item)),
            _ => Ok(()),
        }
    }

    fn spend(&mut self, text: &str) -> Result<(), TooLarge> {
        self.bytes_left = self.bytes_left.checked_sub(text.len()).ok_or(TooLarge)?;
        Ok(())
    }
}
