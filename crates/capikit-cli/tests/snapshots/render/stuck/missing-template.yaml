apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: partial, namespace: fleet}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalClusterTemplate, name: absent}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: metal}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: control-plane}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: one, namespace: fleet}
spec:
  topology:
    classRef: {name: partial}
    version: v1.34.1
