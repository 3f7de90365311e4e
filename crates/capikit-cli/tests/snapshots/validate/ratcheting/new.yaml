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
  - conditionType: Added
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: faults-changed}
spec:
  clusterName: edge
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: metal.test, kind: MetalMachine, name: a}
  minReadySeconds: -2
  readinessGates:
  - conditionType: Still_Not_Valid!
