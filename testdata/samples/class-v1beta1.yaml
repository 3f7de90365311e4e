apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata:
  name: metal
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalClusterTemplate, name: metal}
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: metal}
  workers:
    machineDeployments:
    - class: small-worker
      template:
        bootstrap:
          ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: bare}
        infrastructure:
          ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalMachineTemplate, name: small}
    - class: large-worker
      template:
        bootstrap:
          ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: tuned}
        infrastructure:
          ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MetalMachineTemplate, name: large}
  variables:
  - {name: external, required: false, schema: {openAPIV3Schema: {type: boolean}}}
  - {name: audit, required: false, schema: {openAPIV3Schema: {type: boolean}}}
  - {name: logLevel, required: false, schema: {openAPIV3Schema: {type: string, example: "4"}}}
  - {name: etcdTag, required: false, schema: {openAPIV3Schema: {type: string, example: 3.6.4-0}}}
  patches:
  - name: cloud
    enabledIf: "{{ .external }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      # The cloud's own controller takes over.
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/controllerManager/extraArgs/cloud-provider
        value: external
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/external-hostname
        valueFrom:
          template: "{{ .builtin.cluster.name }}.example.com"
      - op: replace
        path: /spec/template/spec/kubeadmConfigSpec/files
        value: [{path: /etc/cloud.conf, content: "", append: false}]
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate
        matchResources: {machineDeploymentClass: {names: ["*-worker"]}}
      jsonPatches:
      - op: add
        path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider
        value: external
  - name: audit
    enabledIf: "{{ if .audit }}true{{ end }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/audit-log-path
        value: /var/log/audit.log
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/timeoutForControlPlane
        value: 10m
      - op: add
        path: /spec/template/spec/machineTemplate/nodeDrainTimeout
        value: 5m
      - op: remove
        path: /spec/template/spec/rolloutBefore
  - name: logging
    enabledIf: "{{ if .logLevel }}true{{ end }}"
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate
        matchResources: {machineDeploymentClass: {names: [small-worker, large-worker]}}
      jsonPatches:
      - op: add
        path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/v
        valueFrom: {variable: logLevel}
  - name: always
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/rolloutStrategy/rollingUpdate/maxSurge
        value: 0
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/scheduler
        value: {extraArgs: {profiling: "false", bind-address: 0.0.0.0}}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/etcd
        valueFrom:
          template: |
            local:
              dataDir: /var/lib/etcd
              {{- if .etcdTag }}
              imageTag: {{ .etcdTag }}
              {{- end }}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-
        value: swapoff -a
    - selector:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: MetalClusterTemplate
        matchResources: {infrastructureCluster: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/extraArgs/site
        value: north
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: metal
spec:
  template:
    spec:
      machineTemplate: {}
      rolloutBefore: {certificatesExpiryDays: 21}
      rolloutStrategy: {rollingUpdate: {}}
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: {}}
          controllerManager: {extraArgs: {}}
        files: []
        preKubeadmCommands: []
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: bare
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: {}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: tuned
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: "250"
