//! Which edits to the kubeadm config of a KubeadmControlPlane replace which of its machines.
//!
//! The controller gives the first machine the config without its `joinConfiguration`, and the others the config without
//! its `initConfiguration`. It replaces a machine whose config differs from the one that it would get now. The first
//! machine may also stay if its config says the same as that of a machine which joins now.

use capikit_meta::KubernetesVersion;
use serde_json::{Value, json};

use super::{
    change::WhichMachines,
    edits::{self, Edit},
    effects::Verdict,
};

/// The feature gate of kubeadm that the controller turns on by itself.
const LOCAL_MODE: &str = "ControlPlaneKubeletLocalMode";

/// What the edits to one control plane's config do.
pub(super) struct ConfigChange {
    is_local_mode_kept: bool,
    is_first_fit_to_join: bool,
}

impl ConfigChange {
    /// Takes the normal forms of the control plane.
    pub(super) fn new(old: &Value, new: &Value) -> Self {
        let is_local_mode_kept = local_mode(old) == local_mode(new);
        let [old, new] = [old, new].map(|plane| &plane["spec"]["kubeadmConfigSpec"]);
        let is_any = |edits: Vec<Edit>, counts: &dyn Fn(&[&str]) -> bool| {
            edits.iter().any(|edit| counts(&edits::keys(edit.path())))
        };
        let is_common_changed = is_any(edits::between(&without_sides(old), &without_sides(new), None), &|keys| {
            unseen_because(keys, is_local_mode_kept).is_none()
        });
        let [first, joining] = [as_joining(&old["initConfiguration"]), new["joinConfiguration"].clone()]
            .map(|join| without_blanks(json!({"joinConfiguration": join})));
        let differs_from_joining = is_any(edits::between(&first, &joining, None), &|keys| {
            // Only a machine that joins can have a `caCertPath`.
            keys != ["joinConfiguration", "caCertPath"] && unseen_because(keys, is_local_mode_kept).is_none()
        });
        Self { is_local_mode_kept, is_first_fit_to_join: !is_common_changed && !differs_from_joining }
    }

    /// The verdict on an edit, by its keys inside the config.
    pub(super) fn verdict(&self, keys: &[&str]) -> Verdict {
        if let Some(reason) = unseen_because(keys, self.is_local_mode_kept) {
            return Verdict::IN_PLACE.because(reason);
        }
        match keys {
            ["initConfiguration", ..] if self.is_first_fit_to_join => {
                Verdict::IN_PLACE.because("the first machine stays, because it matches the new joinConfiguration")
            }
            ["initConfiguration", ..] => Verdict::rollout(WhichMachines::First)
                .because("this replaces only the machine that started the cluster, if that is still there"),
            ["joinConfiguration", ..] => Verdict::rollout(WhichMachines::Joined)
                .because("the machine that started the cluster stays, if that is still there"),
            _ => Verdict::ROLLOUT,
        }
    }
}

/// Why the controller does not look at a field when it compares; `None` if it does.
fn unseen_because(keys: &[&str], is_local_mode_kept: bool) -> Option<&'static str> {
    match keys {
        ["clusterConfiguration", "dns", ..] => Some("the controller updates CoreDNS in the running cluster"),
        ["clusterConfiguration", "featureGates", LOCAL_MODE] if is_local_mode_kept => {
            Some("the controller turns this gate on by itself")
        }
        ["clusterConfiguration", "controlPlaneEndpoint"]
        | ["joinConfiguration", "discovery", ..]
        | ["initConfiguration" | "joinConfiguration", "timeouts", "controlPlaneComponentHealthCheckSeconds"] => {
            Some("only machines that are created later get this")
        }
        _ => None,
    }
}

/// The value that the gate has on a machine.
fn local_mode(plane: &Value) -> Option<bool> {
    let written = plane["spec"]["kubeadmConfigSpec"]["clusterConfiguration"]["featureGates"][LOCAL_MODE].as_bool();
    let version = plane["spec"]["version"].as_str().and_then(|text| KubernetesVersion::parse_tolerant(text).ok());
    let is_on_by_default = version.is_some_and(|version| version.major() == 1 && (31..36).contains(&version.minor()));
    written.or(is_on_by_default.then_some(true))
}

/// The part of a config that all machines get.
fn without_sides(config: &Value) -> Value {
    let fields = config.as_object().into_iter().flatten();
    let common = fields.filter(|(key, _)| !matches!(key.as_str(), "initConfiguration" | "joinConfiguration"));
    common.map(|(key, value)| (key, value.clone())).collect()
}

/// The `joinConfiguration` that says the same as an `initConfiguration`.
fn as_joining(init: &Value) -> Value {
    json!({
        "controlPlane": {"localAPIEndpoint": init["localAPIEndpoint"]},
        "nodeRegistration": init["nodeRegistration"],
        "patches": init["patches"],
        "skipPhases": init["skipPhases"],
        "timeouts": init["timeouts"],
    })
}

/// A block without the nulls in it, and without the blocks that have nothing else.
fn without_blanks(block: Value) -> Value {
    let Value::Object(fields) = block else { return block };
    let fields = fields.into_iter().map(|(key, field)| (key, without_blanks(field)));
    fields.filter(|(_, field)| !field.is_null() && *field != json!({})).collect()
}
