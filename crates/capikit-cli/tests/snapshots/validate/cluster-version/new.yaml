apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: version-malformed}
spec:
  topology:
    classRef: {name: small}
    version: v1.34
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: version-not-offered}
spec:
  topology:
    classRef: {name: listed}
    version: v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: workers-out-of-skew}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: stored-version-unreadable}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: downgraded}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.32.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: minor-skipped}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.35.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: hook-pending
  annotations: {runtime.cluster.x-k8s.io/pending-hooks: AfterClusterUpgrade}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: no-control-plane-yet}
spec:
  topology:
    classRef: {name: small}
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: control-plane-missing}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: gone}
  topology:
    classRef: {name: small}
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: control-plane-spec-behind}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: spec-behind}
  topology:
    classRef: {name: small}
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: control-plane-rolling}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: rolling}
  topology:
    classRef: {name: small}
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: control-plane-starting}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: starting}
  topology:
    classRef: {name: small}
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: workers-busy}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: checks-turned-off
  annotations:
    unsafe.topology.cluster.x-k8s.io/disable-update-version-check: ""
spec:
  topology: {classRef: {name: small}, version: v1.30.0}
