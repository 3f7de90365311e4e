# Aliases make 28 definitions of 28 JSON patches each, for 28 worker classes.
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: too-many-applications}
spec:
  workers:
    machineDeployments: [
      &w {class: a, template: {bootstrap: {ref: {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: a}}}},
      *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w, *w,
      *w, *w, *w, *w, *w, *w, *w]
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
        *o, *o, *o, *o, *o, *o, *o]
  - name: b
    definitions: [
      *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d,
      *d, *d, *d, *d, *d, *d, *d]
