//! The oldest formats.

use capikit_manifest::NoteKind::{Loss, Todo, Warning};
use serde_json::json;

use super::{assert_notes, migrate, text_of, values};

#[test]
fn an_embedded_configuration_becomes_a_document() {
    let old = "\
apiVersion: cluster.k8s.io/v1alpha1
kind: MachineSet
metadata:
  name: pool
  labels: {cluster.k8s.io/cluster-name: edge}
spec:
  replicas: ${N}
  selector:
    matchExpressions: [{key: cluster.k8s.io/cluster-name, operator: Exists}]
  template:
    spec:
      versions: {kubelet: 1.12.1, controlPlane: 1.13.0}
      taints: [{key: a, effect: NoSchedule}]
      providerConfig:
        value:
          apiVersion: metalprovider/v1alpha1
          kind: MetalMachineConfig
          size: 'large' # for builds
status: {replicas: 2}
";
    let conversion = migrate(old);
    assert_notes(
        &conversion,
        &[
            (Todo, 11, "spec.template.spec.bootstrap: is required now"),
            (Loss, 12, "versions.controlPlane"),
            (Loss, 13, "taints"),
            (Todo, 14, "this is now the MetalMachineConfig pool"),
            (Loss, 19, "status"),
        ],
    );
    let document = "---\napiVersion: metalprovider/v1alpha1\nkind: MetalMachineConfig\nmetadata:\n  name: pool\nsize: 'large' # for builds\n";
    assert!(text_of(&conversion).ends_with(document), "{}", text_of(&conversion));
    let expected = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "MachineSet",
        "metadata": {"name": "pool", "labels": {"cluster.x-k8s.io/cluster-name": "edge"}},
        "spec": {
            "clusterName": "edge",
            "replicas": "${N}",
            "selector": {"matchExpressions": [{"key": "cluster.x-k8s.io/cluster-name", "operator": "Exists"}]},
            "template": {
                "metadata": {"labels": {"cluster.x-k8s.io/control-plane": "true"}},
                "spec": {
                    "clusterName": "edge",
                    "version": "v1.12.1",
                    "infrastructureRef": {"apiGroup": "metalprovider", "kind": "MetalMachineConfig", "name": "pool"},
                },
            },
        },
    });
    assert_eq!(values(text_of(&conversion))[0], expected);
}

#[test]
fn a_machine_class_becomes_what_its_machines_refer_to() {
    let old = "\
{apiVersion: cluster.k8s.io/v1alpha1, kind: MachineClass, metadata: {name: small}, providerSpec: {apiVersion: m/v1, kind: Metal, cores: 2}}
---
items:
- {apiVersion: cluster.k8s.io/v1alpha1, kind: Machine, spec: {providerSpec: {valueFrom: {machineClass: {name: small}}}}}
- {apiVersion: cluster.k8s.io/v1alpha1, kind: Machine, spec: {providerSpec: {valueFrom: {machineClass: {name: gone}}}}}
";
    let conversion = migrate(old);
    let objects = values(text_of(&conversion));
    assert_eq!(objects[0], json!({"apiVersion": "m/v1", "kind": "Metal", "metadata": {"name": "small"}, "cores": 2}));
    assert_eq!(objects[1]["spec"]["infrastructureRef"], json!({"apiGroup": "m", "kind": "Metal", "name": "small"}));
    let lost = Vec::from_iter(conversion.notes.iter().filter(|note| note.kind == Loss));
    assert!(lost.len() == 1 && lost[0].message.contains("MachineClass gone is not among the inputs"), "{lost:?}");
}

#[test]
fn v1alpha2_keeps_its_references() {
    let old = "\
apiVersion: cluster.x-k8s.io/v1alpha2
kind: Cluster
metadata: {name: edge}
spec: {clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/8]}}}
status: {apiEndpoints: [{host: edge.example.com, port: 6443}]}
---
apiVersion: cluster.x-k8s.io/v1alpha2
kind: Machine
spec:
  bootstrap: {configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1alpha2, kind: KubeadmConfig, name: a}}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: MetalMachine, name: a}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha2
kind: KubeadmConfig
spec: {clusterConfiguration: {scheduler: {extraArgs: {v: '2'}}}}
";
    let conversion = migrate(old);
    assert_notes(
        &conversion,
        &[(Loss, 5, "status"), (Warning, 9, "edge is taken"), (Todo, 11, "MetalMachine is your provider's")],
    );
    let [cluster, machine, config] = values(text_of(&conversion)).try_into().unwrap();
    assert_eq!(cluster["spec"]["controlPlaneEndpoint"], json!({"host": "edge.example.com", "port": 6443}));
    assert_eq!(machine["spec"]["clusterName"], "edge");
    assert_eq!(machine["spec"]["bootstrap"]["configRef"]["apiGroup"], "bootstrap.cluster.x-k8s.io");
    assert_eq!(config["spec"]["clusterConfiguration"]["scheduler"]["extraArgs"], json!([{"name": "v", "value": "2"}]));
}
