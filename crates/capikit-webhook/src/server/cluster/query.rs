//! What a rule asks for, and at which version of its kind that is read.

use std::fmt;

use capikit_client::crds::Definitions;
use capikit_machinery::names;
use capikit_v1beta2::{
    Cluster, ClusterClass, IPAddressClaim, KubeadmControlPlane, Machine, MachineDeployment, MachinePool, MachineSet,
};
use kube::{Resource, api::ApiResource};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Query {
    pub(super) group: String,
    pub(super) kind: String,
    /// `None` for all namespaces.
    pub(super) namespace: Option<String>,
    pub(super) selection: Selection,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Selection {
    All,
    Named(String),
    /// The objects of the Cluster with this name.
    InCluster(String),
}

impl Query {
    pub(super) fn new(group: &str, kind: &str, namespace: Option<&str>, selection: Selection) -> Self {
        let namespace = namespace.filter(|namespace| !namespace.is_empty()).map(str::to_owned);
        Self { group: group.into(), kind: kind.into(), namespace, selection }
    }

    /// Whether there is any point in asking. The server's role does not cover a provider's templates. And names come
    /// from the object under review and go into a URL, so one that no object can have finds nothing.
    pub(super) fn can_match(&self) -> bool {
        let is_selectable = match &self.selection {
            Selection::All => true,
            Selection::Named(name) => names::dns_subdomain(name).is_ok() && self.namespace.is_some(),
            Selection::InCluster(name) => names::label_value(name).is_ok(),
        };
        is_selectable
            && self.namespace.iter().all(|namespace| names::dns_label(namespace).is_ok())
            && (self.group == KubeadmControlPlane::group(&()) || hub_resource(&self.group, &self.kind).is_some())
    }

    /// Where the kind is read, if its CRD is known.
    pub(super) fn installed_resource(&self, definitions: &Definitions) -> Option<ApiResource> {
        let installed = definitions.resource(&self.group, &self.kind)?;
        Some(hub_resource(&self.group, &self.kind).unwrap_or(installed))
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, namespace, selection, .. } = self;
        match (namespace, selection) {
            (Some(namespace), Selection::Named(name)) => write!(f, "{kind} {namespace}/{name}"),
            (Some(namespace), Selection::InCluster(name)) => {
                write!(f, "the {kind} objects of Cluster {namespace}/{name}")
            }
            (Some(namespace), Selection::All) => write!(f, "the {kind} objects of namespace {namespace}"),
            (None, _) => write!(f, "the {kind} objects"),
        }
    }
}

/// The kinds that the rules of version skew compare.
fn versioned_kinds() -> [ApiResource; 6] {
    [
        ApiResource::erase::<Cluster>(&()),
        ApiResource::erase::<ClusterClass>(&()),
        ApiResource::erase::<Machine>(&()),
        ApiResource::erase::<MachineSet>(&()),
        ApiResource::erase::<MachineDeployment>(&()),
        ApiResource::erase::<MachinePool>(&()),
    ]
}

/// The v1beta2 resource of a kind that rules read as its Rust type.
pub(super) fn hub_resource(group: &str, kind: &str) -> Option<ApiResource> {
    let mut all = versioned_kinds().into_iter().chain([ApiResource::erase::<IPAddressClaim>(&())]);
    all.find(|resource| resource.group == group && resource.kind == kind)
}

/// The installed kinds that warnings are sure to ask for.
pub(super) fn usually_watched(definitions: &Definitions) -> impl Iterator<Item = ApiResource> {
    let kinds = versioned_kinds().into_iter().chain([ApiResource::erase::<KubeadmControlPlane>(&())]);
    kinds.filter_map(|of| Query::new(&of.group, &of.kind, None, Selection::All).installed_resource(definitions))
}
