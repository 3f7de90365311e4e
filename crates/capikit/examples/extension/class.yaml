# A class that uses the extension, and a Cluster of it. The templates are those of testdata/samples/fleet.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: tuned, namespace: fleet}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalClusterTemplate, name: metal}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: metal}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: control-plane}
  workers:
    machineDeployments:
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: general}
      infrastructure:
        templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: general}
  variables:
  - name: region
    required: true
    schema:
      openAPIV3Schema: {type: string}
  patches:
  - name: region
    definitions:
    - selector:
        apiVersion: infrastructure.example.com/v1
        kind: MetalClusterTemplate
        matchResources: {infrastructureCluster: true}
      jsonPatches:
      - {op: add, path: /spec/template/spec/region, valueFrom: {variable: region}}
  - name: tuning
    external:
      discoverVariablesExtension: variables.tuning
      generatePatchesExtension: patches.tuning
      settings: {domain: example.com}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop, namespace: fleet}
spec:
  topology:
    classRef: {name: tuned}
    version: v1.34.1
    variables:
    - {name: region, value: north}
    workers:
      machineDeployments:
      - class: general
        name: web
        variables:
          overrides:
          - {name: maxPods, value: 250}
