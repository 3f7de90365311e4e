apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: zoned, namespace: fleet}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalClusterTemplate, name: metal}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: metal}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: control-plane}
  patches:
  - name: zone
    definitions:
    - selector:
        apiVersion: infrastructure.example.com/v1
        kind: MetalClusterTemplate
        matchResources: {infrastructureCluster: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/network/zone
        value: a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: one, namespace: fleet}
spec:
  topology:
    classRef: {name: zoned}
    version: v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: two, namespace: fleet}
spec:
  topology:
    classRef: {name: zoned}
    version: v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: three, namespace: fleet}
spec:
  topology:
    classRef: {name: zoned}
    version: v1.34.1
