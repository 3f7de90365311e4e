//! The rules of Cluster for variables: they check `spec.topology.variables` and the overrides against the variable
//! definitions of the ClusterClass.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use capikit_class::variables::{Definitions, overrides};
use capikit_meta::FieldPath;
use capikit_openapi::Constraint;
use capikit_v1beta2::{Cluster, cluster::ClusterVariable};

use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
    rule_id::{RuleId, rule_ids},
    shared::{cluster::class_of, message::repeated_names},
};

pub(super) const VARIABLES: &str = "spec.topology.variables";

rule_ids! {
    /// A value has the `type` of its schema. `3.0` is an integer, and null has no type. A list in place of a string
    /// with a `format` is only a warning, because a cluster overlooks it.
    VARIABLE_TYPE,
    /// A value is one of those in `enum`.
    VARIABLE_ENUM,
    /// A string has a match of `pattern` somewhere in it.
    VARIABLE_PATTERN,
    /// A string keeps to `minLength` and `maxLength`, which count code points.
    VARIABLE_LENGTH,
    /// A number keeps to `minimum` and `maximum`.
    VARIABLE_RANGE,
    /// A string is in its `format`, if Kubernetes knows that format.
    VARIABLE_FORMAT,
    /// A list keeps to `minItems`, `maxItems` and `uniqueItems`.
    VARIABLE_ARRAY,
    /// An object keeps to `required`, `minProperties` and `maxProperties`.
    VARIABLE_OBJECT,
    /// An object has no field that its schema does not declare, unless the schema keeps unknown fields.
    VARIABLE_UNKNOWN_FIELD,
    /// A value keeps to `anyOf`, `oneOf` and `not`. What breaks a branch of `allOf` is reported under its own rule.
    VARIABLE_COMBINATORS,
    /// Each CEL rule is true of the value at its level. They run once the value is otherwise valid.
    VARIABLE_CEL,
    /// On update, each CEL rule with `oldSelf` is true where the stored Cluster has a value in the same place.
    VARIABLE_CEL_TRANSITION,
}

pub(super) fn checks() -> Vec<CheckRule<Cluster>> {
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
        VARIABLE_TYPE = variable_values,
        VARIABLE_ENUM,
        VARIABLE_PATTERN,
        VARIABLE_LENGTH,
        VARIABLE_RANGE,
        VARIABLE_FORMAT,
        VARIABLE_ARRAY,
        VARIABLE_OBJECT,
        VARIABLE_UNKNOWN_FIELD,
        VARIABLE_COMBINATORS,
        VARIABLE_CEL,
        VARIABLE_CEL_TRANSITION,
        /// Each override is for a variable that the class defines. Its value is held to the same rules as any other.
        variable_overrides,
    ]
}

/// The variables of a Cluster's class, if the lookup has it. They are prepared once for all Clusters of the class.
fn definitions(cluster: &Cluster, check: &Check<'_, Cluster>) -> Option<Arc<Definitions>> {
    class_of(cluster, check)?.derived(Definitions::of)
}

/// Like [`definitions`], but `None` if two definitions of a variable conflict. Upstream's webhook then neither defaults
/// nor checks any variable.
pub(super) fn usable_definitions(cluster: &Cluster, check: &Check<'_, Cluster>) -> Option<Arc<Definitions>> {
    definitions(cluster, check).filter(|definitions| definitions.conflict.is_none())
}

fn variables(cluster: &Cluster) -> &[ClusterVariable] {
    cluster.spec.topology.as_ref().map_or(&[], |topology| &topology.variables)
}

fn variable_conflict(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = definitions(cluster, check)
        && let Some(name) = &definitions.conflict
    {
        let message = format!("are not defaulted or checked until the class's definitions of {name} agree");
        check.unchecked(path(VARIABLES), message);
    }
}

fn variable_required(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = usable_definitions(cluster, check) else { return };
    let given: HashSet<_> = variables(cluster).iter().map(|variable| &variable.name).collect();
    for (name, definition) in &definitions.by_name {
        if definition.is_required && !given.contains(name) {
            check.error(path(VARIABLES), format!("needs a value for {name}, which the class requires"));
        }
    }
}

fn variable_undefined(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = usable_definitions(cluster, check) {
        check_names(variables(cluster), &path(VARIABLES), &definitions, check);
    }
}

fn variable_duplicate(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let overrides = overrides::lists(cluster).map(|(_, at, list)| (at, list));
    for (at, list) in [(path(VARIABLES), variables(cluster))].into_iter().chain(overrides) {
        for (index, message) in repeated_names(list.iter().map(|variable| &variable.name)) {
            check.error(at.join(index), message);
        }
    }
}

/// Checks the values against their schemas, and reports each problem under the rule for its keyword.
fn variable_values(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    if let Some(definitions) = usable_definitions(cluster, check) {
        let old = check.old.map(variables).unwrap_or_default();
        check_values(variables(cluster), old, &path(VARIABLES), &definitions, check);
    }
}

fn variable_overrides(cluster: &Cluster, check: &mut Check<'_, Cluster>) {
    let Some(definitions) = usable_definitions(cluster, check) else { return };
    let old: HashMap<_, _> =
        check.old.into_iter().flat_map(overrides::lists).map(|(group, _, list)| (group, list)).collect();
    for (group, at, list) in overrides::lists(cluster) {
        check_names(list, &at, &definitions, check);
        check_values(list, old.get(&group).copied().unwrap_or_default(), &at, &definitions, check);
    }
}

/// Reports each variable in `list` that the ClusterClass does not define.
fn check_names(list: &[ClusterVariable], at: &FieldPath, definitions: &Definitions, check: &mut Check<'_, Cluster>) {
    let undefined = list.iter().enumerate().filter(|(_, variable)| !definitions.by_name.contains_key(&variable.name));
    for (index, variable) in undefined {
        let field = at.join(index).join("name");
        if definitions.is_partial {
            let message = "is not checked: the class does not define it, but its runtime extension may; \
                           give the class with its status to know";
            check.unchecked(field, message);
        } else {
            let advice = definitions.advice_on_unknown(&variable.name);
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
    for (index, ClusterVariable { name, value }) in list.iter().enumerate() {
        let Some(definition) = definitions.by_name.get(name) else { continue };
        for problem in definition.check(value, old.get(name).copied()) {
            check.report(problem.map_kind(rule_for).below(&at.join(index).join("value")));
        }
    }
}

fn rule_for(constraint: Constraint) -> RuleId {
    match constraint {
        Constraint::Type => VARIABLE_TYPE,
        Constraint::Enum => VARIABLE_ENUM,
        Constraint::Pattern => VARIABLE_PATTERN,
        Constraint::MinLength | Constraint::MaxLength => VARIABLE_LENGTH,
        Constraint::Range | Constraint::MultipleOf => VARIABLE_RANGE,
        Constraint::Format => VARIABLE_FORMAT,
        Constraint::MinItems | Constraint::MaxItems | Constraint::UniqueItems | Constraint::ListMapKeys => {
            VARIABLE_ARRAY
        }
        Constraint::Required | Constraint::MinProperties | Constraint::MaxProperties => VARIABLE_OBJECT,
        Constraint::UnknownField => VARIABLE_UNKNOWN_FIELD,
        Constraint::Combinator => VARIABLE_COMBINATORS,
        Constraint::Cel { is_transition: false, .. } => VARIABLE_CEL,
        Constraint::Cel { is_transition: true, .. } => VARIABLE_CEL_TRANSITION,
    }
}
