apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge}
spec:
  topology:
    classRef: {name: in-use}
    version: v1.33.0
    workers:
      machineDeployments:
      - {name: a, class: removed}
      - {name: b, class: general, replicas: 3, healthCheck: {enabled: true}}
      machinePools:
      - {name: a, class: removed}
