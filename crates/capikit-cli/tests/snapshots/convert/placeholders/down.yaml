apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: cannot-be-saved}
spec:
  minReadySeconds: ${SECONDS}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: has-no-block}
spec:
  deletion: ${DELETION}
