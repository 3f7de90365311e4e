//! Labels and annotations, and how those of several places are laid over each other.

use capikit_meta::convert::CONVERSION_DATA;
use capikit_v1beta2::labels;
use serde_json::{Map, Value};

use crate::{
    blueprint::{Blueprint, Group},
    json::{text, without_empty},
};

pub(super) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The annotations that hold a copy of their object. Patches do not get to see them.
pub(crate) const BULKY_ANNOTATIONS: [&str; 2] = [LAST_APPLIED, CONVERSION_DATA];

#[derive(Clone, Default)]
pub(crate) struct Metadata {
    pub(crate) labels: Map<String, Value>,
    pub(crate) annotations: Map<String, Value>,
}

impl Metadata {
    /// Those of a `metadata` block. As in Kubernetes, a map with other values than strings and nulls reads as empty.
    pub(crate) fn of(block: &Value) -> Self {
        let strings = |key: &str| {
            let is_text = |value: &Value| value.is_string() || value.is_null();
            let map = block[key].as_object().filter(|map| map.values().all(is_text));
            map.into_iter().flatten().map(|(key, value)| (key.clone(), text(value).into())).collect()
        };
        Self { labels: strings("labels"), annotations: strings("annotations") }
    }

    /// The labels that every object of a topology has.
    pub(super) fn owned(blueprint: &Blueprint) -> Self {
        Self::default().with_label(labels::CLUSTER_NAME, blueprint.name()).with_label(labels::TOPOLOGY_OWNED, "")
    }

    /// What the class and then the topology give to a group.
    pub(super) fn of_group(blueprint: &Blueprint, group: &Group) -> Self {
        let [topology, class] = blueprint.blocks(group);
        Self::of(&class["metadata"]).with(Self::of(&topology["metadata"]))
    }

    /// Adds those of `other`, which win.
    pub(super) fn with(mut self, other: Self) -> Self {
        self.labels.extend(other.labels);
        self.annotations.extend(other.annotations);
        self
    }

    pub(super) fn with_label(mut self, key: &str, value: &str) -> Self {
        self.labels.insert(key.to_owned(), value.into());
        self
    }

    /// A block with the labels and annotations alone.
    pub(crate) fn into_block(self) -> Value {
        without_empty([("labels", self.labels.into()), ("annotations", self.annotations.into())])
    }

    /// The `metadata` of an object in the Cluster's namespace.
    pub(super) fn into_json(self, blueprint: &Blueprint, name: &str, owner: Option<Value>) -> Value {
        without_empty([
            ("name", name.into()),
            ("namespace", blueprint.namespace().into()),
            ("labels", self.labels.into()),
            ("annotations", self.annotations.into()),
            ("ownerReferences", Value::from_iter(owner)),
        ])
    }
}
