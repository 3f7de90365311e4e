apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: no-bootstrap-bad-version-and-taints}
spec:
  clusterName: edge
  version: v1.34
  bootstrap: {}
  infrastructureRef: {apiVersion: metal.test/v1, kind: MetalMachine, name: a}
  taints:
  - {effect: NoSchedule, propagation: Always,
    key: node.kubernetes.io/unreachable}
  - {effect: NoSchedule, propagation: Always,
    key: node-role.kubernetes.io/control-plane}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: kubelet-too-old}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  version: v1.29.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: kubeadm-behind-control-plane}
spec:
  clusterName: edge
  version: v1.33.0
  bootstrap:
    configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: a}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: api-server-too-old
  labels: {cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  version: v1.32.0
