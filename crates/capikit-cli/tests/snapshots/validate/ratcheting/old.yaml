apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: faults-unchanged}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  minReadySeconds: -1
  readinessGates:
  - conditionType: Not_Valid!
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: faults-changed}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  minReadySeconds: -1
  readinessGates:
  - conditionType: Not_Valid!
