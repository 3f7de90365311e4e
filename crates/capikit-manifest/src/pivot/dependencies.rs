//! Finds the other objects that an object depends on: its owners, its Cluster, its class, and whatever its spec refers
//! to.

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, ClusterClass, ClusterResourceSetBinding, KubeadmControlPlane, secrets::Purpose};
use serde_json::Value;

use super::{kinds::KindTraits, readiness};
use crate::{
    fields::{indexed_items, metadata_path, non_empty_str},
    object_id::{GroupKind, ObjectId, SECRET, group_kind, group_of},
    references::{self, Reference},
};

/// The Secrets with a cluster's keys. Unlike its kubeconfig, no controller can make them again for a running cluster.
const KEY_SECRETS: [Purpose; 5] =
    [Purpose::ClusterCa, Purpose::EtcdCa, Purpose::ServiceAccount, Purpose::FrontProxyCa, Purpose::ApiServerEtcdClient];

/// How an object is related to an object that it depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The target is named in an owner reference.
    Owner,
    /// The Cluster that the object belongs to without an owner reference.
    Cluster,
    /// The target is the ClusterClass of a Cluster.
    Class,
    /// Any other reference. It says nothing about order, because the target is mostly owned by the object that refers
    /// to it.
    Reference,
}

/// One object's dependency on another.
pub(super) struct Dependency {
    pub(super) relation: Relation,
    /// The other object. Its namespace is set even if its kind turns out to be cluster-scoped.
    pub(super) target: ObjectId,
    /// The uid that an owner reference has.
    pub(super) uid: Option<String>,
    /// The field that names the target.
    pub(super) field: FieldPath,
    /// Whether it is an error if the dump lacks the target. A target that is in the dump is needed either way.
    pub(super) is_required: bool,
}

/// The dependencies of an object, its owners first.
pub(super) fn find(id: &ObjectId, traits: KindTraits, object: &Value) -> Vec<Dependency> {
    let mut finder = Finder { id, traits, found: Vec::new() };
    for (index, reference) in indexed_items(&object["metadata"]["ownerReferences"]) {
        let Some((kind, name)) = parse_owner_reference(reference) else { continue };
        let dependency = finder.add(Relation::Owner, kind, name, metadata_path("ownerReferences").join(index));
        dependency.uid = non_empty_str(&reference["uid"]).map(Into::into);
    }
    finder.add_cluster(object);
    if id.is::<Cluster>() {
        finder.add_class(&object["spec"]["topology"]);
        finder.add_key_secrets(object);
    }
    if traits.can_move {
        for Reference { target, field, is_required } in references::find(id, traits.is_known, &object["spec"]) {
            finder.found.push(Dependency { relation: Relation::Reference, target, uid: None, field, is_required });
        }
    }
    finder.found
}

/// The kind and the name in an owner reference.
pub(super) fn parse_owner_reference(reference: &Value) -> Option<(GroupKind<'_>, &str)> {
    Some((
        (group_of(non_empty_str(&reference["apiVersion"])?), non_empty_str(&reference["kind"])?),
        non_empty_str(&reference["name"])?,
    ))
}

/// Collects the dependencies of one object.
struct Finder<'a> {
    id: &'a ObjectId,
    traits: KindTraits,
    found: Vec<Dependency>,
}

impl Finder<'_> {
    /// Adds a required dependency on an object in the same namespace, and returns it for adjustments.
    fn add(&mut self, relation: Relation, kind: GroupKind<'_>, name: &str, field: FieldPath) -> &mut Dependency {
        let target = ObjectId::new(kind, self.id.namespace.as_deref(), name);
        self.found.push_mut(Dependency { relation, target, uid: None, field, is_required: true })
    }

    /// Adds the Cluster that the object belongs to by `spec.clusterName` or by its own name.
    fn add_cluster(&mut self, object: &Value) {
        let (id, cluster) = (self.id, group_kind::<Cluster>());
        if let Some(name) = non_empty_str(&object["spec"]["clusterName"]).filter(|_| self.traits.is_known) {
            self.add(Relation::Cluster, cluster, name, FieldPath::from_iter(["spec", "clusterName"]));
        } else if id.is::<ClusterResourceSetBinding>() {
            // Before ClusterResourceSetBindings had `spec.clusterName`, each was named after its Cluster.
            self.add(Relation::Cluster, cluster, &id.name, metadata_path("name")).is_required = false;
        } else if id.group_kind() == SECRET
            && self.found.is_empty()
            && let Some((name, _)) = Purpose::split(&id.name)
        {
            self.add(Relation::Cluster, cluster, name, metadata_path("name")).is_required = false;
        }
    }

    /// Adds the ClusterClass that a Cluster's topology names, in the fields of any API version.
    fn add_class(&mut self, topology: &Value) {
        let reference = &topology["classRef"];
        let (field, name, namespace) = match non_empty_str(&reference["name"]) {
            Some(name) => ("classRef", Some(name), &reference["namespace"]),
            None => ("class", non_empty_str(&topology["class"]), &topology["classNamespace"]),
        };
        if let Some(name) = name {
            let field = FieldPath::from_iter(["spec", "topology", field]);
            self.add(Relation::Class, group_kind::<ClusterClass>(), name, field).set_namespace(namespace);
        }
    }

    /// Adds the Secrets with a Cluster's keys. Only the CA is required, and only once kubeadm has initialized the
    /// cluster.
    fn add_key_secrets(&mut self, cluster: &Value) {
        let runs_kubeadm = cluster["spec"]["controlPlaneRef"]["kind"] == group_kind::<KubeadmControlPlane>().1
            && readiness::has_control_plane(cluster);
        for purpose in KEY_SECRETS {
            let dependency =
                self.add(Relation::Reference, SECRET, &purpose.secret_name(&self.id.name), metadata_path("name"));
            dependency.is_required = runs_kubeadm && purpose == Purpose::ClusterCa;
        }
    }
}

impl Dependency {
    /// Sets the target's namespace, if the reference states one.
    fn set_namespace(&mut self, namespace: &Value) {
        if let Some(namespace) = non_empty_str(namespace) {
            self.target.namespace = Some(namespace.into());
        }
    }
}
