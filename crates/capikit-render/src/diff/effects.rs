//! The effect of each field of each kind, for an object that is applied as it is.

use capikit_meta::Time;
use capikit_v1beta2::annotations;
use serde_json::Value;

use super::{
    change::{Difference, Effect, WhichMachines},
    comparable::Comparable,
    control_plane::ConfigChange,
    edits::{self, Edit},
};

/// The effect of one edit, and the reason for it.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) effect: Effect,
    pub(super) note: Option<&'static str>,
    /// It means something only for a rollout.
    pub(super) which: WhichMachines,
}

impl Verdict {
    pub(super) const ROLLOUT: Self = Self::rollout(WhichMachines::All);
    pub(super) const IN_PLACE: Self = Self { effect: Effect::InPlace, ..Self::ROLLOUT };
    pub(super) const UNKNOWN: Self = Self { effect: Effect::Unknown, ..Self::ROLLOUT };
    pub(super) const UP_TO_PROVIDER: Self = Self::UNKNOWN.because("the provider decides what this does");
    pub(super) const OTHER_VERSION: Self =
        Self::UNKNOWN.because("the apiVersion changes too, and only the provider can convert between the two");
    const SCALE: Self = Self { effect: Effect::Scale, ..Self::ROLLOUT };

    pub(super) const fn rollout(which: WhichMachines) -> Self {
        Self { effect: Effect::Rollout, note: None, which }
    }

    pub(super) const fn because(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }
}

/// What an object is, as far as that decides the effects of its fields.
pub(super) enum Nature {
    Cluster,
    ClusterClass,
    KubeadmControlPlane(ConfigChange),
    OtherControlPlane,
    MachineDeployment,
    MachineSet,
    MachinePool,
    KubeadmTemplate,
    OtherTemplate,
    /// No machine is made from it, as with a MachineHealthCheck or a Secret.
    Inert,
    /// What it does is up to a controller that we do not know.
    Other,
}

impl Nature {
    pub(super) fn of(old: &Comparable<'_>, new: &Comparable<'_>) -> Self {
        let Some(kind) = new.kind else {
            let group = new.group();
            return match new.kind_name() {
                _ if !group.contains('.') || group.ends_with(".k8s.io") => Self::Inert,
                _ if new.is_template() => Self::OtherTemplate,
                name if name.ends_with("ControlPlane") => Self::OtherControlPlane,
                _ => Self::Other,
            };
        };
        match kind.name() {
            "Cluster" => Self::Cluster,
            "ClusterClass" => Self::ClusterClass,
            "KubeadmControlPlane" => Self::KubeadmControlPlane(ConfigChange::new(&old.normal, &new.normal)),
            "MachineDeployment" => Self::MachineDeployment,
            "MachineSet" => Self::MachineSet,
            "MachinePool" => Self::MachinePool,
            "KubeadmConfigTemplate" | "KubeadmControlPlaneTemplate" => Self::KubeadmTemplate,
            // A pool's provider may replace machines when their bootstrap data changes.
            "KubeadmConfig" => Self::Other,
            _ => Self::Inert,
        }
    }

    /// Whether the effect of an edit shows only in the objects that are rendered from this one.
    pub(super) fn feeds_topology(&self, edit: &Edit) -> bool {
        matches!(
            (self, edits::keys(edit.path()).as_slice()),
            (Self::Cluster, ["spec", "topology", ..])
                | (Self::ClusterClass | Self::KubeadmTemplate | Self::OtherTemplate, ["spec", ..])
        )
    }

