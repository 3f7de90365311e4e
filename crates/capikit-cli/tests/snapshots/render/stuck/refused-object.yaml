apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: western, namespace: fleet}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalClusterTemplate, name: metal}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: metal}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: control-plane}
  patches:
  - name: region
    definitions:
    - selector:
        apiVersion: infrastructure.example.com/v1
        kind: MetalClusterTemplate
        matchResources: {infrastructureCluster: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/region
        value: west
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: far, namespace: fleet}
spec:
  topology:
    classRef: {name: western}
    version: v1.34.1
