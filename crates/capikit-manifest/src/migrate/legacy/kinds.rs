//! Reshapes the specs of legacy Clusters and Machines into those of v1alpha3.

use capikit_meta::FieldPath;
use capikit_v1beta2::labels;
use capikit_yaml::Node;

use super::importer::Importer;
use crate::{migrate::legacy_version::LegacyVersion, note::NoteKind};

impl Importer<'_> {
    /// Reshapes a Cluster. Its first API endpoint moves from the status to the spec.
    pub(super) fn reshape_cluster(&mut self, legacy_version: LegacyVersion) {
        let spec = FieldPath::from_iter(["spec"]);
        self.link_infrastructure(&spec, legacy_version);
        let endpoint = self.node.get("status").and_then(|status| status.items_of("apiEndpoints").first()).cloned();
        if let Some(endpoint) = endpoint {
            *self.node.entry("spec").entry("controlPlaneEndpoint") = Node { slot: None, ..endpoint };
        }
    }

    /// Reshapes the Machine at a path: the whole object, or the template in a MachineSet or a MachineDeployment. The
    /// required `clusterName` comes from a label, or else from the only Cluster in the namespace.
    pub(super) fn reshape_machine(&mut self, machine: &FieldPath, legacy_version: LegacyVersion) {
        let spec = machine.join("spec");
        self.link_infrastructure(&spec, legacy_version);
        self.drop_with_loss(
            &spec,
            "metadata",
            "this was for the Node; label it through the Machine or the kubelet's flags",
        );
        self.drop_with_loss(
            &spec,
            "taints",
            "set these in the bootstrap configuration, under `nodeRegistration.taints`",
        );
        self.drop_with_loss(&spec, "configSource", "Kubernetes no longer has dynamic kubelet configuration");
        self.merge_versions(machine);

        let labelled = |path: FieldPath| {
            self.node.find(path.segments())?.get("metadata")?.get("labels")?.get(labels::CLUSTER_NAME).cloned()
        };
        let name = labelled(FieldPath::default()).or_else(|| labelled(machine.clone())).or_else(|| {
            let name = self.inputs.only_cluster(self.object.namespace())?;
            let guess = format_args!("no label names its Cluster, so {name} is taken, the only one in its namespace");
            self.notes.push(NoteKind::Warning.at(&FieldPath::from_iter(["spec", "clusterName"]), guess));
            Some(name.into())
        });
        for spec in [FieldPath::from_iter(["spec"]), spec] {
            if let Some(name) = name.as_ref() {
                self.node.find_or_create(spec.segments()).entry("clusterName").value = name.value.clone();
            }
        }
    }

    /// Replaces `spec.versions` by `spec.version`. A Machine that had a control plane version gets the control plane
    /// label.
    fn merge_versions(&mut self, machine: &FieldPath) {
        let (spec, path) = (machine.join("spec"), machine.join("spec").join("versions"));
        let [kubelet, control_plane] = ["kubelet", "controlPlane"].map(|key| self.take(&path, key));
        if self.node.find(path.segments()).is_some_and(Node::is_blank) {
            self.take(&spec, "versions");
        }
        if let Some(control_plane) = &control_plane {
            let metadata = self.node.find_or_create(machine.segments()).entry("metadata");
            metadata.entry("labels").set_string(labels::CONTROL_PLANE, "true");
            if kubelet.as_ref().is_some_and(|kubelet| kubelet != control_plane) {
                let reason = "a Machine has one version now, which is that of its kubelet";
                self.notes.push(NoteKind::Loss.at(&path.join("controlPlane"), reason));
            }
        }
        let Some(mut version) = kubelet.or(control_plane) else { return };
        if let Some(bare) = version.as_str().filter(|text| text.starts_with(|c: char| c.is_ascii_digit())) {
            version.value = Node::from(&*format!("v{bare}")).value;
        }
        *self.node.find_or_create(spec.segments()).entry("version") = version;
    }
}
