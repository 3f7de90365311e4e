apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pins-changed}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.33.0
    workers:
      machineDeployments:
      - {name: lowered, class: general, version: v1.32.0}
      - {name: below-running, class: general, version: v1.31.0}
      - {name: first-pin, class: general}
      - {name: unpinned, class: general, version: v1.32.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: upgraded-with-pins}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: ready}
  topology:
    classRef: {name: small}
    version: v1.33.0
    workers:
      machineDeployments:
      - {name: left-behind, class: general, version: v1.30.0}
      - {name: raised-early, class: general, version: v1.33.0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: pin-changed-while-upgrading}
spec:
  controlPlaneRef: {apiGroup: metal.test, kind: MetalPlane, name: rolling}
  topology:
    classRef: {name: small}
    version: v1.33.0
    workers:
      machineDeployments:
      - {name: raised, class: general, version: v1.31.0}
