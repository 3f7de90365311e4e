apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: moved-to-another-cluster}
spec:
  clusterName: core
