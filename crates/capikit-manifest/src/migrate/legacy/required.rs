//! Tells the user which required fields an imported object still lacks.

use capikit_meta::FieldPath;
use capikit_scheme::Scheme;
use capikit_yaml::Node;

use crate::{
    migrate::shape::Shape,
    note::{FieldNote, NoteKind},
};

/// A note for each field that a converted object must have, and that its legacy form had nothing to fill with.
pub(in crate::migrate) fn missing_fields(object: &Node, scheme: &Scheme) -> Vec<FieldNote> {
    let header = object.string("apiVersion").zip(object.string("kind"));
    let version = header.and_then(|(api_version, kind)| scheme.kind(api_version, kind)?.written_in(api_version).ok());
    let mut notes = Vec::new();
    object.walk_paths(&FieldPath::default(), &mut |path, node| {
        let shape = version.and_then(|version| Shape::of(version).at(path)).filter(|_| node.is_map());
        let missing =
            shape.into_iter().flat_map(Shape::required).filter(|key| node.get(key).is_none_or(Node::is_blank));
        notes.extend(missing.map(|key| {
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
    notes
}
