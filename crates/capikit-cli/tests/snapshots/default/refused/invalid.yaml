apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: invalid-and-defaulted-all-the-same}
spec:
  clusterSelector: {}
