apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: spread-over-several-fields}
spec:
  strategy:
    rollingUpdate: ${ROLLING}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: shares-its-new-place}
spec:
  minReadySeconds: 5
  template: ${TEMPLATE}
