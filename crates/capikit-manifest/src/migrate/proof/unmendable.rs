//! The things to do that no translation can spare, because the cause is outside of the class.

use std::collections::BTreeSet;

use capikit_meta::Kind;
use capikit_v1beta2::ClusterClass;
use capikit_yaml::Node;

use super::side::kubeadm_references;
use crate::{
    class_patches::{IP_FAMILY_IS_GONE, patches, readers},
    migrate::settings::Settings,
    note::{FieldNote, NoteKind},
};

/// The uses of builtin variables that are gone. They stay faults, so each run reports them.
pub(super) fn gone_builtins(class: &Node, settings: &Settings<'_>) -> Vec<FieldNote> {
    if settings.version != ClusterClass::DEFINITION.version() {
        return Vec::new();
    }
    let gone = readers(class).into_iter().filter(|(_, reader)| reader.reads_ip_family());
    gone.map(|(path, _)| NoteKind::Todo.at(&path, IP_FAMILY_IS_GONE)).collect()
}

/// The external patches that will be sent templates of another version. No file shows when an extension is ready for
/// those, so only the run that changes the version reports them.
pub(super) fn extensions(class: &Node, migrated: &Node, settings: &Settings<'_>) -> Vec<FieldNote> {
    /// The handlers that get templates, in v1beta1 and in v1beta2.
    const HANDLERS: [&str; 4] =
        ["generateExtension", "validateExtension", "generatePatchesExtension", "validateTopologyExtension"];
    let api_versions = |class| {
        let references = kubeadm_references(class).into_iter();
        BTreeSet::from_iter(references.map(|(_, reference)| reference.string("apiVersion")))
    };
    if api_versions(class) == api_versions(migrated) {
        return Vec::new();
    }
    let gets_templates = |external: &Node| HANDLERS.iter().any(|key| external.get(key).is_some());
    let message = format!(
        "this extension will now be sent kubeadm's templates as {}; make sure that it handles that version before you \
         apply the class",
        settings.version
    );
    let external = patches(class).filter(|(_, patch)| patch.get("external").is_some_and(gets_templates));
    external.map(|(path, _)| NoteKind::Todo.at(&path.join("external"), &message)).collect()
}
