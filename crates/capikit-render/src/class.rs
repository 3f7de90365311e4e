//! A ClusterClass, prepared once for all of its Clusters: admitted, indexed, and with its Go templates parsed.

mod discovery;
pub(crate) mod patch;

use std::{collections::HashMap, sync::Arc};

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroups},
    patches::patches,
    templates::{TemplatePurpose, template_uses},
};
use capikit_go::template::{Functions, Template, TemplateError};
use capikit_meta::FieldPath;
use capikit_v1beta2::{
    ClusterClass,
    cluster::{ClassNamingSpec, TemplateReference},
};
use capikit_validate::{Objects, Related};

pub(crate) use self::discovery::{Discovered, Visible};
use self::patch::ClassPatch;
use crate::{
    input::{Input, unreadable},
    json::{path, remove},
    renderer::Renderer,
    rendering::Problem,
};

/// All that the Clusters of a class share, apart from its templates, which a lookup may find anew for each.
pub(crate) struct Class {
    /// Its JSON lacks `spec.patches`.
    pub(crate) input: Input,
    /// Every `templateRef`. A Cluster's blueprint has the templates in the same order.
    pub(crate) references: Vec<Reference>,
    pub(crate) infrastructure: Arc<Part>,
    pub(crate) control_plane: Arc<Part>,
    /// The worker classes by their kind and name.
    pub(crate) workers: HashMap<(GroupKind, String), Arc<Part>>,
    pub(crate) patches: Vec<ClassPatch>,
    pub(crate) variables: Discovered,
}

/// One `templateRef`, and where it stands in the class.
pub(crate) struct Reference {
    pub(crate) target: TemplateReference,
    pub(crate) path: FieldPath,
}

/// The block of a class for the infrastructure cluster, for the control plane, or for one class of workers.
#[derive(Default)]
pub(crate) struct Part {
    pub(crate) path: FieldPath,
    /// The name of a worker class.
    pub(crate) name: String,
    pub(crate) naming: Option<Result<Template, TemplateError>>,
    /// The index of the reference to its own template; for workers, to their bootstrap template.
    pub(crate) template: usize,
    /// The index of the reference to the infrastructure template of its machines.
    pub(crate) machines: Option<usize>,
}

impl Class {
    pub(crate) fn prepare(renderer: &Renderer<'_>, written: &Arc<Related>) -> Result<Arc<Self>, Vec<Problem>> {
        let mut input = Input::admit(renderer, written, &Objects::default())?;
        let class: ClusterClass =
            renderer.scheme.read(&input.json.to_string()).map_err(|error| unreadable(written, &error))?;
        // Patches are most of a large class, and only their parsed form is used from here on.
        remove(&mut input.json, "spec", "patches");

        let uses = template_uses(&class);
        let index_of: HashMap<_, _> = uses.iter().enumerate().map(|(index, used)| (used.purpose, index)).collect();
        let part = |path, name: &str, naming: Option<&ClassNamingSpec>, own, machines: Option<_>| {
            let naming = naming.and_then(|naming| non_empty(&naming.template));
            Arc::new(Part {
                path,
                name: name.to_owned(),
                naming: naming.map(|text| Template::parse(text, Functions::Builtin)),
                template: index_of.get(&own).copied().unwrap_or_default(),
                machines: machines.and_then(|purpose| index_of.get(&purpose).copied()),
            })
        };
        let naming = class.spec.infrastructure.naming.as_ref();
        let infrastructure = part(path("spec.infrastructure"), "", naming, TemplatePurpose::Infrastructure, None);
        let (mut control_plane, mut workers) = (Arc::default(), HashMap::new());
        for group in class.groups() {
            let (kind, name) = group.key();
            if kind == GroupKind::ControlPlane {
                let machines = Some(TemplatePurpose::ControlPlaneMachines);
                control_plane = part(group.path, name, group.naming, TemplatePurpose::ControlPlane, machines);
            } else {
                let own = TemplatePurpose::WorkerBootstrap(kind, name);
                let machines = Some(TemplatePurpose::WorkerMachines(kind, name));
                workers.insert((kind, name.to_owned()), part(group.path, name, group.naming, own, machines));
            }
        }

        let references = uses.iter().map(|used| Reference { target: used.reference.clone(), path: used.path.clone() });
        Ok(Arc::new(Self {
            references: references.collect(),
            infrastructure,
            control_plane,
            workers,
            patches: patches(&class).map(|(path, patch)| ClassPatch::new(path, patch)).collect(),
            variables: Discovered::of(renderer, &input, &class)?,
            input,
        }))
    }
}
