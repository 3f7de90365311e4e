apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: a}
spec:
  template:
    spec:
      rolloutAfter: "2025-01-01T00:00:00Z"
      kubeadmConfigSpec:
        files: []
        clusterConfiguration:
          apiServer:
            extraArgs: {v: "2"}
          dns: {}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: translated}
spec:
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: a}
  patches:
  - name: values
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      # The path moves, and the value becomes seconds.
      - op: add
        path: /spec/template/spec/machineTemplate/nodeDrainTimeout
        value: 1.5s
      # A flag becomes an item of a list.
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/profiling
        value: "false"
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/cloud-provider
        valueFrom: {variable: cloud.name}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/audit-log-path
        valueFrom: {template: "/var/log/{{ .builtin.cluster.name }}"}
      # One value goes to two fields.
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/timeoutForControlPlane
        value: 5m
      # The empty block is gone from the template, so there is nothing to replace.
      - op: replace
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns
        value: {imageTag: v1.12.1}
  - name: first-file
    enabledIf: "{{ .motd }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/files/-
        value: {path: /etc/motd}
  - name: second-file
    enabledIf: "{{ if .issue }}true{{ end }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/files/-
        value: {path: /etc/issue}
