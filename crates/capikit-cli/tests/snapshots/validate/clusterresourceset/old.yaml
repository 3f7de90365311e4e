apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: strategy-and-selector-changed}
spec:
  strategy: Reconcile
  clusterSelector: {matchLabels: {cni: calico}}
