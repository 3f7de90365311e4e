//! The selectors of patches, each of which must pick a template of the class.

use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{PatchSelector, PatchSelectorMatch},
};

use super::{
    listing,
    patches::{definitions, placed},
    templates::{self, Slot, Template},
};
use crate::{
    kinds::cluster::groups::Role,
    rule::{Check, CheckRule, rules},
    shared::names,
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

fn worker_names<'a>(at: &FieldPath, targets: &'a PatchSelectorMatch) -> Vec<(FieldPath, Role, &'a str)> {
    let lists = [
        ("machineDeploymentClass", Role::Deployment, &targets.machine_deployment_class),
        ("machinePoolClass", Role::Pool, &targets.machine_pool_class),
    ];
    let mut all = Vec::new();
    for (field, role, list) in lists {
        let names = list.as_ref().map_or(&[][..], |list| &list.names);
        all.extend(placed(at.join(field).join("names"), names).map(|(at, name)| (at, role, &**name)));
    }
    all
}

/// Checks that one of the templates in the `picked` slots is of the selector's type.
fn picks(
    selector: &PatchSelector,
    templates: &[Template<'_>],
    picked: impl Fn(Slot<'_>) -> bool,
) -> Result<(), String> {
    let PatchSelector { api_version, kind, .. } = selector;
    let offered = templates.iter().filter(|template| picked(template.slot)).map(|template| template.reference);
    if offered.clone().any(|offered| offered.api_version == *api_version && offered.kind == *kind) {
        return Ok(());
    }
    let offered = listing(offered.map(|offered| format!("{} {}", offered.api_version, offered.kind)));
    Err(format!("picks no template that is a {api_version} {kind}, as the selector asks; it picks {offered}"))
}

fn patch_selector_empty(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, PatchSelector { match_resources: targets, .. }) in selectors(class) {
        let has_flag = [targets.infrastructure_cluster, targets.control_plane].contains(&Some(true));
        if !has_flag && worker_names(&at, targets).is_empty() {
            check.error(at, "picks nothing; set infrastructureCluster or controlPlane, or name a worker class");
        }
    }
}

fn patch_selector_infrastructure(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    flag(class, "infrastructureCluster", |targets| targets.infrastructure_cluster, &[Slot::Infrastructure], check);
}

fn patch_selector_control_plane(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let slots = [Slot::ControlPlane, Slot::ControlPlaneMachines];
    flag(class, "controlPlane", |targets| targets.control_plane, &slots, check);
}

/// Checks the selectors that turn on the flag for some `slots`.
fn flag(
    class: &ClusterClass,
    field: &str,
    value: fn(&PatchSelectorMatch) -> Option<bool>,
    slots: &[Slot<'_>],
    check: &mut Check<'_, ClusterClass>,
) {
    let templates = templates::of(class);
    for (at, selector) in selectors(class).filter(|(_, selector)| value(&selector.match_resources) == Some(true)) {
        if let Err(why) = picks(selector, &templates, |slot| slots.contains(&slot)) {
            check.error(at.join(field), why);
        }
    }
}

fn patch_selector_wildcard(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, _, name) in selectors(class).flat_map(|(at, selector)| worker_names(&at, &selector.match_resources)) {
        if let Err(why) = Pattern::parse(name) {
            check.error(at, why);
        }
    }
}

fn patch_selector_workers(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let templates = templates::of(class);
    for (at, selector) in selectors(class) {
        for (at, wanted, name) in worker_names(&at, &selector.match_resources) {
            let Ok(pattern) = Pattern::parse(name) else { continue };
            let picked = |slot: Slot<'_>| match slot {
                Slot::WorkerBootstrap(role, name) | Slot::WorkerMachines(role, name) => {
                    role == wanted && pattern.matches(name)
                }
                _ => false,
            };
            if let Err(why) = picks(selector, &templates, picked) {
                check.error(at, why);
            }
        }
    }
}

/// A name of worker classes.
enum Pattern<'a> {
    Exact(&'a str),
    Prefix(&'a str),
    Suffix(&'a str),
}

impl<'a> Pattern<'a> {
    fn parse(name: &'a str) -> Result<Self, String> {
        let pattern = match name.split_once('*') {
            None => return Ok(Self::Exact(name)),
            Some((prefix, "")) => Self::Prefix(prefix),
            Some(("", suffix)) if !suffix.contains('*') => Self::Suffix(suffix),
            Some(_) => return Err("can have only one `*`, at its start or its end".into()),
        };
        names::label_key(&name.replace('*', "a")).map_err(|why| format!("with a letter for its `*`, {why}"))?;
        Ok(pattern)
    }

    fn matches(&self, class: &str) -> bool {
        match *self {
            Self::Exact(name) => class == name,
            Self::Prefix(prefix) => class.starts_with(prefix),
            Self::Suffix(suffix) => class.ends_with(suffix),
        }
    }
}
