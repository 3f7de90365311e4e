//! Gathers all that a Cluster is rendered from: the Cluster with its defaults, its class and the class's templates.

use std::sync::Arc;

use capikit_class::{groups::GroupKind, naming::shortened};
use capikit_meta::{FieldPath, Time};
use capikit_v1beta2::{Cluster, ClusterClass, contract::Contract};
use capikit_validate::{Lookup, Related, Source};
use k8s_openapi::Resource;
use serde_json::Value;

use crate::{
    class::{Class, Part},
    contract,
    input::{HUB, Input, convert},
    json::{get_mut, group_and_version, is_set, items, keys, name_of, path, text, type_of},
    role::WorkerKind,
    rule::Rule,
    run::{Run, Stuck},
    served::ServedTemplate,
};

/// The namespace that stands in where one is needed and the Cluster names none.
pub(crate) const DEFAULT_NAMESPACE: &str = "default";

/// What stands for the five characters that are picked at random for a name.
pub(crate) const RANDOM: &str = "xxxxx";

/// The inputs of one Cluster, as the controller has them before it computes anything.
pub(crate) struct Blueprint {
    pub(crate) cluster: Input,
    pub(crate) class: Arc<Class>,
    /// One for each of the class's references.
    pub(crate) templates: Vec<Arc<ServedTemplate>>,
    /// The control plane, and then the workers.
    pub(crate) groups: Vec<Group>,
    /// The contract of the control plane.
    pub(crate) contract: Contract,
}

/// The control plane or one worker: its block in the topology, and the block of the class that it is made from.
pub(crate) struct Group {
    /// `None` for the control plane.
    pub(crate) worker: Option<WorkerKind>,
    /// The name of a worker.
    pub(crate) name: String,
    /// Where it stands in the Cluster.
    pub(crate) path: FieldPath,
    pub(crate) part: Arc<Part>,
}

impl Blueprint {
    /// `None` if the object is no Cluster with a topology.
    pub(crate) fn gather(run: &mut Run<'_>, lookup: &dyn Lookup) -> Result<Option<Self>, Stuck> {
        let (renderer, written) = (run.renderer, run.cluster);
        let Some([class_namespace, class_name]) = class_key(run) else { return Ok(None) };
        let Some(found) = lookup.get(ClusterClass::GROUP, ClusterClass::KIND, &class_namespace, &class_name) else {
            let cluster = Input::admit(renderer, written, &OnlyClass(None)).map_err(|all| run.stuck_on_all(all))?;
            run.rendering.is_input_missing = true;
            let origin = cluster.origin(path("spec.topology.classRef.name"));
            let message = format!("ClusterClass {class_namespace}/{class_name} was not found; supply it");
            return Err(run.stuck(Rule::ClassMissing.error(origin, message)));
        };
        let class = renderer.memory.classes.get_or_make(&found, "", || Class::prepare(renderer, &found));
        let class = class.map_err(|all| run.stuck_on_all(all))?;

        let admitted = Input::admit(renderer, written, &OnlyClass(Some(&class.variables.class)));
        let mut cluster = admitted.map_err(|all| run.stuck_on_all(all))?;
        let groups = groups(&cluster.json, &class);
        normalize_times(&mut cluster.json);
        generate_name(&mut cluster.json["metadata"]);

        let templates = find_templates(run, &class, &class_namespace, lookup)?;
        let plane = &templates[class.control_plane.template].input.json;
        let contract = contract::of_control_plane(run, &class, plane)?;
        class.variables.unknown.iter().for_each(|problem| run.left_out(problem.clone()));
        Ok(Some(Self { cluster, class, templates, groups, contract }))
    }

    pub(crate) fn name(&self) -> &str {
        name_of(&self.cluster.json)
    }

    /// Empty if the Cluster names none.
    pub(crate) fn namespace(&self) -> &str {
        text(&self.cluster.json["metadata"]["namespace"])
    }

    pub(crate) fn topology(&self) -> &Value {
        &self.cluster.json["spec"]["topology"]
    }

    /// A group's block in the topology and its block in the class. The former wins.
    pub(crate) fn blocks(&self, group: &Group) -> [&Value; 2] {
        let found = [group.path.find(&self.cluster.json), group.part.path.find(&self.class.input.json)];
        found.map(|block| block.unwrap_or(&Value::Null))
    }

    /// The Kubernetes version of a group: its pin, or else that of the topology.
    pub(crate) fn version(&self, group: &Group) -> &Value {
        let [own, _] = self.blocks(group);
        if is_set(&own["version"]) { &own["version"] } else { &self.topology()["version"] }
    }
}

