apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: by-hand}
spec: {paused: true}
