//! The values of the variable `builtin`, which are read from the objects before any patch.

use serde_json::{Value, json};

use crate::{
    blueprint::{Blueprint, DEFAULT_NAMESPACE, Group},
    json::{get, keys, name_of, text, without_empty},
    objects::metadata::{BULKY_ANNOTATIONS, Metadata},
    rendering::RenderedObject,
    role::{Role, WorkerPart},
    settings,
};

/// `builtin.cluster`, and for each group its field of `builtin` with the key of that field.
pub(super) fn all(blueprint: &Blueprint, objects: &[RenderedObject]) -> (Value, Vec<(&'static str, Value)>) {
    let (mut of_cluster, mut of_groups) = (Value::Null, Vec::new());
    for RenderedObject { role, json, provenance } in objects {
        match (role, provenance.group()) {
            (Role::Cluster, _) => of_cluster = cluster(blueprint, json),
            (Role::ControlPlane, Some(group)) => {
                of_groups.push(("controlPlane", control_plane(blueprint, group, json)))
            }
            (Role::Worker { kind, part: WorkerPart::Itself, .. }, Some(group)) => {
                of_groups.push((kind.variable(), worker(group, json)));
            }
            _ => {}
        }
    }
    (of_cluster, of_groups)
}

fn cluster(blueprint: &Blueprint, cluster: &Value) -> Value {
    let (topology, network) = (blueprint.topology(), &cluster["spec"]["clusterNetwork"]);
    let namespace = Some(blueprint.namespace()).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAMESPACE);
    let class = &topology["classRef"]["name"];
    let class_namespace = Some(text(&topology["classRef"]["namespace"])).filter(|name| !name.is_empty());
    let class_namespace = class_namespace.unwrap_or(namespace);
    let topology = json!({
        "version": topology["version"],
        "class": class,
        "classNamespace": class_namespace,
        "classRef": {"name": class, "namespace": class_namespace},
    });
    let network = without_empty([
        ("serviceDomain", network["serviceDomain"].clone()),
        ("services", network["services"]["cidrBlocks"].clone()),
        ("pods", network["pods"]["cidrBlocks"].clone()),
    ]);
    without_empty([
        ("name", blueprint.name().into()),
        ("namespace", namespace.into()),
        ("uid", cluster["metadata"]["uid"].clone()),
        ("metadata", metadata(cluster)),
        ("topology", topology),
        ("network", network),
    ])
}

fn control_plane(blueprint: &Blueprint, group: &Group, object: &Value) -> Value {
    let [topology, _] = blueprint.blocks(group);
    let machines = group.part.machines.and(get(object, keys(settings::machines_reference(blueprint.contract))));
    let machines = machines.map(|reference| json!({"infrastructureRef": {"name": reference["name"]}}));
    without_empty([
        ("name", name_of(object).into()),
        ("metadata", metadata(object)),
        ("version", object["spec"]["version"].clone()),
        ("replicas", topology["replicas"].clone()),
        ("machineTemplate", machines.unwrap_or_default()),
    ])
}

fn worker(group: &Group, object: &Value) -> Value {
    let machine = &object["spec"]["template"]["spec"];
    without_empty([
        ("name", name_of(object).into()),
        ("metadata", metadata(object)),
        ("class", group.part.name.as_str().into()),
        ("topologyName", group.name.as_str().into()),
        ("version", machine["version"].clone()),
        ("replicas", object["spec"]["replicas"].clone()),
        ("bootstrap", json!({"configRef": {"name": machine["bootstrap"]["configRef"]["name"]}})),
        ("infrastructureRef", json!({"name": machine["infrastructureRef"]["name"]})),
    ])
}

fn metadata(object: &Value) -> Value {
    let mut metadata = Metadata::of(&object["metadata"]);
    metadata.annotations.retain(|key, _| !BULKY_ANNOTATIONS.contains(&key.as_str()));
    metadata.into_block()
}
