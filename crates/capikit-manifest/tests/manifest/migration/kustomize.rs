//! Kustomizations and their patches.

use capikit_manifest::{Manifest, Migration, NoteKind::Warning};
use capikit_scheme::Scheme;

use super::{CONTROL_PLANE, assert_notes, text_of};

const KUSTOMIZATION: &str = "\
resources: [../base]
patches:
- path: ../shared/flags.yaml
- target: {group: cluster.x-k8s.io, version: v1beta1, kind: MachineDeployment}
  path: replicas.json
- target: {kind: Machine}
  patch: |
    - {op: add, path: /spec/version, value: v1.33.0}
    - {op: add, path: /spec/nodeDrainTimeout, value: 1m}
- patch: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
- target: {group: infrastructure.cluster.x-k8s.io, version: v1beta1}
  path: provider.json
";

const PATCH: &str = "\
spec:
  machineTemplate:
    nodeDrainTimeout: null
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs: {v: '4'}
";

#[test]
fn what_will_stop_working_is_pointed_out() {
    let patch = format!("{CONTROL_PLANE}{PATCH}");
    let files =
        [("./prod/kustomization.yaml", KUSTOMIZATION), ("shared/flags.yaml", &patch), ("base/all.yaml", &patch)];
    let files = files.map(|(path, text)| Manifest::parse(text.as_bytes()).unwrap().with_path(path));
    let [kustomization, overlay, base] =
        Migration::new(&Scheme::cluster_api(), "v1beta2").run(&files).try_into().unwrap();

    assert_eq!(text_of(&kustomization), KUSTOMIZATION);
    assert_notes(
        &kustomization,
        &[
            (Warning, 4, "will match none"),
            (Warning, 6, "changes /spec/nodeDrainTimeout"),
            (Warning, 10, "written for v1beta1"),
        ],
    );
    assert_notes(&overlay, &[(Warning, 9, "extraArgs: this is a list now, so it replaces the base's")]);
    assert!(text_of(&overlay).contains("nodeDrainTimeoutSeconds: null\n"));
    assert_notes(&base, &[]);
    assert!(!text_of(&base).contains("machineTemplate"));
}

#[test]
fn a_patch_gains_no_zero_for_a_required_field() {
    let patch = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec:
  replicas: 0
---
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
spec:
  poolRef: {name: lan}
---
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
spec:
  address: 10.0.0.1
  prefix: 0
";
    assert_eq!(as_overlay(patch), patch.replace("v1beta1", "v1beta2"));
}

#[test]
fn a_patch_that_empties_a_field_still_does() {
    let old = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
spec:
  files: []
  initConfiguration:
    nodeRegistration: {taints: []}
  ntp: {}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
spec:
  paused: false # go
";
    let new = old.replace("v1beta1", "v1beta2").replace("files: []", "files: null").replace("  ntp: {}\n", "");
    assert_eq!(as_overlay(old), new.replace("false", "null"));
}

fn as_overlay(patch: &str) -> String {
    let files = [("kustomization.yaml", "patches: [{path: patch.yaml}]"), ("patch.yaml", patch)];
    let files = files.map(|(path, text)| Manifest::parse(text.as_bytes()).unwrap().with_path(path));
    text_of(&Migration::new(&Scheme::cluster_api(), "v1beta2").run(&files)[1]).to_owned()
}
