//! The oldest formats, one way. An object is reshaped into v1alpha3, and ordinary conversion does the rest.

mod provider;

use capikit_meta::FieldPath;
use capikit_scheme::Scheme;
use capikit_v1beta2::labels;

use super::{inputs::Inputs, shape::Shape};
use crate::{NoteKind, Object, note::Remark, tree::Node};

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
        object.entries_mut().edit(|entries| {
            for entry in entries {
                entry.key = renamed(&entry.key).map_or_else(|| entry.key.clone(), Into::into);
            }
        });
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
        if let Some(endpoint) = endpoint {
            *self.node.entry("spec").entry("controlPlaneEndpoint") = Node { slot: None, ..endpoint };
        }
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
            if let Some(name) = name.as_ref() {
                self.node.open(spec.segments()).entry("clusterName").value = name.value.clone();
            }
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
}
