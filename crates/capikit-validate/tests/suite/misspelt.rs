//! Which unknown kinds count as slips of the pen.

use capikit_validate::Validator;
use serde_json::{Value, json};

use crate::custom;

/// An object from its `apiVersion` and `kind`, with a space between them and `~` for `cluster.x-k8s.io`.
fn object(header: &str) -> Value {
    let (api_version, kind) = header.split_once(' ').unwrap();
    json!({"apiVersion": api_version.replace('~', "cluster.x-k8s.io"), "kind": kind})
}

#[test]
fn a_slip_is_an_error_with_the_likely_spelling() {
    let validator = Validator::cluster_api();
    for (header, advice) in [
        ("~/v1beta2 MachineDeploymnet", "did you mean MachineDeployment?"),
        ("~/v1beta2 machine", "did you mean Machine?"),
        ("~/v1beta2 NodeGroup", "check its spelling and its group"),
        ("~/v1beta1 KubeadmConfig", "did you mean bootstrap.~/v1beta1?"),
        ("~/v1beta2 ", "is required"),
        ("bootstrap.~/v1beta2 KubeadmConfigTemplates", "did you mean KubeadmConfigTemplate?"),
        ("bootstrap.~/v1beta2 KubeadmControlplane", "did you mean KubeadmControlPlane of controlplane.~/v1beta2?"),
        ("infrastructure.~/v1beta1 Machine", "did you mean ~/v1beta1?"),
        ("cluster.x-k8.io/v1beta2 Cluster", "did you mean ~/v1beta2?"),
        ("Cluster.X-K8s.io/v1beta2 Cluster", "did you mean ~/v1beta2?"),
        ("cluster.k8s.io/v1beta1 Cluster", "did you mean ~/v1beta1?"),
        ("cluster.k8s.io/v1alpha1 Mashine", "did you mean Machine?"),
        ("v1beta1 MachineSet", "did you mean ~/v1beta1?"),
        ("apps/v1 MachineDeployment", "did you mean ~/v1beta2?"),
        ("v1 list", "did you mean List?"),
        (" Machine", "is required; did you mean ~/v1beta2?"),
    ] {
        let finding = validator.misspelt_kind(&object(header)).expect(header);
        assert!(finding.is_error() && finding.message.ends_with(&advice.replace('~', "cluster.x-k8s.io")), "{finding}");
    }
}

#[test]
fn the_kinds_of_providers_and_other_projects_are_no_slips() {
    let validator = Validator::cluster_api();
    for header in [
        "~/v1beta2 Machine",
        "~/v1beta2 MachineList",
        "~/v1beta2 ${KIND}",
        "${GROUP}/v1beta2 Machine",
        "addons.~/v1alpha1 HelmChartProxy",
        "bootstrap.~/v1beta2 EKSConfig",
        "bootstrap.~/v1beta2 KairosConfig",
        "bootstrap.~/v1beta2 KThreesConfig",
        "controlplane.~/v1beta1 K0sControlPlane",
        "controlplane.~/v1beta1 RKE2ControlPlane",
        "infrastructure.~/v1alpha1 VCluster",
        "ipam.~/v1alpha2 InClusterIPPool",
        "clusterctl.~/v1alpha3 Metadata",
        "operator.~/v1alpha2 CoreProvider",
        "cluster.k8s.io/v1alpha1 MachineClass",
        "hive.openshift.io/v1 MachinePool",
        "kind.x-k8s.io/v1alpha4 Cluster",
        "kubeadm.k8s.io/v1beta4 ClusterConfiguration",
        "machine.openshift.io/v1beta1 MachineSet",
        "networking.k8s.io/v1 IPAddress",
        "postgresql.cnpg.io/v1 Cluster",
        "v1 Secret",
        "v2 ",
    ] {
        assert_eq!(validator.misspelt_kind(&object(header)), None, "{header}");
    }
}

#[test]
fn a_kind_near_that_of_a_crd_gets_a_suggestion() {
    let validator = custom::validator([custom::crd(json!({"type": "object"}))]);
    let is_error = |header| validator.misspelt_kind(&object(header)).map(|finding| finding.is_error());
    assert_eq!(is_error("example.com/v1 box"), Some(true));
    assert_eq!(is_error("example.com/v1 Boxes"), Some(false));
    assert_eq!(["example.com/v1 Box", "example.com/v1 Jar", "example.org/v1 box"].map(is_error), [None; 3]);
}
