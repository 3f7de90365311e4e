apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pinned-worker-stays}
spec:
  topology:
    classRef: {name: listed}
    version: v1.30.0
    workers:
      machineDeployments:
      - {name: general, class: a}
      - {name: gpu, class: a, version: v1.29.0}
