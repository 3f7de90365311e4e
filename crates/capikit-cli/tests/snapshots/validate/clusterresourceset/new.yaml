apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: strategy-and-selector-changed}
spec:
  strategy: ApplyOnce
  clusterSelector: {matchLabels: {cni: cilium}}
  resources: [{kind: Secret, name: cni}]
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: empty-selector}
spec:
  clusterSelector: {}
  resources: [{kind: Secret, name: cni}]
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: malformed-selector}
spec:
  clusterSelector: {matchLabels: {cni: "not a value"}}
  resources: [{kind: Secret, name: cni}]
