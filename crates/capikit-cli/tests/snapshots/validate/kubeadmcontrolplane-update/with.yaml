apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: general}
spec:
  clusterName: edge
  template:
    spec: {version: v1.30.0}
