apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: not-ready
  uid: new
status: {phase: Provisioning}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: no-node}
spec: {clusterName: not-ready}
status: {phase: Provisioning}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: owner-replaced
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: not-ready, uid: old}]
  labels: {clusterctl.cluster.x-k8s.io/move: ""}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: blocked
  annotations: {clusterctl.cluster.x-k8s.io/block-move: ""}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: needs-what-is-missing-or-stays}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: MetalCluster, name: excluded}
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: gone}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: MetalCluster
metadata:
  name: excluded
  annotations: {capikit/exclude-from-pivot: "true"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: chicken
  labels: {clusterctl.cluster.x-k8s.io/move-hierarchy: ""}
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: egg}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: egg
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: chicken}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: copies-differ
  labels: {copy: first}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: copies-differ
  labels: {copy: second}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: malformed-labels
  labels: [a]
---
apiVersion: v1
kind: Secret
