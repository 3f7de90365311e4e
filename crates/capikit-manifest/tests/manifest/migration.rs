//! Migrating files: their text, their placeholders, their classes and the oldest formats.

mod classes;
mod generated;
mod kustomize;
mod legacy;
mod placeholders;
mod proof;
mod reshaped;
mod text;

use capikit_manifest::{Conversion, Manifest, Migration, NoteKind};
use capikit_scheme::Scheme;
use serde_json::Value;

const CONTROL_PLANE: &str = "apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\n";

fn migrate_to(version: &str, text: &str) -> Conversion {
    let file = Manifest::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    Migration::new(&Scheme::cluster_api(), version).run(&[file]).remove(0)
}

fn migrate(text: &str) -> Conversion {
    migrate_to("v1beta2", text)
}

fn text_of(conversion: &Conversion) -> &str {
    conversion.text.as_deref().unwrap_or_else(|| panic!("{:#?}", conversion.notes))
}

fn values(text: &str) -> Vec<Value> {
    let file = Manifest::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    file.objects().map(|object| object.to_value()).collect()
}

/// Asserts the kind, the line and some words of each note.
#[track_caller]
fn assert_notes(conversion: &Conversion, expected: &[(NoteKind, usize, &str)]) {
    let matches = conversion.notes.iter().zip(expected).all(|(note, (kind, line, words))| {
        (note.kind, note.position.line) == (*kind, *line) && note.message.contains(words)
    });
    assert!(
        matches && conversion.notes.len() == expected.len(),
        "{:#?}",
        Vec::from_iter(conversion.notes.iter().map(ToString::to_string))
    );
}

/// What a patch's template prints for these variables.
pub(crate) fn render_template(text: &str, variables: &Value) -> String {
    use capikit_go::template::{Data, Functions, MissingKey, Template};

    let output =
        Template::parse(text, Functions::Sprig).unwrap().render(&Data::from_json(variables), MissingKey::Default);
    String::from_utf8(output.unwrap_or_else(|error| panic!("{error} in {text}"))).unwrap()
}
