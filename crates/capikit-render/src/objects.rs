//! Builds the objects of a topology as they are before any patch.

mod cloning;
mod control_plane;
pub(crate) mod health_check;
pub(crate) mod metadata;
mod naming;
mod workers;

use std::sync::Arc;

use capikit_v1beta2::{Cluster, annotations};
use k8s_openapi::Resource;
use serde_json::{Value, json};

pub(crate) use self::cloning::Form;
use self::metadata::Metadata;
use crate::{
    blueprint::Blueprint,
    json::{NotAnObject, group_and_version, name_of, path, text, type_of, weight, without_empty},
    origin::Provenance,
    rendering::RenderedObject,
    role::Role,
    rule::Rule,
    run::{Run, Stuck},
};

/// The controller keeps this on a Cluster only during an upgrade.
const UPGRADE_STEP: &str = "topology.internal.cluster.x-k8s.io/upgrade-step";

/// The annotations of a worker that are meant for the topology controller, and so are not passed on.
const UPGRADE_CONTROLS: [&str; 2] = [annotations::TOPOLOGY_DEFER_UPGRADE, annotations::TOPOLOGY_HOLD_UPGRADE_SEQUENCE];

/// All objects, in the order of [`Rendering::objects`](crate::Rendering::objects).
pub(crate) fn unpatched(run: &mut Run<'_>, blueprint: &Arc<Blueprint>) -> Result<Vec<RenderedObject>, Stuck> {
    let mut builder = Builder { run, blueprint, objects: Vec::new() };
    let infrastructure = builder.infrastructure_cluster()?;
    let control_plane = builder.control_plane()?;
    builder.workers()?;
    builder.cluster(infrastructure, control_plane)?;
    // The Cluster is made last, because it refers to the others, and is listed first.
    builder.objects.rotate_right(1);
    Ok(builder.objects)
}

/// Collects the objects. Its methods return what other objects need of the one that they have added.
struct Builder<'a, 'r> {
    run: &'a mut Run<'r>,
    blueprint: &'a Arc<Blueprint>,
    objects: Vec<RenderedObject>,
}

impl Builder<'_, '_> {
    /// Returns the reference to it.
    fn infrastructure_cluster(&mut self) -> Result<Value, Stuck> {
        let part = &self.blueprint.class.infrastructure;
        let name = self.name_of_referenced("infrastructureRef", part)?;
        let object =
            self.clone_template(part.template, Form::Instance, &name, Metadata::owned(self.blueprint), None)?;
        let reference = reference_to(&object);
        self.add(Role::InfrastructureCluster, None, Some(part.template), object)?;
        Ok(reference)
    }

    fn cluster(&mut self, infrastructure: Value, control_plane: Value) -> Result<(), Stuck> {
        let cluster = &self.blueprint.cluster.json;
        let mut metadata = Metadata::of(&cluster["metadata"]).with(Metadata::owned(self.blueprint));
        metadata.annotations.remove(UPGRADE_STEP);
        let mut metadata = metadata.into_json(self.blueprint, self.blueprint.name(), None);
        for key in ["uid", "finalizers", "ownerReferences"] {
            if let Some(value) = cluster["metadata"].get(key) {
                metadata[key] = value.clone();
            }
        }
        let mut spec = cluster["spec"].clone();
        spec["infrastructureRef"] = infrastructure;
        spec["controlPlaneRef"] = control_plane;
        self.add(Role::Cluster, None, None, own_object("Cluster", metadata, spec))
    }

    /// The reference with which an object names the Cluster as its owner.
    fn owner(&self) -> Value {
        let cluster = &self.blueprint.cluster.json;
        without_empty([
            ("apiVersion", cluster["apiVersion"].clone()),
            ("kind", cluster["kind"].clone()),
            ("name", self.blueprint.name().into()),
            ("uid", text(&cluster["metadata"]["uid"]).into()),
        ])
    }

    fn add(&mut self, role: Role, group: Option<usize>, template: Option<usize>, json: Value) -> Result<(), Stuck> {
        self.run.spend(weight(&json))?;
        let provenance = Provenance::new(self.blueprint, group, template);
        self.objects.push(RenderedObject { role, json, provenance });
        Ok(())
    }

    /// The end of a run in which a template has something else where the controller needs an object.
    fn misshapen(&mut self, template: usize, NotAnObject(inside): NotAnObject) -> Stuck {
        let template = &self.blueprint.templates[template].input;
        let path = path("spec.template").join_all(inside.segments());
        let message = format!("{path} of {} must be an object, for the controller to set its fields", template.title());
        self.run.stuck(Rule::Shape.error(template.origin(path), message))
    }
}

/// An object of a kind of Cluster API's core.
fn own_object(kind: &str, metadata: Value, spec: Value) -> Value {
    let api_version = Cluster::API_VERSION;
    Value::from_iter([
        ("apiVersion", api_version.into()),
        ("kind", kind.into()),
        ("metadata", metadata),
        ("spec", spec),
    ])
}

/// A reference as the v1beta2 contract has it.
fn reference_to(object: &Value) -> Value {
    let [api_version, kind] = type_of(object);
    json!({"apiGroup": group_and_version(api_version).0, "kind": kind, "name": name_of(object)})
}
