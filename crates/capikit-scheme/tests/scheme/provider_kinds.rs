//! The kinds of an invented provider, whose definitions say all that a CRD can.

#![allow(unreachable_pub, reason = "a provider exports its types from a library")]

use capikit_meta::kit::*;
use capikit_scheme::{Family, Scheme};

/// What a fleet should be.
#[api]
pub struct FleetSpec {
    /// How many servers it has.
    pub size: Option<i32>,
    /// Where they run.
    pub zone: Option<String>,
}

/// What a fleet is.
#[api]
pub struct FleetStatus {
    /// How many servers run.
    pub size: Option<i32>,
}

kind! {
    /// The hub, which is not the newest version.
    pub struct Fleet { spec: FleetSpec, status: FleetStatus }
    const DEFINITION = Definition::new("example.com/v1", "Fleet", "fleets")
        .singular("serverfleet")
        .labels(&[("clusterctl.cluster.x-k8s.io/move", "")])
        .annotations(&[("example.com/owner", "platform")])
        .columns(&[
            Column::number("Size", ".spec.size").format("double").description("How many servers it has"),
            Column::date("Deleted", ".metadata.deletionTimestamp"),
        ])
        .scalable_at(".spec.size", ".status.size", None)
        .selectable_fields(&[".spec.zone"])
        .contracts(&["v1beta2"]);
}

macro_rules! fleets {
    ($($name:ident = $definition:expr;)*) => {$(
        kind! {
            /// A fleet at another version.
            pub struct $name { spec: FleetSpec, status: FleetStatus }
            const DEFINITION = $definition;
        }

        mapping! {
            #[kind]
            $name => Fleet { spec, status }
        }
    )*};
}

fleets! {
    Unserved = Fleet::DEFINITION.at("example.com/v1alpha1").contracts(&["v1beta1"]).unserved();
    Warned = Fleet::DEFINITION.at("example.com/v1alpha2").contracts(&["v1beta1"]).deprecated_with_warning("use v1");
    Supported = Fleet::DEFINITION.at("example.com/v1beta1").contracts(&["v1beta1", "v1beta2"]).not_deprecated();
    Preview = Fleet::DEFINITION.at("example.com/v2alpha1");
    StoredOld = Fleet::DEFINITION.at("example.com/v1beta2").stored();
    StoredNew = Fleet::DEFINITION.at("example.com/v2").stored();
}

kind! {
    /// A kind with one version, whose name starts like those of Cluster API's own providers.
    pub struct KubeadmProbe { spec: FleetSpec, status: FleetStatus }
    const DEFINITION = Definition::new("example.com/v1alpha1", "KubeadmProbe", "kubeadmprobes")
        .columns(&[Column::AGE])
        .no_status_subresource()
        .deprecated();
}

/// A spec whose schema has a field that the struct lacks.
#[api(with("properties", serde_json::json!({"lost": {"type": "string"}})))]
pub struct LeakSpec {
    /// The only field that is read.
    pub kept: Option<String>,
}

kind! {
    /// A kind with one version that drops a field of its schema.
    pub struct Leak { spec: LeakSpec }
    const DEFINITION = Definition::new("example.com/v1", "Leak", "leaks");
}

pub fn scheme() -> Scheme {
    let fleets = Family::<Fleet>::default().spoke::<Unserved>().spoke::<Warned>().spoke::<Supported>();
    Scheme::default().with(fleets.spoke::<Preview>()).with(Family::<KubeadmProbe>::default())
}
