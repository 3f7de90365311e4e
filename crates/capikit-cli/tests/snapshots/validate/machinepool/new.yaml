apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: kubelet-too-old}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: v1.29.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: kubeadm-behind-control-plane}
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      version: v1.33.0
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: a}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: autoscaler-size-in-words
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: few
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: bad-template}
spec:
  clusterName: edge
  template:
    metadata:
      labels: {"not a key": a}
    spec:
      clusterName: core
      version: v1.34
      bootstrap: {}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      taints:
      - {effect: NoSchedule, propagation: Always,
        key: node.kubernetes.io/unreachable}
