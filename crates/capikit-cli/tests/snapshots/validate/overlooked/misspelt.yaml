apiVersion: cluster.x-k8s.io/v1beta2
kind: cluster
metadata: {name: edge}
spec: {paused: true}
