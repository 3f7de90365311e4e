# Comments stay with their fields.
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: general}
spec:
  clusterName: edge
  revisionHistoryLimit: 2 # a comment on a field that is gone

  # One machine at a time.
  strategy:
    rollingUpdate: {maxSurge: 1, deletePolicy: 'Oldest'}
  selector: &pool
    matchLabels: {pool: general}
  template:
    spec:
      nodeDrainTimeout: 10m # the database is slow to stop
---
apiVersion: v1
kind: ConfigMap
metadata: {name: passes-through}
data:   {spacing:   kept}
