//! The rules of KubeadmControlPlane for updates: how its version, kubeadm config, etcd mode and CoreDNS release may
//! change.

use capikit_codec::Field;
use capikit_meta::KubernetesVersion;
use capikit_v1beta2::{KubeadmControlPlane, annotations::SKIP_COREDNS, bootstrap::KubeadmConfigSpec};

use super::{
    components::has_external_etcd,
    coredns::{self, LATEST, Release},
    spec::ControlPlane,
};
use crate::{
    check::{Check, path},
    kinds::kubeadm_config::embedding::EmbedsConfig,
    rule::{CheckRule, rules},
    shared::metadata::annotation,
};

pub(super) fn checks() -> Vec<CheckRule<KubeadmControlPlane>> {
    rules![
        /// On update, `spec.version` rises by one minor release at most. It may fall by any number.
        version_skip,
        /// On update, `controlPlaneEndpoint`, `certificatesDir` and `caCertificateValidityPeriodDays` of the cluster
        /// configuration stay as they are, set or unset.
        immutable_fields,
        /// On update, neither the kubeadm config nor its cluster, init or join configuration goes away as a whole.
        section_removed,
        /// On update, etcd stays local or stays external.
        etcd_mode_immutable,
        /// On update, the release of CoreDNS moves only forward, and only between releases whose Corefile can be
        /// migrated. A release newer than any that capikit knows gets a warning. The annotation
        /// `controlplane.cluster.x-k8s.io/skip-coredns` lifts this rule.
        coredns_migration,
    ]
}

fn version_skip(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    let Some(old) = check.old else { return };
    let message = match [old, plane].map(|plane| KubernetesVersion::parse_tolerant(&plane.spec.version)) {
        [Err(error), _] => format!("cannot be compared with the stored version, because {error}"),
        [Ok(from), Ok(to)] => {
            let (major, next) = (from.major(), from.minor().saturating_add(1));
            if (to.major(), to.minor()) <= (major, next) {
                return;
            }
            format!("skips a minor release; upgrade from {from} to v{major}.{next} first")
        }
        // The rule `version-format` reports a new version that does not parse.
        [Ok(_), Err(_)] => return,
    };
    check.error(path("spec.version"), message);
}

fn immutable_fields(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    fn differ<T: Field>(old: Option<&Option<T>>, new: &Option<T>) -> bool {
        old.cloned().flatten().unwrap_or_default() != new.clone().unwrap_or_default()
    }
    let Some(old) = check.old.map(|old| old.cluster_configuration(check)) else { return };
    // If the whole block is removed, the rule `section-removed` reports that instead.
    let Some(new) = plane.cluster_configuration(check).filter(|new| !new.is_blank()) else { return };
    let ca_days = old.map(|old| &old.ca_certificate_validity_period_days);
    for (key, has_changed) in [
        ("controlPlaneEndpoint", differ(old.map(|old| &old.control_plane_endpoint), &new.control_plane_endpoint)),
        ("certificatesDir", differ(old.map(|old| &old.certificates_dir), &new.certificates_dir)),
        ("caCertificateValidityPeriodDays", differ(ca_days, &new.ca_certificate_validity_period_days)),
    ] {
        if has_changed {
            let at = KubeadmControlPlane::in_config("clusterConfiguration").join(key);
            check.error(at, "is fixed when the control plane is created; leave it as it is stored");
        }
    }
}

fn section_removed(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    const MESSAGE: &str = "cannot be removed as a whole; keep at least one field in it";
    let sections = |config: &KubeadmConfigSpec| {
        [
            ("clusterConfiguration", config.cluster_configuration.is_blank()),
            ("initConfiguration", config.init_configuration.is_blank()),
            ("joinConfiguration", config.join_configuration.is_blank()),
        ]
    };
    let Some(old) = check.old.and_then(|old| old.config(check)).filter(|old| !old.is_blank()) else { return };
    let Some(new) = plane.config(check).filter(|new| !new.is_blank()) else {
        return check.error(path(KubeadmControlPlane::CONFIG), MESSAGE);
    };
    for ((key, was_blank), (_, is_blank)) in sections(old).into_iter().zip(sections(new)) {
        if is_blank && !was_blank {
            check.error(KubeadmControlPlane::in_config(key), MESSAGE);
        }
    }
}

fn etcd_mode_immutable(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    let Some(old) = check.old else { return };
    let message = match [old, plane].map(|plane| has_external_etcd(plane.cluster_configuration(check))) {
        [false, true] => "cannot be added, because etcd cannot move off the machines of a control plane",
        [true, false] => "cannot be removed, because etcd cannot move onto the machines of a control plane",
        _ => return,
    };
    check.error(KubeadmControlPlane::in_config("clusterConfiguration.etcd.external"), message);
}

fn coredns_migration(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    let Some(old) = check.old else { return };
    let [Some(from), Some(to)] = [old, plane].map(|plane| coredns::tag(plane.cluster_configuration(check))) else {
        return;
    };
    let at = KubeadmControlPlane::in_config(coredns::TAG);
    let Some(from) = Release::of(from) else {
        return check.error(at, format!("the stored tag {from:?} is no version; remove the tag, then set the new one"));
    };
    let Some(to) = Release::of(to).filter(|to| *to != from && annotation(plane, SKIP_COREDNS).is_none()) else {
        return;
    };
    let way_out = format!("to manage CoreDNS yourself, add the annotation {SKIP_COREDNS}");
    // A later Cluster API may know releases past the end of our table, but will not fill the gaps in it.
    let unsupported = [from, to].into_iter().find(|release| *release < LATEST && !release.is_known());
    if let Some(release) = unsupported {
        check.error(at, format!("Cluster API does not know CoreDNS {release}; {way_out}"));
    } else if to < from {
        check.error(at, format!("CoreDNS cannot go back from {from} to {to}; {way_out}"));
    } else if to > LATEST {
        let message = format!(
            "CoreDNS {to} is newer than {LATEST}, the latest that capikit knows, so the upgrade from {from} was not \
             checked; a Cluster API that does not know both releases refuses it"
        );
        check.unchecked(at, message);
    }
}
