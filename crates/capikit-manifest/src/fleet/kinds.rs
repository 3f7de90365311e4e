//! Tells which CRDs the Clusters of a run need for rendering, so that no others are parsed.

use std::collections::{BTreeSet, HashSet};

use capikit_v1beta2::ClusterClass;
use serde_json::{Value, json};

use crate::{
    crds::GroupKind,
    manifest::Object,
    object_id::{CRD, group_kind},
    references,
    validate::related::RelatedObjects,
};

/// The kinds of the templates of each class that a Cluster names, and the kinds that are made from those.
pub(crate) fn of_classes(objects: &RelatedObjects<'_>) -> BTreeSet<GroupKind> {
    let named: HashSet<_> = objects.all().filter_map(class_name).collect();
    let is_named_class = |object: &Object<'_>| {
        object.name().is_some_and(|name| named.contains(name))
            && object.group_kind() == Some(group_kind::<ClusterClass>())
    };
    let mut kinds = BTreeSet::new();
    for class in objects.all().filter(is_named_class) {
        let Some((id, spec)) = class.id().zip(class.node.get("spec")) else { continue };
        let spec = references::searched_part(spec);
        for template in references::find(&id, true, &spec).into_iter().map(|reference| reference.target) {
            kinds.extend(template.kind.strip_suffix("Template").map(|made| (template.group.clone(), made.into())));
            kinds.insert((template.group, template.kind));
        }
    }
    kinds
}

/// The class of a Cluster at any version.
pub(crate) fn class_name(cluster: Object<'_>) -> Option<&str> {
    let topology = cluster.node.get("spec").filter(|_| cluster.is_cluster())?.get("topology")?;
    topology.get("classRef").map_or(topology.string("class"), |reference| reference.string("name"))
}

/// The CRDs of these kinds among the objects, with a schema that takes anything in place of none. Such a CRD checks
/// nothing, but its labels still give the kind's contract.
pub(crate) fn crds_without_schema(objects: &RelatedObjects<'_>, kinds: &BTreeSet<GroupKind>) -> Vec<Value> {
    let crds = objects.all().filter(|object| !kinds.is_empty() && object.group_kind() == Some(CRD));
    let is_wanted = |crd: &Object<'_>| crd.defined_kind().is_some_and(|kind| kinds.contains(&kind));
    let mut crds = Vec::from_iter(crds.filter(is_wanted).map(|crd| crd.to_value()));
    let versions = crds.iter_mut().filter_map(|crd| crd.pointer_mut("/spec/versions")?.as_array_mut()).flatten();
    for version in versions.filter_map(Value::as_object_mut) {
        let anything = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        version.insert("schema".into(), anything);
        version.entry("served").or_insert(true.into());
    }
    crds
}
