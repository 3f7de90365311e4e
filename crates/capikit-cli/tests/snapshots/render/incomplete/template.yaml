apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: one, namespace: fleet}
spec:
  topology:
    classRef: {name: metal}
    version: v1.34.1
    variables:
    - {name: region, value: "${REGION}"}