    pub(super) fn verdict(&self, edit: &Edit, old: &Comparable<'_>, new: &Comparable<'_>) -> Verdict {
        let keys = edits::keys(edit.path());
        let spec = match (self, keys.as_slice()) {
            (Self::Cluster, ["metadata", "annotations", key])
                if key.starts_with(annotations::BEFORE_CLUSTER_UPGRADE_HOOK_PREFIX)
                    && edit.difference == Difference::Removed =>
            {
                return RELEASES_UPGRADE;
            }
            (_, ["metadata", ..]) | (Self::Inert, _) => return Verdict::IN_PLACE,
            (_, ["spec", inside @ ..]) => inside,
            _ => &[],
        };
        let [old_spec, new_spec] = [old, new].map(|side| &side.normal["spec"]);
        let is_other_version = new.kind.is_none() && old.api_version() != new.api_version();

        match (self, spec) {
            (Self::Cluster, ["controlPlaneRef" | "infrastructureRef", ..]) => Verdict::UP_TO_PROVIDER,
            (Self::Cluster, ["topology", ..]) | (Self::ClusterClass, _) => NOT_RENDERED,
            (Self::Cluster | Self::Inert, _) => Verdict::IN_PLACE,

            (Self::KubeadmTemplate, _) => Verdict::IN_PLACE.because(
                "editing a template replaces no machine; to roll the edit out, refer to a copy with a new name",
            ),
            (Self::OtherTemplate, _) => Verdict::UNKNOWN
                .because("editing a template replaces no machine, and its provider may refuse the edit as immutable"),

            (Self::Other, _) if is_other_version => Verdict::OTHER_VERSION,
            (Self::Other, _) => Verdict::UP_TO_PROVIDER,

            // The kinds that are left have machines.
            (_, ["replicas"]) => Verdict::SCALE,
            (_, ["rollout", "after"] | ["rolloutAfter"]) if !is_other_version => rollout_after(edit, old, new),

            (Self::KubeadmControlPlane(_) | Self::OtherControlPlane, ["version"]) => Verdict::ROLLOUT,
            (Self::OtherControlPlane, _) if is_other_version => Verdict::OTHER_VERSION,
            (
                Self::KubeadmControlPlane(_) | Self::OtherControlPlane,
                ["machineTemplate", "infrastructureRef", "apiGroup" | "kind" | "name"]
                | ["machineTemplate", "spec", "infrastructureRef", "apiGroup" | "kind" | "name"],
            ) => Verdict::ROLLOUT,
            (Self::OtherControlPlane, ["machineTemplate", "metadata", ..]) => Verdict::IN_PLACE,
            (Self::OtherControlPlane, _) => Verdict::UP_TO_PROVIDER,
            (Self::KubeadmControlPlane(config), ["kubeadmConfigSpec", inside @ ..]) => config.verdict(inside),
            (Self::KubeadmControlPlane(_), ["rollout", "before", key])
                if new_spec["rollout"]["before"][key].as_i64() > old_spec["rollout"]["before"][key].as_i64() =>
            {
                Verdict::UNKNOWN.because("this replaces the machines whose certificates expire within that time")
            }

            (Self::MachineDeployment, _) if is_built_into_machine(spec) => deployment_rollout(&new.normal),
            (Self::MachineSet, _) if is_built_into_machine(spec) => {
                Verdict::IN_PLACE.because("a MachineSet gives this only to the machines that it creates later")
            }
            (Self::MachinePool, _) if is_built_into_machine(spec) => Verdict::UP_TO_PROVIDER,
            (Self::MachinePool, ["failureDomains"]) => Verdict::UP_TO_PROVIDER,
            (Self::KubeadmControlPlane(_) | Self::MachineDeployment | Self::MachineSet | Self::MachinePool, _) => {
                Verdict::IN_PLACE
            }
        }
    }
}

pub(super) const NOT_RENDERED: Verdict =
    Verdict::UNKNOWN.because("the effect shows only in a rendered Cluster, and there is none for this object");
pub(super) const RELEASES_UPGRADE: Verdict =
    Verdict::UNKNOWN.because("an upgrade that was held back starts now, if there is one");

/// Whether a field of a worker's spec is one that a machine keeps for life. All others are passed on to it in place.
fn is_built_into_machine(spec: &[&str]) -> bool {
    matches!(spec, ["template", "spec", "version" | "bootstrap" | "infrastructureRef" | "failureDomain", ..])
}

/// The rollout of a MachineDeployment, with what delays it.
pub(super) fn deployment_rollout(deployment: &Value) -> Verdict {
    let spec = &deployment["spec"];
    if spec["paused"] == true || deployment["metadata"]["annotations"].get(annotations::PAUSED).is_some() {
        Verdict::ROLLOUT.because("the rollout starts once the MachineDeployment is no longer paused")
    } else if spec["rollout"]["strategy"]["type"] == "OnDelete" {
        Verdict::ROLLOUT.because("under the strategy OnDelete, each machine is replaced when you delete it")
    } else {
        Verdict::ROLLOUT
    }
}

/// The verdict on the time after which older machines are replaced. It does not depend on today's date.
fn rollout_after(edit: &Edit, old: &Comparable<'_>, new: &Comparable<'_>) -> Verdict {
    let time = |side: &Comparable<'_>| edit.path().find(&side.normal)?.as_str()?.parse::<Time>().ok();
    match (time(old), time(new)) {
        _ if edit.difference == Difference::Removed => Verdict::IN_PLACE,
        (Some(old), Some(new)) if new < old => {
            Verdict::UNKNOWN.because("an earlier time replaces machines only if the later one has not passed yet")
        }
        _ => Verdict::ROLLOUT.because("once this time has passed, the machines that are older are replaced"),
    }
}
