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
