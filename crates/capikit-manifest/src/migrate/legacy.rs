//! The oldest formats, one way. An object is reshaped into v1alpha3, and ordinary conversion does the rest.

use capikit_meta::{FieldPath, Segment};
use capikit_scheme::Scheme;
use capikit_v1beta2::labels;

use super::{inputs::Inputs, shape::Shape};
use crate::{Manifest, NoteKind, Object, note::Remark, placeholder, tree::Node};

/// The beginnings of label keys, annotation keys, finalizers and API versions that were renamed.
const RENAMED: [(&str, &str); 8] = [
    ("cluster.k8s.io/v1alpha1", "cluster.x-k8s.io/v1alpha2"),
    ("cluster.k8s.io/cluster-name", labels::CLUSTER_NAME),
    ("cluster.k8s.io/delete-machine", "cluster.x-k8s.io/delete-machine"),
    ("cluster.k8s.io/machine", "cluster.x-k8s.io/machine"),
    ("cluster.cluster.k8s.io", "cluster.cluster.x-k8s.io"),
    ("machine.cluster.k8s.io", "machine.cluster.x-k8s.io"),
    ("machine.cluster.x-k8s.io.io/", "machine.cluster.x-k8s.io/"),
    ("machinedeployment.clusters.k8s.io/", "machinedeployment.clusters.x-k8s.io/"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Release {
    V1alpha1,
    V1alpha2,
}

impl Release {
    pub(super) fn of(object: Object<'_>) -> Option<Self> {
        let is_core = matches!(object.kind()?, "Cluster" | "Machine" | "MachineSet" | "MachineDeployment");
        match (object.api_version()?, object.kind()?) {
            ("cluster.k8s.io/v1alpha1", kind) if is_core || kind == "MachineClass" => Some(Self::V1alpha1),
            ("cluster.x-k8s.io/v1alpha2", _) if is_core => Some(Self::V1alpha2),
            ("bootstrap.cluster.x-k8s.io/v1alpha2", "KubeadmConfig" | "KubeadmConfigTemplate") => Some(Self::V1alpha2),
            _ => None,
        }
    }
}

/// The object at v1alpha3, if it is older. Provider configurations that it embeds are added to `parts`.
pub(super) fn import(
    object: Object<'_>,
    inputs: &Inputs<'_>,
    parts: &mut Vec<Node>,
    remarks: &mut Vec<Remark>,
) -> Option<Node> {
    let release = Release::of(object)?;
    let mut import = Import { object, inputs, node: object.node.clone(), parts, remarks };
    let machine = match object.kind()? {
        "MachineClass" => return import.machine_class(),
        "Cluster" => {
            import.cluster(release);
            None
        }
        "Machine" => Some(FieldPath::default()),
        "MachineSet" | "MachineDeployment" => Some(FieldPath::from_iter(["spec", "template"])),
        _ => None,
    };
    rename(&mut import.node);
    machine.inspect(|machine| import.machine(machine, release));
    import.lose(&FieldPath::default(), "status", "the controllers write a new status");

    let group = object.api_version()?.split('/').next()?.replace("cluster.k8s.io", "cluster.x-k8s.io");
    import.node.set_string("apiVersion", &format!("{group}/v1alpha3"));
    Some(import.node)
}

/// The fields that an imported object must have, and had nothing to make them from.
pub(super) fn still_missing(object: &Node, scheme: &Scheme) -> Vec<Remark> {
    let header = object.string("apiVersion").zip(object.string("kind"));
    let version = header.and_then(|(api_version, kind)| scheme.kind(api_version, kind)?.written_in(api_version).ok());
    let mut remarks = Vec::new();
    object.walk_paths(&FieldPath::default(), &mut |path, node| {
        let shape = version.and_then(|version| Shape::of(version).at(path)).filter(|_| node.is_map());
        let missing =
            shape.into_iter().flat_map(Shape::required).filter(|key| node.get(key).is_none_or(Node::is_blank));
        remarks.extend(missing.map(|key| {
            let advice = match key {
                "bootstrap" => "refer to a bootstrap configuration, such as a KubeadmConfig or its template",
                "clusterName" => "name the Cluster that this belongs to",
                "infrastructureRef" => "refer to an object of your infrastructure provider",
                _ => "fill it in",
            };
            NoteKind::Todo.at(&path.join(key), format_args!("is required now; {advice}"))
        }));
        !node.is_blank()
    });
    remarks
}

fn rename(object: &mut Node) {
    let renamed = |text: &str| RENAMED.iter().find_map(|(old, new)| Some(format!("{new}{}", text.strip_prefix(old)?)));
    if let Some(new) = object.as_str().and_then(renamed) {
        object.value = Node::from(&*new).value;
    }
    if object.is_map() {
        for entry in object.entries_mut() {
            entry.key = renamed(&entry.key).map_or_else(|| entry.key.clone(), Into::into);
        }
    }
    object.children_mut().for_each(rename);
}

struct Import<'a> {
    object: Object<'a>,
    inputs: &'a Inputs<'a>,
    node: Node,
    parts: &'a mut Vec<Node>,
    remarks: &'a mut Vec<Remark>,
}

impl Import<'_> {
    fn take(&mut self, parent: &FieldPath, key: &str) -> Option<Node> {
        self.node.find_mut(parent.segments())?.remove(key).filter(|value| !value.is_blank())
    }

    fn lose(&mut self, parent: &FieldPath, key: &str, reason: &str) {
        if self.take(parent, key).is_some() {
            self.remarks.push(NoteKind::Loss.at(&parent.join(key), reason));
        }
    }

    fn cluster(&mut self, release: Release) {
        let spec = FieldPath::from_iter(["spec"]);
        self.infrastructure(&spec, release);
        let endpoint = self.node.get("status").and_then(|status| status.items_of("apiEndpoints").first()).cloned();
        endpoint
            .map(|endpoint| *self.node.entry("spec").entry("controlPlaneEndpoint") = Node { slot: None, ..endpoint });
    }

    /// For a Machine, or a template of one.
    fn machine(&mut self, machine: &FieldPath, release: Release) {
        let spec = machine.join("spec");
        self.infrastructure(&spec, release);
        self.lose(&spec, "metadata", "this was for the Node; label it through the Machine or the kubelet's flags");
        self.lose(&spec, "taints", "set these in the bootstrap configuration, under `nodeRegistration.taints`");
        self.lose(&spec, "configSource", "Kubernetes no longer has dynamic kubelet configuration");
        self.versions(machine);

        let labelled = |path: FieldPath| {
            self.node.find(path.segments())?.get("metadata")?.get("labels")?.get(labels::CLUSTER_NAME).cloned()
        };
        let name = labelled(FieldPath::default()).or_else(|| labelled(machine.clone())).or_else(|| {
            let name = self.inputs.only_cluster(self.object.namespace())?;
            let guess = format_args!("no label names its Cluster, so {name} is taken, the only one in its namespace");
            self.remarks.push(NoteKind::Warning.at(&FieldPath::from_iter(["spec", "clusterName"]), guess));
            Some(name.into())
        });
        for spec in [FieldPath::from_iter(["spec"]), spec] {
            name.as_ref().map(|name| self.node.open(spec.segments()).entry("clusterName").value = name.value.clone());
        }
    }

    fn versions(&mut self, machine: &FieldPath) {
        let (spec, path) = (machine.join("spec"), machine.join("spec").join("versions"));
        let [kubelet, control_plane] = ["kubelet", "controlPlane"].map(|key| self.take(&path, key));
        if self.node.find(path.segments()).is_some_and(Node::is_blank) {
            self.take(&spec, "versions");
        }
        if let Some(control_plane) = &control_plane {
            let metadata = self.node.open(machine.segments()).entry("metadata");
            metadata.entry("labels").set_string(labels::CONTROL_PLANE, "true");
            if kubelet.as_ref().is_some_and(|kubelet| kubelet != control_plane) {
                let reason = "a Machine has one version now, which is that of its kubelet";
                self.remarks.push(NoteKind::Loss.at(&path.join("controlPlane"), reason));
            }
        }
        let Some(mut version) = kubelet.or(control_plane) else { return };
        if let Some(bare) = version.as_str().filter(|text| text.starts_with(|c: char| c.is_ascii_digit())) {
            version.value = Node::from(&*format!("v{bare}")).value;
        }
        *self.node.open(spec.segments()).entry("version") = version;
    }

    fn infrastructure(&mut self, spec: &FieldPath, release: Release) {
        if release == Release::V1alpha2 {
            let path = spec.join("infrastructureRef");
            let kind = self.node.find(path.segments()).and_then(|reference| reference.string("kind"));
            let advice = |kind| {
                NoteKind::Todo
                    .at(&path, format_args!("{kind} is your provider's; move it to a version that it serves today"))
            };
            self.remarks.extend(kind.map(advice));
            return;
        }
        for key in ["providerSpec", "providerConfig"] {
            let (path, Some(mut provider)) = (spec.join(key), self.take(spec, key)) else { continue };
            let value =
                provider.remove("value").or_else(|| provider.get("valueFrom").is_none().then(|| provider.clone()));
            let class = provider.find(&["valueFrom", "machineClass"].map(Segment::from));
            let reference = match (value, class) {
                (Some(value), _) => {
                    let name = self.name_for(&value);
                    let document = self.document(value, &name, &path);
                    Some(reference(self.parts.push_mut(document), &name))
                }
                (None, class) => self.class_reference(class, &path),
            };
            reference.map(|reference| {
                *self.node.open(spec.segments()).entry("infrastructureRef") = Node { slot: provider.slot, ..reference }
            });
        }
    }

    fn class_reference(&mut self, class: Option<&Node>, path: &FieldPath) -> Option<Node> {
        let name = class.and_then(|class| class.string("name")).unwrap_or_default();
        let namespace = class.and_then(|class| class.string("namespace")).or(self.object.namespace());
        let found = self
            .inputs
            .find("MachineClass", name, namespace, self.object)
            .filter(|_| namespace == self.object.namespace());
        let configuration = found.and_then(|class| class.node.get("providerSpec").or(class.node.get("providerConfig")));
        if configuration.is_none() {
            let reason = format_args!("the MachineClass {name} is not among the inputs in this namespace");
            self.remarks.push(NoteKind::Loss.at(path, reason));
        }
        Some(reference(configuration?, name))
    }

    /// A MachineClass was only a name for a provider's configuration.
    fn machine_class(mut self) -> Option<Node> {
        let (key, value) =
            ["providerSpec", "providerConfig"].into_iter().find_map(|key| Some((key, self.node.remove(key)?)))?;
        let mut document = self.document(value, self.object.name()?, &FieldPath::from_iter([key]));
        self.node.remove("metadata").map(|metadata| *document.entry("metadata") = metadata);
        Some(Node { slot: self.node.slot, ..document })
    }

    /// The owner's name, with what it takes to tell the document from others of its kind.
    fn name_for(&self, configuration: &Node) -> String {
        let metadata = self.object.node.get("metadata");
        let prefix = metadata.and_then(|metadata| metadata.string("generateName")).unwrap_or("provider-");
        let kind = configuration.string("kind").unwrap_or_default();
        match self.object.name() {
            Some(name) if kind.contains("Cluster") || kind.contains("Machine") => name.to_owned(),
            Some(name) => format!("{name}-{}", self.object.kind().unwrap_or_default().to_lowercase()),
            None => format!("{prefix}{}", self.object.position_of(None).line),
        }
    }

    fn document(&mut self, mut configuration: Node, name: &str, path: &FieldPath) -> Node {
        // At first the configuration was a string of YAML.
        if !configuration.is_map() {
            let parsed = configuration
                .as_str()
                .filter(|text| !placeholder::is_in(text))
                .map(|text| Manifest::parse(text.as_bytes()));
            let inner = parsed.and_then(|parsed| Some(Node::from(&parsed.ok()?.objects().next()?.to_value())));
            configuration = inner.filter(Node::is_map).unwrap_or_else(|| Node::map([("value", configuration)]));
        }
        let after_header =
            configuration.entries().iter().take_while(|entry| ["apiVersion", "kind"].contains(&&*entry.key)).count();
        let mut metadata = configuration.remove("metadata").unwrap_or_default();
        metadata.set_string("name", name);
        self.object.namespace().inspect(|namespace| metadata.set_string("namespace", namespace));
        configuration.entries_mut().insert(after_header, crate::tree::Entry { key: "metadata".into(), node: metadata });

        let kind = configuration.string("kind").unwrap_or("document");
        let advice = format_args!(
            "this is now the {kind} {name}; rewrite that as a kind that your provider has today, and refer to it"
        );
        self.remarks.push(NoteKind::Todo.at(path, advice));
        Node { slot: None, ..configuration }
    }
}

fn reference(configuration: &Node, name: &str) -> Node {
    let header = ["apiVersion", "kind"].into_iter().filter_map(|key| Some((key, configuration.string(key)?.into())));
    Node::map(header.chain([("name", name.into())]))
}
