apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: base}
spec:
  infrastructure:
    ref: {apiVersion: example.com/v1, kind: NetTemplate, name: base}
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: base}
  variables:
  - {name: verbose, required: false, schema: {openAPIV3Schema: {type: boolean}}}
  patches:
  - name: flags-in-another-order
    enabledIf: '{{ .verbose }}'
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs
        value: {"${FLAG:=v}": "4", profiling: "true"}
  - name: gone-builtin
    definitions:
    - selector: {apiVersion: example.com/v1, kind: NetTemplate, matchResources: {infrastructureCluster: true}}
      jsonPatches:
      - {op: add, path: /spec/template/spec/family, valueFrom: {variable: builtin.cluster.network.ipFamily}}
  - name: extension
    external: {generateExtension: generate.site}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: base}
spec: {template: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {certSANs: [localhost]}}}}}}
