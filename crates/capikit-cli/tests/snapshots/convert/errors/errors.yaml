apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineSet
metadata: {name: wrong-type}
spec: {replicas: many}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: no-duration}
spec: {nodeDrainTimeout: soon}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: malformed-reference}
spec:
  infrastructureRef: {apiVersion: a/b/c}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: malformed-annotation
  annotations: {cluster.x-k8s.io/conversion-data: "{"}
---
apiVersion: cluster.x-k8s.io/v1
kind: Machine
metadata: {name: unknown-version}
---
kind: Machine
metadata: {name: no-api-version}
---
apiVersion: cluster.x-k8s.io/v1beta1
metadata: {name: no-kind}
---
just text
