apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: rules-broken}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    variables:
    - name: pool
      value:
        min: 2
        max: 1
        name: gpu-1
        zones: [a, a]
