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
metadata: {name: left}
spec:
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: a}
  patches:
  - name: left
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/colour
        value: red
      - op: remove
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/profiling
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/v
        value: "4"
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/two-lines
        valueFrom: {template: "{{ .a }}\n{{ .b }}"}
      - op: add
        path: /spec/template/spec/machineTemplate/nodeDrainTimeout
        value: soon
      - op: add
        path: /spec/template/spec/machineTemplate/nodeDrainTimeout
        valueFrom: {variable: drain}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/scheduler/extraArgs
        valueFrom: {template: "{{ toYaml .flags }}"}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/networking
        value: {podSubnet: 10.0.0.0/8}
      - op: remove
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns
      - op: remove
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/timeoutForControlPlane
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/timeoutForControlPlane
        value: 5m
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/initConfiguration
        value: {skipPhases: [addon]}
  - name: first-file
    enabledIf: "{{ range .files }}true{{ end }}"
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
    enabledIf: "{{ .issue }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/files/-
        value: {path: /etc/issue}
