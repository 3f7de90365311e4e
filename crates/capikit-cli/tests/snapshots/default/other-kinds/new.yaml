apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: bare}
spec:
  version: 1.34.0
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachineTemplate, name: a}
  kubeadmConfigSpec:
    initConfiguration:
      nodeRegistration:
        taints: [{key: effect-left-out}]
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: dry-run
  annotations: {topology.cluster.x-k8s.io/dry-run: ""}
spec:
  template:
    spec: {verbosity: 1}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: bare}
spec:
  clusterSelector: {matchLabels: {cni: calico}}
  resources: [{kind: Secret, name: cni}]
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: bare}
spec:
  clientConfig:
    service: {name: hooks, namespace: capi}
