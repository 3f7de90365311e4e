---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: one, namespace: fleet}
spec:
  topology:
    classRef: {name: nowhere}
    version: v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: two, namespace: fleet}
spec:
  topology:
    classRef: {name: nowhere}
    version: v1.34.1
