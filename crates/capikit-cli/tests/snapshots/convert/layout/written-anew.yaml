apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: explicit-keys}
spec:
  ? nodeDrainTimeout # a comment
  : 5m
  ? |
    a block scalar as a key
  : 1
