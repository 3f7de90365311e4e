//! Lists the templates that a class refers to, and tells whether one class can take over the Clusters of another.

use std::collections::HashMap;

use capikit_meta::FieldPath;
use capikit_v1beta2::{ClusterClass, cluster::TemplateReference};

use crate::{field::non_empty, groups::GroupKind};

const CONTROL_PLANE_MACHINES: [&str; 3] = ["spec", "controlPlane", "machineInfrastructure"];

/// What a class makes from a template. For workers, this includes their kind and the name of their class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplatePurpose<'a> {
    /// The infrastructure cluster.
    Infrastructure,
    /// The control plane object.
    ControlPlane,
    /// The infrastructure of the control plane's machines.
    ControlPlaneMachines,
    /// The bootstrap configuration of workers.
    WorkerBootstrap(GroupKind, &'a str),
    /// The infrastructure of workers.
    WorkerMachines(GroupKind, &'a str),
}

/// One `templateRef` of a class.
#[derive(Debug)]
pub struct TemplateUse<'a> {
    /// What is made from the template.
    pub purpose: TemplatePurpose<'a>,
    /// The reference itself.
    pub reference: &'a TemplateReference,
    /// Where it stands in the class.
    pub path: FieldPath,
}

/// Every `templateRef` of a class.
pub fn template_uses(ClusterClass { spec, .. }: &ClusterClass) -> Vec<TemplateUse<'_>> {
    let mut all = Vec::new();
    let mut add = |purpose, parent: FieldPath, reference| {
        all.push(TemplateUse { purpose, reference, path: parent.join("templateRef") });
    };
    let in_spec = |key| FieldPath::from_iter(["spec", key]);
    add(TemplatePurpose::Infrastructure, in_spec("infrastructure"), &spec.infrastructure.template_ref);
    add(TemplatePurpose::ControlPlane, in_spec("controlPlane"), &spec.control_plane.template_ref);
    if let Some(machines) = non_empty(&spec.control_plane.machine_infrastructure) {
        add(
            TemplatePurpose::ControlPlaneMachines,
            FieldPath::from_iter(CONTROL_PLANE_MACHINES),
            &machines.template_ref,
        );
    }
    let deployments = spec.workers.iter().flat_map(|workers| &workers.machine_deployments);
    let deployments =
        deployments.map(|entry| (GroupKind::MachineDeployment, &entry.class, &entry.bootstrap, &entry.infrastructure));
    let pools = spec.workers.iter().flat_map(|workers| &workers.machine_pools);
    let pools = pools.map(|entry| (GroupKind::MachinePool, &entry.class, &entry.bootstrap, &entry.infrastructure));
    for (index, (kind, class, bootstrap, machines)) in deployments.enumerate().chain(pools.enumerate()) {
        let entry = kind.path_in(&["spec"]).join(index);
        add(TemplatePurpose::WorkerBootstrap(kind, class), entry.join("bootstrap"), &bootstrap.template_ref);
        add(TemplatePurpose::WorkerMachines(kind, class), entry.join("infrastructure"), &machines.template_ref);
    }
    all
}

/// The fields of `new` that keep it from managing the objects that were made from `old`, each with the reason.
///
/// An object cannot change its kind, so templates must keep theirs. Bootstrap templates are exempt, because only new
/// machines use them.
pub fn incompatibilities(old: &ClusterClass, new: &ClusterClass) -> Vec<(FieldPath, String)> {
    let mut found = Vec::new();
    match [old, new].map(|class| non_empty(&class.spec.control_plane.machine_infrastructure)) {
        [None, Some(_)] => found.push((FieldPath::from_iter(CONTROL_PLANE_MACHINES), "cannot be added".into())),
        [Some(_), None] => found.push((FieldPath::from_iter(CONTROL_PLANE_MACHINES), "cannot be removed".into())),
        _ => {}
    }
    let before: HashMap<_, _> = template_uses(old).into_iter().map(|used| (used.purpose, used.reference)).collect();
    for TemplateUse { purpose, reference, path } in template_uses(new) {
        let is_bootstrap = matches!(purpose, TemplatePurpose::WorkerBootstrap(..));
        let Some(before) = before.get(&purpose).filter(|_| !is_bootstrap) else { continue };
        if api_group(before) != api_group(reference) {
            found.push((path.join("apiVersion"), format!("must stay in the API group {:?}", api_group(before))));
        }
        if before.kind != reference.kind {
            found.push((path.join("kind"), format!("must stay {}", before.kind)));
        }
    }
    found
}

fn api_group(reference: &TemplateReference) -> &str {
    reference.api_version.split_once('/').map_or("", |(group, _)| group)
}
