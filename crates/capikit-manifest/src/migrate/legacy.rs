//! Imports objects of v1alpha1 and v1alpha2, for which there are no types. The tree is reshaped into v1alpha3, and
//! ordinary conversion does the rest. There is no way back.

mod importer;
mod kinds;
mod provider;
mod renames;
pub(super) mod required;

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use self::importer::Importer;
use super::{inputs::InputIndex, legacy_version::LegacyVersion};
use crate::{manifest::Object, note::FieldNote};

/// Reshapes a legacy object into v1alpha3; `None` for any other object. Provider configurations that the object embeds
/// become documents of their own, in `extra_documents`.
pub(super) fn import(
    object: Object<'_>,
    inputs: &InputIndex<'_>,
    extra_documents: &mut Vec<Node>,
    notes: &mut Vec<FieldNote>,
) -> Option<Node> {
    let legacy_version = LegacyVersion::of(object)?;
    let mut importer = Importer { object, inputs, node: object.node.clone(), extra_documents, notes };
    let machine = match object.kind()? {
        "MachineClass" => return importer.unwrap_machine_class(),
        "Cluster" => {
            importer.reshape_cluster(legacy_version);
            None
        }
        "Machine" => Some(FieldPath::default()),
        "MachineSet" | "MachineDeployment" => Some(FieldPath::from_iter(["spec", "template"])),
        _ => None,
    };
    renames::apply(&mut importer.node);
    machine.inspect(|machine| importer.reshape_machine(machine, legacy_version));
    importer.drop_with_loss(&FieldPath::default(), "status", "the controllers write a new status");

    let group = object.api_version()?.split('/').next()?.replace("cluster.k8s.io", "cluster.x-k8s.io");
    importer.node.set_string("apiVersion", &format!("{group}/v1alpha3"));
    Some(importer.node)
}
