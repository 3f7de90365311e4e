//! The `matchResources` of a patch's selector, which picks templates by what is made from them.

use capikit_machinery::names;
use capikit_meta::FieldPath;
use capikit_v1beta2::cluster::PatchSelectorMatch;

use crate::{groups::GroupKind, patches::with_paths, templates::TemplatePurpose};

/// Whether `matchResources` picks the template that has this purpose.
pub fn picks(targets: &PatchSelectorMatch, purpose: TemplatePurpose<'_>) -> bool {
    match purpose {
        TemplatePurpose::Infrastructure => targets.infrastructure_cluster == Some(true),
        TemplatePurpose::ControlPlane | TemplatePurpose::ControlPlaneMachines => targets.control_plane == Some(true),
        TemplatePurpose::WorkerBootstrap(kind, class) | TemplatePurpose::WorkerMachines(kind, class) => {
            let is_pool = kind == GroupKind::MachinePool;
            let list = if is_pool { &targets.machine_pool_class } else { &targets.machine_deployment_class };
            list.iter().flat_map(|list| &list.names).any(|pattern| name_matches(pattern, class))
        }
    }
}

/// The names of worker classes in a selector's `matchResources`, which is at `path`. Each comes with its own path and
/// the kind of workers that it is for.
pub fn worker_class_names<'a>(
    path: &FieldPath,
    targets: &'a PatchSelectorMatch,
) -> Vec<(FieldPath, GroupKind, &'a str)> {
    let lists = [
        ("machineDeploymentClass", GroupKind::MachineDeployment, &targets.machine_deployment_class),
        ("machinePoolClass", GroupKind::MachinePool, &targets.machine_pool_class),
    ];
    let mut all = Vec::new();
    for (field, kind, list) in lists {
        let names = list.as_ref().map_or(&[][..], |list| &list.names);
        all.extend(with_paths(path.join(field).join("names"), names).map(|(path, name)| (path, kind, &**name)));
    }
    all
}

/// Whether a name in a selector picks a worker class. A `*` at its start or end stands for any text.
///
/// ```
/// use capikit_class::selector::name_matches;
///
/// assert!(name_matches("gpu-*", "gpu-large") && !name_matches("gpu", "gpu-large"));
/// ```
pub fn name_matches(pattern: &str, class: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => class.starts_with(start) && class.ends_with(end),
        None => class == pattern,
    }
}

/// Checks the wildcard of a name in a selector. A name without one is always well-formed.
///
/// # Errors
///
/// What is wrong, in words that follow the name's path.
pub fn check_wildcard(pattern: &str) -> Result<(), String> {
    match pattern.split_once('*') {
        None => Ok(()),
        Some((start, end)) if end.is_empty() || start.is_empty() && !end.contains('*') => {
            names::label_key(&pattern.replace('*', "a")).map_err(|why| format!("with a letter for its `*`, {why}"))
        }
        Some(_) => Err("can have only one `*`, at its start or its end".into()),
    }
}
