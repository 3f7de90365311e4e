//! An invented provider's kind that uses every feature of the kit. Its hub, v1, is not its newest version.

use std::collections::{BTreeMap, HashMap};

use capikit::{Duration, Json, kit::*};
use k8s_openapi::{
    api::core::v1::{Affinity, ResourceRequirements, Toleration},
    apimachinery::pkg::{apis::meta::v1::Condition, runtime::RawExtension},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const FIXED: Rule = Rule::new("self == oldSelf", "cannot change").reason(RuleReason::Forbidden);
const STARTS_SMALL: Rule = Rule::new("oldSelf.hasValue() || self.size <= 1000", "is too large for a new fleet")
    .message_expression("'a fleet of %d cannot be new'.format([self.size])")
    .field_path(".size")
    .optional_old_self();

kind! {
    /// A group of servers.
    #[api(rule(Rule::new("self.metadata.name.size() < 40", "needs a shorter name")))]
    pub(crate) struct Fleet {
        /// The servers that are wanted.
        #[api(rule(STARTS_SMALL))]
        spec: FleetSpec,
        status: FleetStatus,
        /// A field beside the spec.
        note: Option<String>,
    }
    const DEFINITION = Definition::new("infrastructure.example.com/v1", "Fleet", "fleets")
        .short_names(&["fl"])
        .categories(&["example"])
        .cluster_scoped()
        .columns(&[Column::integer("Size", ".spec.size"), Column::number("Load", ".spec.load").wide(), Column::AGE])
        .scalable_at(".spec.size", ".status.size", None)
        .contracts(&["v1beta2"]);
}

#[api]
pub(crate) struct FleetSpec {
    #[garde(range(max = 100_000))]
    pub(crate) size: u32,
    #[serde(rename = "vpcID")]
    #[api(rule(FIXED))]
    #[garde(pattern("^vpc-[0-9a-f]{4}$"))]
    pub(crate) vpc_id: Option<String>,
    #[serde(rename = "IPv6")]
    pub(crate) ipv6: Option<Ipv6>,
    #[serde(rename = "say \"ssh-key\"")]
    pub(crate) ssh_key: Option<String>,
    #[serde(flatten)]
    pub(crate) numbers: Numbers,
    #[garde(length(max = 3), inner(length(min = 1), inner(length(chars, max = 8))))]
    pub(crate) zones: BTreeMap<String, Vec<String>>,
    #[api(set, items(format("ipv4")))]
    pub(crate) resolvers: Option<Vec<String>>,
    #[api(keys(port_id))]
    pub(crate) ports: Vec<Port>,
    #[api(atomic)]
    pub(crate) tolerations: Vec<Toleration>,
    pub(crate) affinity: Option<Affinity>,
    pub(crate) resources: Option<ResourceRequirements>,
    #[api(default_value("small"), allowed(["small", "large"]))]
    pub(crate) flavor: Option<String>,
    #[api(items(nullable))]
    pub(crate) overrides: BTreeMap<String, Option<String>>,
    #[api(embedded_resource)]
    pub(crate) addon: Option<RawExtension>,
    pub(crate) vendor: Option<Vendor>,
    pub(crate) boot: Option<Boot>,
    #[garde(length(max = 16))]
    pub(crate) disks: Vec<Disk>,
    #[api(foreign)]
    pub(crate) backup: Option<Backup>,
}

#[api]
pub(crate) struct Ipv6 {
    #[serde(rename = "dad-seconds")]
    pub(crate) dad_seconds: Option<i32>,
}

#[api]
pub(crate) struct Numbers {
    pub(crate) nice: Option<i8>,
    pub(crate) vlan: Option<u16>,
    #[garde(range(max = 5_000_000_000))]
    pub(crate) bytes: Option<u64>,
    #[api(exclusive_maximum)]
    #[garde(range(min = 0.0, max = 1.5))]
    pub(crate) load: Option<f32>,
    #[api(any_width, multiple_of(4))]
    pub(crate) cores: Option<i64>,
}

#[api]
pub(crate) struct Port {
    #[serde(rename = "port-id")]
    pub(crate) port_id: u8,
}

/// Settings of which we know only one.
#[api]
pub(crate) struct Vendor {
    #[serde(flatten)]
    pub(crate) rest: BTreeMap<String, Json>,
    pub(crate) name: Option<String>,
}

#[api]
pub(crate) enum Boot {
    Image(String),
    RootVolume {
        #[garde(range(min = 1))]
        gigabytes: i32,
    },
    Network,
}

#[api]
#[serde(tag = "type")]
pub(crate) enum Disk {
    Local,
    #[serde(rename = "NFS")]
    Nfs(Export),
}

#[api(rule(Rule::new("self.path.size() < 100", "needs a shorter path")))]
pub(crate) struct Export {
    #[garde(length(chars, max = 200))]
    pub(crate) path: String,
}

/// A type that the provider had before it used capikit. It has no `Default`, and writes `None` as `null`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "to")]
pub(crate) enum Backup {
    Bucket { name: String, region: Option<Region>, retries: HashMap<String, u8> },
    Tape { name: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Region {
    /// With a doc comment, schemars gives each variant a schema of its own.
    North,
    South,
}

#[api]
pub(crate) struct FleetStatus {
    pub(crate) size: u32,
    pub(crate) ready: bool,
    pub(crate) conditions: Vec<Condition>,
}

kind! {
    /// The oldest version, which has few of the fields.
    pub(crate) struct OldFleet { spec: OldFleetSpec, status: FleetStatus }
    const DEFINITION = Fleet::DEFINITION
        .at("infrastructure.example.com/v1alpha1")
        .deprecated_with_warning("use v1")
        .contracts(&["v1beta1"]);
}

#[api]
pub(crate) struct OldFleetSpec {
    pub(crate) size: u32,
    pub(crate) nice: Option<i8>,
    #[serde(rename = "DAD")]
    pub(crate) dad: Option<Duration>,
    #[api(foreign)]
    #[serde(rename = "old-region")]
    pub(crate) region: Option<Region>,
}

kind! {
    /// A preview of the next version.
    pub(crate) struct NextFleet { spec: NextFleetSpec, status: FleetStatus }
    const DEFINITION = Fleet::DEFINITION.at("infrastructure.example.com/v2alpha1").contracts(&["v1beta2"]);
}

#[api]
pub(crate) struct NextFleetSpec {
    pub(crate) size: u32,
    pub(crate) boot: Option<Boot>,
    #[api(foreign)]
    pub(crate) archive: Option<Backup>,
}

mapping! {
    #[kind]
    OldFleet => Fleet { spec, status }

    OldFleetSpec => FleetSpec {
        size,
        nice => numbers.nice as UnsetIsZero,
        dad => ipv6.dad_seconds as Seconds,
        region => _ "regions are gone",
    }

    #[kind]
    NextFleet => Fleet { spec, status }

    NextFleetSpec => FleetSpec { size, boot, archive => backup }
}

kind! {
    /// A kind with one version, and no spec.
    pub(crate) struct Recipe { steps: Vec<String> }
    const DEFINITION = Definition::new("infrastructure.example.com/v1", "Recipe", "recipes");
}
