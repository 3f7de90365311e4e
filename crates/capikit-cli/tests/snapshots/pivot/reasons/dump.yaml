apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: paused
  namespace: fleet
spec:
  paused: true
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: MetalCluster, name: owned}
  topology: {classRef: {name: shared, namespace: classes}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: shared
  namespace: classes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: MetalCluster
metadata:
  name: owned
  namespace: fleet
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: paused}]
spec:
  secretRef: {name: needed}
---
apiVersion: v1
kind: Secret
metadata:
  name: needed
  namespace: fleet
data: {password: bm90LXRvLWJlLXNob3du}
---
apiVersion: v1
kind: Secret
metadata:
  name: paused-ca
  namespace: fleet
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: being-deleted
  namespace: fleet
  deletionTimestamp: "2025-01-01T00:00:00Z"
spec: {clusterName: paused}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: labelled
  namespace: fleet
  labels: {clusterctl.cluster.x-k8s.io/move: ""}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metalidentities.infrastructure.cluster.x-k8s.io
  labels: {clusterctl.cluster.x-k8s.io/move-hierarchy: ""}
spec: {group: infrastructure.cluster.x-k8s.io, names: {kind: MetalIdentity}, scope: Cluster}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: MetalIdentity
metadata: {name: labelled-on-its-crd}
---
apiVersion: v1
kind: Secret
metadata:
  name: orphaned
  namespace: fleet
  annotations: {capikit/exclude-from-pivot: "true"}
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: paused}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: excluded
  namespace: fleet
  labels: {scope: bootstrap}
---
apiVersion: v1
kind: Secret
metadata:
  name: excluded-kubeconfig
  namespace: fleet
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: owner-missing
  namespace: fleet
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: gone}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: unclaimed
  namespace: fleet
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: elsewhere
  namespace: lab
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: foreign
  namespace: fleet
