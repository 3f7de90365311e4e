apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: stale-annotation
  annotations: {cluster.x-k8s.io/conversion-data: "{}"}
