//! Finds the references to other objects in the spec of an object of any kind.
//!
//! Objects are read as they are written, without conversion. That works for providers' kinds too, and a problem points
//! at the field that the user sees. With no schema to go by, a reference is recognized by its form, which is a `kind`
//! and a `name`, or by the name of its field.

use capikit_meta::{FieldPath, Segment};
use capikit_v1beta2::{
    ClusterResourceSet, ClusterResourceSetBinding, IPAddress, IPAddressClaim, KubeadmControlPlane, MachinePool,
    MachineSet,
};
use capikit_yaml::Node;
use serde_json::Value;

use crate::{
    fields::{indexed_items, non_empty_str},
    object_id::{CONFIG_MAP, GroupKind, ObjectId, SECRET, group_kind, group_of},
};

/// The fields that refer to an object of the management cluster in any provider's kind. Other references in such a kind
/// may mean something in the cloud, so their targets need not be in the dump.
const CONTRACT_FIELDS: [&str; 5] =
    ["addressesFromPools", "configRef", "identityRef", "infrastructureRef", "infrastructureTemplate"];

/// The fields that are not searched for references, because they hold free-form data or names inside the workload
/// cluster.
const OPAQUE_FIELDS: [&str; 7] =
    ["extraArgs", "extraEnvs", "kubeletExtraArgs", "matchLabels", "metadata", "patches", "variables"];

/// A field that names another object.
pub(crate) struct Reference {
    /// The other object. Unless the reference says otherwise, it has the namespace of the one that refers to it.
    pub(crate) target: ObjectId,
    pub(crate) field: FieldPath,
    /// Whether something is wrong if the target does not exist.
    pub(crate) is_required: bool,
}

/// The part of a spec that [`find`] searches. Most of a large class is left out.
pub(crate) fn searched_part(spec: &Node) -> Value {
    let searched = spec.entries().iter().filter(|entry| !OPAQUE_FIELDS.contains(&&*entry.key));
    if spec.is_map() { searched.map(|entry| (&*entry.key, entry.node.to_value())).collect() } else { spec.to_value() }
}

/// The references in the spec of the object `from`. `is_known` says whether its kind is one of ours.
pub(crate) fn find(from: &ObjectId, is_known: bool, spec: &Value) -> Vec<Reference> {
    // These targets need not exist: a class may patch the names in a template, and an old MachineSet without replicas
    // outlives its templates.
    let may_dangle = from.kind.ends_with("Template") || from.is::<MachineSet>() && spec["replicas"] == 0;
    let mut search = Search { from, is_known, may_dangle, path: vec!["spec".into()], found: Vec::new() };
    search.visit(spec, "spec");
    search.found
}

/// One walk over a spec.
struct Search<'a> {
    from: &'a ObjectId,
    is_known: bool,
    may_dangle: bool,
    path: Vec<Segment>,
    found: Vec<Reference>,
}

impl Search<'_> {
    /// Adds the references in `value`, which is the value of the field `key` or an item of it. The recursion is bounded
    /// by the parser's limit on nesting.
    fn visit(&mut self, value: &Value, key: &str) {
        let from = self.from;
        if let Some((kind, name)) = parse_reference(from, key, value) {
            let namespace = non_empty_str(&value["namespace"]).or(from.namespace.as_deref());
            self.found.push(Reference {
                target: ObjectId::new(kind, namespace, name),
                field: self.path.iter().collect(),
                is_required: self.is_required(key),
            });
        }
        // A binding lists the resources that were applied in the past. Those that still matter are named by the
        // ClusterResourceSets themselves.
        let skips = |field: &str| {
            OPAQUE_FIELDS.contains(&field) || from.is::<ClusterResourceSetBinding>() && field == "resources"
        };
        let fields = value.as_object().into_iter().flatten().filter(|(field, _)| !skips(field));
        let fields = fields.map(|(field, child)| (Segment::from(&**field), &**field, child));
        for (segment, key, child) in fields.chain(indexed_items(value).map(|(index, item)| (index.into(), key, item))) {
            self.path.push(segment);
            self.visit(child, key);
            self.path.pop();
        }
    }

    /// Whether the target of a reference in the field `key` must exist.
    fn is_required(&self, key: &str) -> bool {
        match key {
            _ if self.may_dangle => false,
            // A binding can outlive the ClusterResourceSet that it names, so a missing set is no error.
            "clusterResourceSetName" => false,
            // A MachinePool that a cloud manages has no bootstrap data, but must still name a Secret for it.
            "dataSecretName" if self.from.is::<MachinePool>() => false,
            _ => self.is_known || CONTRACT_FIELDS.contains(&key),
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
