//! A class and its templates before or after a migration, cut down to what decides the kubeadm objects.
//!
//! Providers' templates and their patches never reach those objects, and often cannot be rendered from the files at
//! hand. So their patches are left out, and their templates are empty.

use capikit_meta::{FieldPath, Segment};
use capikit_validate::Objects;
use capikit_yaml::Node;
use serde_json::{Value, json};

use super::{stand_ins, unchecked, usage::Usage};
use crate::{
    manifest::Object,
    migrate::{
        converter::Converter,
        inputs::InputIndex,
        object,
        settings::{ObjectContext, Settings},
        shape::Shape,
    },
    note::FieldNote,
};

/// The version of each provider's template. The real one may be a placeholder.
const PROVIDER_API_VERSION: &str = "provider.example/v1";

/// The fields of a class that only get in the way: the checks of health and of versions, and where templates are.
const IRRELEVANT: [&str; 4] = ["machineHealthCheck", "healthCheck", "kubernetesVersions", "namespace"];

pub(super) struct Side {
    /// The class without what is left out. Its slots lead back to the class as it is written.
    pub(super) class: Node,
    /// The same with its placeholders filled in.
    pub(super) json: Value,
    /// The class and all of its templates, in no namespace.
    pub(super) objects: Objects,
    /// About how many bytes the renderer handles for a Cluster that has one worker of each class.
    pub(super) weight: usize,
}

impl Side {
    /// The sides before and after. The error is a warning that says what is missing.
    pub(super) fn both(
        class: Object<'_>,
        migrated: &Node,
        settings: &Settings<'_>,
        inputs: &InputIndex<'_>,
    ) -> Result<[Self; 2], FieldNote> {
        let (mut old_templates, mut new_templates) = (Vec::<&Node>::new(), Vec::new());
        for (path, reference) in kubeadm_references(class.node) {
            let [kind, name] = ["kind", "name"].map(|key| reference.string(key).unwrap_or_default());
            let found = inputs.find(kind, name, class.namespace(), class);
            let old = found.ok_or_else(|| unchecked(&path, "this template is not among the inputs"))?.node;
            if old_templates.iter().any(|known| std::ptr::eq(*known, old)) {
                continue;
            }
            let converter = Converter::of(old, settings);
            let new = converter.and_then(|converter| object::convert(&converter, old, ObjectContext::default()));
            new_templates.push(new.map_err(|_| unchecked(&path, "this template cannot be converted"))?.node);
            old_templates.push(old);
        }
        Ok([Self::new(class.node, old_templates, settings), Self::new(migrated, &new_templates, settings)])
    }

    fn new<'n>(class: &Node, templates: impl IntoIterator<Item = &'n Node>, settings: &Settings<'_>) -> Self {
        let class = cut_down(class);
        let json = prepared(&class, settings);
        let templates = Vec::from_iter(templates.into_iter().map(|template| prepared(template, settings)));
        let largest = templates.iter().map(|template| template.to_string().len()).max().unwrap_or_default();
        let references = references(&class);
        let weight = references.len().saturating_mul(json.to_string().len() + largest);

        let mut objects = Objects::from_iter(templates.into_iter().chain([json.clone()]));
        for (path, _) in references.iter().filter(|(_, reference)| !is_kubeadm(reference)) {
            objects.extend(path.find(&json).map(|reference| {
                json!({
                    "apiVersion": PROVIDER_API_VERSION,
                    "kind": reference["kind"],
                    "metadata": {"name": reference["name"]},
                    "spec": {"template": {"spec": {}}},
                })
            }));
        }
        Self { class, json, objects, weight }
    }
}

/// The references of a class to kubeadm's templates.
pub(super) fn kubeadm_references(class: &Node) -> Vec<(FieldPath, &Node)> {
    references(class).into_iter().filter(|(_, reference)| is_kubeadm(reference)).collect()
}

/// Whether a rendered object, or the target of a reference or a selector, is of one of kubeadm's kinds.
pub(super) fn is_kubeadm_kind(kind: Option<&str>) -> bool {
    kind.is_some_and(|kind| ["KubeadmConfig", "KubeadmControlPlane"].contains(&kind.trim_end_matches("Template")))
}

fn is_kubeadm(reference: &Node) -> bool {
    is_kubeadm_kind(reference.string("kind"))
}

/// The references to the templates that objects are made from, in a class of any version.
fn references(class: &Node) -> Vec<(FieldPath, &Node)> {
    let mut found = Vec::new();
    for part in ["infrastructure", "controlPlane", "workers"] {
        let path = FieldPath::from_iter(["spec", part]);
        let Some(node) = class.find(path.segments()) else { continue };
        node.walk_paths(&path, &mut |path, node| {
            let Some(Segment::Key(key)) = path.segments().last() else { return true };
            if node.is_map() && (key == "ref" || key == "templateRef") {
                found.push((path.clone(), node));
            }
            !IRRELEVANT.contains(&key.as_str())
        });
    }
    found
}

fn cut_down(written: &Node) -> Node {
    let mut class = written.clone();
    for (path, _) in references(written).iter().filter(|(_, reference)| !is_kubeadm(reference)) {
        class.find_or_create(path.segments()).set_string("apiVersion", PROVIDER_API_VERSION);
    }
    let spec = class.entry("spec");
    let (mut patches, mut variables) = (spec.remove("patches").unwrap_or_default(), spec.remove("variables"));
    remove_irrelevant(spec);
    add_missing_machines(spec.entry("controlPlane"));

    patches.items_mut().retain_mut(|patch| {
        let definitions = patch.entry("definitions").items_mut();
        definitions.retain(|definition| definition.get("selector").is_some_and(is_kubeadm));
        !definitions.is_empty()
    });
    if patches.has_children() {
        *spec.entry("patches") = patches;
    }
    let usage = Usage::of(&class);
    if let Some(variables) = &mut variables {
        variables.items_mut().retain(|variable| variable.string("name").is_some_and(|name| usage.reads(name)));
    }
    if let Some(variables) = variables.filter(Node::has_children) {
        *class.entry("spec").entry("variables") = variables;
    }
    class
}

/// A KubeadmControlPlane is refused without a template for its machines, which an overlay may add to the class.
fn add_missing_machines(control_plane: &mut Node) {
    if control_plane.get("machineInfrastructure").is_none() {
        let key = if control_plane.get("templateRef").is_some() { "templateRef" } else { "ref" };
        let reference = [("apiVersion", PROVIDER_API_VERSION), ("kind", "MachineTemplate"), ("name", "sample")];
        let reference = Node::map(reference.map(|(key, text)| (key, text.into())));
        *control_plane.entry("machineInfrastructure").entry(key) = reference;
    }
}

fn remove_irrelevant(node: &mut Node) {
    IRRELEVANT.iter().for_each(|key| _ = node.remove(key));
    node.children_mut().for_each(remove_irrelevant);
}

/// An object as the renderer gets it: filled in, and without a namespace or what a server has added.
fn prepared(object: &Node, settings: &Settings<'_>) -> Value {
    let written = object.to_value();
    let metadata = ["name", "labels", "annotations"].into_iter();
    let metadata = Value::from_iter(metadata.filter_map(|key| Some((key, written["metadata"].get(key)?.clone()))));
    let mut json = json!({
        "apiVersion": written["apiVersion"], "kind": written["kind"], "metadata": metadata, "spec": written["spec"],
    });
    let shape = Converter::of(object, settings).map_or(Shape::FREE_FORM, |converter| Shape::of(converter.from));
    stand_ins::fill(&mut json, shape);
    json
}
