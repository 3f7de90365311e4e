apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: too-broken-to-default}
spec:
  resources: many
