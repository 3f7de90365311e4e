apiVersion: v1
kind: list
items:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: edge}}
