apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: everything-removed}
spec:
  infrastructureRef: {apiGroup: metal.test, kind: MetalCluster, name: a}
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: a}
  topology: {classRef: {name: small}, version: v1.34.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: topology-added}
spec: {paused: true}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: class-missing-on-update}
spec:
  topology:
    classRef: {name: gone}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: moved-to-unlike-class}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: moved-from-missing-class}
spec:
  topology:
    classRef: {name: gone}
    version: v1.34.0
