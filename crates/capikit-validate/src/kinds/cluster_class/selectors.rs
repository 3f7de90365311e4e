//! The rules of ClusterClass for the selectors of its patches: each must match a template that the class refers to.

use capikit_class::{
    patches::definitions,
    selector::{check_wildcard, name_matches, worker_class_names},
    templates::{TemplatePurpose, TemplateUse, template_uses},
};
use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{PatchSelector, PatchSelectorMatch},
};

use crate::{
    check::Check,
    rule::{CheckRule, rules},
    shared::message::join_names,
};

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// `matchResources` has a flag that is true, or the name of a worker class.
        patch_selector_empty,
        /// With `infrastructureCluster`, the selector has the `apiVersion` and `kind` of the infrastructure template.
        patch_selector_infrastructure,
        /// With `controlPlane`, the selector has the `apiVersion` and `kind` of the template of the control plane or of
        /// its machines.
        patch_selector_control_plane,
        /// A name of worker classes has at most one `*`, at its start or end, and is otherwise like a label's key.
        patch_selector_wildcard,
        /// Each name of worker classes picks one that has a template with the selector's `apiVersion` and `kind`.
        patch_selector_workers,
    ]
}

/// Each selector, with the path of its `matchResources`.
fn selectors(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &PatchSelector)> {
    definitions(class).map(|(at, definition)| (at.join("selector").join("matchResources"), &definition.selector))
}

/// Checks that at least one of the templates whose purpose `picked` accepts has the selector's `apiVersion` and `kind`.
fn check_matches_template(
    selector: &PatchSelector,
    templates: &[TemplateUse<'_>],
    picked: impl Fn(TemplatePurpose<'_>) -> bool,
) -> Result<(), String> {
    let PatchSelector { api_version, kind, .. } = selector;
    let offered = templates.iter().filter(|template| picked(template.purpose)).map(|template| template.reference);
    if offered.clone().any(|offered| offered.api_version == *api_version && offered.kind == *kind) {
        return Ok(());
    }
    let offered = join_names(offered.map(|offered| format!("{} {}", offered.api_version, offered.kind)));
    Err(format!("picks no template that is a {api_version} {kind}, as the selector asks; it picks {offered}"))
}

fn patch_selector_empty(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, PatchSelector { match_resources: targets, .. }) in selectors(class) {
        let has_flag = [targets.infrastructure_cluster, targets.control_plane].contains(&Some(true));
        if !has_flag && worker_class_names(&at, targets).is_empty() {
            check.error(at, "picks nothing; set infrastructureCluster or controlPlane, or name a worker class");
        }
    }
}

fn patch_selector_infrastructure(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    check_flagged_selectors(
        class,
        "infrastructureCluster",
        |targets| targets.infrastructure_cluster,
        &[TemplatePurpose::Infrastructure],
        check,
    );
}

fn patch_selector_control_plane(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let purposes = [TemplatePurpose::ControlPlane, TemplatePurpose::ControlPlaneMachines];
    check_flagged_selectors(class, "controlPlane", |targets| targets.control_plane, &purposes, check);
}

/// Checks each selector that sets the boolean `field` of `matchResources`: it must match a template with one of these
/// `purposes`.
fn check_flagged_selectors(
    class: &ClusterClass,
    field: &str,
    value: fn(&PatchSelectorMatch) -> Option<bool>,
    purposes: &[TemplatePurpose<'_>],
    check: &mut Check<'_, ClusterClass>,
) {
    let templates = template_uses(class);
    for (at, selector) in selectors(class).filter(|(_, selector)| value(&selector.match_resources) == Some(true)) {
        if let Err(why) = check_matches_template(selector, &templates, |purpose| purposes.contains(&purpose)) {
            check.error(at.join(field), why);
        }
    }
}

fn patch_selector_wildcard(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, _, name) in selectors(class).flat_map(|(at, selector)| worker_class_names(&at, &selector.match_resources))
    {
        if let Err(why) = check_wildcard(name) {
            check.error(at, why);
        }
    }
}

fn patch_selector_workers(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let templates = template_uses(class);
    for (at, selector) in selectors(class) {
        for (at, wanted, name) in worker_class_names(&at, &selector.match_resources) {
            if check_wildcard(name).is_err() {
                continue;
            }
            let picked = |purpose: TemplatePurpose<'_>| match purpose {
                TemplatePurpose::WorkerBootstrap(kind, class) | TemplatePurpose::WorkerMachines(kind, class) => {
                    kind == wanted && name_matches(name, class)
                }
                _ => false,
            };
            if let Err(why) = check_matches_template(selector, &templates, picked) {
                check.error(at, why);
            }
        }
    }
}
