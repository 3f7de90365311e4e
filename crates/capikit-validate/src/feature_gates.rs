//! The feature gates of Cluster API, and the text that `--feature-gates` takes. The rules on them are in
//! `kinds/gates.rs`.

use std::{fmt, str::FromStr};

/// How far a feature has come. Upstream has a gate off by default exactly while its feature is alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Maturity {
    Alpha,
    Beta,
    Stable,
}

/// The names with which Kubernetes sets all gates of one maturity.
const GROUPS: [(&str, Maturity); 2] = [("AllAlpha", Maturity::Alpha), ("AllBeta", Maturity::Beta)];

macro_rules! feature_gates {
    ($($(#[$doc:meta])+ $gate:ident: $maturity:ident,)*) => {
        /// A switch of Cluster API v1.14 that turns one feature on or off. It prints as upstream spells it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FeatureGate {
            $($(#[$doc])+ $gate,)*
        }

        const GATES: &[(&str, FeatureGate, Maturity)] =
            &[$((stringify!($gate), FeatureGate::$gate, Maturity::$maturity)),*];
    };
}

feature_gates! {
    /// ClusterClasses, KubeadmControlPlaneTemplates and a Cluster's `spec.topology`.
    ClusterTopology: Alpha,
    /// Changing machines without replacing them. No rule depends on it.
    InPlaceUpdates: Alpha,
    /// Ignition as the format of a kubeadm config.
    KubeadmBootstrapFormatIgnition: Alpha,
    /// MachinePools.
    MachinePool: Beta,
    /// The checks before a MachineSet creates a Machine, and so the check of the annotation that skips them.
    MachineSetPreflightChecks: Beta,
    /// The `taints` of machines.
    MachineTaintPropagation: Alpha,
    /// Waiting for VolumeAttachments when a Machine is deleted. No rule depends on it.
    MachineWaitForVolumeDetachConsiderVolumeAttachments: Stable,
    /// The priority queue of the controllers. No rule depends on it.
    PriorityQueue: Beta,
    /// The limit on how often the controllers reconcile an object. No rule depends on it.
    ReconcilerRateLimiting: Beta,
    /// ExtensionConfigs, and the external patches of a ClusterClass.
    RuntimeSDK: Alpha,
}

impl FeatureGate {
    fn bit(self) -> u64 {
        1 << self as u32
    }
}

impl fmt::Display for FeatureGate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Which feature gates are on, for [`Validator::feature_gates`](crate::Validator::feature_gates). By default all are.
///
/// It parses from the value of Kubernetes' `--feature-gates`. A gate that the text does not name stays on. `AllAlpha`
/// and `AllBeta` set those of that maturity that it does not name, so `AllAlpha=false` gives upstream's defaults.
///
/// ```
/// use capikit::validate::{FeatureGate, FeatureGates};
///
/// let gates: FeatureGates = "AllAlpha=false,ClusterTopology=true".parse()?;
///
/// assert!(gates.is_enabled(FeatureGate::ClusterTopology));
/// assert!(!gates.is_enabled(FeatureGate::RuntimeSDK));
/// # Ok::<(), capikit::validate::ParseFeatureGatesError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct FeatureGates {
    /// The [`FeatureGate::bit`] of each gate that is off.
    disabled: u64,
}

impl FeatureGates {
    /// Turns one gate on or off.
    #[must_use]
    pub fn with(self, gate: FeatureGate, enabled: bool) -> Self {
        Self { disabled: if enabled { self.disabled & !gate.bit() } else { self.disabled | gate.bit() } }
    }

    /// Whether a gate is on.
    pub fn is_enabled(self, gate: FeatureGate) -> bool {
        self.disabled & gate.bit() == 0
    }
}

impl fmt::Debug for FeatureGates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(GATES.iter().map(|&(_, gate, _)| (gate, self.is_enabled(gate)))).finish()
    }
}

/// A text that is no list of feature gates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFeatureGatesError {
    /// No gate has this name.
    #[error("there is no feature gate {name:?}; the gates are {known}", known = Vec::from_iter(names()).join(", "))]
    #[non_exhaustive]
    UnknownGate {
        /// The name as it was written.
        name: String,
    },
    /// The gate of this name has no value, or one that is no boolean.
    #[error("expected {name}=true or {name}=false")]
    #[non_exhaustive]
    InvalidValue {
        /// The name of the gate.
        name: String,
    },
}

fn names() -> impl Iterator<Item = &'static str> {
    GATES.iter().map(|&(name, ..)| name).chain(GROUPS.map(|(name, _)| name))
}

impl FromStr for FeatureGates {
    type Err = ParseFeatureGatesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let entries = text.split(',').filter(|entry| !entry.is_empty());
        let settings = entries.map(parse_setting).collect::<Result<Vec<_>, _>>()?;
        let last_value = |name| settings.iter().rfind(|(own, _)| *own == name).map(|&(_, enabled)| enabled);
        Ok(GATES.iter().fold(Self::default(), |gates, &(name, gate, maturity)| {
            let of_group = GROUPS.iter().find(|(_, own)| *own == maturity).and_then(|&(group, _)| last_value(group));
            gates.with(gate, last_value(name).or(of_group).unwrap_or(true))
        }))
    }
}

/// Parses one `NAME=VALUE`.
fn parse_setting(entry: &str) -> Result<(&str, bool), ParseFeatureGatesError> {
    let (name, value) = entry.split_once('=').unwrap_or((entry, ""));
    let name = name.trim();
    if !names().any(|known| known == name) {
        return Err(ParseFeatureGatesError::UnknownGate { name: name.into() });
    }
    let enabled = capikit_go::strconv::parse_bool(value.trim());
    Ok((name, enabled.ok_or_else(|| ParseFeatureGatesError::InvalidValue { name: name.into() })?))
}
