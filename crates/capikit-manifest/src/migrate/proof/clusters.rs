//! Finds the Clusters of a class among the inputs, and of those that are alike in all that patches read, keeps one.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use capikit_v1beta2::Cluster;
use capikit_yaml::Node;
use k8s_openapi::Resource;
use serde_json::{Value, json};

use super::{
    samples::{VERSION, WORKER_LISTS},
    stand_ins,
    usage::Usage,
};
use crate::{
    fleet::kinds::class_name,
    manifest::{Manifest, Object},
    migrate::shape::Shape,
};

/// The Clusters with a topology, by the name of their class. Those of a class with the same name in another namespace
/// or environment are tried too: the class must work for any values that it admits.
pub(super) struct ClusterIndex<'a>(HashMap<&'a str, Vec<Object<'a>>>);

impl<'a> ClusterIndex<'a> {
    pub(super) fn of(files: &'a [Manifest]) -> Self {
        let mut by_class = HashMap::<_, Vec<_>>::new();
        for object in files.iter().flat_map(Manifest::objects) {
            if let Some(class) = class_name(object) {
                by_class.entry(class).or_default().push(object);
            }
        }
        Self(by_class)
    }

    /// The name of each Cluster that is unlike the earlier ones, and the Cluster as the renderer gets it.
    pub(super) fn of_class(&self, class: Object<'_>, usage: &Usage) -> impl Iterator<Item = (String, Value)> {
        let name = class.name().unwrap_or_default();
        let clusters: &HashMap<&str, _> = &self.0;
        let clusters = clusters.get(name).cloned().unwrap_or_default();
        let (name, hasher, mut seen) = (name.to_owned(), RandomState::new(), HashSet::new());
        clusters.into_iter().filter_map(move |cluster| {
            let deciding = essentials(cluster.node, &name, usage, &|key| usage.depends_on_builtin(key))?;
            seen.insert(hasher.hash_one(deciding)).then_some(())?;
            let mut json = essentials(cluster.node, &name, usage, &|_| true)?;
            stand_ins::fill(&mut json, Shape::FREE_FORM);
            Some((cluster.qualified_name(), json))
        })
    }
}

/// A Cluster of any version as one of v1beta2 with no more than patches can read. The fields that only become builtin
/// variables are kept if `is_wanted` says so of their key.
fn essentials(cluster: &Node, class: &str, usage: &Usage, is_wanted: &dyn Fn(&str) -> bool) -> Option<Value> {
    let copy = |from: &Node, keys: &[&str]| {
        let wanted = keys.iter().filter(|key| is_wanted(key));
        Value::from_iter(wanted.filter_map(|key| Some((*key, from.get(key)?.to_value()))))
    };
    let group = |written: &Node| {
        let mut group = copy(written, &["metadata", "version"]);
        if let Some(replicas) = copy(written, &["replicas"]).get("replicas") {
            // A placeholder may stand for the number.
            group["replicas"] = replicas.as_u64().unwrap_or(1).into();
        }
        if let Some(overrides) = written.get("variables").and_then(|own| variables(own.items_of("overrides"), usage)) {
            group["variables"]["overrides"] = overrides;
        }
        group
    };

    let spec = cluster.get("spec")?;
    let written = spec.get("topology")?;
    let version = written.string("version").map(stand_ins::filled).filter(|version| version.contains('.'));
    let version = version.filter(|_| is_wanted("version")).unwrap_or_else(|| VERSION.into());
    let mut topology = json!({"classRef": {"name": class}, "version": version});
    if let Some(variables) = variables(written.items_of("variables"), usage) {
        topology["variables"] = variables;
    }
    if let Some(control_plane) = written.get("controlPlane").map(group).filter(|group| *group != json!({})) {
        topology["controlPlane"] = control_plane;
    }
    for list in WORKER_LISTS {
        let workers = written.get("workers").map_or(&[][..], |workers| workers.items_of(list)).iter().map(|written| {
            let mut worker = group(written);
            worker["class"] = written.string("class").into();
            worker["name"] = written.string("name").filter(|_| is_wanted("topologyName") || is_wanted("name")).into();
            worker
        });
        if workers.len() > 0 {
            topology["workers"][list] = workers.collect();
        }
    }

    let metadata = copy(cluster.get("metadata")?, &["name", "namespace", "uid", "labels", "annotations"]);
    let mut json = json!({
        "apiVersion": Cluster::API_VERSION, "kind": Cluster::KIND, "metadata": metadata, "spec": {"topology": topology},
    });
    if let Some(network) = spec.get("clusterNetwork").filter(|_| is_wanted("network")) {
        json["spec"]["clusterNetwork"] = network.to_value();
    }
    Some(json)
}

/// The variables that patches read, if there are any.
fn variables(written: &[Node], usage: &Usage) -> Option<Value> {
    let read = written.iter().filter_map(|variable| {
        let name = variable.string("name").filter(|name| usage.reads(name))?;
        Some(json!({"name": name, "value": variable.get("value")?.to_value()}))
    });
    Some(Vec::from_iter(read)).filter(|read| !read.is_empty()).map(Value::from)
}
