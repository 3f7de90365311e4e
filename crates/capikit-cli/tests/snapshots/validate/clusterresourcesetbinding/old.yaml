apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: core
