apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineSet
metadata: {name: number}
spec:
  replicas: ${WORKERS}
