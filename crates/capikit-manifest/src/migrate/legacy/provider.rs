//! Moves the provider configuration that a v1alpha1 object embeds into a document of its own, and leaves an
//! `infrastructureRef` to it. The user still has to rewrite that document as a kind that the provider has today.

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Entry, Node, placeholder};

use super::importer::Importer;
use crate::{manifest::Manifest, migrate::legacy_version::LegacyVersion, note::NoteKind};

impl Importer<'_> {
    /// Gives the spec at a path its `infrastructureRef`. v1alpha2 has that field already, and only gets a note.
    pub(super) fn link_infrastructure(&mut self, spec: &FieldPath, legacy_version: LegacyVersion) {
        if legacy_version == LegacyVersion::V1alpha2 {
            let path = spec.join("infrastructureRef");
            let kind = self.node.find(path.segments()).and_then(|reference| reference.string("kind"));
            let advice = |kind| {
                NoteKind::Todo
                    .at(&path, format_args!("{kind} is your provider's; move it to a version that it serves today"))
            };
            self.notes.extend(kind.map(advice));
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
                    let document = self.provider_document(value, &name, &path);
                    Some(reference(self.extra_documents.push_mut(document), &name))
                }
                (None, class) => self.class_reference(class, &path),
            };
            if let Some(reference) = reference {
                *self.node.find_or_create(spec.segments()).entry("infrastructureRef") =
                    Node { slot: provider.slot, ..reference };
            }
        }
    }

    /// A reference to the document that a MachineClass becomes. `None`, with a loss, if the class is not among the
    /// inputs.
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
            self.notes.push(NoteKind::Loss.at(path, reason));
        }
        Some(reference(configuration?, name))
    }

    /// Replaces a MachineClass by the provider configuration in it, because the class was only a name for that.
    pub(super) fn unwrap_machine_class(mut self) -> Option<Node> {
        let (key, value) =
            ["providerSpec", "providerConfig"].into_iter().find_map(|key| Some((key, self.node.remove(key)?)))?;
        let mut document = self.provider_document(value, self.object.name()?, &FieldPath::from_iter([key]));
        if let Some(metadata) = self.node.remove("metadata") {
            *document.entry("metadata") = metadata;
        }
        Some(Node { slot: self.node.slot, ..document })
    }

    /// The name for a split-off configuration. It is that of the object, with the object's kind added if a Cluster and
    /// a Machine could otherwise yield documents of the same kind and name.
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

    /// Turns the configuration that stood at `path` into an object with a name and a namespace.
    fn provider_document(&mut self, mut configuration: Node, name: &str, path: &FieldPath) -> Node {
        // In the earliest releases, the configuration was a string of YAML.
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
        let metadata = Entry { key: "metadata".into(), node: metadata };
        configuration.entries_mut().edit(|entries| entries.insert(after_header, metadata));

        let kind = configuration.string("kind").unwrap_or("document");
        let advice = format_args!(
            "this is now the {kind} {name}; rewrite that as a kind that your provider has today, and refer to it"
        );
        self.notes.push(NoteKind::Todo.at(path, advice));
        Node { slot: None, ..configuration }
    }
}

/// A reference to a configuration's document.
fn reference(configuration: &Node, name: &str) -> Node {
    let header = ["apiVersion", "kind"].into_iter().filter_map(|key| Some((key, configuration.string(key)?.into())));
    Node::map(header.chain([("name", name.into())]))
}
