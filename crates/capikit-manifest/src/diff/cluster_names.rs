//! Tells which cluster an object belongs to, also where several have the same name.

use std::collections::HashMap;

use capikit_v1beta2::Cluster;

use crate::{
    files::Input,
    manifest::Object,
    nearest::Located,
    object_id::{ObjectId, group_kind},
    references,
    validate::related::RelatedObjects,
};

#[derive(Clone)]
pub(super) struct ClusterName {
    /// See [`qualified`].
    pub(super) name: String,
    /// The file of the Cluster, if another has that name too.
    pub(super) file: Option<Input>,
}

pub(super) struct ClusterNames<'r, 'a> {
    related: &'r RelatedObjects<'a>,
    /// How many Clusters of the inputs have each name. Several environments may use the same.
    uses: HashMap<String, usize>,
    /// The Cluster that refers to a control plane or an infrastructure cluster, by the address of that.
    referrers: HashMap<usize, Object<'a>>,
}

impl<'r, 'a> ClusterNames<'r, 'a> {
    pub(super) fn new(related: &'r RelatedObjects<'a>) -> Self {
        let (mut uses, mut referrers) = (HashMap::new(), HashMap::new());
        for cluster in related.inputs.objects().iter().filter(|located| located.object.is_cluster()) {
            let Some((id, spec)) = cluster.object.id().zip(cluster.object.node.get("spec")) else { continue };
            *uses.entry(qualified(cluster.object.namespace(), &id.name)).or_default() += 1;
            if !cluster.object.has_topology() {
                let references = references::find(&id, true, &spec.to_value());
                let targets = references.iter().filter_map(|one| related.find(one.target.key(), &cluster.location));
                referrers.extend(targets.map(|target| (target.chosen().object.address(), cluster.object)));
            }
        }
        Self { related, uses, referrers }
    }

    /// The cluster of an object.
    pub(super) fn of(&self, located: &Located<'a>) -> Option<ClusterName> {
        let object = located.object;
        if object.is_cluster() {
            return self.name_of(object);
        }
        let Some(name) = object.cluster_name() else {
            return self.name_of(*self.referrers.get(&object.address())?);
        };
        let id = ObjectId::new(group_kind::<Cluster>(), object.namespace(), name);
        let cluster = self.related.find(id.key(), &located.location);
        let found = cluster.and_then(|cluster| self.name_of(cluster.chosen().object));
        found.or(Some(ClusterName { name: qualified(object.namespace(), name), file: None }))
    }

    fn name_of(&self, cluster: Object<'_>) -> Option<ClusterName> {
        let name = qualified(cluster.namespace(), cluster.name()?);
        let is_shared = self.uses.get(&name).is_some_and(|&uses| uses > 1);
        Some(ClusterName { name, file: is_shared.then(|| Input::of(cluster.manifest)) })
    }
}

/// `namespace/name`, or the name alone.
pub(super) fn qualified(namespace: Option<&str>, name: &str) -> String {
    namespace
        .filter(|namespace| !namespace.is_empty())
        .map_or_else(|| name.to_owned(), |space| format!("{space}/{name}"))
}
