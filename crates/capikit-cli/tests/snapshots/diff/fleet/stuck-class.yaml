apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: metal, namespace: fleet}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalClusterTemplate, name: metal}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: metal}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: control-plane}
  workers:
    machineDeployments:
    - class: general
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: general}
      infrastructure:
        templateRef: {apiVersion: infrastructure.example.com/v1, kind: MetalMachineTemplate, name: general}
  variables:
  - name: region
    required: true
    schema:
      openAPIV3Schema: {type: string}
  - name: workerCores
    required: false
    schema:
      openAPIV3Schema: {type: integer, default: 4}
  - name: registry
    required: false
    schema:
      openAPIV3Schema: {type: string}
  patches:
  - name: region
    definitions:
    - selector:
        apiVersion: infrastructure.example.com/v1
        kind: MetalClusterTemplate
        matchResources: {infrastructureCluster: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/region
        valueFrom: {variable: region}
  - name: worker-size
    definitions:
    - selector:
        apiVersion: infrastructure.example.com/v1
        kind: MetalMachineTemplate
        matchResources:
          machineDeploymentClass: {names: [general]}
      jsonPatches:
      - op: replace
        path: /spec/template/spec/cpu/cores
        valueFrom: {variable: workerCores}
  - name: registry
    enabledIf: "{{ if .registry }}true{{ end }}"
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/imageRepository
        valueFrom:
          template: "{{ .registry }}/kubernetes"
