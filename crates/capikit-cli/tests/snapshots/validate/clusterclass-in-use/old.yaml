apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: in-use}
spec:
  infrastructure:
    templateRef: {apiVersion: cloud.test/v1, kind: CloudClusterTemplate, name: a}
  controlPlane:
    templateRef: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
    machineInfrastructure:
      templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
  workers:
    machineDeployments:
    - class: removed
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: a}
      infrastructure:
        templateRef: {apiVersion: metal.test/v1, kind: MetalMachineTemplate, name: a}
      healthCheck:
        checks: {nodeStartupTimeoutSeconds: 60}
    machinePools:
    - class: removed
