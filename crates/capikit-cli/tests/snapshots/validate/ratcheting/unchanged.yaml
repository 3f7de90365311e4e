apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: unknown-operation}
spec:
  infrastructure:
    ref: {apiVersion: metal.test/v1, kind: MetalClusterTemplate, name: a}
  controlPlane:
    ref: {apiVersion: metal.test/v1, kind: MetalPlaneTemplate, name: a}
  patches:
  - name: a
    definitions:
    - selector:
        apiVersion: metal.test/v1
        kind: MetalPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - {op: copy, path: /spec/a}
  variables:
  - {name: region, required: false, schema: {openAPIV3Schema: {type: string}}}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: variable-twice}
spec:
  topology:
    class: unknown-operation
    version: v1.34.0
    variables:
    - {name: region, value: north}
    - {name: region, value: south}
