//! Writes the objects of a rendered Cluster as YAML or JSON.

use capikit_machinery::controls::{escaped, json_line};
use capikit_yaml::{Node, Syntax};
use serde_json::Value;

use crate::{fleet::RenderedCluster, format::Format};

impl RenderedCluster<'_> {
    /// The objects. The texts of several Clusters can follow each other as they are.
    ///
    /// YAML starts with a comment that names the Cluster, and says if it has errors or is incomplete.
    #[must_use]
    pub fn text(&self, format: Format) -> String {
        let objects = self.rendering.objects.iter().map(|object| &object.json);
        match format {
            Format::Json => objects.map(json_line).collect(),
            Format::Yaml => format!("---\n{}{}", self.comment(), Vec::from_iter(objects.map(document)).join("---\n")),
        }
    }

    /// The Cluster and where it is written, for the top of its objects or of its explanation.
    pub(super) fn heading(&self) -> String {
        escaped(&format!("Cluster {}, from {}", self.cluster.qualified_name(), self.cluster.place()))
    }

    fn comment(&self) -> String {
        let rendering = &self.rendering;
        let mut comment = format!("# {}\n", self.heading());
        if rendering.has_errors() {
            comment += if rendering.objects.is_empty() {
                "# ERROR: no objects are made for it.\n"
            } else {
                "# ERROR: not all of these objects can be created.\n"
            };
        }
        if !self.unfilled.is_empty() {
            comment += "# INCOMPLETE: placeholders are not filled in.\n";
        } else if rendering.is_incomplete {
            comment += "# INCOMPLETE: a patch cannot run offline, so the real objects may differ.\n";
        }
        comment
    }
}

/// An object as YAML, with what identifies it at the top.
fn document(object: &Value) -> String {
    let mut root = Node::from(object);
    move_to_front(&mut root, &["apiVersion", "kind", "metadata"]);
    if let Some(metadata) = root.get_mut("metadata") {
        move_to_front(metadata, &["name", "namespace", "labels", "annotations"]);
    }
    Syntax::Yaml.write(&root)
}

fn move_to_front(map: &mut Node, keys: &[&str]) {
    if map.is_map() {
        let rank = |key: &str| keys.iter().position(|first| *first == key).unwrap_or(keys.len());
        map.entries_mut().edit(|entries| entries.sort_by_key(|entry| rank(&entry.key)));
    }
}
