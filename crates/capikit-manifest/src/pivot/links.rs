//! The other objects that an object names.
//!
//! Objects are read as they are written, without conversion: that serves providers' kinds too, and a problem points
//! at the field that the user sees.

use capikit_meta::{FieldPath, Segment};
use capikit_v1beta2::{
    Cluster, ClusterClass, ClusterResourceSet, ClusterResourceSetBinding, IPAddress, IPAddressClaim,
    KubeadmControlPlane, MachinePool, MachineSet, secrets::Purpose,
};
use serde_json::Value;

use super::{
    ObjectId,
    entry::{items, metadata, text},
    id::{CONFIG_MAP, GroupKind, SECRET, group_kind, group_of},
    kinds::Traits,
    readiness,
};

/// The Secrets that no controller can make again for a running cluster, unlike its kubeconfig.
const KEYS: [Purpose; 5] =
    [Purpose::ClusterCa, Purpose::EtcdCa, Purpose::ServiceAccount, Purpose::FrontProxyCa, Purpose::ApiServerEtcdClient];

/// The fields that mean an object of the management cluster, whichever provider's kind has them.
const CONTRACT_FIELDS: [&str; 5] =
    ["addressesFromPools", "configRef", "identityRef", "infrastructureRef", "infrastructureTemplate"];

/// The fields that hold free-form keys and values, or names inside the workload cluster.
const OPAQUE_FIELDS: [&str; 7] =
    ["extraArgs", "extraEnvs", "kubeletExtraArgs", "matchLabels", "metadata", "patches", "variables"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Owner,
    /// The Cluster that the object belongs to without an owner reference.
    Cluster,
    Class,
    /// Any other. It says nothing about order, because what is referred to is mostly owned by what refers to it.
    Reference,
}

pub(super) struct Link {
    pub(super) role: Role,
    /// With the namespace that it has unless it turns out to be cluster-scoped.
    pub(super) target: ObjectId,
    pub(super) uid: Option<String>,
    pub(super) field: FieldPath,
    /// Whether the target has to exist. One that does exist is needed either way.
    pub(super) is_required: bool,
}

/// The links of an object, its owners first.
pub(super) fn of(id: &ObjectId, traits: Traits, object: &Value) -> Vec<Link> {
    let mut links = Links { id, traits, found: Vec::new() };
    for (index, reference) in items(&object["metadata"]["ownerReferences"]) {
        let Some((kind, name)) = owner(reference) else { continue };
        let link = links.add(Role::Owner, kind, name, metadata("ownerReferences").join(index));
        link.uid = text(&reference["uid"]).map(Into::into);
    }
    links.membership(object);
    if id.is::<Cluster>() {
        links.class(&object["spec"]["topology"]);
        links.keys(object);
    }
    if traits.can_move {
        let before = links.found.len();
        links.walk(&object["spec"], "spec", &mut vec!["spec".into()]);
        // A class patches the names in a template, and an old, empty MachineSet outlives its templates.
        if id.kind.ends_with("Template") || id.is::<MachineSet>() && object["spec"]["replicas"] == 0 {
            links.found.iter_mut().skip(before).for_each(|link| link.is_required = false);
        }
    }
    links.found
}

/// The kind and the name in an owner reference.
pub(super) fn owner(reference: &Value) -> Option<(GroupKind<'_>, &str)> {
    Some(((group_of(text(&reference["apiVersion"])?), text(&reference["kind"])?), text(&reference["name"])?))
}

struct Links<'a> {
    id: &'a ObjectId,
    traits: Traits,
    found: Vec<Link>,
}

