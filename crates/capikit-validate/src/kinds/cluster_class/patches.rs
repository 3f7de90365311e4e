//! The rules of ClusterClass for `spec.patches`: their names, conditions, operations, paths and values. The rules for
//! their selectors are in `selectors`.

use std::collections::HashSet;

use capikit_class::{
    builtin,
    field::non_empty,
    patches::{json_patches, patches},
};
use capikit_go::template;
use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{JSONPatch, JSONPatchOperation, JSONPatchValue},
};

use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// Each patch has a name of its own, which is not `inline`.
        patch_name,
        /// A patch has either `definitions` or `external`.
        patch_definitions_or_external,
        /// `external` has a `generatePatchesExtension` or a `validateTopologyExtension`.
        patch_external_extension,
        /// `enabledIf` parses as a Go template with the hermetic functions of Sprig.
        patch_enabled_if,
        /// `op` is `add`, `replace` or `remove`.
        patch_op,
        /// `path` starts with `/spec`.
        patch_path_prefix,
        /// The only list index in a `path` is 0, and only for `add`.
        patch_path_index,
        /// `add` and `replace` have either a `value` or a `valueFrom`.
        patch_value_or_value_from,
        /// `valueFrom` has either a `variable` or a `template`.
        patch_value_from_source,
        /// `valueFrom.template` parses as a Go template with the hermetic functions of Sprig.
        patch_value_template,
        /// `valueFrom.variable` starts with the name of one of `spec.variables`, or with `builtin.`.
        patch_variable_defined,
        /// A `valueFrom.variable` that starts with `builtin.` is one that Cluster API provides.
        patch_variable_builtin,
    ]
}

/// The JSON patches that need a value: `add` and `replace`. The value of any other operation is never checked.
fn patches_with_values(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &JSONPatch)> {
    json_patches(class).filter(|(_, patch)| matches!(patch.op, JSONPatchOperation::Add | JSONPatchOperation::Replace))
}

/// The `valueFrom` of each `add` and `replace`, with its path.
fn sources(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &JSONPatchValue)> {
    patches_with_values(class).filter_map(|(at, patch)| Some((at.join("valueFrom"), patch.value_from.as_ref()?)))
}

/// The `valueFrom.variable` of each `add` and `replace`, with its path.
fn variables(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &String)> {
    sources(class).filter_map(|(at, source)| Some((at.join("variable"), non_empty(&source.variable)?)))
}

/// Checks that exactly one of two fields is present.
fn require_exactly_one(at: FieldPath, fields: [(&str, bool); 2], check: &mut Check<'_, ClusterClass>) {
    match fields {
        [(one, false), (other, false)] => check.error(at, format!("needs `{one}` or `{other}`")),
        [(one, true), (other, true)] => check.error(at, format!("has both `{one}` and `{other}`; remove one")),
        _ => {}
    }
}

/// Reports an error at `at` if `text` is set and does not parse as a Go template.
fn check_template_syntax(text: &Option<String>, at: FieldPath, check: &mut Check<'_, ClusterClass>) {
    if let Some(Err(error)) = text.as_deref().map(template::check_with_sprig) {
        check.error(at, error.to_string());
    }
}

fn patch_name(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let mut seen = HashSet::new();
    for (at, patch) in patches(class) {
        let why = match &*patch.name {
            "" => "cannot be empty",
            "inline" => "is reserved for the variables of the class itself; choose another name",
            name if !seen.insert(name) => "is the name of an earlier patch; rename one",
            _ => continue,
        };
        check.error(at.join("name"), why);
    }
}

fn patch_definitions_or_external(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, patch) in patches(class) {
        // `definitions: []` counts as set in v1beta2. In an older version it does not, because conversion drops it.
        let is_written =
            check.is_hub() && at.join("definitions").find(check.written).is_some_and(|list| list.is_array());
        let has_definitions = is_written || !patch.definitions.is_empty();
        require_exactly_one(at, [("definitions", has_definitions), ("external", patch.external.is_some())], check);
    }
}

fn patch_external_extension(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, patch) in patches(class) {
        if let Some(external) = &patch.external
            && non_empty(&external.generate_patches_extension)
                .or(non_empty(&external.validate_topology_extension))
                .is_none()
        {
            check.error(at.join("external"), "needs a generatePatchesExtension or a validateTopologyExtension");
        }
    }
}

fn patch_enabled_if(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    patches(class).for_each(|(at, patch)| check_template_syntax(&patch.enabled_if, at.join("enabledIf"), check));
}

fn patch_op(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, _) in json_patches(class).filter(|(_, patch)| matches!(patch.op, JSONPatchOperation::Other(_))) {
        check.error(at.join("op"), "must be add, replace or remove");
    }
}

fn patch_path_prefix(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, _) in json_patches(class).filter(|(_, patch)| !patch.path.starts_with("/spec")) {
        check.error(at.join("path"), "must start with /spec; nothing else of a template can be patched");
    }
}

fn patch_path_index(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, patch) in json_patches(class) {
        let mut indexes = patch.path.split('/').filter_map(|segment| segment.parse::<i64>().ok());
        let why = match patch.op {
            JSONPatchOperation::Add if indexes.any(|index| index != 0) => {
                "can add to a list only at its start or end; write 0 or -"
            }
            JSONPatchOperation::Replace | JSONPatchOperation::Remove if indexes.next().is_some() => {
                "can have a list index only for add; replace the whole list"
            }
            _ => continue,
        };
        check.error(at.join("path"), why);
    }
}

fn patch_value_or_value_from(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, patch) in patches_with_values(class) {
        require_exactly_one(
            at,
            [("value", non_empty(&patch.value).is_some()), ("valueFrom", patch.value_from.is_some())],
            check,
        );
    }
}

fn patch_value_from_source(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, JSONPatchValue { variable, template, .. }) in sources(class) {
        require_exactly_one(
            at,
            [("variable", non_empty(variable).is_some()), ("template", non_empty(template).is_some())],
            check,
        );
    }
}

fn patch_value_template(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    sources(class).for_each(|(at, source)| check_template_syntax(&source.template, at.join("template"), check));
}

fn patch_variable_defined(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let defined: HashSet<_> = class.spec.variables.iter().map(|variable| &*variable.name).collect();
    for (at, variable) in variables(class).filter(|(_, variable)| !variable.starts_with(builtin::PREFIX)) {
        let name = variable.split(['.', '[']).find(|piece| !piece.is_empty()).unwrap_or(variable);
        if !defined.contains(name) {
            check.error(at, format!("uses the variable {name:?}, which the class lacks; add it to spec.variables"));
        }
    }
}

fn patch_variable_builtin(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        let Some(name) = variable.strip_prefix(builtin::PREFIX) else { continue };
        let (object, field) = name.split_once('.').map_or((name, None), |(object, field)| (object, Some(field)));
        let known = match builtin::fields_of(object) {
            Some(fields) if field.is_none_or(|field| fields.contains(&field)) => continue,
            Some(fields) => format!("{}{object} has {}", builtin::PREFIX, fields.join(", ")),
            None => "builtin has cluster, controlPlane, machineDeployment and machinePool".into(),
        };
        check.error(at, format!("is not a built-in variable; {known}"));
    }
}
