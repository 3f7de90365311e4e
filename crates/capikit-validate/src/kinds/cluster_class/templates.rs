//! The templates that a class refers to.

use std::collections::{BTreeMap, HashMap};

use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{PatchDefinition, TemplateReference},
};

use crate::{
    kinds::cluster::{given, groups::Role},
    rule::{Check, CheckRule, path, rules},
};

const CONTROL_PLANE_MACHINES: &str = "spec.controlPlane.machineInfrastructure";

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// The `kind` of each `templateRef` is the name of a kind followed by `Template`.
        template_kind,
        /// Each `templateRef` has a well-formed `apiVersion` and a `name`.
        template_api_version,
        /// Warns of a `templateRef`, and of each patch selector that goes with it, at another version than the template
        /// is written in.
        template_version,
        /// On update, templates keep their API group and kind, and the control plane neither gains nor loses its
        /// `machineInfrastructure`. Bootstrap templates are exempt.
        update_compatible,
    ]
}

/// What a template is for. Those of workers come with the name of their class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot<'a> {
    Infrastructure,
    ControlPlane,
    ControlPlaneMachines,
    WorkerBootstrap(Role, &'a str),
    WorkerMachines(Role, &'a str),
}

pub(super) struct Template<'a> {
    pub(super) slot: Slot<'a>,
    pub(super) reference: &'a TemplateReference,
    at: FieldPath,
}

pub(super) fn of(ClusterClass { spec, .. }: &ClusterClass) -> Vec<Template<'_>> {
    let mut all = Vec::new();
    let mut add = |slot, parent: FieldPath, reference| {
        all.push(Template { slot, reference, at: parent.join("templateRef") });
    };
    add(Slot::Infrastructure, path("spec.infrastructure"), &spec.infrastructure.template_ref);
    add(Slot::ControlPlane, path("spec.controlPlane"), &spec.control_plane.template_ref);
    if let Some(machines) = given(&spec.control_plane.machine_infrastructure) {
        add(Slot::ControlPlaneMachines, path(CONTROL_PLANE_MACHINES), &machines.template_ref);
    }
    let deployments = spec.workers.iter().flat_map(|workers| &workers.machine_deployments);
    let deployments =
        deployments.map(|entry| (Role::Deployment, &entry.class, &entry.bootstrap, &entry.infrastructure));
    let pools = spec.workers.iter().flat_map(|workers| &workers.machine_pools);
    let pools = pools.map(|entry| (Role::Pool, &entry.class, &entry.bootstrap, &entry.infrastructure));
    for (index, (role, class, bootstrap, machines)) in deployments.enumerate().chain(pools.enumerate()) {
        let at = role.at("spec").join(index);
        add(Slot::WorkerBootstrap(role, class), at.join("bootstrap"), &bootstrap.template_ref);
        add(Slot::WorkerMachines(role, class), at.join("infrastructure"), &machines.template_ref);
    }
    all
}

fn template_version(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let mut outdated = BTreeMap::new();
    for Template { reference: TemplateReference { api_version, kind, name }, at, .. } in of(class) {
        let group = api_version.split('/').next().unwrap_or_default();
        if let Some(found) = check.get_any(group, kind, check.namespace, name)
            && let Some(written) = found.json()["apiVersion"].as_str().filter(|written| written != api_version)
        {
            let message = format!(
                "{kind} {name} is written in {written}; move this reference, its selectors and their patches too"
            );
            check.warning(at.join("apiVersion"), message);
            outdated.insert((api_version, kind), written.to_owned());
        }
    }
    for (index, patch) in class.spec.patches.iter().enumerate() {
        for (place, PatchDefinition { selector, .. }) in patch.definitions.iter().enumerate() {
            if let Some(written) = outdated.get(&(&selector.api_version, &selector.kind)) {
                let at = path("spec.patches")
                    .join(index)
                    .join("definitions")
                    .join(place)
                    .join("selector")
                    .join("apiVersion");
                check.warning(
                    at,
                    format!("patches the fields of this version, although the template is written in {written}"),
                );
            }
        }
    }
}

fn template_kind(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for Template { reference, at, .. } in of(class) {
        if reference.kind.strip_suffix("Template").is_none_or(str::is_empty) {
            check.error(at.join("kind"), "must be the kind of a template, like DockerMachineTemplate");
        }
    }
}

fn template_api_version(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for Template { reference: TemplateReference { api_version, name, .. }, at, .. } in of(class) {
        if matches!(&**api_version, "" | "/") || api_version.matches('/').count() > 1 {
            let message = "must be a group and a version, like infrastructure.cluster.x-k8s.io/v1beta2";
            check.error(at.join("apiVersion"), message);
        }
        if name.is_empty() {
            check.error(at.join("name"), "cannot be empty; name the template");
        }
    }
}

fn update_compatible(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (field, why) in check.old.map(|old| incompatibilities(old, class)).unwrap_or_default() {
        check.error(field, format!("{why}; make a new ClusterClass for new Clusters"));
    }
}

/// The fields of `new` that keep it from managing what was made from `old`, and why.
pub(crate) fn incompatibilities(old: &ClusterClass, new: &ClusterClass) -> Vec<(FieldPath, String)> {
    let mut found = Vec::new();
    match [old, new].map(|class| given(&class.spec.control_plane.machine_infrastructure)) {
        [None, Some(_)] => found.push((path(CONTROL_PLANE_MACHINES), "cannot be added".into())),
        [Some(_), None] => found.push((path(CONTROL_PLANE_MACHINES), "cannot be removed".into())),
        _ => {}
    }
    let before: HashMap<_, _> = of(old).into_iter().map(|template| (template.slot, template.reference)).collect();
    for Template { slot, reference, at } in of(new) {
        let Some(before) = before.get(&slot).filter(|_| !matches!(slot, Slot::WorkerBootstrap(..))) else { continue };
        if group(before) != group(reference) {
            found.push((at.join("apiVersion"), format!("must stay in the API group {:?}", group(before))));
        }
        if before.kind != reference.kind {
            found.push((at.join("kind"), format!("must stay {}", before.kind)));
        }
    }
    found
}

fn group(reference: &TemplateReference) -> &str {
    reference.api_version.split_once('/').map_or("", |(group, _)| group)
}
