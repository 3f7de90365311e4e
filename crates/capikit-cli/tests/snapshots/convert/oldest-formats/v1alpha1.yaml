apiVersion: cluster.k8s.io/v1alpha1
kind: Cluster
metadata: {name: edge}
spec:
  providerSpec:
    value: {apiVersion: metal.test/v1alpha1, kind: MetalClusterConfig, site: north}
status:
  apiEndpoints: [{host: edge.test, port: 6443}]
---
apiVersion: cluster.k8s.io/v1alpha1
kind: Machine
metadata: {name: lost-fields}
spec:
  metadata: {labels: {rack: "7"}}
  taints: [{key: gpu, effect: NoSchedule}]
  configSource: {configMap: {name: kubelet}}
  versions: {kubelet: 1.13.0, controlPlane: 1.13.1}
  providerConfig: "size: small"
---
apiVersion: cluster.k8s.io/v1alpha1
kind: MachineClass
metadata: {name: large}
providerSpec: {apiVersion: metal.test/v1alpha1, kind: MetalMachineConfig, size: large}
---
apiVersion: cluster.k8s.io/v1alpha1
kind: MachineSet
metadata:
  name: from-a-class
  labels: {cluster.k8s.io/cluster-name: edge}
spec:
  template:
    spec:
      providerSpec:
        valueFrom: {machineClass: {name: large}}
---
apiVersion: cluster.k8s.io/v1alpha1
kind: Machine
metadata:
  name: class-missing
  namespace: lab
spec:
  versions: {kubelet: 1.13.0}
  providerSpec:
    valueFrom: {machineClass: {name: gone}}
