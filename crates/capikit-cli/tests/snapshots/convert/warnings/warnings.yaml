apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata: {name: unquoted-flag}
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs: {v: 2}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: unknown-fields}
spec:
  colour: red
  machineNamingStrategy: {template: a, colour: green}
  rollout: {after: never}
  strategy: {type: OnDelete}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: {name: nothing-left}
spec:
  template:
    spec: {files: []}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Mashine
metadata: {name: misspelled-kind}
