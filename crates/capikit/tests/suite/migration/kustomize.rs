//! Kustomizations and their patches.

use capikit::{
    manifest::{Manifest, Migration, NoteKind::Warning},
    scheme::Scheme,
};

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
