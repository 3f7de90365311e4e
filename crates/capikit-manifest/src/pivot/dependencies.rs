//! Finds the other objects that an object depends on: its owners, its Cluster, its class, and whatever its spec refers
//! to.
//!
//! Objects are read as they are written, without conversion. That works for providers' kinds too, and a problem points
//! at the field that the user sees. With no schema to go by, a reference is recognized by its form, which is a `kind`
//! and a `name`, or by the name of its field.

use capikit_meta::{FieldPath, Segment};
use capikit_v1beta2::{
    Cluster, ClusterClass, ClusterResourceSet, ClusterResourceSetBinding, IPAddress, IPAddressClaim,
    KubeadmControlPlane, MachinePool, MachineSet, secrets::Purpose,
};
use serde_json::Value;

use super::{
    fields::{indexed_items, metadata_path, non_empty_str},
    id::{CONFIG_MAP, GroupKind, ObjectId, SECRET, group_kind, group_of},
    kinds::KindTraits,
    readiness,
};

/// The Secrets with a cluster's keys. Unlike its kubeconfig, no controller can make them again for a running cluster.
const KEY_SECRETS: [Purpose; 5] =
    [Purpose::ClusterCa, Purpose::EtcdCa, Purpose::ServiceAccount, Purpose::FrontProxyCa, Purpose::ApiServerEtcdClient];

/// The fields that refer to an object of the management cluster in any provider's kind. Other references in such a kind
/// may mean something in the cloud, so their targets need not be in the dump.
const CONTRACT_FIELDS: [&str; 5] =
    ["addressesFromPools", "configRef", "identityRef", "infrastructureRef", "infrastructureTemplate"];

/// The fields that are not searched for references, because they hold free-form data or names inside the workload
/// cluster.
const OPAQUE_FIELDS: [&str; 7] =
    ["extraArgs", "extraEnvs", "kubeletExtraArgs", "matchLabels", "metadata", "patches", "variables"];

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
        let before = finder.found.len();
        finder.add_references(&object["spec"], "spec", &mut vec!["spec".into()]);
        // These targets need not exist: a class may patch the names in a template, and an old MachineSet without
        // replicas outlives its templates.
        if id.kind.ends_with("Template") || id.is::<MachineSet>() && object["spec"]["replicas"] == 0 {
            finder.found.iter_mut().skip(before).for_each(|dependency| dependency.is_required = false);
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

    /// Adds the references in `value`, which is the value of the field `key` or an item of it. The recursion is bounded
    /// by the parser's limit on nesting.
    fn add_references(&mut self, value: &Value, key: &str, path: &mut Vec<Segment>) {
        if let Some((kind, name)) = parse_reference(self.id, key, value) {
            let is_required = match key {
                // A binding can outlive the ClusterResourceSet that it names, so a missing set is no error.
                "clusterResourceSetName" => false,
                // A MachinePool that a cloud manages has no bootstrap data, but must still name a Secret for it.
                "dataSecretName" if self.id.is::<MachinePool>() => false,
                _ => self.traits.is_known || CONTRACT_FIELDS.contains(&key),
            };
            let dependency = self.add(Relation::Reference, kind, name, path.iter().cloned().collect());
            dependency.set_namespace(&value["namespace"]);
            dependency.is_required = is_required;
        }
        // A binding lists the resources that were applied in the past. Those that still matter are named by the
        // ClusterResourceSets themselves.
        let skips = |field: &str| {
            OPAQUE_FIELDS.contains(&field) || self.id.is::<ClusterResourceSetBinding>() && field == "resources"
        };
        let fields = value.as_object().into_iter().flatten().filter(|(field, _)| !skips(field));
        let fields = fields.map(|(field, child)| (Segment::from(&**field), &**field, child));
        let children: Vec<_> =
            fields.chain(indexed_items(value).map(|(index, item)| (index.into(), key, item))).collect();
        for (segment, key, child) in children {
            path.push(segment);
            self.add_references(child, key, path);
            path.pop();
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

/// The kind and the name that `value` refers to, if it is a reference. `key` is its field, in the object `from`.
fn parse_reference<'a>(from: &'a ObjectId, key: &str, value: &'a Value) -> Option<(GroupKind<'a>, &'a str)> {
    let name = non_empty_str(&value["name"]);
    if let Some(kind) = non_empty_str(&value["kind"]) {
        let implied = match key {
            _ if [SECRET, CONFIG_MAP].contains(&("", kind)) => "",
            // A cloud's managed control plane logs in with an identity of that cloud's infrastructure provider.
            "identityRef" if from.group == group_kind::<KubeadmControlPlane>().0 => "infrastructure.cluster.x-k8s.io",
            _ => &from.group,
        };
        let group =
            non_empty_str(&value["apiGroup"]).or(non_empty_str(&value["apiVersion"]).map(group_of)).unwrap_or(implied);
        return Some(((group, kind), name?));
    }
    let kind = match key {
        "clusterResourceSetName" => group_kind::<ClusterResourceSet>(),
        "claimRef" if from.is::<IPAddress>() => group_kind::<IPAddressClaim>(),
        // The OpenStack provider has a type in place of a kind.
        "identityRef" if value["type"] == "ClusterIdentity" => (&*from.group, "OpenStackClusterIdentity"),
        "identityRef" => SECRET,
        _ if ["secret", "secretref", "secretname"].iter().any(|end| key.to_lowercase().ends_with(end)) => {
            // A bare string in a field called `secret` may be the secret itself, which must not be printed.
            return Some((
                SECRET,
                name.or(non_empty_str(value).filter(|_| key.ends_with("Name") || key.ends_with("Ref")))?,
            ));
        }
        _ => return None,
    };
    Some((kind, name.or(non_empty_str(value))?))
}