impl Links<'_> {
    fn add(&mut self, role: Role, kind: GroupKind<'_>, name: &str, field: FieldPath) -> &mut Link {
        let target = ObjectId::new(kind, self.id.namespace.as_deref(), name);
        self.found.push_mut(Link { role, target, uid: None, field, is_required: true })
    }

    fn membership(&mut self, object: &Value) {
        let (id, cluster) = (self.id, group_kind::<Cluster>());
        if let Some(name) = text(&object["spec"]["clusterName"]).filter(|_| self.traits.is_known) {
            self.add(Role::Cluster, cluster, name, FieldPath::from_iter(["spec", "clusterName"]));
        } else if id.is::<ClusterResourceSetBinding>() {
            // Before it had that field, a binding went by its Cluster's name.
            self.add(Role::Cluster, cluster, &id.name, metadata("name")).is_required = false;
        } else if id.group_kind() == SECRET
            && self.found.is_empty()
            && let Some((name, _)) = Purpose::split(&id.name)
        {
            self.add(Role::Cluster, cluster, name, metadata("name")).is_required = false;
        }
    }

    fn class(&mut self, topology: &Value) {
        let reference = &topology["classRef"];
        let (field, name, namespace) = match text(&reference["name"]) {
            Some(name) => ("classRef", Some(name), &reference["namespace"]),
            None => ("class", text(&topology["class"]), &topology["classNamespace"]),
        };
        if let Some(name) = name {
            let field = FieldPath::from_iter(["spec", "topology", field]);
            self.add(Role::Class, group_kind::<ClusterClass>(), name, field).redirect(namespace);
        }
    }

    fn keys(&mut self, cluster: &Value) {
        let runs_kubeadm = cluster["spec"]["controlPlaneRef"]["kind"] == group_kind::<KubeadmControlPlane>().1
            && readiness::has_control_plane(cluster);
        for purpose in KEYS {
            let link = self.add(Role::Reference, SECRET, &purpose.secret_name(&self.id.name), metadata("name"));
            link.is_required = runs_kubeadm && purpose == Purpose::ClusterCa;
        }
    }

    /// Finds the references in `value`, which is or is an item of the field `key`. The reader bounds the depth.
    fn walk(&mut self, value: &Value, key: &str, path: &mut Vec<Segment>) {
        if let Some((kind, name)) = target(self.id, key, value) {
            let is_required = match key {
                // A binding is a record of the past.
                "clusterResourceSetName" => false,
                // A pool that a cloud manages has no bootstrap data, and must name some all the same.
                "dataSecretName" if self.id.is::<MachinePool>() => false,
                _ => self.traits.is_known || CONTRACT_FIELDS.contains(&key),
            };
            let link = self.add(Role::Reference, kind, name, path.iter().cloned().collect());
            link.redirect(&value["namespace"]);
            link.is_required = is_required;
        }
        // The resources in a binding are a record too, and their sets name those that still count.
        let skips = |field: &str| {
            OPAQUE_FIELDS.contains(&field) || self.id.is::<ClusterResourceSetBinding>() && field == "resources"
        };
        let fields = value.as_object().into_iter().flatten().filter(|(field, _)| !skips(field));
        let fields = fields.map(|(field, child)| (Segment::from(&**field), &**field, child));
        let children: Vec<_> = fields.chain(items(value).map(|(index, item)| (index.into(), key, item))).collect();
        for (segment, key, child) in children {
            path.push(segment);
            self.walk(child, key, path);
            path.pop();
        }
    }
}

impl Link {
    fn redirect(&mut self, namespace: &Value) {
        if let Some(namespace) = text(namespace) {
            self.target.namespace = Some(namespace.into());
        }
    }
}

/// The kind and the name that the value of the field `key` refers to, if it is a reference.
fn target<'a>(from: &'a ObjectId, key: &str, value: &'a Value) -> Option<(GroupKind<'a>, &'a str)> {
    let name = text(&value["name"]);
    if let Some(kind) = text(&value["kind"]) {
        let implied = match key {
            _ if [SECRET, CONFIG_MAP].contains(&("", kind)) => "",
            // A cloud's managed control plane logs in with an identity of that cloud's infrastructure provider.
            "identityRef" if from.group == group_kind::<KubeadmControlPlane>().0 => "infrastructure.cluster.x-k8s.io",
            _ => &from.group,
        };
        let group = text(&value["apiGroup"]).or(text(&value["apiVersion"]).map(group_of)).unwrap_or(implied);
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
            return Some((SECRET, name.or(text(value).filter(|_| key.ends_with("Name") || key.ends_with("Ref")))?));
        }
        _ => return None,
    };
    Some((kind, name.or(text(value))?))
}
