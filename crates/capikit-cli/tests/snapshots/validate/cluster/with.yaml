apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  workers:
    machineDeployments:
    - class: general
    - class: scaled
      metadata:
        annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: other-provider}
spec:
  infrastructure:
    templateRef: {apiVersion: cloud.test/v1, kind: CloudClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    machineInfrastructure:
      templateRef: {apiVersion: cloud.test/v1, kind: CloudMachineTemplate, name: a}