/// The namespace and the name of the class of a Cluster with a topology.
fn class_key(run: &Run<'_>) -> Option<[String; 2]> {
    let written = run.cluster.json();
    let [api_version, kind] = type_of(written);
    if kind != Cluster::KIND || group_and_version(api_version).0 != Cluster::GROUP {
        return None;
    }
    // In the oldest versions, a topology is kept in an annotation.
    let converted = (api_version != Cluster::API_VERSION).then(|| convert(&run.renderer.scheme, written.clone(), HUB));
    let converted = converted.and_then(Result::ok);
    let topology = Some(&converted.as_ref().unwrap_or(written)["spec"]["topology"]).filter(|block| is_set(block))?;
    let namespaces = [&topology["classRef"]["namespace"], &written["metadata"]["namespace"]].map(text);
    let namespace = namespaces.into_iter().find(|name| !name.is_empty()).unwrap_or(DEFAULT_NAMESPACE);
    Some([namespace, text(&topology["classRef"]["name"])].map(str::to_owned))
}

/// Admission has seen to it that the class has each worker class that the Cluster names.
fn groups(cluster: &Value, class: &Class) -> Vec<Group> {
    const TOPOLOGY: &[&str] = &["spec", "topology"];
    let path = GroupKind::ControlPlane.path_in(TOPOLOGY);
    let mut groups = vec![Group { worker: None, name: String::new(), path, part: class.control_plane.clone() }];
    for kind in [WorkerKind::MachineDeployment, WorkerKind::MachinePool] {
        let list = kind.group_kind().path_in(TOPOLOGY);
        for (index, entry) in list.find(cluster).map(items).unwrap_or_default().iter().enumerate() {
            let part = class.workers.get(&(kind.group_kind(), text(&entry["class"]).to_owned()));
            groups.extend(part.map(|part| Group {
                worker: Some(kind),
                name: text(&entry["name"]).to_owned(),
                path: list.join(index),
                part: part.clone(),
            }));
        }
    }
    groups
}

/// Gives a Cluster that has only a `generateName` the name that the server would make of it.
fn generate_name(metadata: &mut Value) {
    if !is_set(&metadata["name"]) {
        metadata["name"] = shortened([text(&metadata["generateName"]), RANDOM].concat().as_bytes(), RANDOM).into();
    }
}

/// Writes each `rollout.after` as Go does once it has read it: in UTC, and in whole seconds.
fn normalize_times(cluster: &mut Value) {
    let normalize = |group: &mut Value| {
        if let Some(after) = get_mut(group, keys("rollout.after"))
            && let Ok(time) = text(after).parse::<Time>()
        {
            let exact = time.to_string();
            *after = exact.split_once('.').map_or(exact.clone(), |(seconds, _)| format!("{seconds}Z")).into();
        }
    };
    get_mut(cluster, keys("spec.topology.controlPlane")).map(normalize);
    if let Some(Value::Array(deployments)) = get_mut(cluster, keys("spec.topology.workers.machineDeployments")) {
        deployments.iter_mut().for_each(normalize);
    }
}

/// The controller reads all templates of a class, also those that a Cluster does not use.
fn find_templates(
    run: &mut Run<'_>,
    class: &Class,
    namespace: &str,
    lookup: &dyn Lookup,
) -> Result<Vec<Arc<ServedTemplate>>, Stuck> {
    let renderer = run.renderer;
    let (mut templates, mut missing) = (Vec::<Arc<ServedTemplate>>::new(), Vec::new());
    for reference in &class.references {
        let target = &reference.target;
        let (group, _) = group_and_version(&target.api_version);
        let Some(found) = lookup.get(group, &target.kind, namespace, &target.name) else {
            let message = format!("{} {namespace}/{} was not found; supply it", target.kind, target.name);
            missing.push(Rule::TemplateMissing.error(class.input.origin(reference.path.join("name")), message));
            run.rendering.is_input_missing = true;
            continue;
        };
        contract::check_reference(run, class, reference)?;
        let serve = || ServedTemplate::of(renderer, &found, &target.api_version);
        let served = renderer.memory.templates.get_or_make(&found, &target.api_version, serve);
        let served = served.map_err(|all| run.stuck_on_all(all))?;
        if !served.warnings.is_empty() && !templates.iter().any(|earlier| Arc::ptr_eq(earlier, &served)) {
            run.rendering.problems.extend(served.warnings.iter().cloned());
        }
        templates.push(served);
    }
    if missing.is_empty() { Ok(templates) } else { Err(run.stuck_on_all(missing)) }
}

/// What a Cluster is admitted against. The objects that it has already make no difference to what it is rendered to.
struct OnlyClass<'a>(Option<&'a Arc<Related>>);

impl Lookup for OnlyClass<'_> {
    fn get(&self, _: &str, kind: &str, _: &str, _: &str) -> Option<Arc<Related>> {
        self.0.filter(|_| kind == ClusterClass::KIND).cloned()
    }

    fn list(&self, _: &str, _: &str, _: Option<&str>) -> Vec<Arc<Related>> {
        Vec::new()
    }

    fn source(&self) -> Source {
        Source::Manifests
    }
}
