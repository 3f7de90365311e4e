apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: minor-skipped}
spec:
  version: v1.32.0
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: two-minors-down}
spec:
  version: v1.34.0
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: stored-version-unreadable}
spec:
  version: newest
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: fixed-fields-changed}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration: {certificatesDir: /pki}
    joinConfiguration: {skipPhases: [preflight]}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: config-removed}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        external: {endpoints: [etcd.test], caFile: a, certFile: b, keyFile: c}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: coredns-downgraded}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: v1.12.1}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: coredns-unknown}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: v1.12.1}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: coredns-newer-than-capikit}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: v1.12.1}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: stored-coredns-unreadable}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: latest}
