apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: spec-changed}
spec:
  template:
    spec:
      kubeadmConfigSpec: {verbosity: 1}
