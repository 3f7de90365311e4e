apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: starts-at-minimum
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "3"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: stored-count-above-maximum
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "3"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
