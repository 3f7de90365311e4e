apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: class-missing}
spec:
  topology:
    classRef: {name: gone}
    version: v1.34.0
