apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: in-use}
spec:
  infrastructure:
    templateRef: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  kubernetesVersions: [v1.34.0]
  workers:
    machineDeployments:
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: a}
      infrastructure:
        templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
      metadata:
        annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"}
