apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge}
spec:
  topology:
    classRef: {name: listed}
    version: v1.29.0
    workers:
      machineDeployments: [{name: general, class: a}]
      machinePools: [{name: spot, class: a}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: no-topology}
