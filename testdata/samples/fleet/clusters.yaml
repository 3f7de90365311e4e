apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge, namespace: fleet}
spec:
  topology:
    classRef: {name: metal}
    version: v1.34.1
    controlPlane: {replicas: 1}
    variables:
    - {name: region, value: north}
    workers:
      machineDeployments:
      - {class: general, name: web, replicas: 2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: core, namespace: fleet}
spec:
  topology:
    classRef: {name: metal}
    version: v1.34.1
    controlPlane: {replicas: 3}
    variables:
    - {name: region, value: south}
    - {name: registry, value: registry.example.com}
    workers:
      machineDeployments:
      - {class: general, name: web, replicas: 5}
      - class: general
        name: batch
        replicas: 10
        variables:
          overrides:
          - {name: workerCores, value: 32}
