//! The defaulting rules of Cluster for variables: they fill the defaults from the ClusterClass into
//! `spec.topology.variables` and into the overrides of the control plane and the workers.

use std::collections::HashSet;

use capikit_class::variables::{Definitions, overrides, round_numbers};
use capikit_meta::FieldPath;
use capikit_structural::DefaultsBudget;
use capikit_v1beta2::{Cluster, cluster::ClusterVariable};

use super::variables::{VARIABLES, usable_definitions};
use crate::{
    check::{Check, path},
    rule::{DefaultRule, rules},
};

pub(super) fn rules() -> Vec<DefaultRule<Cluster>> {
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
    let Some((definitions, topology)) = usable_definitions(cluster, check).zip(cluster.spec.topology.as_mut()) else {
        return;
    };
    round_all(&mut topology.variables, &path(VARIABLES), check);
    let given: HashSet<_> = topology.variables.iter().map(|variable| variable.name.clone()).collect();
    for (name, definition) in definitions.by_name.iter().filter(|(name, _)| !given.contains(*name)) {
        if let Some(default) = definition.default_value() {
            topology.variables.push(ClusterVariable { name: name.clone(), value: default.clone() });
        }
    }
}

fn default_variables_nested(cluster: &mut Cluster, check: &mut Check<'_, Cluster>) {
    if let Some((definitions, topology)) = usable_definitions(cluster, check).zip(cluster.spec.topology.as_mut()) {
        fill_all(&mut topology.variables, &path(VARIABLES), &definitions, &mut DefaultsBudget::default(), check);
    }
}

fn default_variable_overrides(cluster: &mut Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = usable_definitions(cluster, check) else { return };
    let mut budget = DefaultsBudget::default();
    for (_, at, list) in overrides::lists_mut(cluster) {
        round_all(list, &at, check);
        fill_all(list, &at, &definitions, &mut budget, check);
    }
}

/// Rounds the numbers in each value to 64-bit floats, as a cluster does, and warns of each integer that changes.
fn round_all(list: &mut [ClusterVariable], at: &FieldPath, check: &mut Check<'_, Cluster>) {
    for (index, variable) in list.iter_mut().enumerate() {
        for rounded in round_numbers(&mut variable.value, &at.join(index).join("value")) {
            check.warning(rounded, "is beyond 2^53, so the cluster rounds it; use a string to keep every digit");
        }
    }
}

/// Fills the schema's defaults into each value, and reports a value that outgrows the `budget`.
fn fill_all(
    list: &mut [ClusterVariable],
    at: &FieldPath,
    definitions: &Definitions,
    budget: &mut DefaultsBudget,
    check: &mut Check<'_, Cluster>,
) {
    for (index, ClusterVariable { name, value }) in list.iter_mut().enumerate() {
        if definitions.by_name.get(name).is_some_and(|definition| definition.fill_defaults(value, budget).is_err()) {
            check.error(
                at.join(index).join("value"),
                "makes the Cluster too large to store once its defaults are in; shorten it or the class's defaults",
            );
        }
    }
}
