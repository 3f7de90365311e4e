apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-patches}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  patches:
  - name: inline
  - name: twice
    external: {discoverVariablesExtension: a}
  - name: twice
    external: {generatePatchesExtension: a}
    enabledIf: "{{ if }}"
    definitions:
    - selector:
        apiVersion: metal.test/v1
        kind: MetalPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - {op: remove, path: /metadata/labels}
      - {op: remove, path: /spec/a/0}
      - {op: add, path: /spec/a/1, value: 1}
      - {op: add, path: /spec/a}
      - {op: add, path: /spec/a, value: 1, valueFrom: {}}
      - op: add
        path: /spec/a
        valueFrom: {variable: region, template: "{{ nope }}"}
      - op: add
        path: /spec/a
        valueFrom: {variable: builtin.node}
      - op: add
        path: /spec/a
        valueFrom: {variable: builtin.controlPlane.zone}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: bad-selectors}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  workers:
    machineDeployments:
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: a}
      infrastructure:
        templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
  patches:
  - name: a
    definitions:
    - jsonPatches: [{op: remove, path: /spec/a}]
      selector:
        apiVersion: metal.test/v1
        kind: CloudTemplate
        matchResources:
          controlPlane: false
    - jsonPatches: [{op: remove, path: /spec/a}]
      selector:
        apiVersion: metal.test/v1
        kind: CloudTemplate
        matchResources:
          infrastructureCluster: true
          controlPlane: true
          machineDeploymentClass:
            names: ["gen*", "a*b", "a b*"]
          machinePoolClass: {names: [spot]}
