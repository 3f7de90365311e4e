apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: format-and-settings}
spec:
  format: ignition
  ignition: {containerLinuxConfig: {strict: true}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: cloud-config}
spec:
  format: cloud-config
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: older-version}
spec:
  template:
    spec: {format: ignition}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: ignition}
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: example.com, kind: Vm, name: a}
  kubeadmConfigSpec: {format: ignition}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: ignition}
spec:
  template:
    spec:
      kubeadmConfigSpec: {format: ignition}
