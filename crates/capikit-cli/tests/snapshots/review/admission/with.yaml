apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: a}
spec:
  version: v1.34.0
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachineTemplate, name: a}
  replicas: 1
