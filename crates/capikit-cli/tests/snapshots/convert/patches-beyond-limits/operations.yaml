# Aliases make 32 definitions of 32 JSON patches each.
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: too-many-patches}
spec:
  patches:
  - name: a
    definitions:
    - &d
      selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate
        matchResources: {machineDeploymentClass: {names: ["*"]}}
      jsonPatches: [&o {op: remove, path: /spec/template/spec/files},
        *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o,
        *o, *o, *o, *o, *o, *o, *o, *o, *o, *o, *o]
  - name: b
    definitions: [
      *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d,
      *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
