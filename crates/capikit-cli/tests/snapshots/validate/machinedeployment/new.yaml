apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: kubelet-too-old}
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      version: v1.29.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: kubeadm-behind-control-plane}
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      version: v1.33.0
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: a}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: autoscaler-size-in-words
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: few
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
spec:
  clusterName: edge
  selector: {}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: bad-template}
spec:
  clusterName: edge
  selector: {}
  template:
    metadata:
      labels: {"not a key": a}
    spec:
      clusterName: core
      version: v1.34
      bootstrap: {}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: bad-selector-and-naming
  annotations:
    machineset.cluster.x-k8s.io/skip-preflight-checks: All,Weather
spec:
  clusterName: edge
  selector:
    matchExpressions:
    - {key: pool, operator: Like}
  machineNaming: {template: "Worker_{{ .cluster.name }}"}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
      taints:
      - {effect: NoSchedule, propagation: Always,
        key: node.kubernetes.io/unreachable}
      - {effect: NoSchedule, propagation: Always,
        key: node-role.kubernetes.io/control-plane}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: selector-misses-template}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: gpu}}
  template:
    metadata:
      labels: {pool: general}
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: bad-rollout}
spec:
  clusterName: edge
  selector: {}
  remediation: {maxInFlight: some}
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate: {maxSurge: 0, maxUnavailable: 0}
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: name-that-has-more-characters-than-the-value-of-a-label-can-hold}
spec:
  clusterName: edge
  selector: {matchLabels: {pool: a}}
  template:
    metadata: {labels: {pool: a}}
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
