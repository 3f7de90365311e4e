//! Where the values come from that an operation reads.

use std::collections::BTreeSet;

use capikit_meta::{FieldPath, Segment};
use serde_json::Value;

use super::{Origin, Provenance};
use crate::{
    class::patch::{ClassPatch, GoTemplate, Operation, Source},
    json::{items, path, text},
    variables::{BUILTIN, reference::Reference},
};

/// The parts of `builtin.cluster` that a user can change, each with its field in the Cluster.
const CLUSTER_BUILTINS: [(&str, &str); 4] = [
    ("network", "spec.clusterNetwork"),
    ("topology.class", "spec.topology.classRef"),
    ("cluster.metadata.labels", "metadata.labels"),
    ("cluster.metadata.annotations", "metadata.annotations"),
];

impl Provenance {
    /// What an operation and the `enabledIf` of its patch read. Without an operation, what an extension is given.
    pub(super) fn variables_read_by(&self, patch: &ClassPatch, operation: Option<&Operation>) -> Vec<Origin> {
        let mut origins = match operation.map(|operation| &operation.source) {
            None => {
                let visible = self.blueprint.class.variables.external.get(&patch.name);
                return self.of_variables(|name| visible.is_some_and(|visible| visible.contains(name)));
            }
            Some(Source::Literal(_)) => Vec::new(),
            Some(Source::Template(template)) => self.read_by_template(template),
            Some(Source::Variable(text)) => match Reference::parse(text) {
                Ok(reference) if reference.name == BUILTIN => self.of_builtins(text),
                Ok(reference) => self.of_variable(reference.name, &reference.segments().collect()),
                Err(_) => Vec::new(),
            },
        };
        origins.extend(patch.enabled_if.iter().flat_map(|condition| self.read_by_template(condition)));
        origins
    }

    fn read_by_template(&self, template: &GoTemplate) -> Vec<Origin> {
        let fields = template.parsed.as_ref().ok().and_then(|parsed| parsed.top_level_fields());
        let reads = |name: &str| fields.as_ref().is_none_or(|fields| fields.contains(name));
        let mut origins = self.of_variables(reads);
        if reads(BUILTIN) {
            origins.extend(self.of_builtins(&template.text));
        }
        origins
    }

    /// The lists of the Cluster that give values to this object's variables. The first to have a variable wins.
    fn variable_lists(&self) -> impl Iterator<Item = (FieldPath, &[Value])> {
        let overrides = self.group().map(|group| group.path.join_all(["variables", "overrides"]));
        overrides.into_iter().chain([path("spec.topology.variables")]).map(|at| {
            let list = at.find(&self.blueprint.cluster.json).map(items).unwrap_or_default();
            (at, list)
        })
    }

    fn of_variables(&self, is_read: impl Fn(&str) -> bool) -> Vec<Origin> {
        let names = self.variable_lists().flat_map(|(_, list)| list).map(|variable| text(&variable["name"]));
        let names = BTreeSet::from_iter(names.filter(|name| is_read(name)));
        names.into_iter().flat_map(|name| self.of_variable(name, &FieldPath::default())).collect()
    }

    /// The value that the Cluster gives to a part of a variable, and the class's defaults if they have added to it.
    fn of_variable(&self, name: &str, part: &FieldPath) -> Vec<Origin> {
        let cluster = &self.blueprint.cluster;
        let found = self.variable_lists().find_map(|(at, list)| Some(at.join(position_of(name, list)?)));
        let Some(entry) = found else { return Vec::new() };
        let mut given = cluster.origin(entry.clone());
        given.path = given.path.join("value").join_all(part.segments());

        let written = given.path.find(cluster.written.json());
        let is_defaulted = written != entry.join("value").join_all(part.segments()).find(&cluster.json);
        let default = is_defaulted.then(|| self.default_of(name, part)).flatten();
        written.map(|_| given).into_iter().chain(default).collect()
    }

    /// The innermost `default` on the way to a part of a variable; or else the part's schema, which has some inside.
    fn default_of(&self, name: &str, part: &FieldPath) -> Option<Origin> {
        let class = &self.blueprint.class.input;
        let index = position_of(name, items(&class.json["spec"]["variables"]))?;
        let mut schemas = vec![path("spec.variables").join(index).join_all(["schema", "openAPIV3Schema"])];
        for step in part.segments() {
            let outer = schemas.last()?;
            let inner = match step {
                Segment::Key(key) => outer.join_all(["properties", key]),
                Segment::Index(_) => outer.join("items"),
            };
            schemas.push(inner);
        }
        let mut defaults = schemas.iter().rev().map(|schema| schema.join("default"));
        let exists = |at: &FieldPath| at.find(&class.json).is_some();
        let at = defaults.find(exists).or_else(|| schemas.iter().rev().find(|at| exists(at)).cloned())?;
        Some(class.origin(at))
    }

    /// The fields behind the builtin variables that a reference or the text of a Go template mentions.
    fn of_builtins(&self, text: &str) -> Vec<Origin> {
        let cluster = &self.blueprint.cluster;
        let mut origins = Vec::new();
        if text.contains(".version") {
            origins.push(self.version_origin(self.group().filter(|_| !text.contains("topology.version"))));
        }
        if let Some(group) = self.group() {
            let own = group.worker.map_or("controlPlane", |kind| kind.variable());
            for field in
                ["replicas", "metadata", "class"].into_iter().filter(|key| text.contains(&format!("{own}.{key}")))
            {
                origins.extend(self.in_both_blocks(group, &path(field)));
            }
        }
        let mentioned = CLUSTER_BUILTINS.iter().filter(|(words, _)| text.contains(&format!(".{words}")));
        origins.extend(mentioned.map(|(_, field)| cluster.origin(path(field))));
        origins
    }
}

fn position_of(name: &str, variables: &[Value]) -> Option<usize> {
    variables.iter().position(|variable| variable["name"] == name)
}
