apiVersion: cluster.x-k8s.io/v1alpha2
kind: Machine
metadata:
  name: provider-reference
  labels: {cluster.x-k8s.io/cluster-name: edge}
spec:
  bootstrap:
    configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1alpha2, kind: KubeadmConfig, name: a}
  infrastructureRef: {apiVersion: metal.test/v1alpha2, kind: MetalMachine, name: a}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha2
kind: KubeadmConfig
metadata: {name: a}
spec:
  preKubeadmCommands: [date]
