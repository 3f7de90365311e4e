//! The rules for the values that a Cluster gives to variables.

use std::collections::{HashMap, HashSet};

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, cluster::ClusterVariable};

use super::{
    definitions::Definitions,
    overrides::{self, Owner},
    repeats, value,
};
use crate::rule::{Check, CheckRule, path, rules};

pub(super) const VARIABLES: &str = "spec.topology.variables";

pub(crate) fn checks() -> Vec<CheckRule<Cluster>> {
    rules![
        /// Warns if the class has differing definitions of a variable. No variable is then defaulted or checked.
        variable_conflict,
        /// Each variable that the class requires has a value or a default. An override is not enough.
        variable_required,
        /// Each variable is one that the class defines. If a runtime extension may define it and the class has no
        /// `status.variables`, this is a warning.
        variable_undefined,
        /// No list of variables or overrides has a name twice.
        variable_duplicate,
        /// A value has the `type` of its schema. `3.0` is an integer, and null has no type.
        variable_type,
        /// A value is one of those in `enum`.
        variable_enum = elsewhere,
        /// A string has a match of `pattern` somewhere in it.
        variable_pattern = elsewhere,
        /// A string keeps to `minLength` and `maxLength`, which count code points.
        variable_length = elsewhere,
        /// A number keeps to `minimum` and `maximum`.
        variable_range = elsewhere,
        /// A string is in its `format`, if Kubernetes knows that format.
        variable_format = elsewhere,
        /// A list keeps to `minItems`, `maxItems` and `uniqueItems`.
        variable_array = elsewhere,
        /// An object keeps to `required`, `minProperties` and `maxProperties`.
        variable_object = elsewhere,
        /// An object has no field that its schema does not declare, unless the schema keeps unknown fields.
        variable_unknown_field = elsewhere,
        /// A value keeps to `anyOf`, `oneOf` and `not`. What breaks a branch of `allOf` is reported under its own rule.
        variable_combinators = elsewhere,
        /// Each CEL rule is true of the value at its level. They run once the value is otherwise valid.
        variable_cel = elsewhere,
        /// On update, each CEL rule with `oldSelf` is true where the stored Cluster has a value in the same place.
        variable_cel_transition = elsewhere,
        /// Each override is for a variable that the class defines. Its value is held to the same rules as any other.
        variable_overrides,
    ]
}

fn variables(cluster: &Cluster) -> &[ClusterVariable] {
    cluster.spec.topology.as_ref().map_or(&[], |topology| &topology.variables)
}

fn variable_conflict(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = Definitions::of(cluster, check)
        && let Some(name) = &definitions.conflict
    {
        let message = format!("are not defaulted or checked until the class's definitions of {name} agree");
        check.warning(path(VARIABLES), message);
    }
}

fn variable_required(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = Definitions::in_force(cluster, check) else { return };
    let given: HashSet<_> = variables(cluster).iter().map(|variable| &variable.name).collect();
    for (name, definition) in &definitions.by_name {
        if definition.is_required && !given.contains(name) {
            check.error(path(VARIABLES), format!("needs a value for {name}, which the class requires"));
        }
    }
}

fn variable_undefined(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = Definitions::in_force(cluster, check) {
        check_names(variables(cluster), &path(VARIABLES), &definitions, check);
    }
}

fn variable_duplicate(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let overrides = overrides::of(cluster).map(|(_, at, list)| (at, list));
    for (at, list) in [(path(VARIABLES), variables(cluster))].into_iter().chain(overrides) {
        for (index, message) in repeats(list.iter().map(|variable| &variable.name)) {
            check.error(at.join(index), message);
        }
    }
}

/// Reports for every rule on values.
fn variable_type(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = Definitions::in_force(cluster, check) {
        let old = check.old.map(variables).unwrap_or_default();
        check_values(variables(cluster), old, &path(VARIABLES), &definitions, check);
    }
}

fn variable_overrides(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = Definitions::in_force(cluster, check) else { return };
    let old: HashMap<Owner<'_>, _> =
        check.old.into_iter().flat_map(overrides::of).map(|(owner, _, list)| (owner, list)).collect();
    for (owner, at, list) in overrides::of(cluster) {
        check_names(list, &at, &definitions, check);
        check_values(list, old.get(&owner).copied().unwrap_or_default(), &at, &definitions, check);
    }
}

fn check_names(list: &[ClusterVariable], at: &FieldPath, definitions: &Definitions, check: &mut Check<'_, Cluster>) {
    let undefined = list.iter().enumerate().filter(|(_, variable)| !definitions.by_name.contains_key(&variable.name));
    for (index, variable) in undefined {
        let field = at.join(index).join("name");
        if definitions.is_partial {
            let message = "is not checked: the class does not define it, but its runtime extension may; \
                           give the class with its status to know";
            check.warning(field, message);
        } else {
            let advice = value::advice(&variable.name, definitions.by_name.keys());
            check.error(field, format!("is not a variable of the class; {advice}"));
        }
    }
}

fn check_values(
    list: &[ClusterVariable],
    old: &[ClusterVariable],
    at: &FieldPath,
    definitions: &Definitions,
    check: &mut Check<'_, Cluster>,
) {
    let old: HashMap<_, _> = old.iter().map(|variable| (&variable.name, &variable.value)).collect();
    for (index, ClusterVariable { name, value, .. }) in list.iter().enumerate() {
        let Some(definition) = definitions.by_name.get(name) else { continue };
        for fault in definition.check(value, old.get(name).copied()) {
            fault.report(&at.join(index).join("value"), check);
        }
    }
}
